//! The check, as one call in a `#[test]`.
//!
//! Solvers run in worker processes, and here the executable's `main` is the test runner's. So a worker
//! is this same test, started again by its name, which then serves in place of checking.

use std::{cell::Cell, env, process, sync::Arc, thread};

use crate::{
    catalog::{Build, ProblemEntry, Registry, SolverEntry, TestCase},
    commands::check,
    engine::{
        batch::Batch,
        check::Checked,
        examiner::Examiner,
        lab::Lab,
        ledger::Ledger,
        plan::Plan,
        settings::{Settings, Stated},
    },
    error::{Error, Result},
    judge,
    progress::Silent,
    report::{self, Block, terminal},
    worker::{self, Launch},
};

/// It holds the number of the call that is to serve, as a test may make several.
const SERVING: &str = "SOLVERLAB_SERVING";

/// What it holds for the process that clears up after the others.
const GUARDING: &str = "guard";

thread_local!(static CALLS: Cell<u32> = const { Cell::new(0) });

/// Runs the default `check`, so that `cargo test` guards the solvers. It takes a [`Registry`], or the
/// [`Solvers`](crate::Solvers) of one problem. Call it from the thread of the test itself.
///
/// # Panics
///
/// On a finding, with the shrunk counterexample as the message, or if a solver could not be checked or has
/// nothing to be held to.
#[track_caller]
pub fn assert_right(solvers: impl Into<Registry>) {
    let (registry, call) = (solvers.into(), CALLS.replace(CALLS.get() + 1).to_string());
    match env::var(SERVING) {
        Ok(wanted) if wanted == call => {
            process::exit(worker::serve(&registry.served()).is_err().into())
        }
        Ok(wanted) if wanted == GUARDING => {
            worker::guard::serve();
            process::exit(0)
        }
        Ok(_) => {}
        Err(_) => match complaints(&registry, call) {
            Ok(complaints) => assert!(complaints.is_empty(), "\n{}", terminal::render(&complaints)),
            Err(error) => panic!("{error}"),
        },
    }
}

fn complaints(registry: &Registry, call: String) -> Result<Vec<Block>> {
    registry.validate()?;
    let Some(test) = thread::current().name().filter(|name| *name != "main").map(String::from)
    else {
        return Err(Error::Usage(
            "assert_right must be called from the thread of a #[test]".into(),
        ));
    };

    let words =
        [test.as_str(), "--exact", "--include-ignored", "--nocapture"].map(Into::into).into();
    let launch = Arc::new(Launch {
        arguments: words,
        env: vec![(SERVING.into(), call)],
        ..Launch::clone(Launch::ourselves())
    });
    worker::guard::start_as(|| {
        Launch { env: vec![(SERVING.into(), GUARDING.into())], ..Launch::clone(&launch) }.command(0)
    });
    let stated =
        Stated { out: Some(judge::cache_folder().join("solverlab-tests")), ..Stated::default() };
    let settings = Settings::new(["cargo", "bench", "--"].map(String::from).into(), stated);

    let mut blocks = Vec::new();
    for problem in &registry.problems {
        let served = problem.solvers.iter().map(|solver| SolverEntry {
            acceptance: solver.acceptance.clone(),
            ..solver.served_by(&launch)
        });
        let problem = &ProblemEntry { solvers: served.collect(), ..problem.clone() };
        let checked =
            Checked { solvers: &problem.listed().collect::<Vec<_>>(), excuse_known_wrong: true };
        let ledger = Ledger::default();
        let lab = Lab::new(&settings, &ledger, &Silent);
        let check = check::run(lab, &Plan::generated(problem, 1, None)?, checked)?;
        if ledger.conclusion().exit_code() != 0 {
            blocks.push(Block::heading(2, report::check::heading(&check)));
            blocks.extend(report::check::blocks(&check));
            blocks.extend(report::conclusion::not_judged(&ledger.conclusion()));
        } else if let [only] = &problem.solvers[..]
            && problem.is_reference(only)
            && !can_fail_alone(lab, problem, only)?
        {
            blocks.push(Block::Paragraph(format!("{} is the only solver of {}, so there is nothing to hold its answers to. Add a plain solver before it, or give the problem laws or a judge that verifies an answer.", only.name, problem.name)));
        }
    }
    Ok(blocks)
}

/// Whether a wrong answer of a lone solver could show: by a law, or by a judge that refuses the answer to
/// another instance even where that is the expected one.
fn can_fail_alone(lab: Lab, problem: &ProblemEntry, solver: &SolverEntry) -> Result<bool> {
    let plan = Plan::random(problem, 1, 64);
    let batch = Batch::new(
        problem,
        (0..plan.len()).map(|position| plan.case(position)).collect::<Result<_>>()?,
    );
    let (solved, _) =
        Examiner::new(lab, Build::Plain).solve_each(solver, &batch, 0, lab.settings.limit)?;
    let refuses = |test: &TestCase| {
        solved
            .iter()
            .flat_map(|(_, answer)| answer)
            .any(|answer| !test.case.is_right(answer, answer).unwrap_or(false))
    };
    Ok(batch.cases.iter().any(|test| !test.case.relatives().is_empty() || refuses(test)))
}
