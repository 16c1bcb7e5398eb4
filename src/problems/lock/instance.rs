//! A valid lock, its answer, and their JSON forms.

use serde::{Deserialize, Serialize, Serializer};

use super::Shape;

/// One instance of Open the Lock: reach the target from the start in the fewest moves, each
/// turning one wheel by one position, without ever standing on a deadend.
///
/// It holds a plain list of deadends and no table, so a solver's set-up cannot escape the timing.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Written")]
pub struct Lock {
    shape: Shape,
    start: u32,
    target: u32,
    deadends: Vec<u32>,
}

/// The fewest moves, or `None` if the target cannot be reached. In JSON that is -1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "i64", into = "i64")]
pub struct Moves(pub Option<u32>);

/// Why there is no such lock.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum InvalidLock {
    #[error("positions must be from 2 to 36, not {0}")]
    Positions(u32),
    #[error("the target is empty, but a lock needs at least one wheel")]
    NoWheels,
    #[error("{wheels} wheels of {positions} positions make more than the limit of 2^32 states")]
    TooManyStates { wheels: u32, positions: u32 },
    #[error("{role} {code:?} has the wrong length: expected length {wheels}, as in the target")]
    Length { role: &'static str, code: String, wheels: u32 },
    #[error("{role} {code:?} holds {symbol:?}, which is not on a wheel of {positions} positions")]
    Symbol { role: &'static str, code: String, symbol: char, positions: u32 },
    #[error("state {0} is not on this lock")]
    OutOfRange(u32),
    #[error("the target {0:?} is a deadend, which the statement rules out")]
    DeadTarget(String),
}

impl Lock {
    /// A lock. The start may be dead, and deadends may repeat.
    ///
    /// # Errors
    ///
    /// If a state is out of range or the target is a deadend.
    pub fn new(
        shape: Shape,
        start: u32,
        target: u32,
        deadends: Vec<u32>,
    ) -> Result<Self, InvalidLock> {
        let highest = deadends.iter().fold(start.max(target), |highest, &dead| highest.max(dead));
        if u64::from(highest) >= shape.states() {
            return Err(InvalidLock::OutOfRange(highest));
        }
        if deadends.contains(&target) {
            return Err(InvalidLock::DeadTarget(shape.code(target)));
        }
        Ok(Self { shape, start, target, deadends })
    }

    /// Its wheels and positions.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The state to start from.
    pub fn start(&self) -> u32 {
        self.start
    }

    /// The state to reach. It is never a deadend.
    pub fn target(&self) -> u32 {
        self.target
    }

    /// The forbidden states, in any order and possibly repeated.
    pub fn deadends(&self) -> &[u32] {
        &self.deadends
    }

    /// This lock with other deadends, unless that kills the target.
    pub(super) fn with_deadends(&self, deadends: Vec<u32>) -> Option<Self> {
        Self::new(self.shape, self.start, self.target, deadends).ok()
    }

    /// This lock with its wheels rearranged by `change`, which may drop a state by returning false.
    pub(super) fn remap(
        &self,
        shape: Shape,
        change: impl Fn(&mut Vec<u32>) -> bool,
    ) -> Option<Self> {
        let image = |state: u32| {
            let mut digits = self.shape.digits(state);
            change(&mut digits).then(|| shape.join(&digits))
        };
        let (start, target) = (image(self.start)?, image(self.target)?);
        let deadends = self.deadends.iter().filter_map(|&dead| image(dead)).collect();
        Self::new(shape, start, target, deadends).ok()
    }
}

/// A lock as a cases file spells it.
#[derive(Serialize, Deserialize)]
struct Written {
    deadends: Vec<String>,
    target: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    positions: Option<u32>,
}

impl TryFrom<Written> for Lock {
    type Error = InvalidLock;

    fn try_from(written: Written) -> Result<Self, InvalidLock> {
        let wheels = u32::try_from(written.target.chars().count()).unwrap_or(u32::MAX);
        let shape = Shape::new(wheels, written.positions.unwrap_or(10))?;
        let target = shape.state(&written.target, "target")?;
        let start = written.start.map_or(Ok(0), |code| shape.state(&code, "start"))?;
        let deadends = written.deadends.iter().map(|code| shape.state(code, "deadend"));
        Self::new(shape, start, target, deadends.collect::<Result<_, _>>()?)
    }
}

impl Serialize for Lock {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let written = Written {
            deadends: self.deadends.iter().map(|&dead| self.shape.code(dead)).collect(),
            target: self.shape.code(self.target),
            start: (self.start != 0).then(|| self.shape.code(self.start)),
            positions: Some(self.shape.positions()).filter(|&positions| positions != 10),
        };
        written.serialize(serializer)
    }
}

impl From<Moves> for i64 {
    fn from(moves: Moves) -> Self {
        moves.0.map_or(-1, i64::from)
    }
}

impl TryFrom<i64> for Moves {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        match u32::try_from(number) {
            Ok(moves) => Ok(Self(Some(moves))),
            Err(_) if number == -1 => Ok(Self(None)),
            Err(_) => Err(format!("{number} is neither a number of moves nor -1")),
        }
    }
}
