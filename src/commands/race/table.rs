//! One workload of a race: its solvers, their paces, and which of their pairs are still unsure.

use std::time::Duration;

use super::{Entry, Options, recheck::Recheck, request::LEAST_HEATS, row::Row};
use crate::{
    api::Workload,
    catalog::{Drawn, ProblemEntry},
    engine::{batch::Batch, oracle::Oracle, sampler::Sampler},
    error::Result,
    results::{Lead, RaceRow, RacedWorkload, RowState},
    stats::{pair::Margins, rank::Ranking},
    thresholds::timing::WITHIN_REACH_OF_LAYOUT,
};

/// A heat's sample is the median of this many turns, so one interrupted turn does no harm.
const TURNS: usize = 3;
pub(super) const SLOW_REFERENCE: Duration = Duration::from_millis(20);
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
    /// The pairs that are unsure, or if there are none, those whose lead is known only roughly.
    pub open: Vec<OpenPair>,
    pub is_unsure: bool,
    /// What the next heat of those pairs repeats, if anything.
    pub recheck: Option<Recheck>,
    /// What a heat of its open pairs takes, and what all of them have taken.
    pub time_of_heat: Duration,
    pub spent_on_pairs: Duration,
    /// Whether the deadline has left no time for it.
    pub is_given_up: bool,
    /// Whether only the pairs with its fastest solver matter.
    has_only_winners: bool,
}

/// A pair that needs more heats.
pub(super) struct OpenPair {
    /// The places of both, with the one that looks faster first.
    pub rows: [usize; 2],
    heats_needed: usize,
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
            open: Vec::new(),
            is_unsure: false,
            recheck: None,
            time_of_heat: Duration::ZERO,
            spent_on_pairs: Duration::ZERO,
            has_only_winners: options.only_winners.is_some(),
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

    pub fn has_threads(&self) -> bool {
        self.timed().any(|row| row.whole.is_parallel)
    }

    pub fn time_to_warm_up(&self) -> Duration {
        Duration::from_nanos(self.timed().map(|row| row.whole.warm_up_ns).sum::<f64>() as u64)
    }

    /// The rows that a change of layout could move past another.
    pub fn with_close_rivals(&mut self) -> Vec<&mut Row<'a>> {
        let times: Vec<f64> = self.timed().map(|row| row.whole.ns).collect();
        let has_rival = |row: &&mut Row| {
            let is_near =
                |&&ns: &&f64| (ns / row.whole.ns).max(row.whole.ns / ns) < WITHIN_REACH_OF_LAYOUT;
            row.pace.is_some()
                && !row.whole.keeps_answers
                && times.iter().filter(is_near).count() > 1
        };
        self.rows.iter_mut().filter(has_rival).collect()
    }

    /// Finds the pairs that are open now.
    pub fn judge(&mut self, margins: Margins) {
        let ranking = Ranking::new(self.timed().map(|row| &row.result), self.result.is_fixed);
        let place = |at: usize| {
            let is_it = |row: &Row| row.result.solver == ranking.rows[at].solver;
            self.rows.iter().position(is_it).expect("it was ranked from these")
        };
        let mut all = ranking.verdicts(margins);
        all.retain(|&(first, _), _| first == 0 || !self.has_only_winners);
        let is_unsure = all.values().any(|judged| judged.verdict == Lead::Unsure);
        all.retain(|&(first, second), &mut judged| match is_unsure || self.has_only_winners {
            true => judged.verdict == Lead::Unsure,
            false => second == first + 1 && margins.is_rough(judged),
        });
        let open = all.into_iter().map(|((first, second), judged)| OpenPair {
            rows: [first, second].map(place),
            heats_needed: margins.heats_needed(judged),
        });
        (self.open, self.is_unsure) = (open.collect(), is_unsure);
        // On fixed instances, the estimate passes over such heats by itself.
        let mut pairs =
            self.open.iter().filter(|_| !self.result.is_fixed && !self.has_only_winners);
        self.recheck = pairs.find_map(|pair| Recheck::find(&self.rows, pair.rows));
    }

    /// About how much longer it would take to settle this pair.
    pub fn time_for(&self, pair: &OpenPair) -> Duration {
        self.time_of_heat * pair.heats_needed.min(1 << 20) as u32
    }

    /// The same for the pair that is nearest to its verdict, if any is open. A recheck may be all that it takes.
    pub fn time_needed(&self) -> Option<Duration> {
        let least = self.open.iter().map(|pair| self.time_for(pair)).min();
        self.recheck.map(|_| self.time_of_heat).or(least)
    }
}
