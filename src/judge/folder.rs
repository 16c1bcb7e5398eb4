//! What a folder is found to hold, whatever its layout.

use std::{path::Path, sync::Arc};

use super::{files, kind::Kind, languages::Source, remembered::Remembered};
use crate::{
    api::{Rng, Workload},
    catalog::{Drawn, Expectation, Inputs, ProblemEntry, Schema, TestCase},
    engine::settings::Stated,
    error::{Error, Result},
};

pub(super) struct Folder {
    /// It has no solvers yet.
    pub problem: ProblemEntry,
    pub kind: Arc<dyn Kind>,
    /// The reference, if there is one, comes first.
    pub solvers: Vec<SolverFile>,
    pub limits: Stated,
    /// Whether its judge builds with sanitizers.
    pub has_sanitizers: bool,
    /// If it has generated cases.
    pub remembered: Option<Remembered>,
}

pub(super) struct SolverFile {
    pub name: String,
    /// What to build, or why there is nothing.
    pub source: Result<Source>,
    /// How it is meant to fail, if it is.
    pub expectations: Vec<Expectation>,
    /// Whether a run is complete without it, if there is nothing to build.
    pub is_optional: bool,
}

/// A problem with no solvers and no cases yet.
pub(super) fn problem(folder: &Path, title: Option<&str>, schema: Schema) -> Result<ProblemEntry> {
    let name = files::name(&folder.canonicalize().map_err(Error::file("find", folder))?);
    let advice = "Give it a generator with {size}, or constraints, in problem.toml";
    let inputs = Inputs { stream: "folder".into(), small_first: 100, advice, ..Inputs::default() };
    Ok(ProblemEntry {
        argument: folder.display().to_string(),
        ..ProblemEntry::new(&name, title.unwrap_or(&name), schema, inputs)
    })
}

/// A solve may be a whole process, or a call in Python.
pub(super) const BATCH: usize = 8;

pub(super) fn workload(
    name: &str,
    about: &str,
    batch: usize,
    generate: impl Fn(&mut Rng) -> Drawn + Send + Sync + 'static,
) -> Workload<Drawn> {
    Workload { batch: Some(batch), ..Workload::new(name, about, generate) }
}

/// Adds a workload of the largest of these cases.
pub(super) fn add_largest(inputs: &mut Inputs, name: &str, mut cases: Vec<TestCase>) {
    cases.sort_by_key(|test| std::cmp::Reverse(test.case.to_json().text().len()));
    cases.truncate(3);
    inputs.answers.clone_from(&cases);
    let batch = cases.len();
    let largest = workload(name, "the largest of the given cases", batch, move |rng| {
        Ok(cases[rng.index() as usize % batch].case.clone())
    });
    inputs.workloads.extend((batch > 0).then_some(Workload {
        is_fixed: true,
        is_small: true,
        ..largest
    }));
}
