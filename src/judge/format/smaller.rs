//! Simpler versions of an input, made from its values alone. So any file that fits the format can shrink.
//!
//! An edit need not give a valid input. Those that do not are left out afterwards.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use serde_json::Value;

use super::{
    layout::{Layout, Leaf, Size, Values},
    rules::Rules,
    text::items,
};
use crate::judge::{constraints::Formula, simpler};

/// Single values are made simpler only in a test with this few.
const FEW_VALUES: usize = 100;
/// Of more tests than this, only whole ones are dropped.
const FEW_TESTS: usize = 100;

pub(super) enum Edit {
    /// A size falls, and these positions go from all that it counts. Values that are positions may follow.
    Positions {
        size: usize,
        run: Range<usize>,
        relabels: bool,
    },
    /// These edges go, and the two nodes of each become one.
    Edges {
        size: usize,
        ends: [usize; 2],
        run: Range<usize>,
    },
    /// From a string, or from a row that has a length of its own.
    Items {
        variable: usize,
        row: Option<usize>,
        run: Range<usize>,
    },
    /// The numbers keep their order, and lose the gaps between them.
    Ranks,
    /// These numbers and characters become the simplest that they may be.
    Clear(Range<usize>),
    Lower {
        places: Vec<usize>,
        to: i64,
    },
}

pub(super) struct Editor<'a> {
    layout: &'a Layout,
    rules: &'a Rules,
    /// The least and the most of each variable's numbers or characters.
    bounds: Vec<[i128; 2]>,
    /// For each variable, those whose values or lengths it bounds.
    followers: Vec<Vec<usize>>,
}

impl<'a> Editor<'a> {
    pub fn new(layout: &'a Layout, rules: &'a Rules) -> Self {
        let (keys, all) = (rules.keys.all(), 0..layout.variables.len());
        let formula = |place: usize, of_word: &str| {
            let more = if layout.variables[place].leaf == Leaf::Word { of_word } else { "" };
            Formula::read(&(rules.keys.each(layout, place) + more), &keys).ok()
        };
        let range =
            |own: Option<Formula>| own.map_or([0; 2], |own| rules.constraints.range_of(&own));
        let followers = |size: usize| {
            let own = &layout.variables[size];
            let own =
                formula(size, "").filter(|_| own.counts.is_empty() && own.leaf == Leaf::Number)?;
            let least = rules.constraints.at_most(&own, rules.constraints.range_of(&own)[0])?;
            let falls = |&place: &usize| {
                formula(place, ".length").is_some_and(|own| {
                    least.range_of(&own)[1] < rules.constraints.range_of(&own)[1]
                })
            };
            Some(
                all.clone()
                    .filter(|&place| place != size && !layout.is_count(place))
                    .filter(falls)
                    .collect(),
            )
        };
        Self {
            layout,
            rules,
            bounds: all.clone().map(|place| range(formula(place, "[k]"))).collect(),
            followers: all.clone().map(|size| followers(size).unwrap_or_default()).collect(),
        }
    }

    /// The boldest first, each with the test that it is for.
    pub fn edits(&self, tests: &[Values]) -> Vec<(usize, Edit)> {
        let tests = || tests.iter().enumerate().filter(|_| tests.len() <= FEW_TESTS);
        let shorter = tests()
            .flat_map(|(test, values)| self.cuts(values).into_iter().map(move |own| (test, own)));
        let simpler = tests().flat_map(|(test, values)| {
            self.lowerings(values).into_iter().map(move |own| (test, own))
        });
        shorter.chain(simpler).collect()
    }

