//! One solver's way up an axis, and when it has to stop.

use std::time::Duration;

use super::pace::Pace;
use crate::{
    catalog::SolverEntry,
    results::{Counts, CutOff, Point, Reason, Series},
};

/// States and allocations that one second of budget buys for counting.
const WORK_PER_SECOND: f64 = 10e6;

/// What one solver may spend on one axis.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub time: Duration,
    pub memory_mib: u64,
}

impl Budget {
    /// When a guess was too low, the solver is stopped after this long.
    pub(crate) fn hard_limit(self) -> Duration {
        (self.time * 4).max(Duration::from_secs(2))
    }

    /// The least length of one sample.
    pub(crate) fn sample(self) -> Duration {
        (self.time / 400).clamp(Duration::from_micros(400), Duration::from_millis(4))
    }

    pub(crate) fn ns(self) -> f64 {
        self.time.as_nanos() as f64
    }
}

/// A cost at the sizes so far, from which to guess the next.
pub(crate) struct Trend {
    is_exponential: bool,
    costs: Vec<(u64, f64)>,
}

impl Trend {
    pub fn new(is_exponential: bool) -> Self {
        Self { is_exponential, costs: Vec::new() }
    }

    pub fn push(&mut self, size: u64, cost: f64) {
        self.costs.push((size, cost));
    }

    /// Carries on the growth between the last two sizes. Costs are never expected to fall.
    pub fn guess(&self, size: u64) -> f64 {
        let along = |size: u64| if self.is_exponential { size as f64 } else { (size as f64).ln() };
        match self.costs[..] {
            [] => 0.0,
            [.., (before, earlier), (last, cost)] if earlier > 0.0 && cost > earlier => {
                cost * (cost / earlier)
                    .powf((along(size) - along(last)) / (along(last) - along(before)))
            }
            [.., (_, cost)] => cost,
        }
    }
}

pub(crate) struct Climber<'a> {
    pub solver: &'a SolverEntry,
    /// One for each size that it reached.
    pub points: Vec<Point>,
    /// One for each of the first points, which are timed.
    pub paces: Vec<Pace>,
    pub is_counting: bool,
    cut_off: Option<CutOff>,
    budget: Budget,
    /// How often each timed size is run.
    runs: f64,
    spent_ns: f64,
    time: Trend,
    work: Trend,
    heap: Trend,
}

impl<'a> Climber<'a> {
    pub fn new(solver: &'a SolverEntry, budget: Budget, runs: usize, is_exponential: bool) -> Self {
        let [time, work, heap] = [(); 3].map(|()| Trend::new(is_exponential));
        let (points, paces, runs) = (Vec::new(), Vec::new(), runs as f64);
        Self {
            solver,
            points,
            paces,
            is_counting: true,
            cut_off: None,
            budget,
            runs,
            spent_ns: 0.0,
            time,
            work,
            heap,
        }
    }

    pub fn is_timing(&self) -> bool {
        self.cut_off.is_none()
    }

    pub fn is_active(&self) -> bool {
        self.is_timing() || self.is_counting
    }

    /// Gives up whatever it could not afford at `size`.
    pub fn look_ahead(&mut self, size: u64) {
        // A growing buffer briefly exists twice, and the worker needs some room of its own.
        if self.heap.guess(size) > self.budget.memory_mib as f64 * f64::from(1 << 20) / 2.0 {
            return self.stop(size, Reason::Memory);
        }
        let ns = self.time.guess(size);
        if self.spent_ns + ns * self.runs > self.budget.ns() {
            self.cut_off.get_or_insert(CutOff { size, reason: Reason::Time });
        }
        // Counting is limited by the work counted, so that it covers the same sizes in every run.
        // The clock only stops a solver whose counts say little about its time.
        self.is_counting &= self.work.guess(size)
            <= self.budget.time.as_secs_f64() * WORK_PER_SECOND
            && ns <= self.budget.hard_limit().as_nanos() as f64 / 2.0;
    }

    /// Books the timing of `size`, unless it has turned out far dearer than was guessed.
    pub fn timed(&mut self, size: u64, pace: Pace, ns: f64) {
        self.time.push(size, ns);
        self.spent_ns += ns * pace.solves() * self.runs;
        if self.spent_ns > 2.0 * self.budget.ns() {
            self.cut_off = Some(CutOff { size, reason: Reason::Time });
        } else {
            self.paces.push(pace);
        }
    }

    pub fn counted(&mut self, size: u64, counts: Counts) {
        self.work.push(size, counts.work());
        self.heap.push(size, counts.heap.unwrap_or(0) as f64);
        self.points.last_mut().expect("the size has a point").counts = counts;
    }

    /// Drops `size` and all above it. A solver whose answers are in doubt loses every size.
    pub fn stop(&mut self, size: u64, reason: Reason) {
        let is_in_doubt = matches!(reason, Reason::Failed | Reason::Unverified);
        self.points.retain(|point| point.size < size && !is_in_doubt);
        self.paces.truncate(self.points.len());
        self.is_counting = false;
        if is_in_doubt || self.cut_off.is_none_or(|earlier| size < earlier.size) {
            self.cut_off = Some(CutOff { size, reason });
        }
    }

    pub fn finish(mut self) -> Series {
        // A disturbance only ever adds time. A median would move with how many heats of each size
        // were disturbed, and bend the curve.
        for point in &mut self.points {
            point.ns = point.samples.iter().copied().reduce(f64::min);
        }
        Series { solver: self.solver.name.clone(), points: self.points, cut_off: self.cut_off }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_guess_follows_the_kind_of_axis() {
        let guess = |is_exponential, costs: [(u64, f64); 2]| {
            Trend { is_exponential, costs: costs.into() }.guess(8).round()
        };
        assert_eq!(guess(false, [(2, 4.0), (4, 16.0)]), 64.0);
        assert_eq!(guess(true, [(2, 4.0), (4, 16.0)]), 256.0);
        assert_eq!(guess(false, [(2, 9.0), (4, 5.0)]), 5.0);
    }
}
