//! `solve`

use clap::value_parser;

use super::{
    context::Context,
    problem_flags::SourceFlags,
    shared_flags::{RunFlags, announce, file_or_text},
};
use crate::{
    catalog::{Build, TestCase},
    commands::solve,
    engine::examiner::Examiner,
    error::{Error, Result},
    progress::Progress,
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A problem, or a folder
    problem: String,
    /// A cases file, - for standard input, or a case such as "m = 2, n = 3, k = 1"
    #[arg(value_name = "FILE|TEXT", default_value = "-", allow_negative_numbers = true)]
    input: Vec<String>,
    /// Use this solver
    #[arg(long, value_name = "NAME")]
    solver: Option<String>,
    /// Follow each answer by a shortest sequence of moves
    #[arg(long)]
    path: bool,
    /// The memory limit [default: 2048]
    #[arg(long, value_name = "MIB", value_parser = value_parser!(u64).range(64..))]
    memory: Option<u64>,
    #[command(flatten)]
    sources: SourceFlags,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<()> {
    let run = RunFlags { memory: args.memory, ..RunFlags::default() };
    let opened = args.sources.request(&run, context).open(
        Some(&args.problem),
        args.solver.as_slice(),
        Build::Plain,
    )?;
    let problem = &opened.problem;
    let named = match (&args.solver, &opened.added[..]) {
        (None, []) => None,
        (Some(name), _) | (None, [name]) => Some(problem.solver(name)?),
        (None, several) => {
            return Err(Error::Usage(format!(
                "solve uses one solver. Pass --solver with one of {}",
                several.join(", ")
            )));
        }
    };
    if let Some(wrong) = named.filter(|solver| solver.is_known_wrong()) {
        context.console.note(&format!("{} is known to be wrong", wrong.name));
    }
    let text = file_or_text(&args.input, context)?;
    let cases =
        announce(opened.conventions.read_cases(&problem.schema, &text)?, &text.origin, context);
    // Every case is vetted first, so that bad input prints no answers at all.
    let solvers =
        cases.iter().map(|test| solve::choose(problem, named, test)).collect::<Result<Vec<_>>>()?;
    let steps = |test: &TestCase| match args.path {
        true => test.case.steps().map_err(|cause| Error::in_file(&test.origin, cause)),
        false => Ok(String::new()),
    };
    let paths = cases.iter().map(steps).collect::<Result<Vec<_>>>()?;

    if let Some(solver) = solvers.first().filter(|solver| named.is_none() && solver.is_source()) {
        let role = if problem.is_reference(solver) {
            "the reference"
        } else {
            "which has not been checked"
        };
        context.console.note(&format!("answered by {}, {role}", solver.name));
    }
    let mut examiner = Examiner::new(context.lab(&opened.settings), Build::Plain);
    for ((test, solver), path) in cases.iter().zip(solvers).zip(paths) {
        match solve::run(problem, solver, test, &mut examiner)? {
            Ok(answer) if test.case.is_answered_in_text() => {
                context.console.print(&answer.parse::<String>().unwrap_or_default())?
            }
            Ok(answer) if path.is_empty() => context.console.print(&format!("{answer}\n"))?,
            Ok(answer) => context.console.print(&format!("{answer}\t{path}\n"))?,
            Err(stop) => {
                context
                    .console
                    .error(&format!("{} failed on {}: {stop}", solver.name, test.origin));
                break;
            }
        }
    }
    Ok(())
}
