//! The timed part of a comparison.
//!
//! Each round starts a fresh pair of processes, from two other code layouts, and takes one sample
//! of every row that is still open. So the time goes to the rows that need it.

use std::time::{Duration, Instant};

use super::{comparer::Comparer, sides};
use crate::{
    api::Rng,
    catalog::SolverEntry,
    engine::{oracle::Oracle, pace::Pace, sampler::Sampler},
    error::Result,
    results::{RowState, TimeRow},
    stats::sequential::SequentialTest,
};

/// The share of the budget after which only flagged rows get more samples.
const SCREENING: f64 = 0.9;

/// One workload, with the solvers that both sides can run on it.
pub(super) struct Table<'a> {
    /// The place of its problem's sampler.
    pub sampler: usize,
    pub oracle: Oracle<'a>,
    pub rows: Vec<Row<'a>>,
}

pub(super) struct Row<'a> {
    solver: &'a SolverEntry,
    pace: Pace,
    test: SequentialTest,
    is_dropped: bool,
}

impl<'a> Row<'a> {
    pub fn new(solver: &'a SolverEntry, pace: Pace) -> Self {
        Self { solver, pace, test: SequentialTest::default(), is_dropped: false }
    }
}

impl Comparer<'_> {
    pub fn compare_times(
        &mut self,
        samplers: &mut [Sampler],
        mut tables: Vec<Table>,
        budget: Duration,
    ) -> Result<()> {
        let (started, standard) = (Instant::now(), self.options.standard());
        let wants_sample = |row: &Row| {
            let share = if row.test.is_flagged() { 1.0 } else { SCREENING };
            !row.is_dropped && row.test.is_open() && started.elapsed() < budget.mul_f64(share)
        };
        let count = |tables: &[Table], is_counted: &dyn Fn(&Row) -> bool| {
            tables.iter().flat_map(|table| &table.rows).filter(|row| is_counted(row)).count()
        };
        let mut left = count(&tables, &wants_sample);
        self.progress.begin("time", left as u64);

        for round in 0.. {
            if left == 0 {
                break;
            }
            let rng = &mut Rng::new(self.options.seed, "round", round as u64);
            let flagged = count(&tables, &|row| row.test.was_flagged());
            for tables in tables.chunk_by_mut(|a, b| a.sampler == b.sampler) {
                let sampler = &mut samplers[tables[0].sampler];
                let sides = self.options.begin_round(round, sampler);
                for Table { oracle, rows, .. } in tables {
                    let mut order: Vec<&mut Row> = rows.iter_mut().collect();
                    rng.shuffle(&mut order);
                    for row in order.into_iter().filter(|row| wants_sample(row)) {
                        let pair = sides.of(row.solver);
                        let attempt = sides::sample(sampler, oracle, &pair, row.pace, rng);
                        match self.settle(sampler, oracle, &pair, attempt)? {
                            Some(sample) => row.test.add(sample, standard, flagged),
                            None => row.is_dropped = true,
                        }
                    }
                }
            }
            let still = count(&tables, &wants_sample);
            (still..left).for_each(|_| self.progress.step());
            left = still;
        }

        for Table { sampler, oracle, rows } in tables {
            let is_kept = |row: &Row| {
                !row.is_dropped && samplers[sampler].standing(&row.solver.name) == RowState::Timed
            };
            self.result.rows.extend(rows.into_iter().filter(is_kept).map(
                |Row { solver, test, .. }| TimeRow {
                    problem: oracle.problem.name.clone(),
                    solver: solver.name.clone(),
                    workload: oracle.batch.name.clone(),
                    change: test.change().map(|change| change.value),
                    low: test.change().map(|change| change.low),
                    high: test.change().map(|change| change.high),
                    verdict: test.verdict(),
                    samples: test.samples(),
                },
            ));
        }
        Ok(())
    }
}
