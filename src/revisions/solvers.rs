//! A selection of solvers at any revision.

use super::history::History;
use crate::{
    commands::compare::{self, Options, Revisions, Selection, Version},
    error::{Error, Result},
    results::{Comparison, TimeRow, WorkByLine},
    toolchain::{cargo::Slot, git::Commit},
};

pub(crate) struct Solvers<'a> {
    history: History<'a>,
    /// There is at least one.
    selections: Vec<Selection<'a>>,
    sides: [Version; 2],
}

impl<'a> Solvers<'a> {
    pub fn new(history: History<'a>, selections: Vec<Selection<'a>>) -> Result<Self> {
        let first = selections.first().ok_or_else(|| {
            Error::Usage(
                "nothing was compared: there is no workload to time the selected solvers on".into(),
            )
        })?;
        let sides = [(); 2].map(|()| Version::of_files(first.problem));
        Ok(Self { history, selections, sides })
    }
}

impl Revisions for Solvers<'_> {
    fn load(&mut self, side: usize, commit: Option<&Commit>) -> Result<()> {
        self.sides[side] = match commit {
            Some(commit) => self.history.at(commit, [Slot::Old, Slot::Later][side])?,
            None => Version::of_files(self.selections[0].problem),
        };
        Ok(())
    }

    fn compare(&self, only: Option<&TimeRow>, options: Options) -> Result<Comparison> {
        let mut selections = self.selections.clone();
        if let Some(row) = only {
            selections.retain(|selection| selection.problem.name == row.problem);
            for selection in &mut selections {
                selection.solvers = vec![row.solver.clone()];
                selection.workloads = vec![row.workload.clone()];
            }
        }
        compare::run(self.sides.clone(), &selections, options)
    }

    fn count(
        &self,
        (side, commit): (usize, Option<&Commit>),
        rows: &[&TimeRow],
        insists: bool,
        options: Options,
    ) -> Result<Vec<WorkByLine>> {
        let slot = [Slot::Old, Slot::Later][side];
        self.history.count((commit, slot, &self.sides[side]), rows, insists, options)
    }
}
