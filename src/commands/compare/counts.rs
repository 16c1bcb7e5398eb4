//! The exact part of the gate: states, heap and allocations.

use super::{Gate, pair::Pair};
use crate::{
    api::{Axis, Metric},
    catalog::{Case, ProblemEntry, SolverEntry},
    engine::measure::{Batch, Course, Trend, Trouble},
    error::Result,
    results::{Change, CountRow, Counts, Point},
    stats::{
        claims::grows_faster,
        fit::{self, Source},
    },
};

const GATED: [Metric; 3] = [Metric::States, Metric::Heap, Metric::Allocations];
/// A solver climbs an axis until it would count more states and allocations than this, hold more
/// bytes than that, or take longer.
const MOST_WORK: f64 = 1e6;
const MOST_HEAP: f64 = 64e6;
const MOST_NS: f64 = 200e6;
/// Where the reference would take longer than this, it is asked only if answers differ.
const MOST_REFERENCE_NS: f64 = 1e9;

/// The old and the new counts, as means over a batch.
type Means = [[Option<f64>; GATED.len()]; 2];

impl Gate<'_> {
    /// Returns false if the solver cannot be compared on this batch.
    pub(super) fn compare_counts(
        &mut self,
        pair: &mut Pair,
        course: &mut Course,
        solver: &SolverEntry,
        notes: [Option<String>; 3],
    ) -> Result<bool> {
        let Some(means) = self.count(pair, course, solver)? else { return Ok(false) };
        // A solver that walks a hash set counts differently each time. That is no regression.
        let mut repeat = Some(means);
        if means[0] != means[1] {
            pair.restart();
            repeat = self.count(pair, course, solver)?;
        }
        let Some(repeat) = repeat else { return Ok(false) };

        for (index, (metric, growth)) in GATED.into_iter().zip(notes).enumerate() {
            let (Some(old), Some(new)) = (means[0][index], means[1][index]) else { continue };
            self.result.counts_compared += 1;
            let is_exact = [repeat[0][index], repeat[1][index]] == [Some(old), Some(new)];
            let threshold = self.result.threshold;
            let (verdict, note) = match growth {
                _ if !is_exact => {
                    (Change::Unsure, Some("this count differs from run to run".into()))
                }
                Some(growth) => (Change::Slower, Some(growth)),
                None if new > old * (1.0 + threshold) => (Change::Slower, None),
                None if new < old * (1.0 - threshold) => (Change::Faster, None),
                None if new != old => (Change::Same, None),
                None => continue,
            };
            let (problem, workload) = (course.problem.name.into(), course.batch.name.clone());
            self.result.counts.push(CountRow {
                problem,
                solver: solver.name.clone(),
                workload,
                metric,
                old,
                new,
                verdict,
                note,
            });
        }
        Ok(true)
    }

    fn count(
        &mut self,
        pair: &mut Pair,
        course: &mut Course,
        solver: &SolverEntry,
    ) -> Result<Option<Means>> {
        let outcome = pair.count(course, &solver.name)?;
        Ok(self
            .settle(course, solver, outcome)?
            .map(|both| both.map(|done| GATED.map(|metric| Counts::mean(&done.counts, metric)))))
    }

    /// Compares each solver's counts at the largest size that both sides reach, and their growth up to there.
    pub(super) fn compare_growth(
        &mut self,
        pair: &mut Pair,
        problem: &ProblemEntry,
        axis: &Axis<Case>,
        solvers: &[&SolverEntry],
    ) -> Result<()> {
        let mut courses: Vec<Course> = Vec::new();
        let mut reference = Trend::new(axis.is_exponential);
        for solver in solvers {
            let mut trends =
                [MOST_WORK, MOST_HEAP, MOST_NS].map(|most| (Trend::new(axis.is_exponential), most));
            let mut points: [Vec<Point>; 2] = Default::default();
            for (step, &size) in axis.sizes.iter().enumerate() {
                if self.has_failed(problem, solver)
                    || trends.iter().any(|(trend, most)| trend.guess(size) > *most)
                {
                    break;
                }
                if step == courses.len() {
                    courses.push(Course::new(
                        problem,
                        Batch::at_size(axis, size, self.options.seed).first_only(),
                    ));
                    pair.load(&courses[step]);
                    if reference.guess(size) <= MOST_REFERENCE_NS
                        && let Some(time) = pair.consult_reference(&mut courses[step], 1)?
                    {
                        reference.push(size, time.as_nanos() as f64);
                    }
                }
                pair.load(&courses[step]);
                let started = std::time::Instant::now();
                let mut outcome = pair.count(&mut courses[step], &solver.name)?;
                let ns = started.elapsed().as_nanos() as f64;
                if let Err((_, Trouble::Disputed(_))) = outcome
                    && pair.consult_reference(&mut courses[step], 1)?.is_some()
                {
                    outcome = pair.count(&mut courses[step], &solver.name)?;
                }
                let Some(both) = self.settle(&courses[step], solver, outcome)? else { break };

                let counts = both.map(|done| done.counts.first().copied().unwrap_or_default());
                let most = |cost: fn(&Counts) -> f64| cost(&counts[0]).max(cost(&counts[1]));
                let costs =
                    [most(Counts::work), most(|counts| counts.heap.unwrap_or(0) as f64), ns];
                trends.iter_mut().zip(costs).for_each(|((trend, _), cost)| trend.push(size, cost));
                points.iter_mut().zip(counts).for_each(|(points, counts)| {
                    points.push(Point { size, counts, ..Point::default() })
                });
            }
            if let Some(last) =
                points[0].len().checked_sub(1).filter(|_| !self.has_failed(problem, solver))
            {
                pair.load(&courses[last]);
                self.compare_counts(
                    pair,
                    &mut courses[last],
                    solver,
                    GATED.map(|metric| worse_growth(&points, metric)),
                )?;
            }
        }
        Ok(())
    }
}

/// Says how, if the new counts are of a higher class than the old ones can be.
fn worse_growth(points: &[Vec<Point>; 2], metric: Metric) -> Option<String> {
    let [old, new] = points.each_ref().map(|points| Point::values(points, metric));
    if old == new {
        return None;
    }
    let [old, new] = [old, new].map(|values| fit::fit(&values, Source::Count));
    let (from, to) = old.class.zip(new.class).filter(|_| grows_faster(&new, &old))?;
    Some(format!("its growth rose from {from} to {to}"))
}
