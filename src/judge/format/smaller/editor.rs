//! What the edits need to know of a format's variables.

use serde_json::Value;

use crate::judge::{
    constraints::Formula,
    format::{
        layout::{Layout, Leaf},
        rules::Rules,
    },
};

/// Single values and rows are edited only in a test with this few.
pub(super) const FEW_VALUES: usize = 100;

pub(in crate::judge::format) struct Editor<'a> {
    pub(super) layout: &'a Layout,
    pub(super) rules: &'a Rules,
    /// The least and the most of each variable's numbers or characters.
    pub(super) bounds: Vec<[i128; 2]>,
    /// For each variable, those whose values or lengths it bounds.
    pub(super) followers: Vec<Vec<usize>>,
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

    pub(super) fn simplest(&self, variable: usize) -> i64 {
        let [low, high] = self.bounds[variable];
        0.max(low).min(high) as i64
    }
}

/// Visits each number in it, and each character by its code.
pub(super) fn each_in(value: &mut Value, visit: &mut dyn FnMut(&mut i64)) {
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
