//! What the constraints allow each length and value to be.

use super::{
    intervals::{ANY, Range, apply, in_units, may_hold, meet, unit},
    names::{ANSWER, CALLS},
    rule::{Expression, ONE, Rule, Term, VAST},
};
use crate::judge::types::{Key, Type};

/// A line of the constraints, if one is at fault, and what is wrong.
pub(crate) type LineError = (Option<usize>, String);

#[derive(Clone)]
pub(crate) struct Constraints {
    pub(super) keys: Vec<Key>,
    /// Each with its line.
    pub(super) rules: Vec<(usize, Rule)>,
    /// Those that bound the answer, and so say which inputs are valid once the reference has been asked.
    pub(super) on_answer: Vec<Rule>,
    /// Every length and number of an input, and every term of a rule.
    pub(super) terms: Vec<(Term, Type)>,
    /// One for each term.
    pub(super) ranges: Vec<Range>,
    /// Of each argument that is a graph.
    pub(super) nodes: Vec<Nodes>,
    /// Whether some phrase allows more inputs than its rules do.
    pub(super) is_narrower: bool,
}

/// The numbers of a graph's nodes, as far as the bounds of its edges tell them.
#[derive(Clone)]
pub(super) struct Nodes {
    pub name: String,
    pub first: Option<i128>,
    /// Such as `n - 1`.
    pub last: Option<Expression>,
}

impl Constraints {
    pub(super) fn new(keys: &[Key], rules: Vec<(usize, Rule)>) -> Result<Self, LineError> {
        let is_on_answer = |(_, rule): &(usize, Rule)| {
            keys.iter().all(|key| key.name != ANSWER)
                && rule.terms().iter().any(|term| term.name == ANSWER)
        };
        let (on_answer, rules): (Vec<_>, Vec<_>) = rules.into_iter().partition(is_on_answer);
        let mut terms = Vec::new();
        for key in keys {
            let (mut term, mut kind) = (Term::named(&key.name), &key.kind);
            while let Some(item) = kind.item() {
                terms.push((term.length(), Type::Int));
                (term, kind) = (term.item(None), item);
            }
            terms.push((term, kind.clone()));
        }
        let mut constraints = Self {
            keys: keys.into(),
            rules: Vec::new(),
            on_answer: on_answer.into_iter().map(|(_, rule)| rule).collect(),
            terms,
            ranges: Vec::new(),
            nodes: Vec::new(),
            is_narrower: false,
        };
        constraints.add(rules)?;
        let implied = constraints.implied();
        constraints.add(implied).map(|()| constraints)
    }

    pub(super) fn add(&mut self, rules: Vec<(usize, Rule)>) -> Result<(), LineError> {
        let numeric = rules.iter().filter(|(_, rule)| rule.is_numeric());
        for term in numeric.flat_map(|(_, rule)| rule.terms()) {
            if self.find(term).is_none() {
                let general =
                    self.terms.iter().find(|(general, _)| general.covers(&term.unfolded()));
                let kind = general
                    .map(|(_, kind)| kind.clone())
                    .filter(|kind| term.fold.is_none() || *kind == Type::Double);
                self.terms.push((term.clone(), kind.unwrap_or(Type::Long)));
            }
        }
        self.rules.extend(rules);
        let mut ranges = self.ranges.clone();
        ranges.extend(self.terms[ranges.len()..].iter().map(|(term, kind)| match kind {
            _ if term.is_index() => [0, (1 << 30) * ONE],
            _ if term.is_length => [0, VAST],
            Type::Bool => [0, ONE],
            _ => ANY,
        }));
        self.settle(&mut ranges).map_err(|line| {
            (Some(line), "this cannot be met together with the other constraints".into())
        })?;
        self.ranges = ranges;
        Ok(())
    }

    /// Narrows `ranges` as far as the rules demand. Fails with the line that leaves a term no value.
    pub(super) fn settle(&self, ranges: &mut [Range]) -> Result<(), usize> {
        self.settle_by(self.rules.iter(), ranges)
    }

