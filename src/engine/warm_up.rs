//! Gets a JIT's work out of the way.

use std::time::Duration;

use super::examiner::Examiner;
use crate::{
    catalog::SolverEntry,
    error::Result,
    worker::{Load, Task},
};

/// A JIT has settled when its best time has not fallen by 5% in the last half of at least this long.
const LEAST_WARM_UP: Duration = Duration::from_millis(250);
/// The same for a process that has settled on other inputs, and has only the new paths left to compile.
const LEAST_SECOND_WARM_UP: Duration = Duration::from_millis(100);

const MOST_WARM_UP: Duration = Duration::from_secs(2);
/// Under a firm budget, one warm-up gets this share of the time.
const WARM_UPS_IN_BUDGET: usize = 16;

impl Examiner<'_> {
    /// Runs `task` until the solver has reached its speed, and returns whether it has. Nothing here is
    /// timed or judged, so a failure only ends it.
    pub(super) fn warm_up(
        &mut self,
        solver: &SolverEntry,
        load: &Load,
        task: Task,
        is_first: bool,
    ) -> Result<bool> {
        let least = if is_first { LEAST_WARM_UP } else { LEAST_SECOND_WARM_UP };
        let (lab, started) = (self.lab, self.lab.now());
        let longest = lab.time_for(MOST_WARM_UP, WARM_UPS_IN_BUDGET, LEAST_WARM_UP);
        let (mut best, mut improved) = (Duration::MAX, Duration::ZERO);
        while !load.cases().is_empty()
            && let Ok(done) = self.run(solver, load, task, self.limit.for_reference())?
        {
            if done.time.mul_f64(1.05) < best {
                (best, improved) = (done.time, lab.since(started).saturating_sub(done.elapsed));
            }
            if lab.since(started) > least.max(2 * improved) {
                break;
            } else if lab.since(started) > longest {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
