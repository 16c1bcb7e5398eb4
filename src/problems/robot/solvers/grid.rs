//! What the solvers that visit cells have in common.

use crate::{Claim, Class, Metric, problems::Robot};

/// Whether a table of one byte per cell is small enough. Coordinates then fit in a `u32`.
pub(super) fn fits(robot: &Robot) -> bool {
    robot.cells() <= 1 << 28
}

pub(in crate::problems::robot) fn digit_sum(mut number: u64) -> u32 {
    let mut sum = 0;
    while number > 0 {
        sum += (number % 10) as u32;
        number /= 10;
    }
    sum
}

/// The cells that a flood fill has entered.
pub(super) struct Flood {
    rows: u64,
    cols: u64,
    k: u32,
    entered: Vec<bool>,
}

impl Flood {
    /// A flood that has entered (0, 0), unless there is no such cell to stand on.
    pub fn start(robot: &Robot) -> Option<Self> {
        let (rows, cols, k) = robot.grid()?;
        let mut entered = vec![false; (rows * cols) as usize];
        entered[0] = true;
        Some(Self { rows, cols, k, entered })
    }

    pub fn number(&self, (row, col): (u32, u32)) -> u64 {
        u64::from(row) * self.cols + u64::from(col)
    }

    /// Enters each neighbour of a cell that is allowed and new, and hands it to `found`.
    #[inline]
    pub fn spread(&mut self, (row, col): (u32, u32), mut found: impl FnMut((u32, u32))) {
        // A step off the top or the left wraps round to a huge number, which is out of bounds too.
        let (up, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
        for cell in [(row + 1, col), (row, col + 1), (up, col), (row, left)] {
            let (row, col) = (u64::from(cell.0), u64::from(cell.1));
            if row >= self.rows || col >= self.cols {
                continue;
            }
            let entered = &mut self.entered[(row * self.cols + col) as usize];
            if !*entered && digit_sum(row) + digit_sum(col) <= self.k {
                *entered = true;
                found(cell);
            }
        }
    }

    /// A flood fill works only where the robot can go, but its table covers the whole grid.
    pub fn claims() -> Vec<Claim> {
        vec![
            Claim::form(Metric::States, "m*n"),
            Claim::new("side", Metric::States, Class::Quadratic),
            Claim::new("side-fixed-k", Metric::States, Class::Constant),
            Claim::new("side-fixed-k", Metric::Heap, Class::Quadratic),
        ]
    }
}
