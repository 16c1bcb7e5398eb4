//! Where the benchmarks of a revision come from.

use crate::{
    commands::compare::benchmarks::Suite,
    error::Result,
    progress::Progress,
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
}