    fn cuts(&self, values: &Values) -> Vec<Edit> {
        let mut edits = Vec::new();
        for (place, variable) in self.layout.variables.iter().enumerate() {
            let followers = &self.followers[place];
            if let Some(count) = values[place]
                .as_u64()
                .filter(|_| self.layout.is_count(place) || !followers.is_empty())
            {
                let pairs = followers.iter().flat_map(|&u| followers.iter().map(move |&v| [u, v]));
                for ends in pairs.filter(|&ends| self.rules.keys.rows_of(ends).is_some()) {
                    edits.extend(simpler::runs(items(&values[ends[0]])).map(|run| Edit::Edges {
                        size: place,
                        ends,
                        run,
                    }));
                }
                for run in simpler::runs(count as usize) {
                    let ways =
                        [true, false].into_iter().take(1 + usize::from(!followers.is_empty()));
                    edits.extend(ways.map(|relabels| Edit::Positions {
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
                edits.extend(runs.map(|run| Edit::Items { variable: place, row, run }));
            }
        }
        // Halves of all things come before quarters of any.
        edits.sort_by_key(|edit| match edit {
            Edit::Positions { run, .. } | Edit::Edges { run, .. } | Edit::Items { run, .. } => {
                std::cmp::Reverse(run.len())
            }
            _ => std::cmp::Reverse(0),
        });
        edits
    }

    fn lowerings(&self, values: &Values) -> Vec<Edit> {
        let mut atoms = Vec::new();
        self.each_atom(&mut values.clone(), &mut |variable, atom| atoms.push((variable, *atom)));
        let mut edits: Vec<Edit> =
            simpler::runs(atoms.len()).filter(|run| run.len() > 1).map(Edit::Clear).collect();
        edits.insert(0, Edit::Ranks);
        let is_number = |variable: usize| self.layout.variables[variable].leaf == Leaf::Number;
        let mut seen = BTreeSet::new();
        for is_everywhere in [true, false].into_iter().filter(|_| atoms.len() <= FEW_VALUES) {
            for (at, &(variable, atom)) in atoms.iter().enumerate() {
                let is_equal = |&other: &usize| {
                    atoms[other].1 == atom && is_number(atoms[other].0) == is_number(variable)
                };
                let places: Vec<usize> = (0..atoms.len())
                    .filter(is_equal)
                    .filter(|&own| is_everywhere || own == at)
                    .collect();
                if is_everywhere && (places.len() < 2 || !seen.insert(atom)) {
                    continue;
                }
                let least = self.simplest(variable);
                let nearer = simpler::numbers(atom.saturating_sub(least)).into_iter();
                edits.extend(
                    nearer.map(|own| Edit::Lower { places: places.clone(), to: least + own }),
                );
            }
        }
        edits
    }

    fn simplest(&self, variable: usize) -> i64 {
        let [low, high] = self.bounds[variable];
        0.max(low).min(high) as i64
    }

    /// Visits every number that is no count, and every character by its code.
    fn each_atom(&self, values: &mut Values, visit: &mut dyn FnMut(usize, &mut i64)) {
        for (place, value) in values.iter_mut().enumerate() {
            if !self.layout.is_count(place) && self.layout.variables[place].leaf != Leaf::Query {
                each_in(value, &mut |atom| visit(place, atom));
            }
        }
    }

    /// `None` if it changes nothing, or cannot be made.
    pub fn apply(&self, edit: &Edit, before: &Values) -> Option<Values> {
        let (mut values, mut at) = (before.clone(), 0..);
        match edit {
            Edit::Positions { size, run, relabels } => {
                let (start, length) = (run.start as i64, run.len() as i64);
                let label =
                    |position: i64| position - position.saturating_sub(start - 1).clamp(0, length);
                self.shorten(&mut values, *size, (&|own| run.contains(&own), run.len()), None)?;
                if *relabels {
                    self.relabel(&mut values, *size, &label, Some(before));
                }
            }
            Edit::Edges { size, ends, run } => self.contract(&mut values, *size, *ends, run)?,
            Edit::Items { variable, row, run } => {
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
            Edit::Ranks => {
                let is_number =
                    |variable: usize| self.layout.variables[variable].leaf == Leaf::Number;
                let mut all = BTreeSet::new();
                self.each_atom(&mut values, &mut |variable, atom| {
                    all.extend((is_number(variable) && *atom > 0).then_some(*atom));
                });
                let all = Vec::from_iter(all);
                self.each_atom(&mut values, &mut |variable, atom| {
                    if let Some(rank) = all.binary_search(atom).ok().filter(|_| is_number(variable))
                    {
                        *atom = 1 + rank as i64;
                    }
                });
            }
            Edit::Clear(run) => self.each_atom(&mut values, &mut |variable, atom| {
                if at.next().is_some_and(|at| run.contains(&at)) {
                    *atom = self.simplest(variable);
                }
            }),
            Edit::Lower { places, to } => self.each_atom(&mut values, &mut |variable, atom| {
                let least = self.simplest(variable);
                if at.next().is_some_and(|at| places.contains(&at))
                    && to.abs_diff(least) < atom.abs_diff(least)
                {
                    *atom = *to;
                }
            }),
        }
        (values != *before).then_some(values)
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

fn each_in(value: &mut Value, visit: &mut dyn FnMut(&mut i64)) {
    let mut visited = |mut atom: i64| (visit(&mut atom), atom).1;
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| each_in(item, visit)),
        Value::String(text) => {
            *text = text
                .chars()
                .map(|own| char::from_u32(visited(own as i64) as u32).unwrap_or(own))
                .collect();
        }
        _ => value.as_i64().into_iter().for_each(|number| *value = visited(number).into()),
    }
}
