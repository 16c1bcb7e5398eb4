//! The timed part of the gate.
//!
//! Each round starts a fresh pair of processes, from two other code layouts, and takes one sample
//! of every row that is still open. So the time goes to the rows that need it.

use std::time::{Duration, Instant};

use super::{Gate, pair::Pair};
use crate::{
    api::Rng,
    catalog::SolverEntry,
    engine::measure::{Course, Pace},
    error::Result,
    results::TimeRow,
    stats::sequential::Trial,
};

/// The share of the budget after which only suspects get more samples.
const SCREENING: f64 = 0.9;

/// One workload, with the solvers that both sides can run on it.
pub(super) struct Bout<'a> {
    pub course: Course<'a>,
    pub rows: Vec<Row<'a>>,
}

pub(super) struct Row<'a> {
    solver: &'a SolverEntry,
    turn: (Pace, f64),
    trial: Trial,
    is_dropped: bool,
}

impl<'a> Row<'a> {
    pub fn new(solver: &'a SolverEntry, turn: (Pace, f64)) -> Self {
        Self { solver, turn, trial: Trial::default(), is_dropped: false }
    }
}

impl Gate<'_> {
    pub(super) fn compare_times(&mut self, mut bouts: Vec<Bout>, budget: Duration) -> Result<()> {
        let (started, standard) = (Instant::now(), self.options.standard());
        let wants_sample = |row: &Row| {
            let share = if row.trial.is_suspect() { 1.0 } else { SCREENING };
            !row.is_dropped && row.trial.is_open() && started.elapsed() < budget.mul_f64(share)
        };
        let open = |bouts: &[Bout]| {
            bouts.iter().flat_map(|bout| &bout.rows).filter(|row| wants_sample(row)).count()
        };
        let mut left = open(&bouts);
        self.progress.begin("time", left as u64);

        for round in 0.. {
            if left == 0 {
                break;
            }
            let rng = &mut Rng::new(self.options.seed, "round", round as u64);
            let launches = self.options.launches(round, true);
            let mut pair = Pair::new(&launches, self.options.batch_limit());
            let suspects = bouts
                .iter()
                .flat_map(|bout| &bout.rows)
                .filter(|row| row.trial.was_suspected())
                .count();
            for Bout { course, rows } in &mut bouts {
                pair.load(course);
                let mut order: Vec<&mut Row> = rows.iter_mut().collect();
                rng.shuffle(&mut order);
                for row in order.into_iter().filter(|row| wants_sample(row)) {
                    let outcome =
                        pair.sample(course, &row.solver.name, row.turn, rng.chance(0.5))?;
                    match self.settle(course, row.solver, outcome)? {
                        Some(sample) => row.trial.hear(sample, standard, suspects),
                        None => row.is_dropped = true,
                    }
                }
            }
            let still = open(&bouts);
            (still..left).for_each(|_| self.progress.step());
            left = still;
        }

        for Bout { course, rows } in bouts {
            for Row { solver, trial, .. } in rows.into_iter().filter(|row| !row.is_dropped) {
                if !self.has_failed(course.problem, solver) {
                    let change = trial.change();
                    self.result.rows.push(TimeRow {
                        problem: course.problem.name.into(),
                        solver: solver.name.clone(),
                        workload: course.batch.name.clone(),
                        change: change.map(|change| change.value),
                        low: change.map(|change| change.low),
                        high: change.map(|change| change.high),
                        verdict: trial.verdict(),
                        samples: trial.samples(),
                    });
                }
            }
        }
        Ok(())
    }
}
