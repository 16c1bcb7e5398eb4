//! `explain`

use std::path::Path;

use super::{
    context::Context,
    open::Opened,
    problem_flags::SourceFlags,
    shared_flags::{OrderFlag, RunFlags, SolverFlag, announce, file_or_text},
};
use crate::{
    catalog::{Build, ProblemEntry, TestCase},
    commands::{explain, replay},
    engine::batch::Batch,
    error::{Error, Result},
    pages::picture,
    progress::Progress,
    report::{self, folder},
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A problem, or a folder
    problem: String,
    /// A cases file, - for standard input, or a case such as "m = 20, n = 15, k = 9" [default: the
    /// problem's first example]
    #[arg(value_name = "FILE|TEXT", allow_negative_numbers = true)]
    input: Vec<String>,
    /// Draw the first input of this workload
    #[arg(long, value_name = "NAME", conflicts_with = "input")]
    workload: Option<String>,
    #[command(flatten)]
    solvers: SolverFlag,
    #[command(flatten)]
    order: OrderFlag,
    #[command(flatten)]
    run: RunFlags,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<()> {
    let flags = SourceFlags::ordered(args.order.order.clone());
    let opened = flags.request(&args.run, context).open(
        Some(&args.problem),
        &args.solvers.names,
        Build::Strict,
    )?;
    let Opened { problem, settings, .. } = &opened;
    ProblemEntry::require_known(&[problem], &args.solvers.names)?;
    let (test, solvers) = (instance(args, &opened, context)?, problem.select(&args.solvers.names));
    if context.registry.find(&args.problem).is_err() {
        let replay = replay::run(context.lab(settings), problem, &test, &solvers)?;
        match args.run.json {
            true => context.json(&replay)?,
            false => context.console.blocks(&report::explanation::replay(&replay))?,
        }
        return Ok(());
    }
    let explanation = explain::run(context.lab(settings), problem, &test, &solvers)?;

    if args.run.json {
        context.json(&explanation)?;
    } else {
        context.console.print(&picture::text(&explanation, context.console.shows_colour()))?;
    }
    let out = settings.replays.out.join("explain");
    folder::publish(&out, &picture::files(&explanation, &problem.title))?;
    let drawn = out.join("explain.svg");
    context
        .console
        .note(&format!("it is drawn in {}, and in index.html beside it", drawn.display()));
    Ok(())
}

fn instance(
    args: &Args,
    Opened { problem, conventions, .. }: &Opened,
    context: &Context,
) -> Result<TestCase> {
    let cases = match (&args.workload, &args.input[..]) {
        (Some(name), _) => {
            Batch::of_workload(problem, problem.workload(name)?, args.run.seed, Some(1), 0)?.cases
        }
        (None, []) if problem.inputs.examples.is_none() => problem.inputs.fixed()?,
        (None, []) => problem.inputs.examples()?,
        (None, [path]) if Path::new(path).is_file() && problem.has_sources() => {
            announce(conventions.read_file(&problem.schema, Path::new(path))?, path, context)
        }
        (None, words) => {
            let text = file_or_text(words, context)?;
            let mut cases =
                announce(conventions.read_cases(&problem.schema, &text)?, &text.origin, context);
            if cases.len() > 1 {
                let count = cases.len();
                context.console.note(&format!("of {count} cases, only the first is drawn"));
            }
            // A short case is its own best title.
            let input = cases[0].case.to_json();
            if input.text().len() <= 48 {
                cases[0].origin = input.to_string();
            }
            cases
        }
    };
    cases.into_iter().next().ok_or_else(|| {
        Error::Usage(format!("{} has no example. Give a case, or name a --workload", problem.name))
    })
}