    pub(super) fn settle_by<'a>(
        &self,
        rules: impl Iterator<Item = &'a (usize, Rule)> + Clone,
        ranges: &mut [Range],
    ) -> Result<(), usize> {
        let mut known = ranges.to_vec();
        // Two rules can narrow each other by one for ever, and drawing does not need the last word.
        for _ in 0..32 {
            let before = ranges.to_vec();
            for (line, rule) in rules.clone() {
                known.copy_from_slice(ranges);
                apply(rule, &|term| known[self.place(term)], &mut |general, allowed| {
                    for ((term, kind), range) in self.terms.iter().zip(&mut *ranges) {
                        if general.covers(term) && !term.is_index() {
                            *range =
                                in_units(meet(*range, allowed), kind).map(|end| end * unit(kind));
                        }
                    }
                });
                self.leave_room_for_distinct(rule, ranges);
                let is_false = matches!(rule, Rule::AtMost([Expression::Number(lower), Expression::Number(upper)]) if lower > upper);
                if is_false || ranges.iter().any(|[low, high]| low > high) {
                    return Err(*line);
                }
            }
            if ranges == before {
                break;
            }
        }
        Ok(())
    }

    /// An array has no more distinct items than there are values for them.
    fn leave_room_for_distinct(&self, rule: &Rule, ranges: &mut [Range]) {
        let Rule::Distinct(group) = rule else { return };
        let [member] = &group.members[..] else { return };
        let is_whole =
            |(general, kind): &(Term, Type)| general.covers(member) && *kind != Type::Double;
        if member.indices.is_empty() || !self.terms.iter().any(is_whole) {
            return;
        }
        let [low, high] = self.range_in(ranges, member);
        let count = self.one_of(member).map_or(high - low + ONE, |all| all.len() as i128 * ONE);
        if let Some(length) = self.find(&member.outer(group.scope).length()) {
            ranges[length][1] = ranges[length][1].min(count);
        }
    }

    pub(super) fn find(&self, term: &Term) -> Option<usize> {
        self.terms.iter().position(|(known, _)| known == term)
    }

    pub(super) fn place(&self, term: &Term) -> usize {
        self.find(term).expect("every term of a rule is listed")
    }

    /// What all the terms that stand for `term` leave it.
    pub(super) fn range_in(&self, ranges: &[Range], term: &Term) -> Range {
        let covering =
            self.terms.iter().zip(ranges).filter(|((general, _), _)| general.covers(term));
        covering.map(|(_, range)| *range).fold(ANY, meet)
    }

    pub(super) fn is_argument(&self, term: &Term) -> bool {
        self.keys.iter().any(|key| key.name == term.name)
    }

    pub(super) fn one_of(&self, term: &Term) -> Option<&[i128]> {
        let mut lists = self.rules.iter().filter_map(|(_, rule)| match rule {
            Rule::OneOf(general, values) if general.covers(term) => Some((general, &values[..])),
            _ => None,
        });
        lists
            .clone()
            .find(|(general, _)| *general == term)
            .or_else(|| lists.next())
            .map(|(_, values)| values)
    }

    /// Whether an equation ties the term to a number or to another term.
    pub(super) fn is_in_equation(&self, term: &Term) -> bool {
        let is_side = |side: usize| {
            self.rules.iter().any(|(_, rule)| {
                matches!(rule, Rule::AtMost(sides)
                    if sides[side].terms() == [term] && !sides[1 - side].terms().is_empty())
            })
        };
        is_side(0) && is_side(1)
    }

    /// Whether the term says how large an input is, though it is no length: the calls, a count of
    /// nodes, a number that gives a length, or a name that ties lengths together.
    pub fn is_size(&self, term: &Term) -> bool {
        let bounds_pairs = |(_, rule): &(usize, Rule)| {
            matches!(rule, Rule::AtMost([_, upper])
                if upper.terms().iter().filter(|own| **own == term).count() > 1 && rule.terms().len() > 2)
        };
        // The count of a graph's edges is drawn as their length, once the nodes are known.
        let gives_length = |(_, rule): &(usize, Rule)| {
            matches!(rule, Rule::AtMost([Expression::Term(length), upper])
                if (length.is_length || length.name == CALLS) && upper.terms().contains(&term)
                    && !self.counts_edges(length) && self.is_in_equation(length))
        };
        term.name == CALLS
            || self.rules.iter().any(gives_length)
            || !self.is_argument(term)
            || self
                .nodes
                .iter()
                .flat_map(|nodes| &nodes.last)
                .any(|last| last.terms().contains(&term))
            || self.rules.iter().filter(|(_, rule)| self.bounds_a_size(rule)).any(bounds_pairs)
    }

    fn bounds_a_size(&self, rule: &Rule) -> bool {
        matches!(rule, Rule::AtMost([lower, _])
            if lower.terms().iter().any(|term| term.is_length || !self.is_argument(term)))
    }

    /// Each length and each whole argument, with its least and its most.
    pub fn axes(&self) -> impl Iterator<Item = (&Term, [i128; 2])> {
        let is_axis = |term: &Term, kind: &Type| {
            self.is_argument(term)
                && term.fold.is_none()
                && term.indices.iter().all(Option::is_none)
                && (term.is_length
                    || (term.indices.is_empty() && matches!(kind, Type::Int | Type::Long)))
        };
        let all = self
            .terms
            .iter()
            .zip(&self.ranges)
            .filter(move |((term, kind), _)| is_axis(term, kind));
        all.map(|((term, kind), range)| (term, in_units(*range, kind)))
    }

    /// The greatest value up to `size` that an axis can take, as where a length must be even.
    pub fn allowed_size(&self, term: &Term, size: u64) -> Option<u64> {
        let [low, _] = self.ranges[self.place(term)];
        (1..=size).rev().take(100).take_while(|&size| i128::from(size) * ONE >= low).find(|&size| {
            let mut ranges = self.ranges.clone();
            ranges[self.place(term)] = [i128::from(size) * ONE; 2];
            self.settle(&mut ranges).is_ok()
                && self
                    .rules
                    .iter()
                    .all(|(_, rule)| may_hold(rule, &|term| ranges[self.place(term)]))
        })
    }
}
