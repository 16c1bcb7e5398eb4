//! Relations between the answers of two instances.

use super::Problem;

/// A change to an instance whose effect on the answer is known without solving either.
pub struct Law<P: Problem> {
    pub(crate) name: &'static str,
    pub(crate) change: fn(&P) -> Option<P>,
    pub(crate) holds: fn(&P::Answer, &P::Answer) -> bool,
}

impl<P: Problem> Law<P> {
    /// A law under which `holds(answer before, answer after)` must be true. `change` gives `None`
    /// where the law does not apply. Name it as a sentence: "raising k never lowers the count".
    pub fn new(
        name: &'static str,
        change: fn(&P) -> Option<P>,
        holds: fn(&P::Answer, &P::Answer) -> bool,
    ) -> Self {
        Self { name, change, holds }
    }

    /// A law under which the answer must stay the same.
    pub fn same_answer(name: &'static str, change: fn(&P) -> Option<P>) -> Self {
        Self::new(name, change, |before, after| before == after)
    }
}
