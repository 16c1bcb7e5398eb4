//! `compare`

use std::{env, path::PathBuf, process::Command, time::Duration};

use serde::{Deserialize, Serialize};

use super::{
    context::{Context, Found},
    shared_flags::{RunFlags, SolverFlag, percent, seconds},
};
use crate::{
    catalog::Role,
    commands::compare::{self, Options, Selection},
    error::{Error, Result},
    json,
    progress::Progress,
    report::{Spare, comparison, folder},
    results::Change,
    toolchain::{cargo::Project, revision::Builds},
    worker::{self, Launch},
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The git revision to compare the working tree with
    #[arg(value_name = "REV", default_value = "HEAD", conflicts_with = "baseline_bin")]
    revision: String,
    /// Compare with this executable instead
    #[arg(long, value_name = "PATH")]
    baseline_bin: Option<PathBuf>,
    /// Only this problem
    #[arg(long, value_name = "P")]
    problem: Option<String>,
    /// Only this workload, and no axis; may be repeated
    #[arg(long = "workload", value_name = "NAME")]
    workloads: Vec<String>,
    /// The least change that matters
    #[arg(long, value_name = "PERCENT", default_value = "3", value_parser = percent)]
    threshold: f64,
    /// The most time to spend on timing [default: what checking and counting leave of 80 s, from 25 to 65]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    budget: Option<Duration>,
    /// Exit 1 if a row stays unsure
    #[arg(long)]
    strict: bool,
    /// Print Markdown, for a pull request
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    #[command(flatten)]
    solvers: SolverFlag,
    #[command(flatten)]
    run: RunFlags,
}

/// The running program may be older than the working tree, and know neither its solvers nor its
/// workloads. So it only builds, and then hands over to the new build through this variable.
const HANDOVER: &str = "SOLVERLAB_HANDOVER";

#[derive(Serialize, Deserialize)]
struct Handover {
    builds: Builds,
    program: Vec<String>,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Found> {
    if let Ok(handover) = env::var(HANDOVER) {
        let Handover { builds, program } = json::parse(&handover).map_err(Error::Usage)?;
        return compare(args, &builds, &Context { program, ..context.clone() });
    }
    let binary = args
        .baseline_bin
        .as_deref()
        .map(|path| path.canonicalize().map_err(Error::file("find", path)))
        .transpose()?;
    let project = match (Project::find(&context.name), &binary) {
        (Err(_), Some(binary)) => {
            context.console.note(
                "there is no Cargo project here to build, so this executable is the new side",
            );
            let new = vec![Launch::ourselves().program.clone()];
            return compare(
                args,
                &Builds { old: vec![binary.clone()], new, baseline: binary.display().to_string() },
                context,
            );
        }
        (project, _) => project?,
    };
    let _turn = project.lock()?;
    let builds = match &binary {
        Some(binary) => project.against_binary(binary, context.console)?,
        None => project.against_revision(&args.revision, context.console)?,
    };

    context.console.print("")?;
    let new = builds.new[0].clone();
    let handover = json::Json::of(&Handover { builds, program: context.program.clone() });
    let mut command = Command::new(&new);
    worker::tie_to_parent(command.args(&context.args[1..]).env(HANDOVER, handover.text()));
    match command.status().map_err(Error::file("start", &new))?.code() {
        Some(0) => Ok(Found::Nothing),
        Some(1) => Ok(Found::Something),
        Some(2) => Ok(Found::ReportedError),
        _ => Err(Error::Process("the working tree's build ended without a verdict".into())),
    }
}

fn compare(args: &Args, builds: &Builds, context: &Context) -> Result<Found> {
    let selections = select(args, context)?;
    let out = args.run.settings(context).replays.out.join("compare");
    folder::ensure_usable(&out)?;
    context.console.warn_if_debug();
    let settings = &args.run.settings(context);
    let options = Options {
        builds,
        threshold: args.threshold,
        budget: args.budget,
        seed: args.run.seed,
        settings,
    };
    let result = compare::run(context.registry, &selections, &options, context.console)?;

    let published = Spare::save(&out, &result).publish(&out, &comparison::files(&result));
    let printed = if args.run.json {
        context.console.json(&result)
    } else if args.markdown {
        context.console.print(&comparison::markdown(&result))
    } else {
        // A terminal shows the end, so that is where the summary goes.
        let mut blocks = comparison::blocks(&result);
        blocks[1..].rotate_left(1);
        context.console.blocks(&blocks)
    };
    published.and(printed)?;
    context
        .console
        .note(&format!("the intervals are drawn in {}", out.join("index.html").display()));
    Ok(Found::when(result.has_regression() || (args.strict && result.has(Change::Unsure))))
}

fn select<'a>(args: &Args, context: &Context<'a>) -> Result<Vec<Selection<'a>>> {
    let problems = context.registry.select(args.problem.as_deref())?;
    args.solvers.validate(&problems)?;
    let workloads = || {
        problems
            .iter()
            .flat_map(|problem| &problem.workloads)
            .map(|workload| workload.name.as_str())
    };
    if let Some(name) = args.workloads.iter().find(|name| workloads().all(|known| known != *name)) {
        return Err(Error::unknown("workload", name, workloads()));
    }
    let selections = problems.iter().map(|&problem| Selection {
        problem,
        solvers: args
            .solvers
            .select(problem)
            .into_iter()
            .filter(|solver| solver.role != Role::KnownWrong)
            .collect(),
        workloads: problem.select_workloads(&args.workloads),
        with_axes: args.workloads.is_empty(),
    });
    Ok(selections
        .filter(|selection| !selection.solvers.is_empty() && !selection.workloads.is_empty())
        .collect())
}
