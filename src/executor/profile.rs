//! How much space a source needs on one input, or which lines its time goes to.

use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Profile {
    /// The most bytes held at once, on the heap and on the stack. The input is no part of them.
    pub space: Option<f64>,
    pub lines: Vec<LineCost>,
}

#[derive(Deserialize)]
pub(crate) struct LineCost {
    /// If it is not the solver's own.
    pub file: Option<String>,
    pub line: u32,
    /// Its time, in any unit.
    pub cost: f64,
    /// In one solve.
    pub runs: u64,
}

pub(crate) enum Wanted {
    Space,
    /// From this many solves.
    Lines(u64),
}
