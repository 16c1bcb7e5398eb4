//! Whether one value has a form, such as that of a palindrome.

use std::collections::HashMap;

use serde_json::Value;

use super::{
    rule::{Form, ONE},
    values::{all_at, number, places},
};

/// The items of an array or a string, in millionths.
fn numbers(value: &Value) -> Vec<i128> {
    all_at(value, &[None]).iter().filter_map(number).collect()
}

/// How often each value comes.
fn counts(value: &Value) -> Vec<usize> {
    let mut all: HashMap<i128, usize> = HashMap::new();
    numbers(value).into_iter().for_each(|item| *all.entry(item).or_default() += 1);
    all.into_values().collect()
}

/// The millionths from one number with so many decimals to the next.
pub(super) fn step_of(decimals: u32) -> i128 {
    (ONE / 10_i128.saturating_pow(decimals)).max(1)
}

pub(super) fn has_form(value: &Value, form: Form) -> bool {
    match form {
        Form::Complete => value.as_array().is_some_and(|nodes| !nodes.contains(&Value::Null)),
        Form::Palindrome => {
            let items = all_at(value, &[None]);
            items.iter().eq(items.iter().rev())
        }
        Form::Sentence => {
            value.as_str().is_none_or(|text| text.is_empty() || !text.split(' ').any(str::is_empty))
        }
        Form::Numeral => {
            places(value) < 2 || value.as_str().map_or(value[0] != 0, |text| !text.starts_with('0'))
        }
        Form::Decimals(decimals) => number(value).is_none_or(|own| own % step_of(decimals) == 0),
        Form::Rotated => {
            let items = numbers(value);
            items.iter().zip(items.iter().cycle().skip(1)).filter(|(a, b)| a > b).count() < 2
        }
        Form::Mountain => {
            let items = numbers(value);
            let top = items.windows(2).take_while(|pair| pair[0] < pair[1]).count();
            (1..items.len().saturating_sub(1)).contains(&top)
                && items[top..].is_sorted_by(|a, b| a > b)
        }
        Form::Majority => counts(value).into_iter().any(|count| 2 * count > places(value)),
        Form::Repeats { times, singles } => {
            counts(value).into_iter().filter(|&count| count != times).eq(vec![1; singles])
        }
        Form::Balanced => {
            let step = |depth: usize, bracket| {
                if bracket == '(' { Some(depth + 1) } else { depth.checked_sub(1) }
            };
            value.as_str().is_some_and(|text| text.chars().try_fold(0, step) == Some(0))
        }
        Form::Disjoint => {
            let rows: Vec<Vec<i128>> =
                value.as_array().into_iter().flatten().map(numbers).collect();
            rows.iter().all(|row| row.is_sorted()) && rows.is_sorted_by(|a, b| a.last() < b.first())
        }
        // It is a numeric rule.
        Form::Prime => true,
    }
}

/// Whether exactly one pair of places has values that add up to `sum`.
pub(super) fn has_one_pair(array: &Value, sum: &Value) -> bool {
    let (sum, mut earlier) = (number(sum).unwrap_or(0), HashMap::new());
    let pairs = numbers(array).into_iter().map(|item| {
        let partners: u64 = earlier.get(&(sum - item)).copied().unwrap_or(0);
        *earlier.entry(item).or_default() += 1;
        partners
    });
    pairs.sum::<u64>() == 1
}

/// A walk through a tree puts its nodes on a stack in preorder, and takes them off in inorder. Backwards, a
/// postorder is the preorder of the mirrored tree.
pub(super) fn are_orders_of_one_tree(preorder: Vec<Value>, inorder: &[Value]) -> bool {
    let (mut stack, mut taken) = (Vec::new(), 0);
    for node in preorder {
        stack.push(node);
        while stack.pop_if(|top| Some(&*top) == inorder.get(taken)).is_some() {
            taken += 1;
        }
    }
    stack.is_empty() && taken == inorder.len()
}
