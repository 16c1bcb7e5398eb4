//! The strategies, from the textbook's to the tuned.

mod array_bfs;
mod astar;
mod auto;
mod bidirectional_bfs;
mod bitset_bfs;
mod codes;
mod level_count_bfs;
mod marks;
mod null_separated_bfs;
mod pathfinding_peers;
mod plain_astar;
mod reference;
mod vectors;
mod wheels;

use pathfinding_peers::Pathfinding;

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
            .solver(plain_astar::PlainAstar)
            .solver(bitset_bfs::BitsetBfs)
            .solver(astar::Astar)
            .solver(auto::Auto)
            .solver(Pathfinding::Bfs)
            .solver(Pathfinding::Bidirectional)
            .solver(Pathfinding::Astar)
            .prefer("auto")
    }
}
