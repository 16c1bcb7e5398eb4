//! A figure that is not exact.

use serde::{Deserialize, Serialize};

/// A value with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// For a ratio: the largest factor by which either side may exceed the other.
    pub fn greatest_gap(self) -> f64 {
        self.high.max(1.0 / self.low)
    }
}
