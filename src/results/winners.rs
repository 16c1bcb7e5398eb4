//! Who wins in each cell of a grid of two parameters.

use serde::{Deserialize, Serialize};

use super::{Dispute, Failure};

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct WinnerMap {
    /// The names of the parameters.
    pub x: String,
    pub y: String,
    pub about: String,
    /// Those that took part.
    pub solvers: Vec<String>,
    pub cells: Vec<WinnerCell>,
    pub failures: Vec<Failure>,
    pub disputes: Vec<Dispute>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct WinnerCell {
    pub x: u64,
    pub y: u64,
    /// The fastest first. There are several if they tie, and none if no one was timed.
    pub winners: Vec<String>,
    /// The fastest one's time, and that of the best of the others over it.
    pub ns: Option<f64>,
    pub lead: Option<f64>,
    /// Those that ran out of time or memory here, or declined.
    pub cut_off: Vec<String>,
}

impl WinnerMap {
    /// The values of one parameter, in rising order.
    pub fn values(&self, of: fn(&WinnerCell) -> u64) -> Vec<u64> {
        let mut values: Vec<u64> = self.cells.iter().map(of).collect();
        values.sort_unstable();
        values.dedup();
        values
    }

    pub fn cell(&self, x: u64, y: u64) -> Option<&WinnerCell> {
        self.cells.iter().find(|cell| (cell.x, cell.y) == (x, y))
    }

    /// Each solver that wins or ties somewhere.
    pub fn winners(&self) -> Vec<&String> {
        self.solvers
            .iter()
            .filter(|name| self.cells.iter().any(|cell| cell.winners.contains(name)))
            .collect()
    }
}
