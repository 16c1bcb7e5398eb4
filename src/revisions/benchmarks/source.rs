//! Where the benchmarks of a revision come from.

use crate::{
    commands::suite::Suite,
    error::Result,
    progress::Progress,
    results::{TimeRow, WorkByLine},
    toolchain::git::{Commit, Repository},
};

pub(super) trait Source {
    fn repository(&self) -> &Repository;
    /// Without a commit it is the working tree. The suites last until this side is built again.
    fn build(
        &self,
        side: usize,
        commit: Option<&Commit>,
        label: &str,
        progress: &dyn Progress,
    ) -> Result<Vec<Suite>>;

    /// The work at each line for each of `rows`, if benchmarks of this kind can be counted.
    fn count(
        &self,
        _side: (usize, Option<&Commit>),
        _rows: &[&TimeRow],
        _insists: bool,
        _: &dyn Progress,
    ) -> Result<Vec<WorkByLine>> {
        Ok(Vec::new())
    }
}
