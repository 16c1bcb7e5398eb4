//! The edits that make a test shorter.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use serde_json::Value;

use super::editor::{Editor, FEW_VALUES, each_in};
use crate::judge::{
    format::{
        layout::{Leaf, Size, Values},
        text::items,
    },
    simpler,
};

pub(in crate::judge::format) enum Cut {
    /// A size falls, and these positions go from all that it counts. Values that are positions may follow.
    Positions { size: usize, run: Range<usize>, relabels: bool },
    /// These edges go, and the two nodes of each become one.
    Edges { size: usize, ends: [usize; 2], run: Range<usize> },
    /// From a string, or from a row that has a length of its own.
    Items { variable: usize, row: Option<usize>, run: Range<usize> },
}

impl Editor<'_> {
    pub(super) fn cuts(&self, values: &Values) -> Vec<Cut> {
        let mut edits = Vec::new();
        for (place, variable) in self.layout.variables.iter().enumerate() {
            let followers = &self.followers[place];
            if let Some(count) = values[place]
                .as_u64()
                .filter(|_| self.layout.is_count(place) || !followers.is_empty())
            {
                let pairs = followers.iter().flat_map(|&u| followers.iter().map(move |&v| [u, v]));
                for ends in pairs.filter(|&ends| self.rules.keys.rows_of(ends).is_some()) {
                    edits.extend(simpler::runs(items(&values[ends[0]])).map(|run| Cut::Edges {
                        size: place,
                        ends,
                        run,
                    }));
                }
                for run in simpler::runs(count as usize) {
                    let ways =
                        [true, false].into_iter().take(1 + usize::from(!followers.is_empty()));
                    edits.extend(ways.map(|relabels| Cut::Positions {
                        size: place,
                        run: run.clone(),
                        relabels,
                    }));
                }
            }
            let has_own_length = variable.counts.last().is_some_and(|count| match &count.size {
                Size::Formula(formula) => {
                    formula.names().any(|name| self.layout.single(name).is_none())
                }
                Size::Own(_) => true,
            });
            let depth =
                variable.counts.len() + usize::from(variable.leaf == Leaf::Word && !has_own_length);
            let rows: Vec<Option<usize>> = match depth {
                _ if !has_own_length && variable.leaf != Leaf::Word => continue,
                1 => vec![None],
                2 => (0..items(&values[place]).min(FEW_VALUES)).map(Some).collect(),
                _ => continue,
            };
            for row in rows {
                let own = row.map_or(&values[place], |row| &values[place][row]);
                let runs = simpler::runs(own.as_str().map_or(items(own), str::len));
                edits.extend(runs.map(|run| Cut::Items { variable: place, row, run }));
            }
        }
        // Halves of all things come before quarters of any.
        edits.sort_by_key(|edit| match edit {
            Cut::Positions { run, .. } | Cut::Edges { run, .. } | Cut::Items { run, .. } => {
                std::cmp::Reverse(run.len())
            }
        });
        edits
    }

    pub(super) fn cut(&self, cut: &Cut, before: &Values, values: &mut Values) -> Option<()> {
        match cut {
            Cut::Positions { size, run, relabels } => {
                let (start, length) = (run.start as i64, run.len() as i64);
                let label =
                    |position: i64| position - position.saturating_sub(start - 1).clamp(0, length);
                self.shorten(values, *size, (&|own| run.contains(&own), run.len()), None)?;
                if *relabels {
                    self.relabel(values, *size, &label, Some(before));
                }
            }
            Cut::Edges { size, ends, run } => self.contract(values, *size, *ends, run)?,
            Cut::Items { variable, row, run } => {
                let own = &mut values[*variable];
                let own = match row {
                    Some(row) => own.get_mut(*row)?,
                    None => own,
                };
                keep(own, &|index| !run.contains(&index));
                let (left, counts) = (items(own), &self.layout.variables[*variable].counts);
                if let (Some(Size::Own(count)), Some(row)) =
                    (counts.last().map(|own| &own.size), row)
                {
                    values[*count][*row] = left.into();
                }
            }
        }
        Some(())
    }

    /// Lowers a size by the number of positions that are `gone`.
    fn shorten(
        &self,
        values: &mut Values,
        size: usize,
        (is_gone, gone): (&dyn Fn(usize) -> bool, usize),
        spared_block: Option<usize>,
    ) -> Option<()> {
        let (before, old) = (values.clone(), values[size].as_u64()? as usize);
        values[size] = old.checked_sub(gone)?.into();
        for (place, variable) in self.layout.variables.iter().enumerate() {
            for (depth, count) in
                variable.counts.iter().enumerate().filter(|_| Some(variable.block) != spared_block)
            {
                let Size::Formula(formula) = &count.size else { continue };
                let [from, to] = [&before, &*values].map(|own| self.layout.evaluate(formula, own));
                let Some((from, to)) = from.zip(to).filter(|(from, to)| from != to) else {
                    continue;
                };
                let (from, to) = (from as usize, usize::try_from(to).ok()?);
                let position = |index: usize| {
                    if from == to + gone { index } else { index.saturating_mul(old) / from }
                };
                for array in arrays(&mut values[place], depth) {
                    keep(array, &|index| !is_gone(position(index)));
                    keep(array, &|index| index < to);
                }
            }
        }
        for follower in self.followers_of(size, Leaf::Word) {
            let strings =
                arrays(&mut values[follower], self.layout.variables[follower].counts.len());
            for text in
                strings.into_iter().filter(|own| own.as_str().is_some_and(|own| own.len() == old))
            {
                keep(text, &|index| !is_gone(index));
            }
        }
        Some(())
    }

    fn followers_of(&self, size: usize, leaf: Leaf) -> impl Iterator<Item = usize> {
        let all = self.followers[size].iter().copied();
        all.filter(move |&own| self.layout.variables[own].leaf == leaf)
    }

    /// Gives the numbers that a size bounds their new positions. What was a permutation `before` keeps its order instead.
    fn relabel(
        &self,
        values: &mut Values,
        size: usize,
        label: &dyn Fn(i64) -> i64,
        before: Option<&Values>,
    ) {
        let numbers = |value: &Value| -> BTreeSet<i64> {
            value.as_array().into_iter().flatten().filter_map(Value::as_i64).collect()
        };
        for follower in self.followers_of(size, Leaf::Number) {
            let low = self.simplest(follower);
            let (first, ranks) = (low.min(1), Vec::from_iter(numbers(&values[follower])));
            let is_permutation = before.is_some_and(|before| {
                [numbers(&before[follower]).len(), items(&before[follower])]
                    .iter()
                    .all(|&count| before[size] == count)
            });
            each_in(&mut values[follower], &mut |own| {
                *own = match is_permutation {
                    true => first + ranks.partition_point(|other| other < own) as i64,
                    false => {
                        (label(own.saturating_sub(first)).saturating_add(first)).max(low.min(*own))
                    }
                };
            });
        }
    }

    fn contract(
        &self,
        values: &mut Values,
        size: usize,
        ends: [usize; 2],
        run: &Range<usize>,
    ) -> Option<()> {
        let (first, variables) = (self.simplest(ends[0]).min(1), &self.layout.variables);
        // For each node that goes, a lower one that it has joined.
        let mut joined = BTreeMap::new();
        let root = |joined: &BTreeMap<i64, i64>, mut node: i64| {
            while let Some(&lower) = joined.get(&node) {
                node = lower;
            }
            node
        };
        for row in run.clone() {
            let [u, v] =
                ends.map(|end| values[end][row].as_i64().map(|own| root(&joined, own - first)));
            joined.extend(u.zip(v).filter(|(u, v)| u != v).map(|(u, v)| (u.max(v), u.min(v))));
        }
        let (gone, block): (Vec<i64>, _) =
            (joined.keys().copied().collect(), variables[ends[0]].block);
        for node in &gone {
            joined.insert(*node, root(&joined, *node));
        }
        for (_, column) in variables.iter().zip(&mut *values).filter(|(own, _)| own.block == block)
        {
            keep(column, &|row| !run.contains(&row));
        }
        if let Size::Formula(formula) = &variables[ends[0]].counts[0].size
            && let Some(count) = self.layout.single(&formula.to_string()).filter(|&own| own != size)
        {
            values[count] = items(&values[ends[0]]).into();
        }
        let label = |node: i64| {
            let root = root(&joined, node);
            root - gone.partition_point(|&other| other < root) as i64
        };
        let is_gone = |node: usize| joined.contains_key(&(node as i64));
        self.relabel(values, size, &label, None);
        self.shorten(values, size, (&is_gone, gone.len()), Some(block))
    }
}

/// All that lies this deep in it.
fn arrays(value: &mut Value, depth: usize) -> Vec<&mut Value> {
    match depth {
        0 => vec![value],
        _ => value
            .as_array_mut()
            .into_iter()
            .flatten()
            .flat_map(|item| arrays(item, depth - 1))
            .collect(),
    }
}

/// Of the items of an array or the characters of a string.
fn keep(value: &mut Value, is_kept: &dyn Fn(usize) -> bool) {
    let mut index = 0..;
    match value {
        Value::Array(items) => items.retain(|_| index.next().is_some_and(is_kept)),
        Value::String(text) => text.retain(|_| index.next().is_some_and(is_kept)),
        _ => {}
    }
}
