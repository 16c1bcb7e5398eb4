//! Draws what has items: an array, a string, a list or a tree.

use std::collections::{HashSet, VecDeque};

use serde_json::Value;

use super::{
    draw::{Draw, written},
    intervals::{ANY, Range, meet},
    rule::{Form, Group, LAST, ONE, Rule, Term},
    values::{all_at, in_order, order},
};
use crate::{api::Rng, judge::types::Type};

/// An item that must differ from the others, and is no number, is drawn at most this often.
const MOST_ITEM_TRIES: usize = 30;

impl Draw<'_> {
    pub fn whole(&mut self, term: &Term, kind: &Type) -> Value {
        let (depth, item_kind) = (term.indices.len(), kind.item().expect("it has items"));
        let is_own = |group: &Group| {
            group.scope == depth
                && !group.members[0].indices.is_empty()
                && group.members[0].outer(depth).covers(term)
        };
        let (mut distinct, mut sorted, mut forms) = (None, None, Vec::new());
        for (_, rule) in &self.constraints.rules {
            match rule {
                Rule::OneOfWords(general, words) if general.covers(term) => {
                    return match self.style.fixed_value(term) {
                        Some(place) => words[place as usize].as_str().into(),
                        None => self.rng.pick(words).into(),
                    };
                }
                Rule::Distinct(group) if is_own(group) => distinct = Some(group),
                Rule::Sorted { group, is_descending } if is_own(group) => {
                    sorted = Some((group, *is_descending))
                }
                Rule::Form(general, form) if general.covers(term) => forms.push(*form),
                _ => {}
            }
        }
        for (member, scope, taken) in &mut self.taken {
            if *scope == depth && member.name == term.name {
                taken.clear();
            }
        }

        self.style.begin_array(depth);
        let is_flat = item_kind.item().is_none();
        let recalled = is_flat.then(|| self.style.recall(item_kind)).flatten();
        let range = self.range(&term.length(), &Type::Int);
        let proposal = match &recalled {
            Some(earlier) => (earlier.len() as i128).clamp(range[0], range[1]),
            None => self.style.length(range),
        };
        let count = self.choose(&term.length(), &Type::Int, range, proposal) as usize;
        if depth == 0 {
            self.style.rows = count;
        }
        if let Some(parents) = (depth == 0).then(|| self.graph(term, count, is_flat)).flatten() {
            return parents;
        }

        let mut item = term.item(Some(0));
        let (mut proposals, mut proposed) = (vec![0; count], ANY);
        if is_flat {
            // A row's first item may have other bounds than the rest, which are then proposed afresh.
            let widest = term.item(Some(count.saturating_sub(1)));
            let [first, last] = [&item, &widest].map(|item| self.range(item, item_kind));
            proposed =
                if depth == 0 { [first[0].min(last[0]), first[1].max(last[1])] } else { first };
            proposals = self.proposals(item_kind, proposed, count);
            // One of a list is proposed by its place, which is another in a string with other characters.
            let listed = self.constraints.one_of(&widest);
            for (own, old) in proposals.iter_mut().zip(recalled.into_iter().flatten()) {
                *own =
                    listed.map_or(old, |all| all.binary_search(&old).map_or(*own, |at| at as i128));
            }
            let value =
                |own: &i128| listed.and_then(|all| all.get(*own as usize)).copied().unwrap_or(*own);
            self.style.remember(item_kind, proposals.iter().map(value));
        }
        let (mut seen, mut growth) = (
            HashSet::new(),
            (*kind == Type::Tree)
                .then(|| Growth::new(self, count, forms.contains(&Form::Complete))),
        );
        let mut items: Vec<Value> = Vec::new();
        for (index, proposal) in proposals.into_iter().enumerate() {
            item.indices[depth] = Some(index);
            growth.iter_mut().for_each(|growth| growth.attach(index, self));
            if !is_flat {
                items.push(self.row(&item, item_kind, distinct, &mut seen));
                continue;
            }
            let is_at_gap = index == 0 || index + 1 == count || items[index - 1] == " ";
            self.barred = forms.iter().find_map(|form| match form {
                Form::Numeral if index == 0 && count > 1 => {
                    Some(if *kind == Type::Text { b'0'.into() } else { 0 })
                }
                Form::Sentence if is_at_gap => Some(b' '.into()),
                _ => None,
            });
            let end =
                term.indices.first().and_then(|row| self.edges.get((*row)?)?.get(index).copied());
            let value = match end {
                Some(node) => (node, self.note(&item, node * ONE)).0,
                None => {
                    let range = self.range(&item, item_kind);
                    let range = if index + 1 == count {
                        self.range_at_end(&item, item_kind, range)
                    } else {
                        range
                    };
                    let is_fit = (range[0]..=range[1]).contains(&proposal)
                        && (meet(range, proposed) == range || self.style.links().is_some());
                    let proposal =
                        if is_fit { proposal } else { self.proposals(item_kind, range, 1)[0] };
                    self.choose(&item, item_kind, range, proposal)
                }
            };
            items.push(written(value, item_kind));
        }
        if depth == 0 {
            self.edges.clear();
        }
        if let Some(growth) = growth {
            let tree = self.style.shape.and_then(|shape| shape.tree);
            let is_sorted = sorted.is_some() || tree.is_some_and(|tree| tree.is_search_tree);
            return growth.level_by_level(items, is_sorted);
        }
        if let Some((group, is_descending)) = sorted {
            let inner = &group.members[0].indices[depth + 1..];
            let mut keyed: Vec<(Value, Value)> =
                items.into_iter().map(|item| (all_at(&item, inner).into(), item)).collect();
            keyed.sort_by(|(a, _), (b, _)| if is_descending { order(b, a) } else { order(a, b) });
            items = keyed.into_iter().map(|(_, item)| item).collect();
        }
        if forms.contains(&Form::Palindrome) {
            (0..count / 2).for_each(|at| items[count - 1 - at] = items[at].clone());
        }
        match kind {
            Type::Text => items.iter().filter_map(Value::as_str).collect::<String>().into(),
            _ => items.into(),
        }
    }

    /// Narrows the range of the last item of an array by the rules on its index -1, and on that of the last row.
    fn range_at_end(&self, item: &Term, kind: &Type, range: Range) -> Range {
        let rows = self.constraints.range_in(&self.ranges, &item.outer(0).length())[1] / ONE;
        let mut last = item.outer(item.indices.len() - 1).item(Some(LAST));
        if last.indices[0] == Some((rows as usize).wrapping_sub(1)) {
            last.indices[0] = Some(LAST);
        }
        let narrower = self.constraints.find(&last).map(|_| meet(range, self.range(&last, kind)));
        narrower.filter(|[low, high]| low <= high).unwrap_or(range)
    }

    /// An item that has items itself. If rows must differ, it is drawn until it is none of those `seen`.
    fn row(
        &mut self,
        item: &Term,
        kind: &Type,
        distinct: Option<&Group>,
        seen: &mut HashSet<String>,
    ) -> Value {
        let depth = item.indices.len();
        let mut tries =
            0..if self.rng.is_scripted() || self.has_failed { 0 } else { MOST_ITEM_TRIES };
        loop {
            let (before, sums) = (self.rng.choices_made(), self.sums.clone());
            let row = self.whole(item, kind);
            let is_new = distinct.is_none_or(|group| {
                let columns =
                    group.members.iter().flat_map(|member| all_at(&row, &member.indices[depth..]));
                seen.insert(columns.collect::<Value>().to_string())
            });
            if is_new || tries.next().is_none() {
                self.has_failed |= !is_new;
                self.style.is_redrawing = false;
                return row;
            }
            self.style.is_redrawing = true;
            self.rng.forget_after(before);
            self.sums = sums;
            // Its values are the last that were noted, and none of them may bound the next try.
            for length in [true, false] {
                let own: Vec<usize> = item.indices.iter().flatten().copied().collect();
                self.related.remove(&(item.name.clone(), own.clone(), length));
                for column in 0..super::values::places(&row) {
                    self.related.remove(&(
                        item.name.clone(),
                        [&own[..], &[column]].concat(),
                        length,
                    ));
                }
            }
        }
    }
}

