//! The strategies, from the textbook's to the tuned.

mod bfs;
mod bitset_dp;
mod count_all;
mod dfs;
mod digit_dp;
mod dp;
mod grid;
mod reference;

pub(super) use bfs::Bfs;
pub(super) use grid::digit_sum;

use super::Robot;
use crate::Solvers;

impl Robot {
    /// The built-in solvers, to which more can be added.
    pub fn solvers() -> Solvers<Self> {
        Solvers::new()
            .reference(reference::Reference)
            .solver(dfs::Dfs)
            .source(include_str!("dfs.rs"))
            .solver(Bfs)
            .source(include_str!("bfs.rs"))
            .solver(dp::Dp)
            .source(include_str!("dp.rs"))
            .solver(bitset_dp::BitsetDp)
            .source(include_str!("bitset_dp.rs"))
            .solver(digit_dp::DigitDp)
            .source(include_str!("digit_dp.rs"))
            .known_wrong(count_all::CountAll)
            .source(include_str!("count_all.rs"))
            .prefer("digit-dp")
            .contrast(
                "When does DP beat DFS and BFS, and why?",
                ["dfs", "bfs"],
                "dp",
                "a table of all cells, filled row by row, in place of a search",
            )
    }
}
