//! `race`

use std::{path::PathBuf, time::Duration};

use super::open::Opened;
use super::{
    context::Context,
    problem_flags::SourceFlags,
    shared_flags::{FormatFlag, RunFlags, SolverFlag, announce, count, percent, seconds},
};
use crate::{
    catalog::{Build, SolverEntry},
    commands::race::{self, Entry, FEWEST_HEATS, Options},
    engine::batch::Batch,
    error::{Error, Result},
    report::{self, Block},
    stats::median::FEWEST_SAMPLES,
};

const USUAL_BUDGET: Duration = Duration::from_secs(12);

#[derive(clap::Args)]
pub(super) struct Args {
    /// A problem, or a folder [default: the only problem]
    problem: Option<String>,
    /// Only this workload; may be repeated
    #[arg(long = "workload", value_name = "NAME")]
    workloads: Vec<String>,
    /// Race on the cases in this file, as one workload
    #[arg(long, value_name = "CASES", conflicts_with_all = ["workloads", "batch"])]
    file: Option<PathBuf>,
    /// Give each solver's time over this one's
    #[arg(long, value_name = "SOLVER")]
    against: Option<String>,
    /// Two solvers are equal if they are shown to be within this many percent
    #[arg(long, value_name = "PERCENT", default_value = "3", value_parser = percent)]
    threshold: f64,
    /// The most time for the whole command, builds apart [default: 12, and some more where that would settle a pair]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, conflicts_with = "heats")]
    budget: Option<Duration>,
    /// Run just this many heats. Each is a fresh process with fresh instances
    #[arg(long, value_name = "N", value_parser = count(FEWEST_SAMPLES, 10_000))]
    heats: Option<usize>,
    /// Instances in each heat [default: 32, or fewer for a heavy workload or a folder]
    #[arg(long, value_name = "N", value_parser = count(1, 10_000))]
    batch: Option<usize>,
    #[command(flatten)]
    solvers: SolverFlag,
    #[command(flatten)]
    sources: SourceFlags,
    #[command(flatten)]
    format: FormatFlag,
    #[command(flatten)]
    run: RunFlags,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<()> {
    let mut selected = args.solvers.clone();
    selected.names.extend(args.against.clone().filter(|_| !args.solvers.names.is_empty()));
    let mut opened = args.sources.request(&args.run, context).open(
        args.problem.as_deref(),
        &selected.names,
        Build::Plain,
    )?;
    opened.build_to_time(&[Build::Counting]);
    let (problem, settings) = (&opened.problem, &opened.settings);

    let solvers = &opened.to_time()?;
    let against = args.against.as_deref().map(|name| problem.solver(name)).transpose()?;
    let mut solvers = solvers.clone();
    solvers.extend(against.filter(|against| {
        !against.is_known_wrong() && solvers.iter().all(|solver| solver.name != against.name)
    }));
    let usual = if args.heats.is_some() { Duration::MAX } else { USUAL_BUDGET };
    context.console.warn_if_debug();
    let options = &Options {
        heats: args.heats.unwrap_or(FEWEST_HEATS),
        batch: args.batch,
        seed: args.run.seed,
        threshold: args.threshold,
        against: args.against.as_deref(),
        only_winners: None,
        lab: context.lab(settings).budgeted(args.budget, usual),
    };
    let race = race::run(problem, entries(args, &opened, &solvers, options, context)?, options)?;

    if let Some(tracker) = args.format.tracker() {
        context.console.json(&tracker.race(&race))?;
    } else if args.run.json {
        context.json(&race)?;
    } else {
        let mut blocks = report::race::workloads(&race);
        if race.workloads.len() > 1 {
            blocks.extend([
                Block::heading(3, "overall, by geometric mean"),
                report::race::overall(&race),
            ]);
        }
        blocks.extend(report::check::findings(&race.failures, &race.disputes));
        blocks.extend(report::race::remarks(&race));
        context.console.blocks(&blocks)?;
    }
    Ok(())
}

fn entries<'a>(
    args: &Args,
    Opened { problem, conventions, .. }: &'a Opened,
    solvers: &[&'a SolverEntry],
    options: &Options,
    context: &Context,
) -> Result<Vec<Entry<'a>>> {
    if let Some(path) = &args.file {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let cases = announce(
            conventions.read_file(&problem.schema, path)?,
            &path.to_string_lossy(),
            context,
        );
        return Ok(vec![Entry::of_batch(
            Batch::new(problem, cases).named(&name, "from a file"),
            solvers,
        )]);
    }
    args.workloads.iter().try_for_each(|name| problem.workload(name).map(drop))?;
    let workloads = problem.select_workloads(&args.workloads);
    if workloads.is_empty() {
        return Err(Error::Usage(format!(
            "{} has no workload to race on. Pass --workload or --file",
            problem.name
        )));
    }
    workloads
        .iter()
        .map(|own| Entry::of_workload(problem, own, solvers, workloads.len(), options))
        .collect()
}
