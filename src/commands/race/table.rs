//! One workload of a race, and its heats.

use std::time::Duration;

use super::{Entry, Options, request::LEAST_HEATS, row::Row};
use crate::{
    api::{Rng, Workload},
    catalog::{Drawn, ProblemEntry},
    engine::{batch::Batch, heat::Order, oracle::Oracle, sampler::Sampler},
    error::Result,
    results::{RaceRow, RacedWorkload, RowState},
    stats::{median::median, ratio},
};

/// A heat's sample is the median of this many turns, so one interrupted turn does no harm.
const TURNS: usize = 3;
/// While the budget lasts, a workload gets heats for this precision, and at least this many.
const PRECISION: f64 = 0.03;
const USUAL_HEATS: usize = 24;
/// A map drops a solver once it has taken this many times as long as another in each of two heats.
const OUTPACED: f64 = 2.5;
const SLOW_REFERENCE: Duration = Duration::from_millis(20);
/// In a map, so many are held to each other in a cell that is harder than one where the reference was slow.
const SOLVERS_FOR_NO_REFERENCE: usize = 3;
/// About what it takes to count a source: this long to start, and this many times its time.
const SOURCE_COUNTS_NS: f64 = 50e6;
const SOURCE_SLOWDOWN: f64 = 5.0;

pub(super) struct Table<'a> {
    pub workload: Option<&'a Workload<Drawn>>,
    pub oracle: Oracle<'a>,
    pub rows: Vec<Row<'a>>,
    pub result: RacedWorkload,
    /// The most turns of a solver in one heat.
    pub turns: usize,
    /// On the first batch, or on that of an easier workload.
    pub reference_time: Duration,
    pub spent: Duration,
    /// Whether the deadline has left no time for it.
    pub is_given_up: bool,
}

impl<'a> Table<'a> {
    pub fn new(problem: &'a ProblemEntry, entry: Entry<'a>, options: &Options) -> Self {
        let Batch { name, about, .. } = entry.batch.clone();
        let rows = entry.solvers.into_iter().map(|solver| {
            let barred = entry.barred.iter().find(|(name, _)| *name == solver.name);
            let state = barred.map_or(RowState::Timed, |&(_, state)| state);
            Row::new(solver, RaceRow { state, ..RaceRow::new(&name, &solver.name) })
        });
        let (rows, workload) =
            (rows.collect(), entry.workload.filter(|workload| !workload.is_fixed));
        let (batch, is_fixed) = (entry.batch.len(), workload.is_none());
        Self {
            workload,
            oracle: Oracle::new(problem, entry.batch),
            rows,
            result: RacedWorkload { name, about, batch, is_fixed, ..RacedWorkload::default() },
            turns: if options.only_winners.is_some() { 1 } else { TURNS },
            reference_time: Duration::ZERO,
            spent: Duration::ZERO,
            is_given_up: false,
        }
    }

    /// Checks each solver's first answers, and finds its pace. `owed` is the least time of a heat of the
    /// other workloads.
    pub fn prepare(
        &mut self,
        (turn, owed): (Duration, Duration),
        sampler: &mut Sampler,
        options: &Options,
    ) -> Result<()> {
        let entered = self.rows.iter().filter(|row| row.result.state == RowState::Timed).count();
        if entered < SOLVERS_FOR_NO_REFERENCE || self.reference_time < SLOW_REFERENCE {
            sampler.consult(&mut self.oracle)?;
        }
        self.reference_time = self.oracle.reference_time.unwrap_or(self.reference_time);
        if options.only_winners.is_none() {
            sampler.restart();
        }

        for place in 0..self.rows.len() {
            let least = (owed + self.least_time_of_heat()) * LEAST_HEATS as u32;
            let is_too_late = !options.lab.has_overtime_for(least);
            if is_too_late && !owed.is_zero() {
                self.give_up();
                return Ok(());
            }
            // A map names winners, so its cells have all solvers or none.
            let is_full =
                is_too_late && self.timed().count() >= 2 && options.only_winners.is_none();
            let (row, oracle) = (&mut self.rows[place], &mut self.oracle);
            if row.result.state == RowState::Timed {
                row.result.state = sampler.standing(&row.solver.name);
            }
            match row.can_run(oracle, sampler) {
                true if is_full => {
                    row.result.state = RowState::CutOff;
                }
                true => (row.prepare(oracle, turn, sampler, options))
                    .or_else(|cause| row.end_on(cause, oracle, sampler))?,
                false => {}
            }
        }
        let oracle = &mut self.oracle;
        if oracle.reference_time.is_none() && self.rows.iter().flat_map(|row| row.pace).count() < 2
        {
            sampler.consult(oracle)?;
        }
        // No heat could bring a lone solver anything to be held to.
        if let [only] =
            &mut self.rows.iter_mut().filter(|row| row.pace.is_some()).collect::<Vec<_>>()[..]
            && !oracle.verifies(0, &only.solver.name)
        {
            (only.result.state, only.pace) = (RowState::Unverified, None);
            self.result.unjudged = oracle.unjudged();
        }
        Ok(())
    }

    pub fn is_timed(&self) -> bool {
        self.timed().next().is_some()
    }

    /// With one instance for each solver.
    pub fn least_time_of_heat(&self) -> Duration {
        let each = self.timed().map(|row| row.whole.least_heat_ns());
        Duration::from_nanos(each.sum::<f64>() as u64)
    }

    pub fn give_up(&mut self) {
        for row in self.rows.iter_mut().filter(|row| row.result.state == RowState::Timed) {
            (row.result.state, row.pace) = (RowState::CutOff, None);
        }
        self.is_given_up = true;
    }

