//! A Python module as the problem. Its functions are the solvers, and stay where they are.
//!
//! A case is only a size and a seed. Each process runs the user's generator on those, so the arguments may be any
//! Python objects. Answers come back as plain data, and Python is asked whether two of them are equal.
//! `solverlab_module.py` is the way into the Python side.

mod case;
mod inputs;
mod reach;
mod worker;

use std::{collections::BTreeMap, path::Path, sync::Arc};

use case::{Cases, Survey};
use serde::Deserialize;
use worker::Worker;

use super::{
    folder::Folder,
    kind::{Candidate, Kind},
    languages::{self, Source},
};
use crate::{
    api::Rng,
    catalog::{
        Build, Builds, Hints, LeftOut, Origin, ProblemEntry, Reference, ReferenceKind, SolverEntry,
        SourceFile,
    },
    error::{Error, Result},
    import::{json_cases::Draft, text::Text},
    progress::Progress,
    thresholds::check::DEFAULT_TIMEOUT,
};

const NO_ANSWERS: &str = "every function returns None and changes nothing, so it shows nothing that they agree. Have them return their result, or generate inputs that have one";

/// The kind of problem whose solvers are the functions of a module.
struct Module {
    survey: Survey,
}

#[derive(Deserialize)]
struct Functions {
    /// For each name or pattern that was asked for.
    matches: Vec<Vec<String>>,
    /// The first line of each function's docstring.
    ideas: BTreeMap<String, String>,
}

impl Functions {
    fn of(worker: &Worker, hints: &Hints) -> Result<Self> {
        worker.ask("functions", &Vec::from_iter(Self::asked(hints)))
    }

    fn asked(hints: &Hints) -> impl Iterator<Item = &String> {
        hints.functions.iter().chain(&hints.reference)
    }

    fn names(&self) -> Vec<&String> {
        let all: Vec<&String> = self.matches.iter().flatten().collect();
        let is_first = |place: &usize| !all[..*place].contains(&all[*place]);
        (0..all.len()).filter(is_first).map(|place| all[place]).collect()
    }
}

pub(super) fn open(path: &Path, hints: &Hints, progress: &dyn Progress) -> Result<Folder> {
    if languages::of(path).is_none_or(|own| own.name() != "python") || !path.is_file() {
        return Err(Error::in_file(&path.display().to_string(), Hints::NO_MODULE));
    }
    let source = &languages::read(path)?;
    progress.begin(&format!("import {}", source.origin), 0);
    let worker = Worker::new(source, hints)?;
    let functions = Functions::of(&worker, hints)?;
    if let Some((pattern, _)) =
        Functions::asked(hints).zip(&functions.matches).find(|(_, found)| found.is_empty())
    {
        let known = functions.ideas.keys().map(String::as_str);
        return Err(Error::unknown(&format!("function in {}", source.origin), pattern, known));
    }
    let survey: Survey = worker.ask("survey", &functions.names())?;
    let worker = worker.spreading(survey.is_spread);
    let cases = &Arc::new(Cases { worker, survey: survey.clone() });

    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let (solvers, has_answers) = solvers(source, cases, &functions, hints)?;
    let mut problem = ProblemEntry {
        argument: source.origin.clone(),
        solvers,
        reference: hints
            .reference
            .as_ref()
            .and(functions.matches.last())
            .map(|names| Reference { name: names[0].clone(), kind: ReferenceKind::Contender }),
        ..ProblemEntry::new(&name, &source.name(), cases.schema(), inputs::of(cases, hints))
    };
    if hints.generator.is_none() {
        progress.note("the inputs are made from the type hints. For others, pass --gen");
        problem.doubts.other_readings.push(inputs::may_be_invalid(cases, &problem));
    }
    if !has_answers {
        problem.left_out.push(LeftOut {
            name: "the answers".into(),
            reason: NO_ANSWERS.into(),
            is_optional: false,
        });
    }
    Ok(Folder {
        problem,
        kind: Arc::new(Module { survey }),
        solvers: Vec::new(),
        limits: Default::default(),
        has_sanitizers: true,
        remembered: None,
    })
}

/// With whether any of them has given an answer that could be wrong.
fn solvers(
    source: &Source,
    cases: &Arc<Cases>,
    functions: &Functions,
    hints: &Hints,
) -> Result<(Vec<SolverEntry>, bool)> {
    let most = hints.largest_size.unwrap_or(0).max(inputs::LARGE).min(cases.survey.largest);
    let (limit, mut are_empty) = (hints.time_limit.unwrap_or(DEFAULT_TIMEOUT), Vec::new());
    let solver = |name: &String| {
        let (worker, counting) =
            (cases.worker.clone(), (!cases.survey.is_compiled).then_some(Build::Counting));
        let others = [Build::Strict, Build::Space].into_iter().chain(counting);
        let file = SourceFile { path: source.path.clone(), excuse: None, alternatives: Vec::new() };
        let mut solver = SolverEntry::new(
            name,
            Origin::Source(file),
            Builds::new(others, move |build| Ok(worker.launch(build))),
        );
        solver.about.idea = functions.ideas.get(name).cloned().unwrap_or_default();
        let reach = reach::find(most, limit, |size| {
            let case = cases.draw(size, &mut Rng::new(0, "reach", size))?.to_json();
            let done = cases.worker.solve(name, case, limit)?.ok();
            are_empty.extend(done.iter().map(|done| case::is_empty(&done.answers[0])));
            Ok::<_, Error>(done.map(|done| done.time))
        })?;
        solver.acceptance = Arc::new(move |case| reach.is_none_or(|most| case.sizes()[0] <= most));
        Ok(solver)
    };
    let all = functions.names().into_iter().map(solver).collect::<Result<_>>()?;
    Ok((all, are_empty.is_empty() || are_empty.contains(&false)))
}

impl Kind for Module {
    /// For the module as it was at another revision, which need not have all the functions.
    fn candidates(&self, source: &Source, hints: &Hints) -> Result<Vec<Vec<Candidate>>> {
        let worker = Worker::new(source, hints)?.spreading(self.survey.is_spread);
        let functions = Functions::of(&worker, hints)?;
        let cases = &Arc::new(Cases { worker, survey: self.survey.clone() });
        let candidate =
            |solver| vec![Candidate { solver, call: String::new(), unclear: String::new() }];
        Ok(solvers(source, cases, &functions, hints)?.0.into_iter().map(candidate).collect())
    }

    fn pasted(&self, _: &Text, _: Option<&str>, _: &mut Vec<String>) -> Result<Option<Vec<Draft>>> {
        Ok(None)
    }
}
