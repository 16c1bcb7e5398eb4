//! The strategies, from the textbook's to the tuned.

mod array_bfs;
mod bidirectional_bfs;
mod codes;
mod level_count_bfs;
mod null_separated_bfs;
mod reference;

use super::Lock;
use crate::Solvers;

impl Lock {
    /// The built-in solvers, to which more can be added.
    pub fn solvers() -> Solvers<Self> {
        Solvers::new()
            .reference(reference::Reference)
            .solver(null_separated_bfs::NullSeparatedBfs)
            .solver(level_count_bfs::LevelCountBfs)
            .solver(bidirectional_bfs::BidirectionalBfs)
            .solver(array_bfs::ArrayBfs)
            .prefer("array-bfs")
    }
}
