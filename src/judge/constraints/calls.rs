//! Draws and verifies the calls of a class: its constructor, and then its methods.

use serde_json::Value;

use super::{
    bounds::Constraints,
    draw::Draw,
    intervals::{Range, in_units, unit},
    limits::MOST_VALUES,
    names::CALLS,
    rule::{ONE, Rule, Term},
    style::Style,
    values::{Input, number, order},
};
use crate::{
    api::Rng,
    judge::types::{Key, Type},
};

/// A call that breaks a rule is drawn again, and after this many in a row the calls end.
const MOST_BROKEN: usize = 20;

/// The place of a method, of which the constructor is the first, and its arguments.
pub(crate) type Call = (usize, Vec<Value>);

impl Constraints {
    /// `methods` has the parameters of each.
    pub fn draw_calls(
        &self,
        methods: &[&[Key]],
        style: &mut Style,
        rng: &mut Rng,
    ) -> Result<Vec<Call>, usize> {
        let first: Vec<Key> = methods[0]
            .iter()
            .chain(self.keys.iter().find(|key| key.name == CALLS))
            .cloned()
            .collect();
        style.begin_calls(methods.len() - 1);
        self.draw_then(&first, style, rng, |mut input, mut draw| {
            let count = input[CALLS].as_u64().unwrap_or(0) as usize;
            let mut calls =
                vec![(0, methods[0].iter().map(|key| input[&key.name].clone()).collect())];
            let (built, rules) = (draw.ranges.clone(), draw.constraints.rules_of(methods));
            let (mut latest, mut broken) =
                (self.ranges.iter().map(|_| None).collect::<Vec<_>>(), Vec::new());
            while calls.len() <= count
                && broken.len() < MOST_BROKEN
                && (draw.values < MOST_VALUES || calls.len() == 1)
            {
                let proposal = draw.style.method() as i128;
                let method =
                    1 + draw.rng.choose(0, methods.len() as i128 - 2, |_| proposal) as usize;
                draw.ranges.clone_from(&built);
                draw.settled = rules[method]
                    .iter()
                    .copied()
                    .filter(|(_, rule)| rule.terms().len() > 1)
                    .collect();
                let arguments =
                    draw.call(methods[method], &mut latest, count).and_then(|arguments| {
                        let call = (methods[method], &arguments[..]);
                        self.broken_by_call(call, &rules[method], &mut input, &built)
                            .map_or(Ok(arguments), Err)
                    });
                match arguments {
                    Ok(arguments) => {
                        calls.push((method, arguments));
                        broken.clear();
                    }
                    Err(line) => broken.push(line),
                }
            }
            // An input of some shape stands for its size, so it must have all its calls.
            if draw.style.shape.is_some() && calls.len() <= count && draw.values >= MOST_VALUES {
                return Err(0);
            }
            match broken.pop().filter(|_| calls.len() == 1) {
                Some(line) => Err(line),
                None => self.broken_across(methods, &calls).map_or(Ok(calls), Err),
            }
        })
    }

    /// The line of a rule that the calls break, if there is one.
    pub fn broken_by_calls(&self, methods: &[&[Key]], calls: &[Call]) -> Option<usize> {
        let mut input: Input =
            methods[0].iter().map(|key| key.name.clone()).zip(calls[0].1.iter().cloned()).collect();
        input.extend((methods.len() > 1).then(|| (CALLS.into(), (calls.len() - 1).max(1).into())));
        self.broken_by(&input).or_else(|| {
            let (ranges, rules) = (self.ranges_for(&input).ok()?, self.rules_of(methods));
            let mut each = calls[1..].iter().map(|(method, arguments)| {
                self.broken_by_call(
                    (methods[*method], arguments),
                    &rules[*method],
                    &mut input,
                    &ranges,
                )
            });
            each.find_map(|line| line).or_else(|| self.broken_across(methods, calls))
        })
    }

    /// For each method, the rules that speak of its parameters.
    fn rules_of(&self, methods: &[&[Key]]) -> Vec<Vec<&(usize, Rule)>> {
        let of = |keys: &&[Key]| {
            let is_own = |term: &&Term| keys.iter().any(|key| key.name == term.name);
            self.rules.iter().filter(|(_, rule)| rule.terms().iter().any(is_own)).collect()
        };
        methods.iter().map(of).collect()
    }

