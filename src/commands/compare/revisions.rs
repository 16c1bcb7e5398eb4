//! What is compared across the history of a repository: solvers, a crate's benchmarks or a command.

use super::options::Options;
use crate::{
    error::Result,
    results::{Comparison, TimeRow, WorkByLine},
    toolchain::git::Commit,
};

pub(crate) trait Revisions {
    /// Builds `commit` as one side. Without one, the side is the working tree.
    fn load(&mut self, side: usize, commit: Option<&Commit>) -> Result<()>;
    /// Compares the sides as they were last loaded, in every row or `only` in one.
    fn compare(&self, only: Option<&TimeRow>, options: Options) -> Result<Comparison>;
    /// The work at each line on one side, for each of `rows`. Files are named from the top of the repository.
    /// A Cargo workspace is built again for that, and a large one only if the user `insists`.
    fn count(
        &self,
        side: (usize, Option<&Commit>),
        rows: &[&TimeRow],
        insists: bool,
        options: Options,
    ) -> Result<Vec<WorkByLine>>;
}
