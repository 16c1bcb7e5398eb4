//! Draws one input: first its lengths and single arguments, then the items in turn.
//!
//! Each length and each value is one recorded choice, so dropping a choice drops a value.

use std::collections::HashMap;

use serde_json::Value;

use super::{
    bounds::Constraints,
    forms::step_of,
    intervals::{Range, apply, in_units, may_hold, meet, unit},
    rule::{Fold, Form, ONE, Rule, Term},
    style::Style,
    values::Input,
};
use crate::{
    api::Rng,
    judge::types::{Key, Type},
};

/// From a value that a rule forbids, this many of the next are tried.
const MOST_PROBES: usize = 2000;

pub(super) struct Draw<'a> {
    pub constraints: &'a Constraints,
    pub ranges: Vec<Range>,
    pub style: &'a mut Style,
    pub rng: &'a mut Rng,
    /// The rules that are settled after each single value.
    pub settled: Vec<&'a (usize, Rule)>,
    /// The rules that relate an item to another, or allow values with gaps between them. Each has its terms.
    relations: Vec<(&'a Rule, Vec<&'a Term>)>,
    /// The values so far of the terms of those, by name and indices.
    pub related: HashMap<(String, Vec<usize>, bool), i128>,
    /// For the values of each distinct term: from each that is used up to the next one to try.
    pub taken: Vec<(&'a Term, usize, HashMap<i128, i128>)>,
    /// The terms whose sum is bounded, each with the place of that sum and what it has come to.
    pub sums: Vec<(Term, usize, i128)>,
    /// The edges of the graph that is being drawn.
    pub edges: Vec<[i128; 2]>,
    /// A value that the next item may not have.
    pub barred: Option<i128>,
    pub values: usize,
    /// Whether a row could not be made to differ from the others. The input is then not worth any more tries.
    pub has_failed: bool,
}

impl Constraints {
    /// A valid input, or the line of the rule that kept being broken.
    pub fn draw(&self, style: &mut Style, rng: &mut Rng) -> Result<Input, usize> {
        self.draw_then(&self.keys, style, rng, |input, _| Ok(input))
    }

    /// Draws valid arguments for `keys`, and has `finish` go on from there.
    pub(super) fn draw_then<T>(
        &self,
        keys: &[Key],
        style: &mut Style,
        rng: &mut Rng,
        finish: impl Fn(Input, Draw) -> Result<T, usize>,
    ) -> Result<T, usize> {
        let mut broken = 0;
        for tries in 0..if rng.is_scripted() { 1 } else { style.most_tries() } {
            let before = rng.choices_made();
            let mut draw = Draw::new(self, style, rng);
            let input =
                draw.input(keys).and_then(|input| self.broken_by(&input).map_or(Ok(input), Err));
            broken = match input.and_then(|input| finish(input, draw)) {
                Ok(finished) => return Ok(finished),
                Err(line) => line,
            };
            rng.forget_after(before);
            style.relax(tries);
        }
        Err(broken)
    }

    /// Whether drawing reaches every valid input. It does not for doubles, calls and what is constructed, nor
    /// where a phrase was read as less than it says, or the items of an array that may be empty bound something else.
    pub fn can_be_listed(&self) -> bool {
        let mixes = |rule: &Rule| {
            rule.terms().len() > 1 && rule.terms().iter().any(|term| !term.indices.is_empty())
        };
        self.terms.iter().all(|(term, kind)| *kind != Type::Double && term.name != super::CALLS)
            && !self.is_narrower
            && !self.rules.iter().any(|(_, rule)| rule.is_constructed())
            && (self.axes().all(|(term, [low, _])| !term.is_length || low > 0)
                || !self.rules.iter().any(|(_, rule)| mixes(rule)))
    }
}

impl<'a> Draw<'a> {
    fn new(constraints: &'a Constraints, style: &'a mut Style, rng: &'a mut Rng) -> Self {
        let rules = constraints.rules.iter().map(|(_, rule)| rule);
        let relations = rules.clone().map(|rule| (rule, rule.terms())).filter(|(rule, terms)| {
            rule.has_gaps()
                || (rule.is_numeric() && terms.iter().filter(|term| !term.is_single()).count() > 1)
        });
        let taken = rules.filter_map(|rule| match rule {
            Rule::Distinct(group) if group.members.len() == 1 => {
                Some((&group.members[0], group.scope, HashMap::new()))
            }
            _ => None,
        });
        let sums = constraints
            .terms
            .iter()
            .enumerate()
            .filter(|(_, (term, _))| term.fold == Some(Fold::Sum));
        let sums = sums.map(|(place, (term, _))| (term.unfolded(), place, 0));
        Self {
            constraints,
            ranges: (style.largest_item)
                .map_or(constraints.ranges.clone(), |most| constraints.with_items_up_to(most)),
            style,
            rng,
            settled: constraints.rules.iter().collect(),
            relations: relations.collect(),
            related: HashMap::new(),
            taken: taken.collect(),
            sums: sums.collect(),
            edges: Vec::new(),
            barred: None,
            values: 0,
            has_failed: false,
        }
    }

