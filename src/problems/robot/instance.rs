//! A valid grid.

use serde::{Deserialize, Serialize};

/// One instance of the digit-sum robot. It starts at (0, 0) on an `m` by `n` grid, moves up, down,
/// left or right, and may enter (i, j) only if the decimal digits of i and j sum to at most `k`.
/// The answer is the number of cells that it can reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Written")]
pub struct Robot {
    m: i64,
    n: i64,
    k: i64,
}

/// A side is longer than 10^18.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{side} = {length} is above the limit of 10^18")]
pub struct InvalidRobot {
    side: char,
    length: i64,
}

impl Robot {
    pub(super) const LONGEST_SIDE: i64 = 10_i64.pow(18);

    /// A grid. Zero and negative values are allowed, as on the judges.
    ///
    /// # Errors
    ///
    /// If a side is longer than 10^18.
    pub fn new(m: i64, n: i64, k: i64) -> Result<Self, InvalidRobot> {
        match [('m', m), ('n', n)].into_iter().find(|&(_, length)| length > Self::LONGEST_SIDE) {
            Some((side, length)) => Err(InvalidRobot { side, length }),
            None => Ok(Self { m, n, k }),
        }
    }

    /// The number of rows, as given.
    pub fn m(&self) -> i64 {
        self.m
    }

    /// The number of columns, as given.
    pub fn n(&self) -> i64 {
        self.n
    }

    /// The largest digit sum allowed, as given.
    pub fn k(&self) -> i64 {
        self.k
    }

    /// Rows, columns and `k`, or `None` if the robot cannot even stand on (0, 0). A `k` above any
    /// possible digit sum is lowered to 1,000, which changes no answer.
    pub fn grid(&self) -> Option<(u64, u64, u32)> {
        (self.m > 0 && self.n > 0 && self.k >= 0)
            .then(|| (self.m as u64, self.n as u64, self.k.min(1000) as u32))
    }

    /// The number of cells, allowed or not.
    pub fn cells(&self) -> u128 {
        self.grid().map_or(0, |(rows, cols, _)| u128::from(rows) * u128::from(cols))
    }
}

/// For generators, which keep within the limits.
pub(super) fn robot(m: i64, n: i64, k: i64) -> Robot {
    Robot::new(m, n, k).expect("generators keep within the limits")
}

#[derive(Deserialize)]
struct Written {
    m: i64,
    n: i64,
    k: i64,
}

impl TryFrom<Written> for Robot {
    type Error = InvalidRobot;

    fn try_from(Written { m, n, k }: Written) -> Result<Self, InvalidRobot> {
        Self::new(m, n, k)
    }
}
