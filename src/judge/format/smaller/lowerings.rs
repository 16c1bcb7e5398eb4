//! The edits that make the numbers and characters of a test simpler.

use std::{collections::BTreeSet, ops::Range};

use super::editor::{Editor, FEW_VALUES, each_in};
use crate::judge::{
    format::layout::{Leaf, Values},
    simpler,
};

pub(in crate::judge::format) enum Lowering {
    /// The numbers keep their order, and lose the gaps between them.
    Ranks,
    /// These numbers and characters become the simplest that they may be.
    Clear(Range<usize>),
    Set {
        places: Vec<usize>,
        to: i64,
    },
}

impl Editor<'_> {
    pub(super) fn lowerings(&self, values: &Values) -> Vec<Lowering> {
        let mut atoms = Vec::new();
        self.each_atom(&mut values.clone(), &mut |variable, atom| atoms.push((variable, *atom)));
        let mut edits: Vec<Lowering> =
            simpler::runs(atoms.len()).filter(|run| run.len() > 1).map(Lowering::Clear).collect();
        edits.insert(0, Lowering::Ranks);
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
                    nearer.map(|own| Lowering::Set { places: places.clone(), to: least + own }),
                );
            }
        }
        edits
    }

    /// Visits every number that is no count, and every character by its code.
    fn each_atom(&self, values: &mut Values, visit: &mut dyn FnMut(usize, &mut i64)) {
        for (place, value) in values.iter_mut().enumerate() {
            if !self.layout.is_count(place) && self.layout.variables[place].leaf != Leaf::Query {
                each_in(value, &mut |atom| visit(place, atom));
            }
        }
    }

    pub(super) fn lower(&self, lowering: &Lowering, values: &mut Values) {
        let mut at = 0..;
        match lowering {
            Lowering::Ranks => {
                let is_number =
                    |variable: usize| self.layout.variables[variable].leaf == Leaf::Number;
                let mut all = BTreeSet::new();
                self.each_atom(values, &mut |variable, atom| {
                    all.extend((is_number(variable) && *atom > 0).then_some(*atom));
                });
                let all = Vec::from_iter(all);
                self.each_atom(values, &mut |variable, atom| {
                    if let Some(rank) = all.binary_search(atom).ok().filter(|_| is_number(variable))
                    {
                        *atom = 1 + rank as i64;
                    }
                });
            }
            Lowering::Clear(run) => self.each_atom(values, &mut |variable, atom| {
                if at.next().is_some_and(|at| run.contains(&at)) {
                    *atom = self.simplest(variable);
                }
            }),
            Lowering::Set { places, to } => self.each_atom(values, &mut |variable, atom| {
                let least = self.simplest(variable);
                if at.next().is_some_and(|at| places.contains(&at))
                    && to.abs_diff(least) < atom.abs_diff(least)
                {
                    *atom = *to;
                }
            }),
        }
    }
}
