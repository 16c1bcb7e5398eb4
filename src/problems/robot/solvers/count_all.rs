//! A tempting answer that is **wrong**, kept to show what `check` does with one.
//!
//! **Idea.** Count the cells whose digits sum to at most k.
//!
//! **Why it is wrong.** An allowed cell may be cut off. On a 1 by 11 strip at k = 1, columns 0, 1
//! and 10 are allowed, but columns 2 to 9 stand in the way of the last. It is right on every grid
//! up to 10 by 10, so the statement's own examples do not catch it.

use super::grid::{self, digit_sum};
use crate::{Probe, Solver, problems::Robot};

pub(super) struct CountAll;

impl Solver<Robot> for CountAll {
    fn name(&self) -> &str {
        "count-all"
    }

    fn idea(&self) -> &str {
        "counts every allowed cell, reachable or not"
    }

    fn accepts(&self, robot: &Robot) -> bool {
        grid::fits(robot)
    }

    fn solve(&self, robot: &Robot, _: &mut impl Probe) -> u128 {
        let Some((rows, cols, k)) = robot.grid() else { return 0 };
        let allowed_in =
            |row| (0..cols).filter(|&col| digit_sum(row) + digit_sum(col) <= k).count();
        (0..rows).map(|row| allowed_in(row) as u128).sum()
    }
}
