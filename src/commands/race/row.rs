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
    pub result: RaceRow,
    /// One for each heat.
    pub scores: Vec<Score>,
}

impl Row<'_> {
    pub fn prepare(
        &mut self,
        oracle: &mut Oracle,
        is_drawn: bool,
        sampler: &mut Sampler,
        options: &Options,
    ) -> Result<(), Setback> {
        let (solver, is_brief) = (self.solver, options.only_winners.is_some());
        if !is_brief {
            sampler.restart();
        }
        let mut pace =
            sampler.pace(oracle, solver, if is_brief { BRIEF_TURN } else { TURN }, usize::MAX)?;
        if !is_brief {
            self.result.counts = sampler.count(oracle, solver)?.0;
            self.result.start_up_ns = sampler.start_up(oracle, solver)?.or(pace.set_up_ns);
        }
        // A slow solver shows nothing new on the rest of a batch whose instances all cost it the same.
        let is_scored = || {
            oracle.expected(0).map(|answer| oracle.batch.cases[0].case.scored(answer)).transpose()
        };
        if self.result.counts.are_alike
            && is_drawn
            && oracle.unjudged() == 0
            && is_scored()?.flatten().is_none()
        {
            pace.take = pace.take.min(((SLOW_TURN_NS / pace.ns) as usize).max(FEWEST_ALIKE));
        }
        (self.pace, self.result.keeps_answers) = (Some(pace), pace.keeps_answers);
        Ok(())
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
