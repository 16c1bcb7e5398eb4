//! Finds the function in a source, and which of its parameters is which.

use super::signature::Signature;
use crate::{
    error::{Error, Result},
    judge::{
        languages::{Function, Source, is_same_name},
        types::Key,
    },
};

const MOST_FUNCTIONS: usize = 20;
/// The orders of more parameters than this are too many to try.
const MOST_UNNAMED: usize = 4;

/// The functions to call. `entry` may name a function, a class, or both.
pub(super) fn functions(
    source: &Source,
    signature: &Signature,
    wanted: usize,
    entry: Option<&str>,
) -> Result<Vec<Function>> {
    let mut names: Vec<String> = signature.names.clone();
    let entry = entry.map(|entry| entry.replace("::", "."));
    names.extend(entry.iter().filter_map(|entry| entry.rsplit('.').next()).map(String::from));
    if names.is_empty() || wanted == 0 {
        return Err(Error::Usage("the problem names no function for a source to define".into()));
    }
    let mut found = source.language.functions(source)?;
    found.retain(|function| {
        !function.is_constructor && names.iter().any(|name| is_same_name(name, &function.name))
    });
    if let Some(entry) = &entry {
        let listed: Vec<String> = found.iter().map(Function::label).collect();
        found.retain(|function| format!(".{}.", function.label()).contains(&format!(".{entry}.")));
        if found.iter().any(|function| function.label() == *entry) {
            found.retain(|function| function.label() == *entry);
        }
        if found.is_empty() {
            return Err(source.fault(
                Error::unknown("function", entry, listed.iter().map(String::as_str)).to_string(),
            ));
        }
    }
    let (mut fitting, others): (Vec<_>, Vec<_>) =
        found.into_iter().partition(|function| function.takes(wanted));
    // Beside `Solution`, a file may keep earlier attempts under other names.
    let is_in_solution =
        |function: &Function| function.owners.last().is_some_and(|owner| owner == "Solution");
    if fitting.iter().any(is_in_solution) {
        fitting.retain(is_in_solution);
    }
    // A later definition replaces an earlier one, or else the compiler chooses between them.
    let mut distinct: Vec<Function> = Vec::new();
    for mut function in fitting {
        function.parameters.truncate(wanted);
        distinct.retain(|known| known.label() != function.label());
        distinct.push(function);
        if distinct.len() > MOST_FUNCTIONS {
            return Err(source.fault(format!(
                "it defines its function more than {MOST_FUNCTIONS} times. Choose one with --entry"
            )));
        }
    }
    match others.first() {
        _ if !distinct.is_empty() => Ok(distinct),
        Some(other) => Err(source.fault(format!(
            "{} takes {} parameters, but the problem has {wanted}",
            other.name,
            other.parameters.len()
        ))),
        None => Err(source.fault(format!(
            "it defines none of {}. Rename its function, or pass the file as --source and name the function with --entry",
            names.join(", ")
        ))),
    }
}

/// Each order of the keys that the names allow. A parameter whose name says nothing keeps the type
/// that stands at its place.
pub(super) fn orders<'a>(names: &[String], keys: &[&'a Key]) -> Vec<Vec<&'a Key>> {
    let meant: Vec<Option<usize>> = names
        .iter()
        .map(|name| keys.iter().position(|key| key.is_called(name.trim_matches('_'))))
        .collect();
    // Two names for one key, such as `n` and `cols`, say nothing.
    let known: Vec<Option<usize>> = meant
        .iter()
        .map(|key| key.filter(|_| meant.iter().filter(|other| *other == key).count() == 1))
        .collect();
    let left: Vec<usize> = (0..keys.len()).filter(|key| !known.contains(&Some(*key))).collect();
    let mut orders: Vec<Vec<usize>> = vec![Vec::new()];
    let mut usual = left.iter();
    for key in &known {
        let choices = match (key, key.is_none().then(|| usual.next()).flatten()) {
            (_, Some(&usual)) => {
                left.iter().copied().filter(|&other| keys[other].kind == keys[usual].kind).collect()
            }
            (key, None) => Vec::from_iter(*key),
        };
        if choices.len() > MOST_UNNAMED {
            return Vec::new();
        }
        let longer = orders.iter().flat_map(|order| {
            choices
                .iter()
                .filter(|key| !order.contains(key))
                .map(|key| [&order[..], &[*key]].concat())
        });
        orders = longer.collect();
    }
    orders.into_iter().map(|order| order.into_iter().map(|key| keys[key]).collect()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problems;

    #[test]
    fn names_narrow_down_the_order() {
        let registry = problems::registry();
        let allowed = |problem: &str, names: &str| {
            let keys: Vec<Key> = registry.function_of(problem).0.iter().map(Key::of).collect();
            let keys = keys.iter().filter(|key| key.is_required);
            let names: Vec<String> = names.split(' ').map(String::from).collect();
            let all = orders(&names, &keys.collect::<Vec<_>>());
            all.iter()
                .map(|order| order.iter().map(|key| &key.name[..1]).collect::<String>())
                .collect::<Vec<_>>()
                .join(" ")
        };
        assert_eq!(allowed("robot", "threshold rows cols"), "kmn");
        assert_eq!(allowed("robot", "limit _rows cols"), "kmn");
        assert_eq!(allowed("robot", "t m c"), "nmk kmn");
        assert_eq!(allowed("robot", "n rows cols"), "nmk kmn");
        assert_eq!(allowed("robot", "a b c"), "mnk mkn nmk nkm kmn knm");
        assert_eq!(allowed("lock", "a b"), "dt");
    }
}
