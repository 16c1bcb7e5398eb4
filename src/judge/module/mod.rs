//! A Python module as the problem. Its functions are the solvers, and stay where they are.
//!
//! A case is only a size and a seed. Each process runs the user's generator on those, so the arguments may be any
//! Python objects. Answers come back as plain data, and Python is asked whether two of them are equal.
//! `solverlab_module.py` is the way into the Python side.

mod case;
mod reach;
mod worker;

use std::{collections::BTreeMap, path::Path, sync::Arc, time::Duration};

use case::{Cases, Survey};
use serde::Deserialize;
use worker::Worker;

use super::{
    folder::{self, Folder},
    kind::{Candidate, Kind},
    languages::{self, Source},
};
use crate::{
    api::{Axis, Family, Rng, Size, Workload},
    catalog::{
        Build, Builds, Dimension, Hints, Inputs, Origin, OtherReading, ProblemEntry, Reference,
        ReferenceKind, Shapes, SolverEntry, SourceFile, TestCase, sizes,
    },
    error::{Error, Result},
    import::{json_cases::Draft, text::Text},
    progress::Progress,
};

/// The sizes of the workloads. The larger one is also the largest that a check draws.
const SMALL: u64 = 10;
const LARGE: u64 = 1000;
/// Each instance is made several times in each process.
const BATCH: usize = 4;
const LONGEST_TRIAL: Duration = Duration::from_secs(2);

const MAY_BE_INVALID: &str = "Every function raises on this input, which was made from the type hints alone. Pass --gen with a generator of valid inputs.";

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
    let mut problem = ProblemEntry {
        argument: source.origin.clone(),
        solvers: solvers(source, cases, &functions)?,
        reference: hints
            .reference
            .as_ref()
            .and(functions.matches.last())
            .map(|names| Reference { name: names[0].clone(), kind: ReferenceKind::Contender }),
        ..ProblemEntry::new(&name, &source.name(), cases.schema(), inputs(cases, hints))
    };
    if hints.generator.is_none() {
        progress.note("the inputs are made from the type hints. For others, pass --gen");
        problem.doubts.other_readings.push(inputs_may_be_invalid(cases, &problem));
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

fn solvers(source: &Source, cases: &Arc<Cases>, functions: &Functions) -> Result<Vec<SolverEntry>> {
    let solver = |name: &String| {
        let (worker, counting) =
            (cases.worker.clone(), (!cases.survey.is_compiled).then_some(Build::Counting));
        let builds = Builds::new(counting.into_iter().chain([Build::Space]), move |build| {
            Ok(worker.launch(build))
        });
        let file = SourceFile { path: source.path.clone(), excuse: None, alternatives: Vec::new() };
        let mut solver = SolverEntry::new(name, Origin::Source(file), builds);
        solver.about.idea = functions.ideas.get(name).cloned().unwrap_or_default();
        let mut index = 0;
        let reach = reach::find(LARGE.min(cases.survey.largest), |size| {
            index += 1;
            let case = cases.draw(size, &mut Rng::new(0, "reach", index))?.to_json();
            Ok::<_, Error>(
                cases.worker.solve(name, case, LONGEST_TRIAL)?.ok().map(|done| done.time),
            )
        })?;
        solver.acceptance = Arc::new(move |case| reach.is_none_or(|most| case.sizes()[0] <= most));
        Ok(solver)
    };
    functions.names().into_iter().map(solver).collect()
}

fn inputs(cases: &Arc<Cases>, hints: &Hints) -> Inputs {
    let largest = cases.survey.largest;
    // A round number, as sizes double.
    let largest = if largest > 64 { 1 << largest.ilog2() } else { largest };
    let about = match &hints.generator {
        Some(name) => format!("from {}", name.display()),
        None => "from the type hints".into(),
    };
    let draw = {
        let cases = cases.clone();
        move |size, rng: &mut Rng| cases.draw(size, rng)
    };
    let own = draw.clone();
    let family = Family::new(&about, move |size, rng| {
        let most = match size {
            Size::Small => 8,
            Size::Judge => 100,
            Size::Large => LARGE,
        };
        // The size is the first choice of a record, ahead of the generator's own.
        own(rng.between(1..=most.min(largest) as i64) as u64, rng)
    });
    let mut raced = vec![SMALL.min(largest), LARGE.min(largest)];
    raced.dedup();
    let workloads = raced.iter().map(|&size| {
        let own = draw.clone();
        let workload =
            folder::workload(&format!("n={size}"), &about, BATCH, move |rng| own(size, rng));
        Workload { is_small: Some(&size) != raced.last(), ..workload }
    });
    let own = draw.clone();
    let shapes = Shapes {
        traits: Vec::new(),
        typical: format!("inputs {about}"),
        sizes: vec![Dimension {
            name: "n".into(),
            least: 1,
            most: largest,
            is_length: true,
            is_held_down: false,
        }],
        has_limits: false,
        reached: Arc::new(move |size| vec![size.min(largest)]),
        generate: Arc::new(move |(_, extent), rng| {
            own(extent.fixed.first().map_or(extent.all, |size| size.1).clamp(1, largest), rng)
        }),
        with_values: None,
    };
    Inputs {
        families: vec![family],
        workloads: workloads.collect(),
        axes: vec![Axis::new("n", &about, sizes(1, largest), draw.clone()).limits(1, 1 << 30)],
        shapes: Some(shapes),
        stream: "module".into(),
        small_first: 100,
        advice: "A module has the one size n",
        advice_on_answers: Some(
            "Name a second function with --entry, or use `compare` to check it against its last commit",
        ),
        ..Inputs::default()
    }
}

/// A type hint does not say that a list is sorted, or that a divisor is not zero.
fn inputs_may_be_invalid(cases: &Arc<Cases>, problem: &ProblemEntry) -> OtherReading {
    let judges = problem
        .solvers
        .iter()
        .filter(|own| problem.reference.is_none() || problem.is_reference(own));
    let (names, worker): (Vec<String>, _) =
        (judges.map(|own| own.name.clone()).collect(), cases.worker.clone());
    let fails = move |name: &String, test: &TestCase| {
        worker.solve(name, test.case.to_json(), LONGEST_TRIAL).is_ok_and(|outcome| outcome.is_err())
    };
    let about = match &problem.reference {
        Some(_) => MAY_BE_INVALID.replace("Every function", "The reference"),
        None => MAY_BE_INVALID.into(),
    };
    OtherReading {
        about,
        excuses: Arc::new(move |test, answers| {
            answers.is_none() && names.iter().all(|name| fails(name, test))
        }),
    }
}

impl Kind for Module {
    /// For the module as it was at another revision, which need not have all the functions.
    fn candidates(&self, source: &Source, hints: &Hints) -> Result<Vec<Vec<Candidate>>> {
        let worker = Worker::new(source, hints)?.spreading(self.survey.is_spread);
        let functions = Functions::of(&worker, hints)?;
        let cases = &Arc::new(Cases { worker, survey: self.survey.clone() });
        let candidate =
            |solver| vec![Candidate { solver, call: String::new(), unclear: String::new() }];
        Ok(solvers(source, cases, &functions)?.into_iter().map(candidate).collect())
    }

    fn pasted(&self, _: &Text, _: Option<&str>, _: &mut Vec<String>) -> Result<Option<Vec<Draft>>> {
        Ok(None)
    }
}
