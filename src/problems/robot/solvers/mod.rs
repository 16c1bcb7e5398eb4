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
            .solver(Bfs)
            .solver(dp::Dp)
            .solver(bitset_dp::BitsetDp)
            .solver(digit_dp::DigitDp)
            .known_wrong(count_all::CountAll)
            .prefer("digit-dp")
    }
}
