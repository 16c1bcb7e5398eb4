//! Flood fill with a queue.
//!
//! **Idea.** Take the cell found first, enter its new neighbours, and repeat. The frontier is a
//! diagonal that sweeps away from the corner.
//!
//! **Why it is right.** For the same reason as `dfs`: the order of visits does not change which
//! cells are reached.
//!
//! **Cost.** Time in proportion to the reachable cells, after clearing a table of m * n bytes.
//! The queue holds about one diagonal.
//!
//! **Weak spot.** Each cell of a diagonal lies in another row, so on a wide grid each touches
//! another cache line.

use std::collections::VecDeque;

use super::grid::{self, Flood};
use crate::{Claim, Class, Metric, Probe, Solver, problems::Robot};

pub(in crate::problems::robot) struct Bfs;

impl Solver<Robot> for Bfs {
    fn name(&self) -> &str {
        "bfs"
    }

    fn idea(&self) -> &str {
        "flood fill with a queue"
    }

    fn accepts(&self, robot: &Robot) -> bool {
        grid::fits(robot)
    }

    fn claims(&self) -> Vec<Claim> {
        [Flood::claims(), vec![Claim::new("side", Metric::Frontier, Class::Linear)]].concat()
    }

    fn solve(&self, robot: &Robot, probe: &mut impl Probe) -> u128 {
        let Some(mut flood) = Flood::start(robot) else { return 0 };
        let mut queue = VecDeque::from([(0, 0)]);
        let mut reached = 0_u64;
        while let Some(cell) = queue.pop_front() {
            reached += 1;
            probe.expand((cell.0 + cell.1).into(), || flood.number(cell));
            flood.spread(cell, |next| queue.push_back(next));
            probe.frontier(queue.len());
        }
        reached.into()
    }
}
