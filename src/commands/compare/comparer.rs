//! A comparison under way.

use super::sides::{OLD, Options};
use crate::{
    catalog::SolverEntry,
    engine::{
        oracle::Oracle,
        sampler::{Sampler, Setback},
    },
    error::Result,
    progress::Progress,
    results::{Comparison, RowState},
};

pub(super) struct Comparer<'a> {
    pub options: &'a Options<'a>,
    pub progress: &'a dyn Progress,
    pub result: Comparison,
}

impl Comparer<'_> {
    /// A setback on the new side is a finding. On the old side it only leaves nothing to compare with.
    pub fn settle<T>(
        &mut self,
        sampler: &mut Sampler,
        oracle: &mut Oracle,
        pair: &[SolverEntry; 2],
        attempt: Result<T, (usize, Setback)>,
    ) -> Result<Option<T>> {
        let (side, setback) = match attempt {
            Ok(value) => {
                sampler.settle_disputes(oracle, &pair.each_ref())?;
                return Ok((sampler.standing(&pair[1].name) == RowState::Timed).then_some(value));
            }
            Err(setback) => setback,
        };
        let reason = match (sampler.settle(oracle, &pair[side], setback)?, side) {
            (RowState::Skipped, OLD) => "the baseline declines the instances",
            (RowState::Skipped, _) => "it declines the instances",
            (_, OLD) => "the baseline fails on it",
            _ => return Ok(None),
        };
        let (problem, batch) = (&oracle.problem.name, &oracle.batch.name);
        self.result.skipped.push(format!("{problem}/{batch}/{}: {reason}", pair[1].name));
        Ok(None)
    }
}
