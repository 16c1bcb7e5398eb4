//! Finds what a term stands for in an input.

use std::{borrow::Cow, cmp::Ordering};

use serde_json::{Map, Value};

use super::rule::{Fold, LAST, ONE, Term};

/// Arguments by their names.
pub(super) type Input = Map<String, Value>;

/// What lies at these indices, where `at` gives those that are left open.
pub(super) fn value_at<'a>(
    whole: &'a Value,
    indices: &[Option<usize>],
    at: &[usize],
) -> Option<Cow<'a, Value>> {
    let mut value = whole;
    for (depth, index) in indices.iter().enumerate() {
        let index = index.or(at.get(depth).copied())?;
        let index = if index == LAST { places(value).checked_sub(1)? } else { index };
        match value {
            Value::String(text) => {
                return Some(Cow::Owned(
                    char::from(*text.as_bytes().get(index)?).to_string().into(),
                ));
            }
            _ => value = value.get(index)?,
        }
    }
    Some(Cow::Borrowed(value))
}

/// How many indices it has. The gaps of a tree count.
pub(super) fn places(value: &Value) -> usize {
    value.as_array().map(Vec::len).or(value.as_str().map(str::len)).unwrap_or(0)
}

fn length(value: &Value) -> usize {
    places(value) - value.as_array().map_or(0, |all| all.iter().filter(|one| one.is_null()).count())
}

/// In millionths. A character is its code.
pub(super) fn number(value: &Value) -> Option<i128> {
    match value {
        Value::String(text) => text.bytes().next().map(|code| i128::from(code) * ONE),
        Value::Bool(truth) => Some(i128::from(*truth) * ONE),
        _ => (value.as_i64().map(|whole| i128::from(whole) * ONE))
            .or_else(|| value.as_f64().map(|number| (number * ONE as f64).round() as i128)),
    }
}

/// The value of a term in millionths, where `at` gives the indices that it leaves open.
pub(super) fn look_up(input: &Input, term: &Term, at: &[usize]) -> Option<i128> {
    let whole = input.get(&term.name)?;
    let all = || values_of(input, &term.unfolded()).into_iter().filter_map(|one| number(&one));
    match term.fold {
        Some(Fold::Min) => all().min(),
        Some(Fold::Max) => all().max(),
        Some(Fold::Sum) => Some(all().sum()),
        Some(Fold::Count(value)) => {
            Some(all().filter(|own| *own == value * ONE).count() as i128 * ONE)
        }
        None if term.is_length => Some(length(&*value_at(whole, &term.indices, at)?) as i128 * ONE),
        None => number(&*value_at(whole, &term.indices, at)?),
    }
}

/// All that lies at these indices.
pub(super) fn all_at(whole: &Value, indices: &[Option<usize>]) -> Vec<Value> {
    let Some((index, deeper)) = indices.split_first() else {
        return if whole.is_null() { Vec::new() } else { vec![whole.clone()] };
    };
    let places = index.map_or(0..=places(whole), |index| index..=index);
    let items = places.filter_map(|place| value_at(whole, &[Some(place)], &[]));
    items.flat_map(|item| all_at(&item, deeper)).collect()
}

/// Replaces all that lies at these indices, in the order of [`all_at`].
pub(super) fn replace_at(
    whole: &mut Value,
    indices: &[Option<usize>],
    by: &mut dyn FnMut() -> Value,
) {
    let Some((index, deeper)) = indices.split_first() else { return *whole = by() };
    let last = places(whole).wrapping_sub(1);
    let is_meant =
        |place: usize| index.is_none_or(|own| own == place || (own, place) == (LAST, last));
    match whole {
        Value::Array(items) => (items.iter_mut().enumerate())
            .filter(|(place, item)| is_meant(*place) && !item.is_null())
            .for_each(|(_, item)| replace_at(item, deeper, by)),
        Value::String(text) => {
            let each = text.chars().enumerate().map(|(place, old)| {
                is_meant(place).then(|| by().as_str()?.chars().next()).flatten().unwrap_or(old)
            });
            *text = each.collect();
        }
        _ => {}
    }
}

/// All that a term stands for.
pub(super) fn values_of(input: &Input, term: &Term) -> Vec<Value> {
    let all = input.get(&term.name).map(|whole| all_at(whole, &term.indices)).unwrap_or_default();
    if term.is_length { all.iter().map(|value| length(value).into()).collect() } else { all }
}

/// The places of a tree's nodes, from left to right.
pub(super) fn in_order(nodes: &[Value]) -> Vec<usize> {
    let before = nodes.iter().scan(0, |count, node| {
        Some(std::mem::replace(count, *count + usize::from(!node.is_null())))
    });
    let left: Vec<usize> = before.map(|count| 2 * count + 1).collect();
    let (mut places, mut above, mut place) = (Vec::new(), Vec::new(), 0);
    loop {
        if nodes.get(place).is_some_and(|node| !node.is_null()) {
            above.push(place);
            place = left[place];
        } else if let Some(parent) = above.pop() {
            places.push(parent);
            place = left[parent] + 1;
        } else {
            return places;
        }
    }
}

/// Numbers by size, texts by their bytes, and arrays item by item.
pub(crate) fn order(a: &Value, b: &Value) -> Ordering {
    match (a, b) {
        (Value::Array(a), Value::Array(b)) => a
            .iter()
            .zip(b)
            .map(|(a, b)| order(a, b))
            .find(|order| order.is_ne())
            .unwrap_or(a.len().cmp(&b.len())),
        _ => {
            let key = |value: &Value| value.as_f64().unwrap_or(f64::MIN);
            key(a).total_cmp(&key(b)).then_with(|| {
                (a.as_i64(), a.as_str(), a.as_bool()).cmp(&(b.as_i64(), b.as_str(), b.as_bool()))
            })
        }
    }
}
