//! The quality of an answer.

/// How good an answer is, for problems where a worse one may still do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    pub(crate) name: &'static str,
    pub(crate) value: f64,
    pub(crate) is_maximized: bool,
}

impl Score {
    /// A score of which more is better, such as `Score::most("value", 310.0)`.
    pub fn most(name: &'static str, value: f64) -> Self {
        Self { name, value, is_maximized: true }
    }

    /// A score of which less is better, such as a length or a numerical error.
    pub fn least(name: &'static str, value: f64) -> Self {
        Self { name, value, is_maximized: false }
    }

    pub(crate) fn beats(self, other: Self) -> bool {
        if self.is_maximized { self.value > other.value } else { self.value < other.value }
    }
}