    fn input(&mut self, keys: &[Key]) -> Result<Input, usize> {
        let constraints = self.constraints;
        for (term, value) in self.style.fixed.clone() {
            // A word has no range.
            constraints.find(&term).map_or(Ok(()), |place| self.fix(place, value * ONE))?;
        }
        let is_due = |term: &Term| {
            term.indices.is_empty()
                && (!constraints.is_argument(term) || keys.iter().any(|key| key.name == term.name))
        };
        // Sizes come first, and of those a count of nodes, as it bounds the count of edges.
        let mut singles: Vec<(u8, usize)> = (constraints.terms.iter().enumerate())
            .filter(|(_, (term, _))| is_due(term))
            .map(|(place, (term, _))| match (constraints.is_size(term), term.is_length) {
                (true, false) => (0, place),
                (_, true) => (1, place),
                _ => (2, place),
            })
            .collect();
        singles.sort_unstable();
        let (sizes, mut arguments) = (self.style.shape.and_then(|shape| shape.sizes), 0..);
        for (turn, (rank, place)) in singles.into_iter().enumerate() {
            let (term, kind) = &constraints.terms[place];
            let range = self.range(term, kind);
            let resized = |value: i128, argument| {
                let own = sizes.map_or(value, |sizes| sizes.resized(value, turn == 0, argument));
                own.clamp(range[0], range[1])
            };
            let proposal = match kind {
                _ if constraints.counts_edges(term) => self.style.edge_count(range),
                _ if rank < 2 => resized(self.style.length(range), None),
                Type::Int | Type::Long if constraints.one_of(term).is_none() => {
                    resized(self.style.argument(range), arguments.next())
                }
                _ => self.proposals(kind, range, 1)[0],
            };
            let value = self.choose(term, kind, range, proposal);
            self.fix(place, value * unit(kind))?;
        }
        let mut input = Input::new();
        for key in keys {
            input.insert(key.name.clone(), self.argument(key)?);
        }
        self.construct(&mut input);
        Ok(input)
    }

    pub fn fix(&mut self, place: usize, value: i128) -> Result<(), usize> {
        self.ranges[place] = [value; 2];
        if self.settled.is_empty() {
            return Ok(());
        }
        self.constraints.settle_by(self.settled.iter().copied(), &mut self.ranges)
    }

    /// A single value has been fixed already.
    pub fn argument(&mut self, Key { name, kind, .. }: &Key) -> Result<Value, usize> {
        let term = Term::named(name);
        if kind.item().is_none() {
            return Ok(written(
                in_units(self.ranges[self.constraints.place(&term)], kind)[0],
                kind,
            ));
        }
        let value = self.whole(&term, kind);
        for index in 0..self.sums.len() {
            if self.sums[index].0.name == *name {
                let sum = std::mem::take(&mut self.sums[index].2);
                self.fix(self.sums[index].1, sum)?;
            }
        }
        Ok(value)
    }

    /// What the term can be now, in the units that are drawn. For one of a list, those are its places.
    pub fn range(&self, term: &Term, kind: &Type) -> Range {
        let mut range = self.constraints.range_in(&self.ranges, term);
        for (rule, _) in self.relations_of(term) {
            apply(rule, &|other| self.known(other, term), &mut |general, allowed| {
                range = if general.covers(term) { meet(range, allowed) } else { range };
            });
        }
        for (_, place, sum) in self.sums.iter().filter(|(summed, ..)| summed.covers(term)) {
            // The items that are still to come take at least their least, and at most their most.
            let ([low, high], each) =
                (self.ranges[*place], self.constraints.range_in(&self.ranges, term));
            let count = self.constraints.range_in(&self.ranges, &term.outer(0).length())[0] / ONE;
            let rest = count - 1 - term.indices[0].map_or(0, |index| count.min(index as i128));
            let is_flat = self.constraints.terms[*place].0.indices[1..].iter().all(Option::is_some);
            if is_flat || each[0] >= 0 {
                range[1] = range[1].min(high - sum - rest.saturating_mul(each[0]));
            }
            if is_flat {
                range[0] = range[0].max((low - sum).saturating_sub(rest.saturating_mul(each[1])));
            }
        }
        let [low, high] = match (in_units(range, kind), self.constraints.one_of(term)) {
            ([low, high], Some(values)) => [
                values.partition_point(|&value| value < low).min(values.len() - 1),
                values.partition_point(|&value| value <= high).saturating_sub(1),
            ]
            .map(|place| place as i128),
            (range, None) => range,
        };
        // If nothing is left, the finished input is refused.
        [low, high.max(low)]
    }

