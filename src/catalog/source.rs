//! Makes solvers of a source file, as it was submitted to a judge.

use std::{path::Path, sync::Arc};

use serde_json::{Map, Value};

use super::{
    problem::{Interface, ProblemEntry, Signature},
    solver::{Builds, SolverEntry},
};
use crate::{
    api::Case,
    error::{Error, Result},
    import::cases::{Key, Type, key_order},
    toolchain::{
        language::{Build, Call, Dialect, Function, Language},
        languages,
        source::Source,
    },
};

const MOST_FUNCTIONS: usize = 20;
/// The orders of more parameters than this are too many to try.
const MOST_UNNAMED: usize = 4;

/// What the user has said about a source.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hints<'a> {
    pub entry: Option<&'a str>,
    pub order: Option<&'a str>,
    pub no_sanitizers: bool,
}

/// One way to run a function, where the file leaves several open.
pub(crate) struct Reading {
    pub solver: SolverEntry,
    /// Such as `movingCount(k, m, n)`. It is empty for a program.
    pub call: String,
    /// What to tell the user if this reading is right where the chosen one is not.
    pub doubt: String,
    pub is_imitation: bool,
    /// Whether the names of the parameters left their order open.
    pub is_guess: bool,
}

impl ProblemEntry {
    /// For each solver in the file, its readings with the likeliest first.
    pub fn read_source(&self, path: &Path, hints: Hints) -> Result<Vec<Vec<Reading>>> {
        let source = Source::read(path)?;
        let Some(language) = languages::of(path) else {
            let known =
                languages::ALL.map(|language| format!(".{}", language.extensions()[0])).join(", ");
            return Err(source.fault(format!(
                "a source must end in one of {known}. For another language, use --command"
            )));
        };
        let mut dialects = language.dialects(&source)?;
        if dialects.is_empty() {
            dialects.push(Dialect { language, doubt: "", is_imitation: false });
        }
        let signature = match &self.interface {
            Interface::Function(signature) => signature,
            Interface::Program => {
                dialects.retain(|dialect| !dialect.is_imitation);
                let readings = dialects.iter().map(|dialect| Reading {
                    solver: program(&source, dialect.language, hints),
                    call: String::new(),
                    doubt: dialect.doubt.into(),
                    is_imitation: false,
                    is_guess: false,
                });
                return Ok(vec![readings.collect()]);
            }
        };

        let keys: Vec<&Key> = self.schema.keys.iter().filter(|key| key.is_required).collect();
        let functions =
            functions(&source, dialects[0].language, signature, keys.len(), hints.entry)?;
        let solvers = functions.iter().map(|function| {
            let orders = match hints.order {
                Some(_) => vec![key_order(&self.schema.keys, hints.order)?],
                None if signature.is_positional => vec![keys.clone()],
                None => orders(&function.parameters, &keys),
            };
            let unclear = format!(
                "the names {} do not tell which parameter is which. Pass --order",
                function.parameters.join(", ")
            );
            if orders.is_empty() {
                return Err(source.fault(unclear));
            }
            let pairs = dialects
                .iter()
                .flat_map(|dialect| orders.iter().map(move |order| (dialect, order)));
            let readings = pairs.map(|(dialect, order)| {
                let mut solver =
                    self.function(&source, dialect.language, function, order, signature, hints);
                if functions.len() > 1 {
                    let label = function.label();
                    solver.name = format!("{}:{label}", solver.name);
                    solver.flags.push(format!("--entry={label}"));
                }
                let names: Vec<&str> = order.iter().map(|key| key.name.as_str()).collect();
                Reading {
                    solver,
                    call: format!("{}({})", function.label(), names.join(", ")),
                    doubt: if dialect.doubt.is_empty() {
                        unclear.clone()
                    } else {
                        dialect.doubt.into()
                    },
                    is_imitation: dialect.is_imitation,
                    is_guess: orders.len() > 1,
                }
            });
            Ok(readings.collect())
        });
        solvers.collect()
    }

