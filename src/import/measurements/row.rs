//! What every reader of measurements is told, and what it yields.

/// What the user has said about a file that could be read in several ways.
#[derive(Default)]
pub(crate) struct Hints {
    pub size: Option<String>,
    pub value: Option<String>,
    pub name: Option<String>,
    pub decimal: Option<char>,
}

pub(super) struct Row {
    pub name: String,
    pub size: f64,
    pub value: f64,
}

/// A ratio of two such numbers is still far from overflowing.
pub(super) fn usable(what: &str, number: f64) -> Result<f64, String> {
    match number {
        1e-30..=1e100 => Ok(number),
        0.0 if what == "time" => {
            Err("a time of 0 says nothing about growth. Remove the row, or time more repetitions"
                .into())
        }
        ..=0.0 => Err(format!("a {what} must be above 0, not {number}")),
        _ => Err(format!("a {what} must be from 1e-30 to 1e100, not {number:e}")),
    }
}
