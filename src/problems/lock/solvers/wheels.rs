//! Fast arithmetic on integer states, shared by the tuned solvers and by their peers.

use std::hint::select_unpredictable;

use strength_reduce::StrengthReducedU32;

use crate::problems::Shape;

/// A [`Shape`] that divides by multiplying.
#[derive(Clone, Copy)]
pub(super) struct Wheels {
    count: u32,
    positions: StrengthReducedU32,
}

/// One wheel of one state.
#[derive(Clone, Copy)]
pub(super) struct Wheel {
    pub digit: u32,
    /// The states after turning it up and down.
    pub turned: [u32; 2],
}

impl Wheels {
    pub fn new(shape: Shape) -> Self {
        Self::some(shape.wheels(), shape.positions())
    }

    /// Any number of wheels, even none.
    pub fn some(count: u32, positions: u32) -> Self {
        Self { count, positions: StrengthReducedU32::new(positions) }
    }

    /// The wheels of `state`, from the rightmost.
    #[inline]
    pub fn of(self, state: u32) -> impl Iterator<Item = Wheel> {
        let last = self.positions.get() - 1;
        let (mut rest, mut stride) = (state, 1_u32);
        (0..self.count).map(move |_| {
            let digit;
            (rest, digit) = StrengthReducedU32::div_rem(rest, self.positions);
            let wrap = last * stride;
            let up = state.wrapping_add(select_unpredictable(
                digit == last,
                wrap.wrapping_neg(),
                stride,
            ));
            let down =
                state.wrapping_sub(select_unpredictable(digit == 0, wrap.wrapping_neg(), stride));
            // With exactly 2^32 states this wraps after the last wheel, when it is no longer needed.
            stride = stride.wrapping_mul(last + 1);
            Wheel { digit, turned: [up, down] }
        })
    }

    #[inline]
    pub fn neighbours(self, state: u32) -> impl Iterator<Item = u32> {
        self.of(state).flat_map(|wheel| wheel.turned)
    }

    /// The fewest turns between two positions of one wheel.
    #[inline]
    pub fn turns(self, from: u32, to: u32) -> u32 {
        let gap = from.abs_diff(to);
        gap.min(self.positions.get() - gap)
    }

    /// Whether turning down is the shorter way from one position to another.
    #[inline]
    pub fn is_shorter_down(self, from: u32, to: u32) -> bool {
        (from > to) == (2 * from.abs_diff(to) <= self.positions.get())
    }

    /// The position of each wheel of `state`. No lock has more than 32 wheels.
    pub fn digits(self, state: u32) -> [u8; 32] {
        let mut digits = [0; 32];
        digits.iter_mut().zip(self.of(state)).for_each(|(digit, wheel)| *digit = wheel.digit as u8);
        digits
    }

    /// The fewest moves from `state` to the state with these `digits`, if there are no deadends.
    #[inline]
    pub fn distance(self, state: u32, digits: &[u8; 32]) -> u32 {
        self.of(state)
            .zip(digits)
            .map(|(wheel, &digit)| self.turns(wheel.digit, digit.into()))
            .sum()
    }
}
