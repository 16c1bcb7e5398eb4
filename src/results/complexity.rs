//! The short answer to "what is my complexity, will it time out, and on which line?".

use serde::{Deserialize, Serialize};

use super::{Fit, LineGrowth, Place};
use crate::api::Metric;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Complexity {
    pub solver: String,
    /// The size that is `n` in the fits, or the sizes that are all `n`.
    pub axis: String,
    /// The sizes that the time depends on too, each with the small limit that makes it a constant.
    pub constants: Vec<(String, u64)>,
    pub time: Fit,
    /// What that was fitted to: the steps, or the time itself.
    pub rests_on: Metric,
    /// Such as `a.length*b.length`, where two sizes could be told apart.
    pub form: Option<String>,
    /// The time on typical inputs, where it is of a lower class.
    pub typical: Option<Fit>,
    pub space: Fit,
    /// Whether that is the memory of the whole process, with the input in it.
    pub space_includes_input: bool,
    /// Whether it is all that is allocated, of which the garbage collector may free a part.
    #[serde(default)]
    pub space_is_upper_bound: bool,
    /// What the recursion alone takes, where `space` is not exact.
    #[serde(default)]
    pub stack: Option<Fit>,
    /// The inputs that the time was measured on, and those for the space.
    pub hardest: String,
    #[serde(default)]
    pub space_hardest: String,
    /// Whether the inputs have just one shape, so that no harder one was sought.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_one_shape: bool,
    /// The line with most work comes first.
    #[serde(default)]
    pub lines: Vec<LineGrowth>,
    #[serde(flatten)]
    pub hot_line: Option<HotLine>,
    pub at_limit: Option<AtLimit>,
    /// The sizes that the time depends on, and that no input here can have at their limits.
    #[serde(default)]
    pub held_down: Vec<String>,
}

/// The line with most work.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct HotLine {
    pub line: u32,
    /// If it is not the solver's own.
    pub file: Option<String>,
    pub line_share: f64,
    /// Its steps in one solve, and the `n` of that.
    pub line_runs: u64,
    pub line_size: u64,
}

/// The time on the largest input of the hardest shape. All times are in seconds.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct AtLimit {
    pub low: f64,
    pub high: f64,
    /// If it was run there.
    pub measured: Option<f64>,
    pub time_limit: f64,
    /// Each size that the time depends on, with its value there.
    pub sizes: Vec<(String, u64)>,
}

impl From<&LineGrowth> for HotLine {
    fn from(own: &LineGrowth) -> Self {
        let Place { file, line } = own.place.clone();
        Self { line, file, line_share: own.share, line_runs: own.work, line_size: own.size }
    }
}
