//! Makes the heats of a race fit its budget. Fast solvers keep their whole batch, and slow ones give way.

use std::time::Duration;

use super::{Options, table::Table};

/// A turn lasts at least this long, to dwarf the cost of reading the clock and of cold caches.
const TURN: Duration = Duration::from_millis(3);
/// The same for a map, which wants only the winners, and under a tight deadline.
const BRIEF_TURN: Duration = Duration::from_micros(700);
/// About how many turns each solver needs on each workload.
const TURNS_IN_ALL: u32 = 50;

/// The time that one solver may take in one heat runs from this, in steps of this factor.
const LEAST_ALLOWANCE_NS: f64 = 2e6;
const STEP: f64 = 1.2;
const STEPS: i32 = 80;

/// The length of a turn, in a race of this many pairs of solver and workload.
pub(super) fn turn(rows: usize, options: &Options) -> Duration {
    let most = if options.only_winners.is_some() { BRIEF_TURN } else { TURN };
    let share = |left: Duration| left / TURNS_IN_ALL / rows.max(1) as u32;
    options.settings.time_left().map_or(most, |left| share(left).clamp(BRIEF_TURN, most))
}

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
