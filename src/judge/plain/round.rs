//! A folder that holds a whole round: a source for each problem, and tests that are named after it.

use std::{
    collections::{BTreeMap, HashSet},
    path::{Path, PathBuf},
};

use super::{
    contents::{has_tests, is_source},
    names::{Role, role_by_name},
};
use crate::{
    import::text::Text,
    judge::{
        case_files::{self, Bundle},
        files::{self, regex},
    },
};

/// The solvers of a folder by their names without an extension, each with the tests that are named after it.
pub(super) struct Round(BTreeMap<String, Entry>);

#[derive(Default)]
struct Entry {
    sources: Vec<PathBuf>,
    tests: Vec<PathBuf>,
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The names that a test may be named after, the likeliest first: `A1.in` may be A1's, or the first of A's.
fn owners_of(test: &Path) -> Vec<String> {
    if let Some(source) = Bundle::source_of(test) {
        return vec![stem(source.as_ref())];
    }
    let own = stem(test);
    let unnumbered = regex(r"[-_. ]?(?:in(?:put)?)?[-_. ]?\d*$").replace(&own, "").into_owned();
    vec![own, unnumbered, test.parent().map(stem).unwrap_or_default()]
}

fn inputs_in(test: &Path) -> Vec<String> {
    let Ok(text) = Text::read(test) else { return Vec::new() };
    match Bundle::source_of(test) {
        Some(_) => {
            Bundle::read(&text).into_iter().flatten().map(|own| own.input.trim().into()).collect()
        }
        None => vec![text.content.trim().into()],
    }
}

impl Round {
    /// `None` if the files look like those of one problem.
    pub fn of(folder: &Path, paths: &[PathBuf]) -> Option<Self> {
        let is_solver = |path: &&PathBuf| {
            path.strip_prefix(folder).unwrap_or(path).components().count() == 1
                && is_source(path)
                && !files::is_header(path)
                && role_by_name(path) == Role::Solver
        };
        let mut all: BTreeMap<String, Entry> = BTreeMap::new();
        paths
            .iter()
            .filter(is_solver)
            .for_each(|path| all.entry(stem(path)).or_default().sources.push(path.clone()));
        for test in paths.iter().filter(|path| has_tests(path)) {
            let own = test.strip_prefix(folder).unwrap_or(test);
            let owner = owners_of(own).into_iter().find(|name| all.contains_key(name));
            owner
                .and_then(|name| all.get_mut(&name))
                .into_iter()
                .for_each(|entry| entry.tests.push(test.clone()));
        }
        let owners: Vec<&Entry> = all.values().filter(|entry| !entry.tests.is_empty()).collect();
        let are_letters =
            all.len() > 1 && all.keys().all(|name| regex(r"^[a-z]\d?$").is_match(name));
        // An editor keeps the same samples for each solution of one problem.
        let share_a_test = || {
            let inputs =
                |entry: &&Entry| entry.tests.iter().flat_map(|own| inputs_in(own)).collect();
            let inputs: Vec<HashSet<String>> = owners.iter().map(inputs).collect();
            inputs[0].iter().any(|input| inputs.iter().all(|own| own.contains(input)))
        };
        let is_round = match owners.len() {
            0 => false,
            _ if are_letters => true,
            count => count > 1 && !share_a_test(),
        };
        is_round.then_some(Self(all))
    }

    pub fn sources(self) -> Vec<PathBuf> {
        self.0.into_values().flat_map(|entry| entry.sources).collect()
    }

    /// The files of this source's tests, with those of their answers.
    pub fn tests_of(&self, source: &Path) -> Vec<PathBuf> {
        let tests = self.0.get(&stem(source)).into_iter().flat_map(|entry| &entry.tests);
        tests.flat_map(|test| [Some(test.clone()), case_files::answer_of(test)]).flatten().collect()
    }
}
