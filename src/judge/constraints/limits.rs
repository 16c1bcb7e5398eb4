//! What the constraints leave open, and the limits that drawing needs beyond them.

use super::{
    bounds::{Constraints, LineError},
    intervals::{ANY, Range},
    rule::{ONE, Rule, Term, VAST},
    values::{Input, values_of},
};
use crate::judge::types::{Key, Type};

/// Lengths are held down until an input has at most this many values.
pub(crate) const MOST_VALUES: usize = 1_000_000;

/// A length or a value, and how far the constraints say what it can be.
pub(crate) struct Gap {
    pub term: Term,
    pub kind: Type,
    /// In whole numbers, where a constraint gives it.
    pub low: Option<i128>,
    pub high: Option<i128>,
    /// Whether it has just one value in an input, or is one of a list.
    pub is_settled: bool,
}

impl Gap {
    /// Its values in an input.
    pub fn values(&self, input: &Input) -> Vec<serde_json::Value> {
        values_of(input, &self.term)
    }
}

impl Constraints {
    /// The lengths and values of the arguments. Rows with a fixed length are given by their columns,
    /// if any rule tells those apart.
    fn drawn_terms(&self) -> Vec<(Term, Type)> {
        let general = self.terms.iter().filter(|(term, _)| {
            self.is_argument(term)
                && term.fold.is_none()
                && term.indices.iter().all(Option::is_none)
        });
        let by_columns = general.flat_map(|(term, kind)| {
            let depth = (0..term.indices.len()).find(|&depth| {
                let [low, high] = self.range_in(&self.ranges, &term.outer(depth).length());
                let is_named = |other: &Term| other.indices.get(depth).is_some_and(Option::is_some);
                low == high
                    && (ONE..=32 * ONE).contains(&high)
                    && self.terms.iter().any(|(other, _)| term.covers(other) && is_named(other))
            });
            let Some(depth) = depth else { return vec![(term.clone(), kind.clone())] };
            let count = self.range_in(&self.ranges, &term.outer(depth).length())[1] / ONE;
            let columns = (0..count as usize).map(|column| {
                let mut own = term.clone();
                own.indices[depth] = Some(column);
                (own, kind.clone())
            });
            columns.collect()
        });
        by_columns.collect()
    }

    pub fn gaps(&self) -> Vec<Gap> {
        let mut stated: Vec<Range> = vec![ANY; self.terms.len()];
        // This cannot fail, as the same rules have been met from narrower ranges.
        let _ = self.settle(&mut stated);
        let gaps = self.drawn_terms().into_iter().map(|(term, kind)| {
            let ([low, _], [_, high]) =
                (self.range_in(&stated, &term), self.range_in(&self.ranges, &term));
            let end = |end: i128| (end.abs() < VAST / 1024).then_some(end / ONE);
            Gap {
                is_settled: low == high
                    || self.is_in_equation(&term)
                    || self.one_of(&term).is_some(),
                low: end(low),
                high: end(high),
                term,
                kind,
            }
        });
        gaps.collect()
    }

    /// Gets ready to draw, and returns what it had to assume. Nothing is assumed about a number, as a
    /// solution would then be blamed for a case that its judge never poses.
    pub fn complete(&mut self) -> Result<Vec<String>, LineError> {
        let mut notes = Vec::new();
        for (term, kind) in self.drawn_terms() {
            let [low, high] = self.range_in(&self.ranges, &term);
            let widest =
                i128::from(if kind == Type::Int { i32::MAX.into() } else { i64::MAX }) * ONE;
            // A length that is bounded at all is held down below.
            let widest = if term.is_length { VAST / 1024 } else { widest };
            if kind == Type::Char && self.one_of(&term).is_none() {
                let codes = match (low / ONE, high / ONE) {
                    (low @ 0.., high @ ..128) => low..=high,
                    _ => {
                        notes.push(format!("{term} is taken to be a lower-case letter. Say otherwise with a line such as `{term} in '01'`"));
                        b'a'.into()..=b'z'.into()
                    }
                };
                self.add(vec![(0, Rule::OneOf(term, codes.collect()))])?;
            } else if kind != Type::Char && (low < -widest - ONE || high > widest) {
                let cause = format!(
                    "{term} has no bounds that fit its type. Add a constraint such as `1 <= {term} <= 100`, or a generator"
                );
                return Err((None, cause));
            }
        }
        self.limit_values(&mut notes).map(|()| notes)
    }

    fn limit_values(&mut self, notes: &mut Vec<String>) -> Result<(), LineError> {
        let is_length = |term: &Term| term.is_length && term.fold.is_none();
        let fits = |most: i128| {
            self.keys.iter().all(|Key { name, .. }| {
                let lengths = self.terms.iter().zip(&self.ranges).filter(|((term, _), _)| {
                    term.name == *name
                        && is_length(term)
                        && term.indices.iter().all(Option::is_none)
                });
                let lengths =
                    lengths.map(|(_, [low, high])| (most.clamp(*low, *high) / ONE) as f64);
                lengths.product::<f64>() <= MOST_VALUES as f64
            })
        };
        let steps: Vec<i128> =
            (0..=MOST_VALUES as i128).step_by(10).map(|most| most * ONE).collect();
        let Some(&most) = steps[..steps.partition_point(|&most| fits(most))].last() else {
            return Err((
                None,
                "the least input has more than the limit of a million values".into(),
            ));
        };
        for ((term, _), [low, high]) in self.terms.iter().zip(&mut self.ranges) {
            if is_length(term) && *high > most.max(*low) {
                *high = most.max(*low);
                notes.push(format!(
                    "{term} is kept to {}, so that an input has at most a million values",
                    *high / ONE
                ));
            }
        }
        self.add(Vec::new()).map_err(|(line, _)| {
            (line, "this cannot be met within the limit of a million values".into())
        })
    }
}
