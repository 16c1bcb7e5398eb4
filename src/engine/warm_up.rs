//! Gets a JIT's work out of the way.

use std::time::{Duration, Instant};

use super::examiner::Examiner;
use crate::{
    catalog::{Build, SolverEntry},
    error::Result,
    worker::{Load, Task},
};

/// A JIT has settled when its best time has not fallen by 5% in the last half of at least this long.
const LEAST_WARM_UP: Duration = Duration::from_millis(250);

impl Examiner {
    /// Runs `task` until the solver has reached its speed, and returns whether it has. Nothing here is
    /// timed or judged, so a failure only ends it.
    pub(super) fn warm_up(
        &mut self,
        solver: &SolverEntry,
        load: &Load,
        task: Task,
    ) -> Result<bool> {
        let (started, has_jit) = (Instant::now(), solver.builds.get(Build::Plain)?.has_jit);
        let (mut best, mut improved) = (Duration::MAX, Duration::ZERO);
        while !load.cases().is_empty()
            && let Ok(done) = self.run(solver, load, task, self.limit.for_reference())?
            && has_jit
        {
            if done.time.mul_f64(1.05) < best {
                (best, improved) = (done.time, started.elapsed().saturating_sub(done.elapsed));
            }
            if started.elapsed() > LEAST_WARM_UP.max(2 * improved) {
                break;
            } else if started.elapsed() > self.longest_warm_up {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