    fn function(
        &self,
        source: &Source,
        language: &'static dyn Language,
        function: &Function,
        order: &[&Key],
        signature: &Signature,
        hints: Hints,
    ) -> SolverEntry {
        let names: Vec<String> = order.iter().map(|key| key.name.clone()).collect();
        let call = Call {
            function: function.clone(),
            arguments: order.iter().map(|key| key.kind.clone()).collect(),
            result: signature.result.clone(),
            changes: signature
                .changes
                .as_ref()
                .and_then(|changed| names.iter().position(|name| name == changed)),
        };
        let (file, keys) = (source.clone(), self.schema.keys.clone());
        let builds = builds(language, hints, move |build| {
            Ok(language.driver(&file, &call, build)?.into_driver(names.clone()))
        });
        let mut solver =
            SolverEntry { is_for_judge: true, ..SolverEntry::new(&source.name(), builds) };
        // A folder's cases are made for its signature.
        if !signature.is_positional {
            solver.acceptance = Arc::new(move |case| can_be_given(&keys, case));
        }
        SolverEntry { flags: Vec::new(), file: Some(source.path.clone()), ..solver }
    }
}

fn builds(
    language: &'static dyn Language,
    hints: Hints,
    make: impl Fn(Build) -> Result<crate::worker::Launch> + Send + Sync + 'static,
) -> Builds {
    let is_strict = language.has(Build::Strict) && !hints.no_sanitizers;
    Builds::new(is_strict, language.has(Build::Counting), make)
}

fn program(source: &Source, language: &'static dyn Language, hints: Hints) -> SolverEntry {
    let file = source.clone();
    let builds = builds(language, hints, move |build| {
        let empty =
            Source::of(&format!("empty.{}", language.extensions()[0]), language.empty_program());
        Ok(language.program(&file, build)?.per_case(language.program(&empty, Build::Plain)?))
    });
    SolverEntry {
        flags: Vec::new(),
        file: Some(source.path.clone()),
        is_for_judge: true,
        ..SolverEntry::new(&source.name(), builds)
    }
}

/// The functions to call. `entry` may name a function, a class, or both.
fn functions(
    source: &Source,
    language: &dyn Language,
    signature: &Signature,
    wanted: usize,
    entry: Option<&str>,
) -> Result<Vec<Function>> {
    let mut names: Vec<String> = signature.names.iter().flat_map(|name| spellings(name)).collect();
    let entry = entry.map(|entry| entry.replace("::", "."));
    names.extend(entry.iter().filter_map(|entry| entry.rsplit('.').next()).map(String::from));
    let is_identifier = |name: &String| {
        !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_$".contains(c))
    };
    names.retain(is_identifier);
    if names.is_empty() || wanted == 0 {
        return Err(Error::Usage("the problem names no function for a source to define".into()));
    }
    let mut found = language.functions(source, &names)?;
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
    let takes = |function: &Function| {
        (function.parameters.len() - function.optional..=function.parameters.len())
            .contains(&wanted)
    };
    let (mut fitting, others): (Vec<_>, Vec<_>) = found.into_iter().partition(takes);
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
            "it defines none of {}. Name its function with --entry",
            names.join(", ")
        ))),
    }
}

/// `openLock`, `open_lock` and `OpenLock`.
fn spellings(name: &str) -> Vec<String> {
    let mut snake = String::new();
    for (letter, before) in name.chars().zip(['_'].into_iter().chain(name.chars())) {
        snake.extend(
            (letter.is_uppercase() && !before.is_uppercase() && before != '_').then_some('_'),
        );
        snake.extend(letter.to_lowercase());
    }
    let capital =
        name.chars().take(1).flat_map(char::to_uppercase).chain(name.chars().skip(1)).collect();
    let mut all = vec![name.into(), snake, capital];
    all.dedup();
    all
}

/// Each order of the keys that the names allow. A parameter whose name says nothing keeps the type
/// that stands at its place.
fn orders<'a>(names: &[String], keys: &[&'a Key]) -> Vec<Vec<&'a Key>> {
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

/// A judge's function has no parameter for an optional key, and takes 32-bit numbers.
fn can_be_given(keys: &[Key], case: &Case) -> bool {
    let fits = |name: &str, value: &mut Value| {
        let key = keys.iter().find(|key| key.is_required && key.name == name);
        key.is_some_and(|key| Type::normalize(&key.kind, value).is_ok())
    };
    case.to_json()
        .parse::<Map<String, Value>>()
        .is_ok_and(|mut members| members.iter_mut().all(|(name, value)| fits(name, value)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problems;

    #[test]
    fn names_narrow_down_the_order() {
        let registry = problems::registry();
        let allowed = |problem: &str, names: &str| {
            let keys =
                registry.find(problem).unwrap().schema.keys.iter().filter(|key| key.is_required);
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
