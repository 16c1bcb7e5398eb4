//! Simpler versions of an input, made from its values alone. So any file that fits the format can shrink.
//!
//! An edit need not give a valid input. Those that do not are left out afterwards.

mod cuts;
mod editor;
mod lowerings;

pub(super) use editor::Editor;

use super::layout::Values;

/// Of more tests than this, only whole ones are dropped.
const FEW_TESTS: usize = 100;

pub(super) enum Edit {
    Cut(cuts::Cut),
    Lowering(lowerings::Lowering),
}

impl Editor<'_> {
    /// The boldest first, each with the test that it is for.
    pub fn edits(&self, tests: &[Values]) -> Vec<(usize, Edit)> {
        let tests = || tests.iter().enumerate().filter(|_| tests.len() <= FEW_TESTS);
        let shorter = tests().flat_map(|(test, values)| {
            self.cuts(values).into_iter().map(move |own| (test, Edit::Cut(own)))
        });
        let simpler = tests().flat_map(|(test, values)| {
            self.lowerings(values).into_iter().map(move |own| (test, Edit::Lowering(own)))
        });
        shorter.chain(simpler).collect()
    }

    /// `None` if it changes nothing, or cannot be made.
    pub fn apply(&self, edit: &Edit, before: &Values) -> Option<Values> {
        let mut values = before.clone();
        match edit {
            Edit::Cut(cut) => self.cut(cut, before, &mut values)?,
            Edit::Lowering(lowering) => self.lower(lowering, &mut values),
        }
        (values != *before).then_some(values)
    }
}
