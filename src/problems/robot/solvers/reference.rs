//! The solver that the others are held to: a flood fill straight from the statement.
//!
//! It makes one observation, so that it can judge vast grids too. A row whose own digits sum to
//! more than k is forbidden from end to end, so the robot never gets past the first such row, or
//! the first such column. It shares no code with the other solvers.

use crate::{Probe, Solver, problems::Robot};

pub(super) struct Reference;

const MOST_CELLS: usize = 1 << 28;

impl Solver<Robot> for Reference {
    fn name(&self) -> &str {
        "reference"
    }

    fn accepts(&self, robot: &Robot) -> bool {
        let (rows, cols) = within_reach(robot);
        rows.saturating_mul(cols) <= MOST_CELLS && rows.max(cols) <= 1 << 24
    }

    fn solve(&self, robot: &Robot, _: &mut impl Probe) -> u128 {
        let (rows, cols) = within_reach(robot);
        if rows == 0 || cols == 0 {
            return 0;
        }
        let digit_sum = |i: usize| i.to_string().bytes().map(|b| i64::from(b - b'0')).sum();
        let sums: Vec<i64> = (0..rows.max(cols)).map(digit_sum).collect();

        let mut reached = vec![false; rows * cols];
        let mut pending = vec![(0_u32, 0_u32)];
        reached[0] = true;
        while let Some((row, col)) = pending.pop() {
            for (down, right) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
                let Some(row) = row.checked_add_signed(down) else { continue };
                let Some(col) = col.checked_add_signed(right) else { continue };
                let (i, j) = (row as usize, col as usize);
                if i < rows && j < cols && sums[i] + sums[j] <= robot.k() && !reached[i * cols + j]
                {
                    reached[i * cols + j] = true;
                    pending.push((row, col));
                }
            }
        }
        reached.iter().filter(|&&reached| reached).count() as u128
    }
}

/// The rows and columns before the first that is forbidden from end to end.
fn within_reach(robot: &Robot) -> (usize, usize) {
    let Some((rows, cols, k)) = robot.grid() else { return (0, 0) };
    // The least number whose digits sum to k + 1 is the remainder followed by nines.
    let (nines, remainder) = ((k + 1) / 9, u64::from((k + 1) % 9));
    let barrier = 10_u64.saturating_pow(nines).saturating_mul(remainder + 1) - 1;
    let clip = |side: u64| usize::try_from(side.min(barrier)).unwrap_or(usize::MAX);
    (clip(rows), clip(cols))
}
