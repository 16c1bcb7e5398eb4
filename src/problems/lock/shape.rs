//! The state space of a lock.

use super::InvalidLock;

/// How many wheels a lock has, and how many positions each.
///
/// A state is a number in base `positions` whose most significant digit is the leftmost wheel, so
/// on a judge's lock `"0202"` is 202.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    wheels: u32,
    positions: u32,
}

impl Shape {
    /// Four wheels of ten positions.
    pub const JUDGE: Self = Self { wheels: 4, positions: 10 };

    /// A shape with at least one wheel, 2 to 36 positions and at most 2^32 states.
    ///
    /// # Errors
    ///
    /// The limit that it breaks.
    pub fn new(wheels: u32, positions: u32) -> Result<Self, InvalidLock> {
        if !(2..=36).contains(&positions) {
            return Err(InvalidLock::Positions(positions));
        }
        if wheels == 0 {
            return Err(InvalidLock::NoWheels);
        }
        match u64::from(positions).checked_pow(wheels) {
            Some(states) if states <= 1 << 32 => Ok(Self { wheels, positions }),
            _ => Err(InvalidLock::TooManyStates { wheels, positions }),
        }
    }

    /// The number of wheels.
    pub fn wheels(self) -> u32 {
        self.wheels
    }

    /// The number of positions on each wheel.
    pub fn positions(self) -> u32 {
        self.positions
    }

    /// The number of states.
    pub fn states(self) -> u64 {
        u64::from(self.positions).pow(self.wheels)
    }

    /// The states one move away. With two positions, both turns of a wheel give the same one.
    pub fn neighbours(self, state: u32) -> impl Iterator<Item = u32> {
        self.strides().flat_map(move |stride| {
            let digit = state / stride % self.positions;
            let others = state - digit * stride;
            [1, self.positions - 1].map(|turn| others + (digit + turn) % self.positions * stride)
        })
    }

    /// The fewest moves between two states if there are no deadends.
    pub fn distance(self, from: u32, to: u32) -> u32 {
        let turns = self.strides().map(|stride| {
            let gap = (from / stride % self.positions).abs_diff(to / stride % self.positions);
            gap.min(self.positions - gap)
        });
        turns.sum()
    }

    /// A state as the statement writes it.
    pub fn code(self, state: u32) -> String {
        let mut code = vec![0; self.wheels as usize];
        let mut rest = state;
        for symbol in code.iter_mut().rev() {
            *symbol = b"0123456789abcdefghijklmnopqrstuvwxyz"[(rest % self.positions) as usize];
            rest /= self.positions;
        }
        String::from_utf8(code).expect("the symbols are ASCII")
    }

    /// The state that `code` spells. `role` says in the error which code it was.
    pub(super) fn state(self, code: &str, role: &'static str) -> Result<u32, InvalidLock> {
        let quoted = || code.chars().take(40).collect();
        if code.chars().count() != self.wheels as usize {
            return Err(InvalidLock::Length { role, code: quoted(), wheels: self.wheels });
        }
        code.chars().try_fold(0, |state, symbol| match symbol.to_digit(self.positions) {
            Some(digit) => Ok(state * self.positions + digit),
            None => {
                Err(InvalidLock::Symbol { role, code: quoted(), symbol, positions: self.positions })
            }
        })
    }

    /// What one step of each wheel adds to a state, from the rightmost wheel.
    pub(super) fn strides(self) -> impl Iterator<Item = u32> {
        (0..self.wheels).map(move |wheel| self.positions.pow(wheel))
    }

    /// The position of each wheel, from the rightmost.
    pub(super) fn digits(self, state: u32) -> Vec<u32> {
        self.strides().map(|stride| state / stride % self.positions).collect()
    }

    /// The inverse of [`digits`](Self::digits).
    pub(super) fn join(self, digits: &[u32]) -> u32 {
        digits.iter().rev().fold(0, |state, digit| state * self.positions + digit)
    }

    /// Turns every wheel of `state` by the matching digit of `offset`.
    pub(super) fn add(self, state: u32, offset: u32) -> u32 {
        let digit = |state: u32, stride: u32| state / stride % self.positions;
        let sums = self
            .strides()
            .map(|stride| (digit(state, stride) + digit(offset, stride)) % self.positions * stride);
        sums.sum()
    }

    /// A state as far from `state` as any: every wheel is turned half way.
    pub(super) fn opposite(self, state: u32) -> u32 {
        self.add(state, self.join(&vec![self.positions / 2; self.wheels as usize]))
    }
}
