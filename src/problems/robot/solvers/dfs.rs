//! Flood fill with a stack.
//!
//! **Idea.** Take the cell found last, enter its new neighbours, and repeat.
//!
//! **Why it is right.** A cell is entered only from one that was reached, every reached cell has
//! all its neighbours tried, and the table lets each be counted once.
//!
//! **Cost.** Time in proportion to the reachable cells, after clearing a table of m * n bytes.
//!
//! **Weak spot.** On an open grid the search snakes through nearly every cell before it backs up,
//! and leaves a large share of them waiting. The usual recursive version overflows the call stack
//! that way, so this one keeps its stack on the heap.

use super::grid::{self, Flood};
use crate::{Claim, Probe, Solver, problems::Robot};

pub(super) struct Dfs;

impl Solver<Robot> for Dfs {
    fn name(&self) -> &str {
        "dfs"
    }

    fn idea(&self) -> &str {
        "flood fill with a stack"
    }

    fn accepts(&self, robot: &Robot) -> bool {
        grid::fits(robot)
    }

    fn claims(&self) -> Vec<Claim> {
        Flood::claims()
    }

    fn solve(&self, robot: &Robot, probe: &mut impl Probe) -> u128 {
        let Some(mut flood) = Flood::start(robot) else { return 0 };
        let mut stack = vec![(0, 0)];
        let mut reached = 0_u64;
        while let Some(cell) = stack.pop() {
            reached += 1;
            probe.expand((cell.0 + cell.1).into(), || flood.number(cell));
            flood.spread(cell, |next| stack.push(next));
            probe.frontier(stack.len());
        }
        reached.into()
    }
}