    /// `input` has the constructor's arguments, and is left as it was.
    fn broken_by_call(
        &self,
        (keys, arguments): (&[Key], &[Value]),
        rules: &[&(usize, Rule)],
        input: &mut Input,
        ranges: &[Range],
    ) -> Option<usize> {
        let hidden: Vec<Option<Value>> = keys
            .iter()
            .zip(arguments)
            .map(|(key, value)| input.insert(key.name.clone(), value.clone()))
            .collect();
        let broken = rules.iter().find(|(_, rule)| !self.holds(rule, input, ranges));
        for (key, value) in keys.iter().zip(hidden) {
            match value {
                Some(value) => input.insert(key.name.clone(), value),
                None => input.remove(&key.name),
            };
        }
        broken.map(|(line, _)| *line)
    }

    /// `distinct` and `sorted` on a single argument speak of its values in all calls.
    fn broken_across(&self, methods: &[&[Key]], calls: &[Call]) -> Option<usize> {
        let broken = self.rules.iter().find(|(_, rule)| {
            let (Rule::Distinct(group) | Rule::Sorted { group, .. }) = rule else { return false };
            let Term { name, indices, .. } = &group.members[0];
            let mut all: Vec<&Value> = (calls.iter().filter(|_| indices.is_empty()))
                .filter_map(|(method, arguments)| {
                    arguments.get(methods[*method].iter().position(|key| key.name == *name)?)
                })
                .collect();
            match rule {
                Rule::Sorted { .. } => !all.is_sorted_by_key(|value| number(value)),
                _ => {
                    all.sort_by(|a, b| order(a, b));
                    all.windows(2).any(|pair| pair[0] == pair[1])
                }
            }
        });
        broken.map(|(line, _)| *line)
    }
}

impl Draw<'_> {
    /// The arguments of one of `count` calls. `latest` has the last value of each term that must not fall.
    fn call(
        &mut self,
        keys: &[Key],
        latest: &mut [Option<i128>],
        count: usize,
    ) -> Result<Vec<Value>, usize> {
        let constraints = self.constraints;
        let is_own = |term: &Term| keys.iter().any(|key| key.name == term.name);
        self.related.retain(|(name, ..), _| !is_own(&Term::named(name)));
        for (place, (term, _)) in constraints.terms.iter().enumerate() {
            // A parameter may have the name of one of the constructor's.
            let is_held = term.is_length && self.style.fixed_value(term).is_some();
            if is_own(term) && !is_held && self.ranges[place][0] == self.ranges[place][1] {
                self.ranges[place] = constraints.ranges[place];
            }
        }
        for Key { name, kind, .. } in keys.iter().filter(|key| key.kind.item().is_none()) {
            let term = Term::named(name);
            let (place, mut range) = (constraints.place(&term), self.range(&term, kind));
            let rises = constraints.rules.iter().find(
                |(_, rule)| matches!(rule, Rule::Sorted { group, .. } if group.members[0] == term),
            );
            let proposal = match (rises, kind) {
                (Some((line, _)), _) => {
                    let is_strict = self.taken.iter().any(|(member, ..)| **member == term);
                    range[0] = latest[place].map_or(range[0], |last| last + i128::from(is_strict));
                    if range[0] > range[1] {
                        return Err(*line);
                    }
                    let [low, high] = in_units(constraints.ranges[place], kind);
                    range[0] + self.style.step((high - low) / count as i128)
                }
                (_, Type::Double) => self.proposals(kind, range, 1)[0],
                _ => self.style.call_argument(name, range),
            };
            let value = self.choose(&term, kind, range, proposal.min(range[1]));
            latest[place] = Some(value);
            self.fix(place, value * unit(kind))?;
        }
        let arguments = keys.iter().map(|key| {
            let argument = self.argument(key)?;
            if key.kind.item().is_some() {
                let length = super::values::places(&argument) as i128 * ONE;
                self.fix(constraints.place(&Term::named(&key.name).length()), length)?;
            }
            Ok(argument)
        });
        arguments.collect()
    }
}