    fn relations_of(&self, term: &Term) -> impl Iterator<Item = &(&'a Rule, Vec<&'a Term>)> {
        self.relations.iter().filter(|(_, terms)| terms.iter().any(|general| general.covers(term)))
    }

    /// What `other` can be, where its open indices are those of `at`.
    fn known(&self, other: &Term, at: &Term) -> Range {
        if let (true, Some(Some(index))) = (other.is_index(), at.indices.first()) {
            return [*index as i128 * ONE; 2];
        }
        let indices = other
            .indices
            .iter()
            .enumerate()
            .map(|(depth, index)| index.or(*at.indices.get(depth)?));
        let value = (!other.is_single()).then(|| indices.collect::<Option<_>>()).flatten();
        let value = value
            .and_then(|indices| self.related.get(&(other.name.clone(), indices, other.is_length)));
        value.map_or_else(|| self.ranges[self.constraints.place(other)], |&value| [value; 2])
    }

    /// The proposal if the rules allow it, and else the next value that they do.
    pub fn choose(
        &mut self,
        term: &Term,
        kind: &Type,
        range @ [low, high]: Range,
        proposal: i128,
    ) -> i128 {
        let proposal =
            if (low..=high).contains(&proposal) { proposal } else { self.style.uniform(range) };
        if let Some(step) = (*kind == Type::Double).then(|| self.step(term)).flatten() {
            let [low, high] = [-(-low).div_euclid(step), high.div_euclid(step)];
            let high = high.max(low);
            let value = step * self.rng.choose(low, high, |_| (proposal / step).clamp(low, high));
            self.note(term, value);
            return value;
        }
        let mut value = self.rng.choose(low, high, |_| proposal);
        let list = self.constraints.one_of(term);
        let real = |value: i128| list.map_or(value, |values| values[value as usize]);
        let barred = self.barred.take();
        let is_barred = |value: i128| {
            let known = |other: &Term| match other.covers(term) {
                true => [real(value) * unit(kind); 2],
                false => self.known(other, term),
            };
            barred == Some(real(value))
                || self
                    .relations_of(term)
                    .any(|(rule, _)| rule.has_gaps() && !may_hold(rule, &known))
        };
        let distinct = self.taken.iter().position(|(member, ..)| member.covers(term));
        if distinct.is_none() && value == high {
            // The largest that is allowed, and not the least, which comes next.
            value =
                (low..=high).rev().take(MOST_PROBES).find(|&own| !is_barred(own)).unwrap_or(value);
        }
        let (mut passed, mut has_wrapped) = (Vec::new(), false);
        while let Some(next) = distinct
            .and_then(|place| self.taken[place].2.get(&value).copied())
            .or_else(|| is_barred(value).then_some(value + 1))
        {
            passed.push(value);
            if passed.len() > MOST_PROBES
                || (next > high && std::mem::replace(&mut has_wrapped, true))
            {
                break;
            }
            value = if next > high { low } else { next };
        }
        if let Some(place) = distinct {
            let taken = &mut self.taken[place].2;
            passed.retain(|old| taken.contains_key(old));
            taken.extend(
                passed
                    .into_iter()
                    .chain([value])
                    .map(|old| (old, if old > value { high + 1 } else { value + 1 })),
            );
        }
        self.note(term, real(value) * unit(kind));
        real(value)
    }

    /// From one value of a double to the next, if its decimals are limited.
    fn step(&self, term: &Term) -> Option<i128> {
        self.constraints.rules.iter().find_map(|(_, rule)| match rule {
            Rule::Form(general, Form::Decimals(decimals)) if general.covers(term) => {
                Some(step_of(*decimals))
            }
            _ => None,
        })
    }

    /// Keeps what later values depend on.
    pub fn note(&mut self, term: &Term, value: i128) {
        self.values += 1;
        if self.relations_of(term).next().is_some() {
            let indices = term.indices.iter().flatten().copied().collect();
            self.related.insert((term.name.clone(), indices, term.is_length), value);
        }
        for (_, _, sum) in self.sums.iter_mut().filter(|(summed, ..)| summed.covers(term)) {
            *sum += value;
        }
    }

    /// Doubles are proposed in whole numbers, halves or finer.
    pub fn proposals(&mut self, kind: &Type, [low, high]: Range, count: usize) -> Vec<i128> {
        let step = match kind {
            Type::Double => self.style.rng.pick(&[ONE, ONE / 2, ONE / 100, 10]),
            _ => 1,
        };
        let proposals = self.style.items([low / step, high / step], count);
        proposals.into_iter().map(|proposal| proposal * step).collect()
    }
}

pub(super) fn written(value: i128, kind: &Type) -> Value {
    match kind {
        Type::Double => (value as f64 / ONE as f64).into(),
        Type::Bool => (value > 0).into(),
        Type::Char => char::from(value as u8).to_string().into(),
        _ => (value as i64).into(),
    }
}
