//! A table in place of a search.
//!
//! **Idea.** A cell is reachable if it is allowed and the cell above it or to its left is
//! reachable. Fill that in row by row.
//!
//! **Why looking up and left is enough.** In a general maze it is not, as a path may have to
//! double back. Here, call a cell *direct* if moves down and right alone get the robot there. Then
//! a move up, from a direct (i, j) to an allowed (i - 1, j), finds nothing new:
//!
//! 1. Let i end in exactly p zeros, and let r = i - 10^p. For i = 300, r is 200. Of the rows r to
//!    i, row r has the least digit sum. Of the rows r to i - 1, row i - 1 has the greatest.
//! 2. The direct path to (i, j) crosses row r, and from there visits every column up to j in one
//!    of the rows r to i. So row r is allowed in those columns too, and (r, j) is direct.
//! 3. As (i - 1, j) is allowed, so is column j from row r down to it. So it is direct.
//!
//! A move left is the mirror image. No move leaves the direct cells, so they are all there is.
//!
//! **Cost.** O(m * n) time and bytes. Each row's and column's digit sum is computed once.
//!
//! **Weak spot.** It fills the whole table even when the robot is shut into one corner.

use super::grid::{self, digit_sum};
use crate::{Claim, Class, Metric, Probe, Solver, problems::Robot};

pub(super) struct Dp;

impl Solver<Robot> for Dp {
    fn name(&self) -> &str {
        "dp"
    }

    fn idea(&self) -> &str {
        "a table: reachable from above or from the left"
    }

    fn accepts(&self, robot: &Robot) -> bool {
        grid::fits(robot)
    }

    fn claims(&self) -> Vec<Claim> {
        vec![
            Claim::form(Metric::States, "m*n"),
            Claim::form(Metric::Heap, "m*n"),
            Claim::new("side", Metric::Time, Class::Quadratic),
            Claim::new("side-fixed-k", Metric::States, Class::Quadratic),
            Claim::new("k", Metric::States, Class::Constant),
        ]
    }

    fn solve(&self, robot: &Robot, probe: &mut impl Probe) -> u128 {
        let Some((rows, cols, k)) = robot.grid() else { return 0 };
        let col_sums: Vec<u32> = (0..cols).map(digit_sum).collect();
        let width = cols as usize;

        // One extra row on top, from which the robot drops into (0, 0).
        let mut reachable = vec![false; (rows as usize + 1) * width];
        reachable[0] = true;
        let mut count = 0_u64;
        for row in 0..rows {
            let row_sum = digit_sum(row);
            let (above, here) = reachable[row as usize * width..].split_at_mut(width);
            let mut left = false;
            for col in 0..width {
                probe.expand(row, || row * cols + col as u64);
                here[col] = (row_sum + col_sums[col] <= k) & (above[col] | left);
                left = here[col];
                count += u64::from(left);
            }
        }
        count.into()
    }
}