    pub fn timed(&self) -> impl Iterator<Item = &Row<'a>> {
        self.rows.iter().filter(|row| row.pace.is_some())
    }

    pub fn time_to_count(&self) -> Duration {
        let each = |row: &Row| match row.solver.runner() {
            Some(_) => row.whole.ns * self.result.batch as f64,
            None => {
                SOURCE_COUNTS_NS
                    + (SOURCE_SLOWDOWN * row.work_ns() + row.whole.untimed_ns)
                        * self.result.batch as f64
            }
        };
        Duration::from_nanos((self.timed().map(each).sum::<f64>() / 2.0) as u64)
    }

    pub fn count(&mut self, sampler: &mut Sampler) -> Result<()> {
        let (may_skip, oracle) = (self.allows_own_shares(), &mut self.oracle);
        let timed = self.rows.iter_mut().filter(|row| row.pace.is_some());
        let (solvers, rows): (Vec<_>, Vec<&mut Row>) = timed.map(|row| (row.solver, row)).unzip();
        sampler.restart();
        for (row, counts) in rows.into_iter().zip(sampler.count_each(oracle, &solvers)) {
            match counts {
                Ok((counts, _)) => row.result.counts = counts,
                Err(cause) => row.end_on(cause, oracle, sampler)?,
            }
            if may_skip {
                row.skip_alike_instances();
            }
        }
        Ok(())
    }

    pub fn time_of_heat(&self) -> Duration {
        self.spent / self.result.heats.max(1) as u32
    }

    /// How many more it should get, going by the spread of those so far.
    pub fn further_heats(&self) -> usize {
        let timed: Vec<&[f64]> = self.timed().map(|row| &row.result.samples[..]).collect();
        let best = timed.iter().min_by(|a, b| ratio::mean(a).total_cmp(&ratio::mean(b)));
        let Some(best) = best.filter(|_| timed.len() > 1) else { return 0 };
        let needed = timed.iter().map(|times| ratio::heats_for(times, best, PRECISION));
        needed.fold(USUAL_HEATS, usize::max).saturating_sub(self.result.heats)
    }

    pub fn heat(&mut self, sampler: &mut Sampler, options: &Options) -> Result<()> {
        let (started, number, problem) =
            (options.lab.now(), self.result.heats as u64, self.oracle.problem);
        let is_decided = options.only_winners.is_some() && self.result.heats >= 2;
        if self.timed().count() <= usize::from(is_decided) {
            return Ok(());
        }
        let most_taken = self.rows.iter().filter_map(|row| Some(row.pace?.take)).max();
        if let Some(workload) = self.workload.filter(|_| number > 0) {
            let heat = (options.seed, options.batch, number);
            let batch = Batch::begun(problem, workload, heat, |drawn| Some(drawn) >= most_taken)?;
            if batch.len() > 0 && batch.load.cases() != self.oracle.batch.load.cases() {
                self.oracle = Oracle::new(problem, batch);
                // A map's reference may cost more than all its solvers. They are then held to each other.
                if options.only_winners.is_none()
                    || self.reference_time < SLOW_REFERENCE
                    || self.timed().count() < 2
                {
                    sampler.consult(&mut self.oracle)?;
                }
            }
        }
        let oracle = &mut self.oracle;
        for row in &mut self.rows {
            row.pace = row.pace.filter(|_| row.can_run(oracle, sampler));
        }
        let (mut rows, solvers): (Vec<&mut Row>, Vec<_>) = self
            .rows
            .iter_mut()
            .filter_map(|row| row.pace.map(|pace| (row.solver, pace)).map(|timed| (row, timed)))
            .unzip();
        // The cells of a map share their processes for one heat each.
        if options.only_winners.is_none() {
            sampler.restart();
        }
        oracle.keeps_latest = true;
        let order = Order::Shuffled(self.turns);
        let rng = &mut Rng::new(options.seed, "heat", number);
        for (row, times) in rows.iter_mut().zip(sampler.heat(oracle, &solvers, order, rng)) {
            match times {
                Ok(times) => {
                    row.add_sample(median(&times));
                    row.scores.extend(oracle.score(&row.solver.name)?);
                }
                Err(cause) => row.end_on(cause, oracle, sampler)?,
            }
        }
        sampler.settle_disputes(
            oracle,
            &solvers.iter().map(|(solver, _)| *solver).collect::<Vec<_>>(),
        )?;
        // Beside heuristics, which need only a score, a score is enough for the others too.
        let has_heuristic = solvers.iter().any(|(solver, _)| solver.is_heuristic);
        for row in rows.into_iter().filter(|row| row.pace.is_some()) {
            let is_scored = has_heuristic && row.scores.len() == row.result.samples.len();
            let taken = row.pace.map_or(0, |pace| pace.take).min(oracle.batch.len());
            if !is_scored && !(0..taken).all(|index| oracle.verifies(index, &row.solver.name)) {
                (row.result.state, row.pace) = (RowState::Unverified, None);
            }
        }
        self.result.unjudged = self.result.unjudged.max(oracle.unjudged());
        self.result.heats += 1;
        self.spent += options.lab.since(started);
        if options.only_winners.is_some() && self.result.heats == 2 {
            self.drop_the_outpaced();
        }
        Ok(())
    }

    fn drop_the_outpaced(&mut self) {
        let timed: Vec<Vec<f64>> = self.timed().map(|row| row.result.samples.clone()).collect();
        for row in self.rows.iter_mut().filter(|row| row.pace.is_some()) {
            if timed.iter().any(|other| {
                row.result.samples.iter().zip(other).all(|(own, other)| *own > OUTPACED * other)
            }) {
                (row.result.state, row.pace) = (RowState::Outpaced, None);
            }
        }
    }
}
