//! One solver on one workload of a race.

use std::time::Duration;

use super::Options;
use crate::{
    api::Score,
    catalog::SolverEntry,
    engine::{
        oracle::Oracle,
        pace::Pace,
        sampler::{Sampler, Setback},
    },
    error::Result,
    results::{RaceRow, RowState},
    stats::ratio::mean,
    worker::Stop,
};

/// A turn lasts at least this long, to dwarf the cost of reading the clock and of cold caches.
const TURN: Duration = Duration::from_millis(3);
/// The same for a map, which wants only the winners.
const BRIEF_TURN: Duration = Duration::from_micros(700);
/// Where instances are alike, a slow solver takes only as many as fill this, but at least so many.
const SLOW_TURN_NS: f64 = 8e6;
const FEWEST_ALIKE: usize = 2;

pub(super) struct Row<'a> {
    pub solver: &'a SolverEntry,
    /// `None` once it is no longer timed.
    pub pace: Option<Pace>,
    /// Its pace if time were no object.
    pub whole: Pace,
    /// The fewest instances that it has had in a heat.
    pub fewest_taken: Option<usize>,
    pub result: RaceRow,
    /// One for each heat.
    pub scores: Vec<Score>,
}

impl Row<'_> {
    pub fn prepare(
        &mut self,
        oracle: &mut Oracle,
        sampler: &mut Sampler,
        options: &Options,
    ) -> Result<(), Setback> {
        let (solver, is_brief) = (self.solver, options.only_winners.is_some());
        if !is_brief {
            sampler.restart();
        }
        let pace =
            sampler.pace(oracle, solver, if is_brief { BRIEF_TURN } else { TURN }, usize::MAX)?;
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

    pub fn add_sample(&mut self, ns: f64) {
        self.result.samples.push(ns);
        self.whole.ns = mean(&self.result.samples);
        let take = self.pace.map(|pace| pace.take);
        self.fewest_taken = self.fewest_taken.into_iter().chain(take).min();
    }

    /// Under a cut-off, running out of time or memory is no finding.
    pub fn fall(&mut self, setback: Setback, oracle: &Oracle, sampler: &mut Sampler) -> Result<()> {
        self.pace = None;
        self.result.state = match setback {
            Setback::Stopped(Stop::Timeout(_) | Stop::OutOfMemory(_))
                if sampler.cut_off.is_some() =>
            {
                RowState::CutOff
            }
            _ => sampler.settle(oracle, self.solver, setback)?,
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
