//! Times the solvers that both sides have.

use super::{
    comparer::Comparer,
    options::Options,
    rounds::{self, Rows, Timed},
    sides,
};
use crate::{
    api::Rng,
    commands::layouts::Layouts,
    engine::{oracle::Oracle, pace::Pace, sampler::Sampler},
    error::Result,
    results::{Change, RowState, TimeRow},
    thresholds::timing::BUSY,
};

/// One workload of one problem.
pub(super) struct Table<'a> {
    /// The place of its problem's sampler.
    pub sampler: usize,
    pub oracle: Oracle<'a>,
    /// The solvers that both sides can run on it.
    pub rows: Vec<(&'a str, Pace)>,
}

struct Solvers<'a, 'c, 's, 't> {
    comparer: &'a mut Comparer<'c>,
    samplers: &'a mut [Sampler<'s>],
    tables: Vec<Table<'t>>,
    layouts: Layouts<2>,
}

impl Comparer<'_> {
    pub fn compare_times(
        &mut self,
        samplers: &mut [Sampler],
        tables: Vec<Table>,
        options: Options,
    ) -> Result<()> {
        let untimed = tables.iter().flat_map(|Table { oracle, rows, .. }| {
            rows.iter().map(|row| TimeRow::untimed(&oracle.problem.name, &oracle.batch.name, row.0))
        });
        let (untimed, layouts) = (
            untimed.collect(),
            Layouts::new(
                options.lab,
                [self.sides.versions.each_ref().map(|side| side.link.clone())],
            ),
        );
        let mut solvers = Solvers { comparer: self, samplers, tables, layouts };
        let results = rounds::run(&mut solvers, untimed, options)?;

        let Solvers { tables, layouts, .. } = solvers;
        let rows =
            tables.iter().flat_map(|table| table.rows.iter().map(|row| (table.sampler, row.1)));
        for (row, (sampler, pace)) in results.into_iter().zip(rows) {
            let sampler = &samplers[sampler];
            let Some(mut row) = row.filter(|row| sampler.standing(&row.solver) == RowState::Timed)
            else {
                continue;
            };
            // Where no core is free, threads gain nothing, so a side that has lost them looks no worse.
            let is_hidden = pace.is_parallel && sampler.share_waited() > BUSY;
            if is_hidden && row.verdict != Change::Slower {
                (row.verdict, row.may_be_slower) = (Change::Unsure, true);
            }
            self.result.rows.push(row);
        }
        self.result.layouts = layouts.count();
        Ok(())
    }
}

impl Timed for Solvers<'_, '_, '_, '_> {
    fn has_layouts(&self) -> bool {
        self.layouts.are_shuffled()
    }

    fn prepare(&mut self, round: usize, _: &Rows) -> Result<usize> {
        self.samplers.iter_mut().for_each(Sampler::restart);
        self.layouts.prepare(round, |_| true)
    }

    /// The rows of a problem share a pair of processes, and those that are parallel another.
    fn heat(&mut self, rows: &mut Rows, rng: &mut Rng) -> Result<()> {
        for is_parallel in [false, true] {
            let (mut places, mut begun) = (0.., None);
            for Table { sampler: number, oracle, rows: own } in &mut self.tables {
                let sampler = &mut self.samplers[*number];
                if begun.replace(*number) != Some(*number) {
                    sampler.restart_for_timing(is_parallel, rng);
                }
                let mut order: Vec<_> = own.iter().zip(places.by_ref()).collect();
                rng.shuffle(&mut order);
                for (&(solver, pace), place) in order {
                    if pace.is_parallel != is_parallel || !rows.is_due(place) {
                        continue;
                    }
                    let pair = self.comparer.sides.shared(&oracle.problem.name, solver)?;
                    let attempt = sides::sample(sampler, oracle, &pair, pace, rng);
                    match self.comparer.settle(sampler, oracle, &pair, attempt)? {
                        Some((ratio, ns)) => rows.record(place, ratio, Some(ns)),
                        None => rows.drop_row(place),
                    }
                }
            }
        }
        Ok(())
    }
}
