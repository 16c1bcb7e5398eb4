//! `worst`

use std::time::Duration;

use super::{
    context::{Context, Found},
    problem_flags::SourceFlags,
    shared_flags::{RunFlags, SolverFlag, seconds},
};
use crate::{
    api::Rng,
    catalog::ProblemEntry,
    commands::worst::Search,
    engine::batch::Batch,
    error::{Error, Result},
    import::cases::{self, TestCase},
    progress::Progress,
    report::{self, Spare, folder},
    toolchain::language::Build,
};

/// The generated inputs of each kind that the search may begin from.
const STARTS: usize = 7;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A problem, or a folder
    problem: String,
    /// The solver to make slow [default: the source, or else the one that `solve` uses]
    #[arg(long, value_name = "NAME")]
    solver: Option<String>,
    /// Look for the largest ratio to this solver
    #[arg(long, value_name = "NAME")]
    against: Option<String>,
    /// Search at one size of this axis [default: at the sizes of the workloads]
    #[arg(long, value_name = "NAME", requires = "size")]
    axis: Option<String>,
    /// That size
    #[arg(long, value_name = "N")]
    size: Option<u64>,
    /// How long to search
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = seconds)]
    budget: Duration,
    #[command(flatten)]
    sources: SourceFlags,
    #[command(flatten)]
    run: RunFlags,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Found> {
    let named = args.solver.iter().chain(args.against.iter().filter(|_| args.solver.is_some()));
    let opened = args.sources.open(
        &args.problem,
        &SolverFlag { names: named.cloned().collect() },
        &args.run,
        Build::Plain,
        context,
    )?;
    let (problem, settings) = (&opened.problem, &opened.settings);
    let solver = args
        .solver
        .as_ref()
        .or(opened.added.first())
        .map_or_else(|| problem.preferred(), |name| problem.solver(name))?;
    let against = args.against.as_ref().map(|name| problem.solver(name)).transpose()?;
    let (starts, smaller) = starts(args, problem)?;
    let out = settings.replays.out.join("worst");
    folder::ensure_usable(&out)?;

    context.console.warn_if_debug();
    let solvers = [solver].into_iter().chain(against).collect();
    let mut worst = Search {
        problem,
        solvers,
        starts,
        smaller,
        budget: args.budget,
        seed: args.run.seed,
        settings,
    }
    .run(context.console)?;
    let line = cases::line(&worst.input, None);
    match settings.replays.write(
        "worst-cases",
        &problem.name,
        &line,
        "jsonl",
        format!("{line}\n").as_bytes(),
    ) {
        Ok(path) => worst.saved = Some(path),
        Err(error) => context.console.note(&format!("the input was not saved: {error}")),
    }
    let published = Spare::save(&out, &worst).publish(&out, &report::worst::files(&worst));
    published.and(if args.run.json {
        context.console.json(&worst)
    } else {
        context.console.blocks(&report::worst::blocks(&worst))
    })?;
    context.console.note(&format!("the search is drawn in {}", out.join("index.html").display()));
    Ok(Found::when(!worst.failures.is_empty() || !worst.disputes.is_empty()))
}

/// Inputs of the size wanted, and of an eighth of it where that is still large enough to show a pattern.
fn starts(args: &Args, problem: &ProblemEntry) -> Result<(Vec<TestCase>, Vec<TestCase>)> {
    let seed = args.run.seed;
    let Some(size) = args.size else {
        let batches = problem
            .select_workloads(&[])
            .into_iter()
            .map(|workload| Batch::of_workload(problem, workload, seed, Some(STARTS), 0));
        let mut batches = batches.collect::<Result<Vec<_>>>()?;
        // A folder's workloads are of several sizes, and only the last is as large as allowed.
        batches.retain(|batch| {
            problem.folder.is_none() || !["small", "medium", "files"].contains(&batch.name.as_str())
        });
        let starts: Vec<TestCase> = batches.into_iter().flat_map(|batch| batch.cases).collect();
        return match starts.is_empty() {
            true => Err(Error::Usage(format!(
                "{} has no generated workload to search from",
                problem.name
            ))),
            false => Ok((starts, Vec::new())),
        };
    };
    let first = problem.axes.first().ok_or_else(|| {
        Error::Usage(format!("{} has no axis, so it takes no --size", problem.name))
    });
    let axis = args.axis.as_ref().map_or(first, |name| problem.axis(name))?;
    let (least, most) = axis.limits;
    if !(least.max(1)..=most).contains(&size) {
        return Err(Error::Usage(format!(
            "--size: {} runs from {least} to {most}, so {size} is out of range",
            axis.name
        )));
    }
    let at = |size: u64| {
        let draw = |index| {
            TestCase::drawn(
                &axis.generate,
                size,
                &mut Rng::new(seed, &axis.name, index),
                format!("{} = {size}", axis.name),
            )
        };
        (0..STARTS as u64).map(draw).collect::<Result<Vec<_>>>()
    };
    Ok((at(size)?, if size / 8 >= least.max(16) { at(size / 8)? } else { Vec::new() }))
}
