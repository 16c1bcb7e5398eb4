//! The exact part of a comparison: states, heap and allocations.

use std::time::Duration;

use super::{
    comparer::Comparer,
    options::{NEW, OLD},
};
use crate::{
    api::{Axis, Metric},
    catalog::{Drawn, ProblemEntry, SolverEntry},
    engine::{
        oracle::Oracle,
        sampler::Sampler,
        sweep::{Depth, Effort},
    },
    error::Result,
    results::{Change, CountRow, Point, Reason},
    stats::{
        claims::grows_faster,
        fit::{self, Source},
    },
};

const COMPARED: [Metric; 3] = [Metric::States, Metric::Heap, Metric::Allocations];

/// The old and the new counts, as means over a batch.
type Means = [[Option<f64>; COMPARED.len()]; 2];

impl Comparer<'_> {
    /// Returns false if the solver cannot be compared on this batch.
    pub fn compare_counts(
        &mut self,
        sampler: &mut Sampler,
        oracle: &mut Oracle,
        pair: &[SolverEntry; 2],
        notes: [Option<String>; 3],
    ) -> Result<bool> {
        let Some(means) = self.count(sampler, oracle, pair)? else { return Ok(false) };
        // A solver that walks a hash set counts differently each time. That is no regression.
        let mut repeat = Some(means);
        if means[OLD] != means[NEW] {
            sampler.restart();
            repeat = self.count(sampler, oracle, pair)?;
        }
        let Some(repeat) = repeat else { return Ok(false) };

        for (index, (metric, growth)) in COMPARED.into_iter().zip(notes).enumerate() {
            let (Some(old), Some(new)) = (means[OLD][index], means[NEW][index]) else { continue };
            self.result.counts_compared += 1;
            let is_exact = [repeat[OLD][index], repeat[NEW][index]] == [Some(old), Some(new)];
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
            let [problem, solver, workload] =
                [&oracle.problem.name, &pair[NEW].name, &oracle.batch.name].map(String::clone);
            self.result.counts.push(CountRow {
                problem,
                solver,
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

    /// If both sides fail, the new one is reported.
    fn count(
        &mut self,
        sampler: &mut Sampler,
        oracle: &mut Oracle,
        pair: &[SolverEntry; 2],
    ) -> Result<Option<Means>> {
        let mut count = |side: usize| match sampler.count(oracle, &pair[side]) {
            Ok((counts, _)) => Ok([counts.states, counts.heap, counts.allocations]),
            Err(cause) => Err((side, cause)),
        };
        let attempt = count(NEW).and_then(|new| Ok([count(OLD)?, new]));
        self.settle(sampler, oracle, pair, attempt)
    }

    /// Compares each solver's counts at the largest size that both sides reach, and their growth up to there.
    pub fn compare_growth(
        &mut self,
        sampler: &mut Sampler,
        problem: &ProblemEntry,
        axis: &Axis<Drawn>,
        pairs: &[[SolverEntry; 2]],
    ) -> Result<()> {
        let (solvers, seed) = (&pairs.iter().flatten().collect::<Vec<_>>(), self.options.seed);
        let effort = Effort {
            problem,
            solvers,
            time: Duration::from_millis(100),
            depth: Depth::CountsOnly,
            seed,
        };
        let (mut oracles, curves) = effort.along(axis, &axis.sizes).run(sampler)?;
        sampler.cut_off = None;
        for (pair, sides) in pairs.iter().zip(curves.chunks(2)) {
            let failed = sides[OLD].cut_off.filter(|cut_off| cut_off.reason == Reason::Failed);
            if let Some(oracle) =
                failed.and_then(|failed| oracles.get(axis.sizes.binary_search(&failed.size).ok()?))
            {
                self.compare_answers_on(oracle)?;
            }
            // Where only the new side overran, that very size is the one to look at.
            let reached = sides[OLD]
                .points
                .len()
                .min(sides[NEW].points.len() + usize::from(sides[NEW].overran));
            if let Some(last) = reached.checked_sub(1) {
                let points = [OLD, NEW]
                    .map(|side| &sides[side].points[..reached.min(sides[NEW].points.len())]);
                let notes = COMPARED.map(|metric| worse_growth(points, metric));
                self.compare_counts(sampler, &mut oracles[last], pair, notes)?;
            }
        }
        Ok(())
    }
}

/// Says how, if the new counts are of a higher class than the old ones can be.
fn worse_growth(points: [&[Point]; 2], metric: Metric) -> Option<String> {
    let [old, new] = points.map(|points| Point::values(points, metric));
    if old == new {
        return None;
    }
    let [old, new] = [old, new].map(|values| fit::fit(&values, Source::Count));
    let (from, to) = old.class.zip(new.class).filter(|_| grows_faster(&new, &old))?;
    Some(format!("its growth rose from {from} to {to}"))
}
