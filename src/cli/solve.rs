//! `solve`

use std::time::Duration;

use clap::value_parser;

use super::{
    Context, Found,
    shared_flags::{DEFAULT_MEMORY, OrderFlag, default_settings, file_or_text},
    source_flags::SourceFlags,
};
use crate::{
    catalog::{ProblemEntry, Role, SolverEntry},
    error::{Error, Result},
    import::cases::TestCase,
    progress::Progress,
    worker::{Stop, Task, Worker},
};

#[derive(clap::Args)]
pub(super) struct Args {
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
    /// The memory limit
    #[arg(long, value_name = "MIB", default_value_t = DEFAULT_MEMORY, value_parser = value_parser!(u64).range(64..))]
    memory: u64,
    #[command(flatten)]
    sources: SourceFlags,
    #[command(flatten)]
    order: OrderFlag,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Found> {
    let problem = context.registry.find(&args.problem)?;
    let mut settings = default_settings(args.memory, context)?;
    let guests = args.sources.admit(problem, &args.order, &mut settings, context)?;
    let named = match (&args.solver, &guests[..]) {
        (None, []) => None,
        (None, [only]) => Some(only),
        (Some(name), []) => Some(problem.solver(name)?),
        (name, _) => Some(
            guests.iter().find(|guest| Some(&guest.name) == name.as_ref()).ok_or_else(|| {
                let names: Vec<&str> = guests.iter().map(|guest| guest.name.as_str()).collect();
                Error::Usage(format!(
                    "solve uses one solver. Pass --solver with one of {}",
                    names.join(", ")
                ))
            })?,
        ),
    };
    if let Some(wrong) = named.filter(|solver| solver.role == Role::KnownWrong) {
        context.console.note(&format!("{} is known to be wrong", wrong.name));
    }
    let cases = args.order.read(problem, &file_or_text(&args.input, context)?, context)?;
    // Every case is vetted first, so that bad input prints no answers at all.
    let solvers =
        cases.iter().map(|test| choose(problem, named, test)).collect::<Result<Vec<_>>>()?;
    let steps = |test: &TestCase| match args.path {
        true => test.case.steps().map_err(|cause| Error::in_file(&test.origin, cause)),
        false => Ok(String::new()),
    };
    let paths = cases.iter().map(steps).collect::<Result<Vec<_>>>()?;

    let mut worker = Worker::new(&settings.launch);
    for ((test, solver), path) in cases.iter().zip(solvers).zip(paths) {
        worker.load(problem.name, &[test.case.to_json()]);
        match worker.run(Task::solve(&solver.name), Duration::MAX)? {
            Ok(done) if path.is_empty() => {
                context.console.print(&format!("{}\n", done.answers[0]))?
            }
            Ok(done) => context.console.print(&format!("{}\t{path}\n", done.answers[0]))?,
            Err(Stop::Declined) => {
                return Err(Error::in_file(
                    &test.origin,
                    format!("{} cannot be given this case", solver.name),
                ));
            }
            Err(stop) => {
                context
                    .console
                    .error(&format!("{} failed on {}: {stop}", solver.name, test.origin));
                return Ok(Found::Something);
            }
        }
    }
    Ok(Found::Nothing)
}

fn choose<'a>(
    problem: &'a ProblemEntry,
    named: Option<&'a SolverEntry>,
    test: &TestCase,
) -> Result<&'a SolverEntry> {
    let accepts = |solver: &&SolverEntry| solver.runner.accepts(&test.case);
    let mut trusted =
        [problem.preferred()?].into_iter().chain(problem.contenders()).chain([problem.reference()]);
    let cause = match (named, trusted.find(accepts)) {
        (Some(named), _) if accepts(&named) => return Ok(named),
        (None, Some(able)) => return Ok(able),
        (Some(named), Some(able)) => {
            format!("this case is too large for {}. Use --solver {}", named.name, able.name)
        }
        (_, None) => "this case is too large for every solver".into(),
    };
    Err(Error::in_file(&test.origin, cause))
}