/// A binary tree that gets its nodes one by one.
struct Growth {
    children: Vec<[Option<usize>; 2]>,
    /// Each place that a node can take, as a parent and a side.
    open: VecDeque<(usize, usize)>,
    /// `None` if it fills level after level.
    shape: Option<fn(usize, &mut Rng) -> usize>,
}

impl Growth {
    fn new(draw: &mut Draw, count: usize, is_complete: bool) -> Self {
        Self {
            children: vec![[None; 2]; count],
            open: VecDeque::new(),
            shape: (!is_complete).then(|| draw.style.tree_shape()),
        }
    }

    fn attach(&mut self, node: usize, draw: &mut Draw) {
        if node > 0 {
            let place = self.shape.map_or(0, |shape| {
                let proposal = shape(self.open.len(), &mut draw.style.rng) as i128;
                draw.rng.choose(0, self.open.len() as i128 - 1, |_| proposal) as usize
            });
            let place =
                if place == 0 { self.open.pop_front() } else { self.open.swap_remove_back(place) };
            let (parent, side) = place.expect("a tree always has an open place");
            self.children[parent][side] = Some(node);
        }
        self.open.extend([(node, 0), (node, 1)]);
    }

    /// A sorted tree is a search tree.
    fn level_by_level(self, mut values: Vec<Value>, is_sorted: bool) -> Value {
        let mut places: Vec<Option<usize>> = vec![(!values.is_empty()).then_some(0)];
        for at in 0..2 * values.len() {
            places.extend(
                places[at].iter().flat_map(|&node| self.children[node]).collect::<Vec<_>>(),
            );
        }
        places.truncate(places.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        let mut nodes: Vec<Value> = places
            .iter()
            .map(|place| place.map_or(Value::Null, |node| values[node].clone()))
            .collect();
        if is_sorted {
            values.sort_by(order);
            in_order(&nodes)
                .into_iter()
                .zip(values)
                .for_each(|(place, value)| nodes[place] = value);
        }
        nodes.into()
    }
}
