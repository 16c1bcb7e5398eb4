//! How the lengths and whole arguments of an input hold each other back.

use super::{
    bounds::Constraints,
    intervals::Range,
    rule::{ONE, Term},
};

impl Constraints {
    /// The ranges once `term` has the value nearest to `size`. They stay as they are if that fails.
    fn with_size(&self, ranges: &[Range], term: &Term, size: i128) -> Vec<Range> {
        let (mut narrowed, place) = (ranges.to_vec(), self.place(term));
        narrowed[place] = [(size * ONE).clamp(ranges[place][0], ranges[place][1]); 2];
        if self.settle(&mut narrowed).is_ok() { narrowed } else { ranges.to_vec() }
    }

    /// Whether `other` follows from `term`, as the edges of a tree do from its nodes.
    pub fn determines(&self, term: &Term, other: &Term) -> bool {
        let [low, high] = self.ranges[self.place(term)];
        let [least, most] =
            self.with_size(&self.ranges, term, low.midpoint(high) / ONE)[self.place(other)];
        least == most
    }

    /// The values of `terms` when each in turn comes as near to `size` as it may.
    pub fn reached(&self, terms: &[Term], size: u64) -> Vec<u64> {
        let all = terms
            .iter()
            .fold(self.ranges.clone(), |ranges, term| self.with_size(&ranges, term, size.into()));
        let value = |term| {
            let [low, high] = all[self.place(term)];
            (i128::from(size).clamp(low / ONE, high / ONE)).max(0) as u64
        };
        terms.iter().map(value).collect()
    }
}
