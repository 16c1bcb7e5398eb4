//! Simpler versions of a list of calls.

use std::{collections::BTreeSet, sync::Arc};

use serde_json::Value;

use crate::judge::{constraints::Call, simpler};

/// Values are made simpler only once the calls are this few.
const FEW_CALLS: usize = 40;

/// First without a run of calls, from the longest runs to single calls and pairs. Then with simpler values.
pub(super) fn all(calls: Vec<Call>) -> impl Iterator<Item = Vec<Call>> {
    let (count, calls) = (calls.len().saturating_sub(1), Arc::new(calls));
    let runs = simpler::runs(count).filter(move |run| run.len() < count);
    let runs = runs.map(|run| [run.start + 1..run.end + 1, 0..0]);
    // A push and the pop that undoes it can only go together.
    let few = if (3..=FEW_CALLS).contains(&count) { count } else { 0 };
    let pairs = (1..few).flat_map(move |a| (a + 1..=few).map(move |b| [a..a + 1, b..b + 1]));
    let own = calls.clone();
    let without = move |gone: [std::ops::Range<usize>; 2]| -> Vec<Call> {
        let kept = own
            .iter()
            .enumerate()
            .filter(|(number, _)| !gone.iter().any(|run| run.contains(number)));
        kept.map(|(_, call)| call.clone()).collect()
    };
    let simpler =
        (count <= FEW_CALLS).then(|| [with_less_room(&calls), with_simpler_values(&calls)]);
    let simpler = simpler.into_iter().flatten().flatten();
    runs.chain(pairs).map(without).chain(simpler)
}

/// A capacity can fall by one only as a call that fills it goes.
fn with_less_room(calls: &[Call]) -> Vec<Vec<Call>> {
    let sizes = calls.iter().take(1).flat_map(|(_, own)| own.iter().map(Value::as_u64).enumerate());
    let sizes = sizes.filter_map(|(at, size)| Some((at, size?.checked_sub(1)?)));
    let all = sizes.flat_map(|(at, size)| {
        (1..calls.len()).map(move |gone| {
            let mut calls = [&calls[..gone], &calls[gone + 1..]].concat();
            calls[0].1[at] = size.into();
            calls
        })
    });
    all.collect()
}

/// A value changes wherever it comes, since it matters which keys are the same, and then in each place alone.
fn with_simpler_values(calls: &[Call]) -> Vec<Vec<Call>> {
    let places = calls
        .iter()
        .enumerate()
        .flat_map(|(number, (_, own))| (0..own.len()).map(move |at| (number, at)));
    let (mut all, mut seen) = (Vec::new(), BTreeSet::new());
    for is_everywhere in [true, false] {
        for (number, at) in places.clone() {
            let old = &calls[number].1[at];
            if is_everywhere && !seen.insert(old.to_string()) {
                continue;
            }
            for new in simpler(old) {
                let mut calls = calls.to_vec();
                let same = places.clone().filter(|&place| is_everywhere || place == (number, at));
                for (number, at) in same {
                    Some(&mut calls[number].1[at])
                        .filter(|value| **value == *old)
                        .into_iter()
                        .for_each(|value| *value = new.clone());
                }
                all.push(calls);
            }
        }
    }
    all
}

fn simpler(value: &Value) -> Vec<Value> {
    let shorter = |length: usize| {
        [0..length / 2, length / 2..length, 1.min(length)..length, 0..length.saturating_sub(1)]
            .into_iter()
            .filter(move |part| part.len() < length)
    };
    match value {
        Value::String(text) if text.is_ascii() => {
            shorter(text.len()).map(|part| text[part].into()).collect()
        }
        Value::Array(items) if !items.contains(&Value::Null) => {
            shorter(items.len()).map(|part| items[part].into()).collect()
        }
        _ => simpler::numbers(value.as_i64().unwrap_or(0)).into_iter().map(Value::from).collect(),
    }
}
