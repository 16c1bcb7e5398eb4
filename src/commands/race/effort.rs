//! Makes the heats of a race fit its budget. Fast solvers keep their whole batch, and slow ones give way.

use std::time::Duration;

use super::{Options, request::FEWEST_HEATS, table::Table};
use crate::engine::{oracle::Oracle, pace::Pace};

/// A turn lasts at least this long, to dwarf the cost of reading the clock and of cold caches.
const TURN: Duration = Duration::from_millis(3);
/// The same for a map, which wants only the winners, and under a tight deadline.
const BRIEF_TURN: Duration = Duration::from_micros(700);
/// About how many turns each solver needs on each workload.
const TURNS_IN_ALL: usize = 50;

/// The time that one solver may take in one heat runs from this, in steps of this factor.
const LEAST_ALLOWANCE_NS: f64 = 2e6;
/// Without a `--budget` it gets at least this, so that slow solvers elsewhere do not leave a quick one a single instance.
const USUAL_ALLOWANCE_NS: f64 = 12e6;
const STEP: f64 = 1.2;
const STEPS: i32 = 80;
/// Solvers within this factor of each other are of about the same speed.
const SAME_SPEED: f64 = 2.0;

/// The length of a turn, in a race of this many pairs of solver and workload.
pub(super) fn turn(rows: usize, options: &Options) -> Duration {
    let most = if options.only_winners.is_some() { BRIEF_TURN } else { TURN };
    options.lab.time_for(most, TURNS_IN_ALL * rows, BRIEF_TURN)
}

/// Sets the paces so that one heat of each table takes at most `time` in all, as far as it can.
/// Returns what the turns should then take.
pub(super) fn fit(tables: &mut [Table], time: Duration, options: &Options) -> Duration {
    let is_brief = options.lab.budget.is_firm() || options.heats < FEWEST_HEATS;
    let (least, mut planned) =
        (if is_brief { LEAST_ALLOWANCE_NS } else { USUAL_ALLOWANCE_NS }, 0.0);
    for step in (0..STEPS).rev() {
        let allowance = least * STEP.powi(step);
        planned = tables.iter_mut().map(|table| table.keep_to(allowance)).sum();
        if planned <= time.as_nanos() as f64 {
            break;
        }
    }
    Duration::from_nanos(planned as u64)
}

impl Table<'_> {
    /// Whether solvers may be given different numbers of instances. Their scores could then not be
    /// compared, and some answers might be held to nothing.
    pub fn allows_own_shares(&self) -> bool {
        let Oracle { batch, .. } = &self.oracle;
        let score = self.oracle.expected(0).map(|answer| batch.cases[0].case.scored(answer));
        self.workload.is_some()
            && self.result.unjudged + self.oracle.unjudged() == 0
            && matches!(score, Some(Ok(None)))
    }

    /// Has each solver take about `allowance_ns` of a heat at most, and returns what all should take.
    ///
    /// Solvers of about the same speed give up the same instances, so that their times stay paired.
    fn keep_to(&mut self, allowance_ns: f64) -> f64 {
        let (has_own, turns) = (self.allows_own_shares(), self.turns);
        let cut =
            self.timed().filter(|row| !row.result.counts.are_alike || !has_own).filter_map(|row| {
                let take = row.whole.within(allowance_ns, turns).take;
                (take < row.whole.take && self.workload.is_some()).then_some((row.whole.ns, take))
            });
        let (cut, is_drawn, mut planned): (Vec<_>, _, _) =
            (cut.collect(), self.workload.is_some(), 0.0);
        for row in self.rows.iter_mut().filter(|row| row.pace.is_some()) {
            let own = row.whole.within(allowance_ns, turns);
            let is_near = |ns: f64| own.take < row.whole.take && ns < SAME_SPEED * row.whole.ns;
            let shared =
                cut.iter().filter(|(ns, _)| !has_own || is_near(*ns)).map(|(_, take)| *take);
            let take = shared.fold(if is_drawn { own.take } else { row.whole.take }, usize::min);
            let pace = Pace { take, passes: own.passes * (own.take / take).max(1) as u64, ..own };
            row.pace = Some(pace);
            planned += pace.heat_ns(turns);
        }
        planned
    }
}
