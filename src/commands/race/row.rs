//! One solver on one workload of a race.

use std::time::Duration;

use super::Options;
use crate::{
    api::Score,
    catalog::SolverEntry,
    engine::{
        oracle::Oracle,
        pace::Pace,
        sampler::{NoSample, Sampler},
    },
    error::Result,
    results::{RaceRow, RowState},
    stats::ratio::mean,
    worker::Stop,
};

/// Where instances are alike, a slow solver takes only as many as fill this, but at least so many.
const SLOW_TURN_NS: f64 = 8e6;
const FEWEST_ALIKE: usize = 2;

pub(super) struct Row<'a> {
    pub solver: &'a SolverEntry,
    /// `None` once it is no longer timed.
    pub pace: Option<Pace>,
    /// Its pace if time were no object.
    pub whole: Pace,
    /// For each sample, how many instances it had.
    pub taken: Vec<usize>,
    /// The heats that were run again because it looked too slow, once for each time.
    pub rechecked: Vec<usize>,
    pub result: RaceRow,
    /// One for each heat of the whole field.
    pub scores: Vec<Score>,
}

impl<'a> Row<'a> {
    pub fn new(solver: &'a SolverEntry, mut result: RaceRow) -> Self {
        result.layouts = (!solver.is_source() || solver.builds.is_native()).then_some(1);
        Self {
            solver,
            pace: None,
            whole: Pace::default(),
            taken: Vec::new(),
            rechecked: Vec::new(),
            result,
            scores: Vec::new(),
        }
    }

    pub fn prepare(
        &mut self,
        oracle: &mut Oracle,
        turn: Duration,
        sampler: &mut Sampler,
        options: &Options,
    ) -> Result<(), NoSample> {
        let (solver, is_brief) = (self.solver, options.only_winners.is_some());
        let pace = sampler.pace(oracle, solver, turn, usize::MAX)?;
        if !is_brief {
            self.result.start_up_ns = sampler.start_up(oracle, solver)?.or(pace.set_up_ns);
        }
        (self.whole, self.pace, self.result.keeps_answers) = (pace, Some(pace), pace.keeps_answers);
        Ok(())
    }

    /// A slow solver shows nothing new on the rest of a batch whose instances all cost it the same.
    pub fn skip_alike_instances(&mut self) {
        if self.result.counts.are_alike {
            let enough = ((SLOW_TURN_NS / self.whole.ns) as usize).max(FEWEST_ALIKE);
            self.whole.take = self.whole.take.min(enough);
            self.pace = self.pace.and(Some(self.whole));
        }
    }

    /// The time of one solve, without that of starting a process for it.
    pub fn work_ns(&self) -> f64 {
        let start_up = self.result.start_up_ns.filter(|_| self.whole.starts_anew);
        (self.whole.ns - start_up.unwrap_or(0.0)).max(0.0)
    }

    pub fn has_layouts(&self) -> bool {
        self.result.layouts > Some(1)
    }

    pub fn add_sample(&mut self, heat: usize, ns: f64, take: usize) {
        self.result.samples.push(ns);
        self.result.sample_heats.push(heat);
        self.whole.ns = mean(&self.result.samples);
        self.taken.push(take);
    }

    /// Under a cut-off, running out of time or memory is no finding.
    pub fn end_on(
        &mut self,
        cause: NoSample,
        oracle: &Oracle,
        sampler: &mut Sampler,
    ) -> Result<()> {
        self.pace = None;
        self.result.state = match cause {
            NoSample::Stopped(Stop::Timeout(_) | Stop::OutOfMemory(_))
                if sampler.cut_off.is_some() =>
            {
                RowState::CutOff
            }
            _ => sampler.settle(oracle, self.solver, cause)?,
        };
        Ok(())
    }

    /// A brute force runs only on batches that it has been able to answer.
    pub fn can_run(&mut self, oracle: &Oracle, sampler: &Sampler) -> bool {
        if self.result.state == RowState::Timed
            && oracle.problem.is_brute_force(self.solver)
            && !oracle.has_all_of_reference()
        {
            self.result.state = RowState::Skipped;
        }
        self.result.state == RowState::Timed
            && sampler.standing(&self.solver.name) == RowState::Timed
    }
}
