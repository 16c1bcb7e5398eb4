//! Edits a drawn input so that it keeps the promises that chance seldom does, such as exactly one pair with a sum.
//!
//! Each edit changes as little as it can, so the input keeps its style. It may break another rule, and
//! the input is then drawn again.

use std::collections::HashSet;

use serde_json::Value;

use super::{
    draw::{Draw, written},
    intervals::{Range, in_units, unit},
    rule::{Expression, Fold, Form, Rule, Term},
    values::{Input, number, replace_at, values_of},
};
use crate::{api::Rng, judge::types::Type};

/// The values that an item may have, in the units that are drawn.
struct Domain<'a> {
    range: Range,
    listed: Option<&'a [i128]>,
}

impl Domain<'_> {
    /// Each of them once, beginning at `start`.
    fn from(&self, start: i128) -> impl Iterator<Item = i128> {
        let [low, high] = self.range;
        let start = start.clamp(low, high.max(low));
        let all = (start..=high).chain(low..start).take_while(|_| self.listed.is_none());
        all.chain(self.listed.into_iter().flatten().copied())
    }

    /// Replaces each value that has come before, as long as there are others.
    fn make_distinct(&self, items: &mut [i128]) {
        let (mut seen, mut free) = (HashSet::new(), self.from(items.first().copied().unwrap_or(0)));
        for item in items {
            if !seen.insert(*item) {
                *item = free.find(|other| seen.insert(*other)).unwrap_or(*item);
            }
        }
    }
}

impl Rule {
    /// Whether inputs are edited to meet it. Some valid inputs are then never drawn.
    pub(super) fn is_constructed(&self) -> bool {
        match self {
            Self::Form(_, form) => {
                !matches!(form, Form::Numeral | Form::Sentence | Form::Prime | Form::Complete)
            }
            Self::Among(..)
            | Self::OnePair(_)
            | Self::Anagram(_)
            | Self::Traversal { .. }
            | Self::Graph(..) => true,
            _ => self.terms().iter().any(|term| matches!(term.fold, Some(Fold::Count(_)))),
        }
    }
}

