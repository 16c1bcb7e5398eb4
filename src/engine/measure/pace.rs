//! How much work makes one sample.

use std::time::Duration;

use crate::worker::{Done, Task};

/// A number of passes over the first `take` instances of a batch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pace {
    pub take: usize,
    pub passes: u64,
}

impl Pace {
    pub fn once(take: usize) -> Self {
        Self { take, passes: 1 }
    }

    /// Enough passes to fill `sample`, if one solve takes `ns`.
    pub fn filling(sample: Duration, take: usize, ns: f64) -> Self {
        Self { take, passes: (sample.as_nanos() as f64 / (ns * take as f64)).ceil() as u64 }
    }

    pub fn task(self, solver: &str) -> Task<'_> {
        Task::solve(solver).take(self.take).passes(self.passes)
    }

    pub fn solves(self) -> f64 {
        self.take as f64 * self.passes as f64
    }

    /// The time of one solve. A coarse clock may show none at all, but a ratio needs some.
    pub fn ns(self, done: &Done) -> f64 {
        (done.time.as_nanos() as f64 / self.solves()).max(0.1)
    }
}
