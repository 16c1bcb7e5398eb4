//! Makes the heats of a race fit its budget. Fast solvers keep their whole batch, and slow ones give way.

use std::time::Duration;

use super::table::Table;

/// The time that one solver may take in one heat runs from this, in steps of this factor.
const LEAST_ALLOWANCE_NS: f64 = 5e5;
const STEP: f64 = 1.2;
const STEPS: i32 = 80;

/// Sets the paces so that one heat of each table takes at most `time` in all, as far as it can.
/// Returns what the turns should then take.
pub(super) fn fit(tables: &mut [Table], time: Duration) -> Duration {
    let mut planned = 0.0;
    for step in (0..STEPS).rev() {
        let allowance = LEAST_ALLOWANCE_NS * STEP.powi(step);
        planned = tables.iter_mut().map(|table| table.keep_to(allowance)).sum();
        if planned <= time.as_nanos() as f64 {
            break;
        }
    }
    Duration::from_nanos(planned as u64)
}
