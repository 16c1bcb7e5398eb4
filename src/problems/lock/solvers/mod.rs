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
            .source(include_str!("null_separated_bfs.rs"))
            .solver(level_count_bfs::LevelCountBfs)
            .source(include_str!("level_count_bfs.rs"))
            .solver(bidirectional_bfs::BidirectionalBfs)
            .source(include_str!("bidirectional_bfs.rs"))
            .solver(array_bfs::ArrayBfs)
            .source(include_str!("array_bfs.rs"))
            .solver(plain_astar::PlainAstar)
            .source(include_str!("plain_astar.rs"))
            .solver(bitset_bfs::BitsetBfs)
            .source(include_str!("bitset_bfs/mod.rs"))
            .solver(astar::Astar)
            .source(include_str!("astar/mod.rs"))
            .solver(auto::Auto)
            .source(include_str!("auto/mod.rs"))
            .solver(Pathfinding::Bfs)
            .source(include_str!("pathfinding_peers.rs"))
            .solver(Pathfinding::Bidirectional)
            .source(include_str!("pathfinding_peers.rs"))
            .solver(Pathfinding::Astar)
            .source(include_str!("pathfinding_peers.rs"))
            .prefer("auto")
            .contrast(
                "Does it matter whether a BFS closes its levels with a null or counts them?",
                ["null-separated-bfs"],
                "level-count-bfs",
                "how the end of a level is found",
            )
            .contrast(
                "What does searching from both ends save, and on which locks does it not?",
                ["level-count-bfs"],
                "bidirectional-bfs",
                "a second search, from the target",
            )
            .contrast(
                "How much comes from arrays in place of strings and hash sets?",
                ["level-count-bfs"],
                "array-bfs",
                "how states are stored",
            )
    }
}
