//! A comparison under way.

use super::{
    entries,
    options::{NEW, OLD, Options},
    sides::Sides,
};
use crate::{
    catalog::SolverEntry,
    engine::{
        ledger::State,
        limit::Limit,
        oracle::Oracle,
        sampler::{NoSample, Sampler},
    },
    error::Result,
    results::{Comparison, RowState, TimeRow},
    worker::Stop,
};

pub(super) const BOTH_TOO_SLOW: &str = "both sides are at or over the time limit. Raise --timeout";

pub(super) struct Comparer<'a> {
    pub options: Options<'a>,
    pub sides: Sides,

    pub result: Comparison,
}

impl Comparer<'_> {
    /// A cause on the new side is a finding. On the old side it only leaves nothing to compare with.
    pub fn settle<T>(
        &mut self,
        sampler: &mut Sampler,
        oracle: &mut Oracle,
        pair: &[SolverEntry; 2],
        attempt: Result<T, (usize, NoSample)>,
    ) -> Result<Option<T>> {
        let (side, cause) = match attempt {
            Ok(value) => {
                sampler.settle_disputes(oracle, &pair.each_ref())?;
                return Ok((sampler.standing(&pair[NEW].name) == RowState::Timed).then_some(value));
            }
            Err(cause) => cause,
        };
        if let (NoSample::Stopped(Stop::Timeout(_)), NEW) = (&cause, side)
            && self.excuse_timeout(sampler, oracle, &oracle.batch.name, pair)?
        {
            return Ok(None);
        }
        let (state, reason): (fn(_) -> _, _) =
            match (sampler.settle(oracle, &pair[side], cause)?, side) {
                (RowState::Skipped, OLD) => (State::Exempt, "the baseline declines the inputs"),
                (RowState::Skipped, _) => (State::Exempt, "it declines the inputs"),
                (_, OLD) => (State::Exempt, "the baseline fails on it"),
                (RowState::Unverified, _) => (State::NotJudged, "its answers could not be judged"),
                _ => return Ok(None),
            };
        let row = TimeRow::untimed(&oracle.problem.name, &oracle.batch.name, &pair[NEW].name);
        entries::skip(self.options.lab, &mut self.result, &row, state, reason);
        Ok(None)
    }

    /// Whether the new side's timeout is no finding, because the old side needs over half the limit
    /// too. Noise alone can carry that across it. The row then has no time, and is not judged.
    pub fn excuse_timeout(
        &mut self,
        sampler: &mut Sampler,
        oracle: &Oracle,
        workload: &str,
        pair: &[SolverEntry; 2],
    ) -> Result<bool> {
        let limit = sampler.examiner.limit_on(oracle);
        let (solved, _) =
            sampler.examiner.solve_each(&pair[OLD], &oracle.batch, 0, Limit(limit.0 / 2))?;
        let is_excused = matches!(solved.last(), Some((_, Err(Stop::Timeout(_)))));
        if is_excused {
            let row = TimeRow::untimed(&oracle.problem.name, workload, &pair[NEW].name);
            entries::skip(
                self.options.lab,
                &mut self.result,
                &row,
                State::NotJudged,
                BOTH_TOO_SLOW,
            );
        }
        Ok(is_excused)
    }
}