impl Draw<'_> {
    pub(super) fn construct(&mut self, input: &mut Input) {
        let constraints = self.constraints;
        for (_, rule) in &constraints.rules {
            match rule {
                Rule::Form(array, form) => self.give_form(input, array, *form),
                Rule::OnePair([array, sum]) => self.leave_one_pair(input, array, sum),
                Rule::Anagram([own, other]) => {
                    let mut items = values_of(input, &other.item(None));
                    self.style.rng.shuffle(&mut items);
                    put(input, own, items);
                }
                Rule::Traversal { orders: [own, inorder], is_postorder } => {
                    let items =
                        self.traversal(&values_of(input, &inorder.item(None)), *is_postorder);
                    put(input, own, items);
                }
                _ => {}
            }
        }
        self.meet_counts(input);
        for (_, rule) in &constraints.rules {
            if let Rule::Among(Expression::Term(term), among) = rule {
                self.take_from_others(input, term, among);
            }
        }
    }

    /// Has `change` edit all the values of a term. If they must be sorted, they are sorted again.
    fn edit(
        &mut self,
        input: &mut Input,
        term: &Term,
        change: impl FnOnce(&mut Self, &mut [i128], &Domain),
    ) {
        let constraints = self.constraints;
        let Some((_, kind)) = constraints.terms.iter().find(|(general, _)| general.covers(term))
        else {
            return;
        };
        let values = values_of(input, term);
        let mut items: Vec<i128> =
            values.iter().filter_map(number).map(|own| own / unit(kind)).collect();
        let Some(whole) = input.get_mut(&term.name).filter(|_| !items.is_empty()) else { return };
        let range = in_units(constraints.range_in(&self.ranges, term), kind);
        change(self, &mut items, &Domain { range, listed: constraints.one_of(term) });
        for (_, rule) in &constraints.rules {
            if let Rule::Sorted { group, is_descending } = rule
                && group.scope == 0
                && group.members[0] == *term
            {
                items.sort_unstable_by_key(|item| if *is_descending { -item } else { *item });
            }
        }
        let mut items = items.into_iter();
        replace_at(whole, &term.indices, &mut || written(items.next().unwrap_or(0), kind));
    }

    fn give_form(&mut self, input: &mut Input, array: &Term, form: Form) {
        let item = array.item(None);
        match form {
            Form::Rotated => self.edit(input, &item, |draw, items, _| {
                items.sort_unstable();
                items.rotate_left(draw.rng.below(items.len() as u64) as usize);
            }),
            Form::Mountain => self.edit(input, &item, |draw, items, domain| {
                domain.make_distinct(items);
                raise_mountain(items, draw.rng);
            }),
            Form::Majority => self.edit(input, &item, |draw, items, _| {
                let (winner, enough) = (items[0], items.len() / 2 + 1);
                items[..enough].fill(winner);
                draw.style.rng.shuffle(items);
            }),
            Form::Repeats { times, singles } => self.edit(input, &item, |draw, items, domain| {
                let kinds =
                    (items.len().saturating_sub(singles) / times + singles).min(items.len());
                domain.make_distinct(&mut items[..kinds]);
                for at in (kinds..items.len()).filter(|_| kinds > singles) {
                    items[at] = items[at - (kinds - singles)];
                }
                draw.style.rng.shuffle(items);
            }),
            Form::Balanced => self.edit(input, &item, |_, items, _| balance(items)),
            Form::Disjoint => self.edit(input, &item.item(None), |_, items, domain| {
                domain.make_distinct(items);
                items.sort_unstable();
            }),
            _ => {}
        }
    }

    /// Of a random tree with this inorder: any node of a run may be the root of that run.
    fn traversal(&mut self, inorder: &[Value], is_postorder: bool) -> Vec<Value> {
        let (mut items, mut runs) = (Vec::new(), vec![inorder]);
        while let Some(run) = runs.pop() {
            let root = self.rng.below(run.len().max(1) as u64) as usize;
            let Some(node) = run.get(root) else { continue };
            let (left, right) = (&run[..root], &run[root + 1..]);
            items.push(node.clone());
            runs.extend(
                if is_postorder { [left, right] } else { [right, left] }
                    .into_iter()
                    .filter(|own| !own.is_empty()),
            );
        }
        if is_postorder {
            items.reverse();
        }
        items
    }

    /// Two items give the sum, and any other that would complete a pair moves on to the next value.
    fn leave_one_pair(&mut self, input: &mut Input, array: &Term, sum: &Term) {
        let [least, most] =
            in_units(self.constraints.range_in(&self.constraints.ranges, sum), &Type::Long);
        let mut total = None;
        self.edit(input, &array.item(None), |draw, items, domain| {
            let (count, is_timed) = (items.len() as i128, draw.style.is_plain);
            // An input that is timed has its pair at the end, so that no search is spared by luck.
            let mut place = |among: i128| {
                let proposal =
                    if is_timed { among - 1 } else { draw.style.uniform([0, among - 1]) };
                draw.rng.choose(0, among - 1, |_| proposal) as usize
            };
            let second = place(count);
            let first = place((count - 1).max(1));
            let first = (first + usize::from(first >= second)) % items.len();
            let sum = (items[first] + items[second]).clamp(least, most);
            items[first] = items[first].clamp(sum - domain.range[1], sum - domain.range[0]);
            items[second] = sum - items[first];
            let mut kept = HashSet::from([items[first], items[second]]);
            for at in (0..items.len()).filter(|at| ![first, second].contains(at)) {
                let free = domain.from(items[at]).find(|value| !kept.contains(&(sum - value)));
                items[at] = free.unwrap_or(items[at]);
                kept.insert(items[at]);
            }
            total = Some(sum);
        });
        if let Some((total, value)) = total.zip(input.get_mut(&sum.name)) {
            *value = written(total, &Type::Long);
        }
    }

    /// Brings the count of each value into its range, beginning at a random place.
    fn meet_counts(&mut self, input: &mut Input) {
        let constraints = self.constraints;
        let counts =
            constraints.terms.iter().enumerate().filter_map(|(place, (term, _))| match term.fold {
                Some(Fold::Count(value)) => Some((place, term.unfolded(), value)),
                _ => None,
            });
        let counted: Vec<i128> = counts.clone().map(|(.., value)| value).collect();
        for (place, term, value) in counts {
            let [least, most] = in_units(self.ranges[place], &Type::Long);
            self.edit(input, &term, |draw, items, domain| {
                let mut others = domain.from(value).filter(|own| !counted.contains(own));
                let others: Vec<i128> = others.by_ref().take(16).collect();
                let mut count = items.iter().filter(|item| **item == value).count() as i128;
                let start = draw.rng.below(items.len() as u64) as usize;
                for at in (start..items.len()).chain(0..start) {
                    if count > most && items[at] == value && !others.is_empty() {
                        (items[at], count) = (draw.style.rng.pick(&others), count - 1);
                    } else if count < least && !counted.contains(&items[at]) {
                        (items[at], count) = (value, count + 1);
                    }
                }
            });
        }
    }

    /// Replaces each value that must come among others by one of those.
    fn take_from_others(&mut self, input: &mut Input, term: &Term, among: &Term) {
        let mut all = values_of(input, among);
        let is_distinct = self.taken.iter().any(|(member, ..)| member.covers(term));
        if let Some(value) = input.get_mut(&term.name).filter(|_| !all.is_empty()) {
            replace_at(value, &term.indices, &mut || {
                let place = self.rng.below(all.len() as u64) as usize;
                if is_distinct && all.len() > 1 {
                    all.swap_remove(place)
                } else {
                    all[place].clone()
                }
            });
        }
    }
}

fn put(input: &mut Input, array: &Term, items: Vec<Value>) {
    let mut items = items.into_iter();
    if let Some(whole) = input.get_mut(&array.name) {
        replace_at(whole, &[None], &mut || items.next().unwrap_or_default());
    }
}

/// The items are distinct. The greatest goes to a random place within, and the others keep their sides of it.
fn raise_mountain(items: &mut [i128], rng: &mut Rng) {
    let (Some(greatest), Some(within @ 1..)) =
        ((0..items.len()).max_by_key(|&at| items[at]), items.len().checked_sub(2))
    else {
        return;
    };
    let top = 1 + rng.below(within as u64) as usize;
    items.swap(greatest, top);
    items[..top].sort_unstable();
    items[top..].sort_unstable_by(|a, b| b.cmp(a));
}

/// Turns each bracket that has no partner, or that leaves no room for the partners still owed.
fn balance(brackets: &mut [i128]) {
    let ([open, close], mut depth) = (b"()".map(i128::from), 0);
    for (left, bracket) in brackets.iter_mut().rev().enumerate().rev() {
        let opens = depth == 0 || (*bracket == open && depth < left);
        (*bracket, depth) = if opens { (open, depth + 1) } else { (close, depth - 1) };
    }
}
