//! How much work makes one turn of a solver.

use std::time::Duration;

use crate::worker::Task;

/// A turn is cut short if its untimed part would take this many times its length.
const MOST_OVERHEAD: f64 = 5.0;
/// A turn longer than this averages out interruptions by itself, and is taken only once a heat.
const LONG_TURN_NS: f64 = 20e6;
/// Nothing that a warm-up does matters to a solve longer than this.
const LONG_SOLVE_NS: f64 = 100e6;

/// Some passes over the first `take` instances of a batch.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pace {
    pub take: usize,
    pub passes: u64,
    /// A first guess at the time of one solve.
    pub ns: f64,
    /// What each solve takes beside that, such as the copying of its input.
    pub untimed_ns: f64,
    /// Whether a heat has only one turn of it, however short.
    pub is_single: bool,
    /// Whether each solve is a process, which nothing warms up.
    pub starts_anew: bool,
    /// Whether the solver remembers earlier solves. Each timed solve then gets a fresh process.
    pub keeps_answers: bool,
    /// Whether it spreads its work over several threads.
    pub is_parallel: bool,
    /// What it spends once in each process: starting, and any table that serves all inputs.
    pub set_up_ns: Option<f64>,
    /// For a JIT: what it takes to start and to warm up, as it must in each heat.
    pub warm_up_ns: f64,
    /// For a program: what each run may be charged in place of starting its interpreter.
    pub fixed_start_up: Option<Duration>,
}

impl Pace {
    pub fn once(take: usize) -> Self {
        Self { take, passes: 1, ..Self::default() }
    }

    /// The pace at which a turn lasts `turn`, with from `fewest` to `all` instances. A solve takes `ns`,
    /// or `whole_ns` with the copying of its input, which is not timed.
    pub fn filling(turn: Duration, (fewest, all): (usize, usize), ns: f64, whole_ns: f64) -> Self {
        let solves = turn.as_nanos() as f64 / ns.max(whole_ns / MOST_OVERHEAD);
        let take = (solves as usize).max(fewest).min(all);
        let (passes, untimed_ns) = ((solves / take as f64).ceil() as u64, (whole_ns - ns).max(0.0));
        Self { take, passes, ns, untimed_ns, ..Self::default() }
    }

    /// The same solver's pace on just so many instances, for turns of this length with all that is not timed.
    pub fn refilled(self, turn: Duration, take: usize) -> Self {
        let each = self.ns + self.untimed_ns;
        let passes = (turn.as_nanos() as f64 / (each * take as f64)).ceil() as u64;
        Self { take, passes, ..self }
    }

    pub fn task(self) -> Task {
        Task::timing(self.take, self.passes).charging(self.fixed_start_up)
    }

    pub fn solves(self) -> f64 {
        self.take as f64 * self.passes as f64
    }

    pub fn turn_ns(self) -> f64 {
        self.ns * self.solves()
    }

    pub fn is_warmed_up(self) -> bool {
        !self.starts_anew && self.ns < LONG_SOLVE_NS
    }

    pub fn is_repeated(self) -> bool {
        !self.is_single && self.turn_ns() <= LONG_TURN_NS
    }

    /// The time of a heat of up to this many turns.
    pub fn heat_ns(self, turns: usize) -> f64 {
        let turns = if self.is_repeated() { turns as f64 } else { 1.0 };
        (self.ns + self.untimed_ns) * (self.solves() * turns + f64::from(self.is_warmed_up()))
    }

    /// The time of a heat of one turn on one instance, with all that comes before it.
    pub fn least_heat_ns(self) -> f64 {
        self.within(0.0, 1).heat_ns(1) + self.warm_up_ns
    }

    /// The pace at which a heat of up to `turns` takes about `allowance_ns` at most. It gives up
    /// repeats first, then passes, and instances last.
    pub fn within(self, allowance_ns: f64, turns: usize) -> Self {
        let solves = allowance_ns / (self.ns + self.untimed_ns);
        let take = (solves as usize).clamp(1, self.take);
        let passes = ((solves / take as f64) as u64).clamp(1, self.passes);
        Self { take, passes, is_single: 3.0 * self.heat_ns(turns) > allowance_ns, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeats_are_given_up_first_then_passes_and_instances_last() {
        let pace = Pace { take: 10, passes: 4, ns: 1.0, ..Pace::default() };
        let kept = [400.0, 100.0, 25.0, 5.0, 0.0].map(|allowance| {
            let own = pace.within(allowance, 3);
            (own.is_repeated(), own.passes, own.take)
        });
        assert_eq!(
            kept,
            [(true, 4, 10), (false, 4, 10), (false, 2, 10), (false, 1, 5), (false, 1, 1)]
        );
    }
}
