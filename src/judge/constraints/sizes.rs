//! How the lengths and whole arguments of an input hold each other back.

use super::{
    bounds::Constraints,
    intervals::Range,
    rule::{ONE, Rule, Term},
};
use crate::judge::types::Type;

/// An argument with more possible values is no choice of what to do.
const MOST_MODES: usize = 12;

/// An argument that has one of a few values, and so may choose between different work.
pub(crate) struct Mode {
    pub term: Term,
    /// Each as it is written, and as what the term is fixed to. For a word, that is its place.
    pub values: Vec<(String, i128)>,
}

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

    pub fn modes(&self) -> Vec<Mode> {
        let modes = self.keys.iter().filter_map(|key| {
            let term = Term::named(&key.name);
            let words = self.rules.iter().find_map(|(_, rule)| match rule {
                Rule::OneOfWords(own, words) if *own == term => Some(words),
                _ => None,
            });
            let values: Vec<(String, i128)> = match (words, &key.kind) {
                (Some(words), _) => words.iter().map(|word| format!("{word:?}")).zip(0..).collect(),
                (_, Type::Bool) => vec![("false".into(), 0), ("true".into(), 1)],
                (_, Type::Char) => {
                    let written = |&code: &i128| (format!("{:?}", char::from(code as u8)), code);
                    self.one_of(&term)?.iter().map(written).collect()
                }
                _ => return None,
            };
            (2..=MOST_MODES).contains(&values.len()).then_some(Mode { term, values })
        });
        modes.collect()
    }

    /// The places of the terms for the whole numbers inside arrays.
    fn items(&self) -> impl Iterator<Item = usize> {
        (0..self.terms.len()).filter(|&place| {
            let (term, kind) = &self.terms[place];
            matches!(kind, Type::Int | Type::Long)
                && !(term.is_single() || term.is_length || term.is_index())
                && self.one_of(term).is_none()
        })
    }

    /// The argument whose items can be furthest from 0, and how far.
    pub fn largest_item(&self) -> Option<(&str, u64)> {
        let each = self.items().filter_map(|place| {
            let [low, high] = self.ranges[place];
            Some((&*self.terms[place].0.name, u64::try_from(high.max(-low) / ONE).ok()?))
        });
        each.max_by_key(|(_, most)| *most)
    }

    /// The ranges in which no item is further from 0 than `most`, as far as the rules allow that.
    pub(super) fn with_items_up_to(&self, most: i128) -> Vec<Range> {
        let mut ranges = self.ranges.clone();
        for place in self.items() {
            let [low, high] = ranges[place];
            ranges[place] = [-most * ONE, most * ONE].map(|end| end.clamp(low, high));
        }
        if self.settle(&mut ranges).is_ok() { ranges } else { self.ranges.clone() }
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
