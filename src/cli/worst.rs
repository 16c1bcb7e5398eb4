//! `worst`

use std::time::Duration;

use super::{
    context::Context,
    problem_flags::SourceFlags,
    shared_flags::{RunFlags, seconds},
};
use crate::pages;
use crate::{
    catalog::Build,
    commands::worst,
    error::Result,
    import::json_cases,
    progress::Progress,
    report::{self, Backup, folder},
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A problem, a folder, or a Python module [default: the only problem]
    problem: Option<String>,
    /// The solver to make slow [default: the source, or else the one that `solve` uses]
    #[arg(long, value_name = "NAME")]
    solver: Option<String>,
    /// Look for the largest ratio to this solver
    #[arg(long, value_name = "NAME")]
    against: Option<String>,
    /// Search at one size of this axis [default: at the sizes of the workloads]
    #[arg(long, value_name = "NAME", requires = "size")]
    axis: Option<String>,
    /// The size to search at
    #[arg(long, value_name = "N")]
    size: Option<u64>,
    /// The time for the whole command, not counting builds
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = seconds)]
    budget: Duration,
    #[command(flatten)]
    sources: SourceFlags,
    #[command(flatten)]
    run: RunFlags,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<()> {
    let named = args.solver.iter().chain(args.against.iter().filter(|_| args.solver.is_some()));
    let mut opened = args.sources.request(&args.run, context).open(
        args.problem.as_deref(),
        &named.cloned().collect::<Vec<_>>(),
        Build::Plain,
    )?;
    opened.build_to_time(&[Build::Counting]);
    let (problem, settings) = (&opened.problem, &opened.settings);
    let solver = args
        .solver
        .as_ref()
        .or(opened.added.first())
        .map_or_else(|| problem.preferred(), |name| problem.solver(name))?;
    let against = args.against.as_ref().map(|name| problem.solver(name)).transpose()?;
    let out = settings.replays.out.join("worst");
    folder::ensure_usable(&out)?;

    context.console.warn_if_debug();
    let solvers: Vec<_> = [solver].into_iter().chain(against).collect();
    let lab = context.lab(settings).budgeted(Some(args.budget), args.budget);
    let mut worst =
        worst::run(lab, problem, &solvers, (args.axis.as_deref(), args.size), args.run.seed)?;
    let line = json_cases::line(&worst.input, None);
    let pasted =
        (problem.schema.parse_case)(worst.input.text()).ok().and_then(|case| case.pasted());
    match settings.replays.write_case("worst-cases", &problem.name, &line, pasted.as_deref()) {
        Ok(path) => worst.saved = Some(path),
        Err(error) => context.console.note(&format!("the input was not saved: {error}")),
    }
    let published = Backup::save(&out, &worst).publish(&out, pages::of_worst(&worst));
    published.and(if args.run.json {
        context.json(&worst)
    } else {
        context.console.blocks(&report::worst::blocks(&worst))
    })?;
    context.console.note(&format!("report: {}", pages::front(&out).display()));
    Ok(())
}
