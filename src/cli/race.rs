//! `race`

use std::{path::PathBuf, time::Duration};

use super::{
    context::{Context, Found},
    problem_flags::SourceFlags,
    shared_flags::{FormatFlag, RunFlags, SolverFlag, announce, count, seconds},
};
use crate::commands::open::Opened;
use crate::{
    catalog::{Build, Role},
    commands::race::{self, Entry, FEWEST_HEATS, Options},
    engine::batch::Batch,
    error::{Error, Result},
    progress::Progress,
    report::{self, Block},
    results::RowState,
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
    /// The most time for the whole command, builds apart [default: 12, or what 9 heats need]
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

pub(super) fn run(args: &Args, context: &Context) -> Result<Found> {
    let mut selected = args.solvers.clone();
    selected.names.extend(args.against.clone().filter(|_| !args.solvers.names.is_empty()));
    let mut opened = args.sources.request(&args.run, context).open(
        args.problem.as_deref(),
        &selected.names,
        Build::Plain,
    )?;
    let began = opened.start_clock(&[Build::Counting], args.budget);
    let budget = args.heats.is_none().then(|| args.budget.unwrap_or(USUAL_BUDGET));
    let (problem, settings) = (&opened.problem, &opened.settings);

    let solvers = &opened.to_time()?;
    let against = args.against.as_deref().map(|name| problem.solver(name)).transpose()?;
    let mut solvers = solvers.clone();
    solvers.extend(against.filter(|against| {
        against.role != Role::KnownWrong && solvers.iter().all(|solver| solver.name != against.name)
    }));
    let entries = batches(args, &opened, budget, context)?.into_iter().map(|batch| {
        let workload = problem.workload(&batch.name).ok().filter(|_| args.file.is_none());
        Entry {
            batch,
            workload,
            solvers: solvers.clone(),
            barred: Vec::new(),
            harder_than: Vec::new(),
        }
    });

    context.console.warn_if_debug();
    let options = Options {
        heats: args.heats.unwrap_or(FEWEST_HEATS),
        until: budget.map(|budget| began + budget),
        batch: args.batch,
        seed: args.run.seed,
        against: args.against.as_deref(),
        only_winners: None,
        settings,
    };
    let race = race::run(problem, entries.collect(), &options, context.console)?;

    if let Some(tracker) = args.format.tracker() {
        context.console.json(&tracker.race(&race))?;
    } else if args.run.json {
        context.console.json(&race)?;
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
    if race.has_findings() {
        return Ok(Found::Something);
    }
    let timed = || race.rows.iter().filter(|row| row.ns.is_some());
    if timed().next().is_none() {
        return Err(Error::Usage("nothing was timed: the cases are too large for these solvers, or there is no second answer to hold theirs to".into()));
    }
    opened.require("timed", |name| timed().any(|row| row.solver == name))?;
    let had_time = |name: &String| {
        race.rows.iter().any(|row| row.solver == *name && row.state != RowState::CutOff)
    };
    match solvers.iter().find(|solver| !had_time(&solver.name)) {
        Some(solver) => Err(Error::Usage(format!("--budget left no time for {}", solver.name))),
        None => Ok(Found::Nothing),
    }
}

fn batches(
    args: &Args,
    Opened { problem, form, .. }: &Opened,
    budget: Option<Duration>,
    context: &Context,
) -> Result<Vec<Batch>> {
    if let Some(path) = &args.file {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let cases =
            announce(form.read_file(&problem.schema, path)?, &path.to_string_lossy(), context);
        return Ok(vec![Batch::new(problem, cases).named(&name, "from a file")]);
    }
    args.workloads.iter().try_for_each(|name| problem.workload(name).map(drop))?;
    let mut batches = Vec::new();
    let workloads = problem.select_workloads(&args.workloads);
    for workload in &workloads {
        let time = budget.map(|budget| budget / workloads.len() as u32);
        match race::first_batch(problem, workload, (args.run.seed, args.batch), time)? {
            batch if batch.len() > 0 => batches.push(batch),
            _ if !problem.keeps_to_judge => context.console.note(&format!(
                "{} is left out: the reference vouches for too few of its inputs",
                workload.name
            )),
            _ => context.console.note(&format!(
                "{} is outside the judge's limits, so it needs --beyond-judge",
                workload.name
            )),
        }
    }
    if batches.is_empty() {
        return Err(Error::Usage(format!(
            "{} has no workload to race on. Pass --workload or --file",
            problem.name
        )));
    }
    Ok(batches)
}
