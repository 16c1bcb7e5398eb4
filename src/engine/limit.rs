//! How long a solver may take.

use std::time::Duration;

use crate::thresholds::check::{LONGER_THAN_A_STALL, REFERENCE_ALLOWANCE, SLOWEST_RATIO};

/// Shrinking a hang means waiting out the limit at every successful step.
const WHILE_SHRINKING: Duration = Duration::from_millis(100);

/// The time limit of one solve.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) struct Limit(pub Duration);

impl Limit {
    /// For a package whose limit follows from its accepted runs.
    pub const UNTIL_KNOWN: Self = Self(Duration::from_secs(30));
    pub const NONE: Self = Self(Duration::MAX);

    pub fn for_reference(self) -> Self {
        Self(self.0.saturating_mul(REFERENCE_ALLOWANCE))
    }

    /// The limit for work that is known to take this `usual` time.
    pub fn allowing_for(self, usual: Duration) -> Self {
        Self(self.0.max(usual.saturating_mul(SLOWEST_RATIO)))
    }

    /// For cases that are sent together, and one at a time if that takes too long.
    pub fn for_trial(self) -> Self {
        if self.outlasts_stalls() { Self(self.0 / 5) } else { self }
    }

    /// For an input that no solver has promised to manage.
    pub fn for_extreme(self) -> Self {
        Self(self.0 / 8)
    }

    /// Whether it is so long that a stalled machine does not explain overrunning it.
    pub fn outlasts_stalls(self) -> bool {
        self.0 >= LONGER_THAN_A_STALL
    }

    pub fn for_solves(self, solves: u64) -> Self {
        Self(self.0.saturating_mul(solves.try_into().unwrap_or(u32::MAX)))
    }

    pub fn for_shrinking(self, starts_anew: bool) -> Self {
        self.cut_to(WHILE_SHRINKING, starts_anew)
    }

    /// At most this `time`. A process that is started for each case needs some time for that too.
    pub fn cut_to(self, time: Duration, starts_anew: bool) -> Self {
        Self(self.0.min(time.saturating_mul(if starts_anew { 5 } else { 1 })))
    }
}
