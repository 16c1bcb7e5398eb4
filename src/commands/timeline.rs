//! A run of commits, any two of which can be compared. `history` and `compare --bisect` both work on one.

use super::compare::{NEW, OLD, Options, Revisions};
use crate::{
    engine::{lab::Lab, ledger::Ledger},
    error::Result,
    results::{Comparison, TimeRow},
    toolchain::git::Commit,
};

pub(crate) struct Timeline<'a> {
    revisions: &'a mut dyn Revisions,
    /// From the oldest on. There are at least two.
    pub commits: &'a [Commit],
    /// The place of the commit that each side holds now.
    loaded: [Option<usize>; 2],
}

impl<'a> Timeline<'a> {
    pub fn new(revisions: &'a mut dyn Revisions, commits: &'a [Commit]) -> Self {
        Self { revisions, commits, loaded: [None; 2] }
    }

    pub fn last(&self) -> usize {
        self.commits.len() - 1
    }

    /// Compares the commits at these places, in every row or `only` in one.
    pub fn compare(
        &mut self,
        places: [usize; 2],
        only: Option<&TimeRow>,
        options: Options,
    ) -> Result<Comparison> {
        for side in [OLD, NEW] {
            if self.loaded[side].take() != Some(places[side]) {
                self.revisions.load(side, Some(&self.commits[places[side]]))?;
            }
            self.loaded[side] = Some(places[side]);
        }
        let revision = Some(self.commits[places[NEW]].label.clone());
        Ok(Comparison { revision, ..self.revisions.compare(only, options)? })
    }

    /// The same, for times alone. They only say where a change comes from, so they stay out of the ledger.
    pub fn time(
        &mut self,
        places: [usize; 2],
        only: Option<&TimeRow>,
        options: Options,
    ) -> Result<Vec<TimeRow>> {
        let lab = Lab { ledger: &Ledger::default(), ..options.lab };
        Ok(self.compare(places, only, Options { is_only_timed: true, lab, ..options })?.rows)
    }
}
