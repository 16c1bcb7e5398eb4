//! The timed part of a comparison.
//!
//! Each round links both sides in new layouts, and takes one sample of every row that is still open.
//! So the time and the layouts go to the rows that need them.
//!
//! The worse a slowdown is, the fewer samples of it fit in a budget. So a row that has been slower in
//! every sample outlasts the default budget, though not one that the user has set.

use std::time::{Duration, Instant};

use super::{comparer::Comparer, sides};
use crate::{
    api::Rng,
    engine::{oracle::Oracle, pace::Pace, sampler::Sampler},
    error::Result,
    results::{RowState, TimeRow},
    stats::{
        median::median,
        sequential::{SequentialTest, Standard},
    },
};

/// A large program takes long to link. The links of this many rounds are not charged to the budget.
const FREE_LINKS: u64 = 8;
/// Where timing is quicker than linking, a layout gets up to this many heats, each with fresh processes.
const MOST_HEATS: usize = 7;

/// One workload, with the solvers that both sides can run on it.
pub(super) struct Table<'a> {
    /// The place of its problem's sampler.
    pub sampler: usize,
    pub oracle: Oracle<'a>,
    pub rows: Vec<Row<'a>>,
}

pub(super) struct Row<'a> {
    solver: &'a str,
    pace: Pace,
    test: SequentialTest,
    /// The ratios of the present round, which make one sample.
    ratios: Vec<f64>,
    new_ns: Vec<f64>,
    is_dropped: bool,
}

impl<'a> Row<'a> {
    pub fn new(solver: &'a str, pace: Pace) -> Self {
        Self {
            solver,
            pace,
            test: SequentialTest::default(),
            ratios: Vec::new(),
            new_ns: Vec::new(),
            is_dropped: false,
        }
    }

    fn is_open(&self) -> bool {
        !self.is_dropped && self.test.is_open()
    }
}

impl Comparer<'_> {
    pub fn compare_times(
        &mut self,
        samplers: &mut [Sampler],
        mut tables: Vec<Table>,
        budget: Duration,
    ) -> Result<()> {
        let open = |tables: &[Table]| {
            tables.iter().flat_map(|table| &table.rows).filter(|row| row.is_open()).count()
        };
        let (mut deadline, rows) = (Instant::now() + budget, open(&tables));
        let standard =
            Standard { threshold: self.options.threshold, allowance: self.allowance, rows };
        // The machine's noise is no more repeatable than this, and a second run gains from other layouts.
        let rng = &mut Rng::new(self.options.seed, "rounds", std::process::id().into());
        let is_firm = self.options.budget.is_some();
        let is_due = |row: &Row, deadline| {
            row.is_open()
                && (Instant::now() < deadline || (!is_firm && row.test.is_suspect(standard)))
        };
        let mut is_late = false;
        self.progress.begin("time", rows as u64);
        for round in 0.. {
            let (before, started) = (open(&tables), Instant::now());
            if !tables.iter().flat_map(|table| &table.rows).any(|row| is_due(row, deadline)) {
                break;
            }
            if started >= deadline && !std::mem::replace(&mut is_late, true) {
                self.progress
                    .note("going on with the rows that look slower. --budget sets a firm limit");
            }
            samplers.iter_mut().for_each(Sampler::restart);
            self.sides.shuffle(rng)?;
            let linking = started.elapsed();
            deadline += if round < FREE_LINKS { linking } else { Duration::ZERO };
            for heat in 0..MOST_HEATS {
                if heat == 0 || started.elapsed() < 2 * linking {
                    self.heat(samplers, &mut tables, |row| is_due(row, deadline), rng)?;
                }
            }
            for row in tables
                .iter_mut()
                .flat_map(|table| &mut table.rows)
                .filter(|row| !row.ratios.is_empty())
            {
                row.test.add(median(&std::mem::take(&mut row.ratios)), standard);
            }
            (open(&tables)..before).for_each(|_| self.progress.step());
        }

        for Table { sampler, oracle, rows } in tables {
            let is_kept = |row: &Row| {
                !row.is_dropped && samplers[sampler].standing(row.solver) == RowState::Timed
            };
            self.result.rows.extend(rows.into_iter().filter(is_kept).map(
                |Row { solver, test, new_ns, .. }| TimeRow {
                    problem: oracle.problem.name.clone(),
                    solver: solver.into(),
                    workload: oracle.batch.name.clone(),
                    change: test.change().map(|change| change.value),
                    low: test.change().map(|change| change.low),
                    high: test.change().map(|change| change.high),
                    verdict: test.verdict(),
                    samples: test.samples(),
                    ns: (!new_ns.is_empty()).then(|| median(&new_ns)),
                },
            ));
        }
        Ok(())
    }

    /// Times each row that is due once, with a fresh pair of processes for each problem.
    fn heat(
        &mut self,
        samplers: &mut [Sampler],
        tables: &mut [Table],
        is_due: impl Fn(&Row) -> bool,
        rng: &mut Rng,
    ) -> Result<()> {
        for tables in tables.chunk_by_mut(|a, b| a.sampler == b.sampler) {
            let sampler = &mut samplers[tables[0].sampler];
            sides::begin_heat(sampler, rng);
            for Table { oracle, rows, .. } in tables {
                let mut order: Vec<&mut Row> =
                    rows.iter_mut().filter(|row| row.is_open()).collect();
                rng.shuffle(&mut order);
                for row in order.into_iter().filter(|row| is_due(row)) {
                    let pair = self.sides.shared(&oracle.problem.name, row.solver)?;
                    let attempt = sides::sample(sampler, oracle, &pair, row.pace, rng);
                    match self.settle(sampler, oracle, &pair, attempt)? {
                        Some((ratio, ns)) => _ = (row.ratios.push(ratio), row.new_ns.push(ns)),
                        None => row.is_dropped = true,
                    }
                }
            }
        }
        Ok(())
    }
}
