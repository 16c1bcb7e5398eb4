//! `race`

use std::{collections::BTreeSet, path::PathBuf, time::Duration};

use super::open::Opened;
use super::{
    context::Context,
    problem_flags::SourceFlags,
    shared_flags::{
        CargoFlags, FormatFlag, RunFlags, SolverFlag, announce, count, percent, seconds,
    },
};
use crate::{
    catalog::{Build, SolverEntry},
    commands::race::{self, Entry, FEWEST_HEATS, Options, Wanted},
    engine::{batch::Batch, lab::Lab},
    error::{Error, Result},
    report::{self, Block},
    results::Race,
    revisions::benchmarks,
    stats::median::FEWEST_SAMPLES,
    toolchain::cargo::{Choice, Project},
};

const USUAL_BUDGET: Duration = Duration::from_secs(12);
/// There each turn is a process, and each heat links the code again.
const USUAL_BUDGET_OF_BENCHMARKS: Duration = Duration::from_secs(60);

const FOR_PROBLEMS: [&str; 9] = [
    "problem",
    "file",
    "size",
    "batch",
    "sources",
    "commands",
    "entries",
    "generator",
    "reference",
];

#[derive(clap::Args)]
pub(super) struct Args {
    /// A problem, a folder, or a Python module [default: the only problem]
    problem: Option<String>,
    /// Rank the members of each group in this Cargo bench target, by time alone; may be repeated
    #[arg(long = "bench", value_name = "NAME", conflicts_with_all = FOR_PROBLEMS)]
    benches: Vec<String>,
    /// Rank the benchmarks that this shell command prints. Given several times, it races the commands themselves
    #[arg(long = "run", value_name = "COMMAND", conflicts_with_all = FOR_PROBLEMS, conflicts_with = "benches", conflicts_with_all = CargoFlags::NAMES)]
    runs: Vec<String>,
    /// Only this workload, or this group of benchmarks; may be repeated
    #[arg(long = "workload", value_name = "NAME")]
    workloads: Vec<String>,
    /// Race on the cases in this file, as one workload
    #[arg(long, value_name = "CASES", conflicts_with_all = ["workloads", "batch"])]
    file: Option<PathBuf>,
    /// Race at this size of the problem's first axis, in place of its workloads; may be repeated
    #[arg(long, value_name = "N", conflicts_with_all = ["workloads", "file"])]
    size: Vec<u64>,
    /// Give each solver's time relative to this one's
    #[arg(long, value_name = "SOLVER")]
    against: Option<String>,
    /// Two solvers are equal if they are shown to be within this many percent
    #[arg(long, value_name = "PERCENT", default_value = "3", value_parser = percent)]
    threshold: f64,
    /// The most time for the whole command, not counting builds [default: 12, and some more where that would settle a pair; 60 with --bench or --run]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, conflicts_with = "heats")]
    budget: Option<Duration>,
    /// Run just this many heats. Each has fresh processes and fresh inputs
    #[arg(long, value_name = "N", value_parser = count(FEWEST_SAMPLES, 10_000))]
    heats: Option<usize>,
    /// Inputs in each heat [default: 32, or fewer for a heavy workload or a folder]
    #[arg(long, value_name = "N", value_parser = count(1, 10_000))]
    batch: Option<usize>,
    #[command(flatten)]
    solvers: SolverFlag,
    #[command(flatten)]
    sources: SourceFlags,
    #[command(flatten)]
    cargo: CargoFlags,
    #[command(flatten)]
    format: FormatFlag,
    #[command(flatten)]
    run: RunFlags,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<()> {
    let mut selected = args.solvers.names.clone();
    selected.extend(args.against.clone().filter(|_| !args.solvers.names.is_empty()));
    let race = match args.benches.is_empty() && args.runs.is_empty() {
        true => of_problem(args, &selected, context)?,
        false => of_benchmarks(args, &selected, context)?,
    };

    if let Some(tracker) = args.format.tracker() {
        context.console.json(&tracker.race(&race))
    } else if args.run.json {
        context.json(&race)
    } else {
        let mut blocks = report::race::workloads(&race);
        if race.workloads.len() > 1 && !race.overall.is_empty() {
            blocks.extend([
                Block::heading(3, "overall, by geometric mean"),
                report::race::overall(&race),
            ]);
        }
        blocks.extend(report::check::findings(&race.failures, &race.disputes));
        blocks.extend(report::race::remarks(&race));
        context.console.blocks(&blocks)
    }
}

impl Args {
    fn options<'a>(&'a self, lab: Lab<'a>) -> Options<'a> {
        Options {
            heats: self.heats.unwrap_or(FEWEST_HEATS),
            batch: self.batch,
            seed: self.run.seed,
            threshold: self.threshold,
            against: self.against.as_deref(),
            only_winners: None,
            lab,
        }
    }

    /// A fixed number of heats takes as long as it takes.
    fn usual_budget(&self, usual: Duration) -> Duration {
        if self.heats.is_some() { Duration::MAX } else { usual }
    }
}

fn of_benchmarks(args: &Args, solvers: &[String], context: &Context) -> Result<Race> {
    let targets = match &args.benches[..] {
        [] => Vec::new(),
        names => Project::benches(names, &args.cargo.choice())?,
    };
    let (settings, wanted) =
        (&args.run.settings(context), Wanted { workloads: &args.workloads, solvers });
    let budget = (args.budget, args.usual_budget(USUAL_BUDGET_OF_BENCHMARKS));
    benchmarks::race(&targets, &args.runs, wanted, &args.options(context.lab(settings)), budget)
}

fn of_problem(args: &Args, selected: &[String], context: &Context) -> Result<Race> {
    if args.cargo.choice() != Choice::default() {
        return Err(Error::Usage("Cargo's flags are for --bench".into()));
    }
    let mut request = args.sources.request(&args.run, context);
    request.hints.largest_size = args.size.iter().copied().max();
    let mut opened = request.open(args.problem.as_deref(), selected, Build::Plain)?;
    opened.build_to_time(&[Build::Counting]);
    if !args.size.is_empty() {
        let sizes = BTreeSet::from_iter(&args.size).into_iter();
        let workloads = sizes.map(|&size| opened.problem.workload_of_size(size));
        opened.problem.inputs.workloads = workloads.collect::<Result<_>>()?;
    }
    let (problem, mut solvers) = (&opened.problem, opened.to_time()?);
    let against = args.against.as_deref().map(|name| problem.solver(name)).transpose()?;
    solvers.extend(against.filter(|against| {
        !against.is_known_wrong() && solvers.iter().all(|solver| solver.name != against.name)
    }));
    context.console.warn_if_debug();
    let lab = context.lab(&opened.settings).budgeted(args.budget, args.usual_budget(USUAL_BUDGET));
    let options = &args.options(lab);
    race::run(problem, entries(args, &opened, &solvers, options, context)?, options)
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
