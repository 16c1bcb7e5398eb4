//! `compare`

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use serde::{Deserialize, Serialize};

use super::{
    context::{Context, Found},
    problem_flags::SourceFlags,
    shared_flags::{FormatFlag, RunFlags, SolverFlag, percent, seconds},
};
use crate::{
    catalog::{ProblemEntry, Role},
    commands::{
        bisect::bisect,
        compare::{
            self, Options, Selection,
            versions::{History, Version},
        },
    },
    engine::settings::Settings,
    error::{Error, Result},
    progress::Progress,
    report::{Spare, comparison, folder},
    results::{Change, Comparison},
    toolchain::{
        cargo::{Choice, Project, Slot},
        git::Repository,
        language::Build,
        layout::Link,
    },
    worker::{self, Launch, Offer, Workers},
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The git revision to compare with; with --bisect, the slow one
    #[arg(value_name = "OLD", default_value = "HEAD", conflicts_with = "baseline_bin")]
    old: String,
    /// The revision to hold against it [default: the working tree]
    #[arg(value_name = "NEW", conflicts_with_all = ["baseline_bin", "bisect"])]
    new: Option<String>,
    /// Find the commit after this one that made a row slower
    #[arg(long, value_name = "GOOD", conflicts_with = "baseline_bin")]
    bisect: Option<String>,
    /// Compare with this executable instead
    #[arg(long, value_name = "PATH", conflicts_with = "sources")]
    baseline_bin: Option<PathBuf>,
    /// Only this problem, or a folder
    #[arg(long, value_name = "PATH")]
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
    /// The answers are meant to differ from the old side's
    #[arg(long)]
    accept_answers: bool,
    /// Exit 1 if a row stays unsure
    #[arg(long)]
    strict: bool,
    /// Print Markdown, for a pull request
    #[arg(long, conflicts_with_all = ["json", "format"])]
    markdown: bool,
    /// As for Cargo: the package to build [default: the running one]
    #[arg(long, short, value_name = "NAME")]
    package: Option<String>,
    /// As for Cargo: the features to build both sides with
    #[arg(long, short = 'F', value_name = "LIST")]
    features: Vec<String>,
    /// As for Cargo
    #[arg(long)]
    all_features: bool,
    /// As for Cargo
    #[arg(long)]
    no_default_features: bool,
    #[command(flatten)]
    format: FormatFlag,
    #[command(flatten)]
    solvers: SolverFlag,
    #[command(flatten)]
    sources: SourceFlags,
    #[command(flatten)]
    run: RunFlags,
}

/// The running program may be older than the working tree, and know neither its solvers nor its
/// workloads. So it only builds, and then hands over to the new build through this variable.
const HANDOVER: &str = "SOLVERLAB_HANDOVER";

/// The two programs may be of different releases, so keys are only ever added.
#[derive(Serialize, Deserialize)]
struct Handover {
    builds: Builds,
    program: Vec<String>,
}

/// The first executable of each side is used.
#[derive(Serialize, Deserialize)]
struct Builds {
    old: Vec<PathBuf>,
    new: Vec<PathBuf>,
    baseline: String,
    #[serde(default)]
    links: [Option<Link>; 2],
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Found> {
    if let Ok(handover) = env::var(HANDOVER) {
        let Handover { builds, program } = serde_json::from_str(&handover)
            .map_err(|error| Error::Usage(format!("{HANDOVER}: {error}")))?;
        return of_builds(args, builds, &Context { program, ..context.clone() });
    }
    if args.sources.has_commands() {
        return Err(Error::Usage(
            "a --command has no revisions to compare. Race its two versions instead".into(),
        ));
    }
    let is_folder = |name: &&String| {
        context.registry.find(name).is_err()
            && (Path::new(name).is_dir() || name.contains(['/', '.']))
    };
    match &args.problem {
        Some(name) if is_folder(&name) || args.sources.has_sources() => {
            return of_files(args, name, context);
        }
        None if args.sources.has_sources() => {
            return of_files(args, &args.sources.problem(context)?, context);
        }
        _ => {}
    }

    let Args { package, features, all_features, no_default_features, .. } = args;
    let choice = Choice {
        package: package.clone(),
        features: features.clone(),
        all_features: *all_features,
        no_default_features: *no_default_features,
    };
    let binary = args
        .baseline_bin
        .as_deref()
        .map(|path| path.canonicalize().map_err(Error::file("find", path)))
        .transpose()?;
    match (Project::find(&context.name, context.is_bench, &choice), binary) {
        (Err(_), Some(binary)) => {
            context.console.note(
                "there is no Cargo project here to build, so this executable is the new side",
            );
            let (baseline, new) =
                (binary.display().to_string(), vec![Launch::ourselves().program.clone()]);
            of_builds(
                args,
                Builds { old: vec![binary], new, baseline, links: [None, None] },
                context,
            )
        }
        (project, _) if args.new.is_some() || args.bisect.is_some() => {
            let (settings, problems) =
                (&args.run.settings(context), context.registry.select(args.problem.as_deref())?);
            let selections = select(args, &problems, &args.solvers)?;
            in_history(
                args,
                &History::of_project(project?, problems, settings, context.console)?,
                &selections,
                settings,
                context,
            )
        }
        (project, binary) => hand_over(args, &project?, binary, context),
    }
}

/// Builds the working tree and its baseline, and has the working tree's build compare them.
fn hand_over(
    args: &Args,
    project: &Project,
    binary: Option<PathBuf>,
    context: &Context,
) -> Result<Found> {
    let _turn = project.lock()?;
    let repository = binary.is_none().then(|| Repository::around(&project.root)).transpose()?;
    let commit = repository.as_ref().map(|repository| repository.resolve(&args.old)).transpose()?;
    let new = project.build_working_tree(repository.as_ref(), context.console)?;
    if project.is_fresh() {
        let ours: Vec<Offer> =
            context.registry.served().into_iter().map(|served| served.offer).collect();
        if Workers::new(args.run.settings(context).memory_mib)
            .offers(&Launch::solverlab(&new.program))?
            != ours
        {
            return Err(Error::Usage(
                "the build of the working tree has other solvers or workloads than this executable. Give `compare` the same --features as you gave Cargo".into(),
            ));
        }
    }
    let (old, link, baseline) = match (repository.zip(commit), binary.unwrap_or_default()) {
        (Some((repository, commit)), _) => {
            let old = project.build_revision(&repository, &commit, Slot::Old, context.console)?;
            (old.program, old.link, commit.label)
        }
        (None, binary) => (binary.clone(), None, binary.display().to_string()),
    };
    let builds =
        Builds { old: vec![old], new: vec![new.program], baseline, links: [link, new.link] };
    let handover = serde_json::to_string(&Handover { builds, program: context.program.clone() });
    let mut command = Command::new(&new.original);
    command
        .args(&context.args[1..])
        .env(HANDOVER, handover.map_err(|error| Error::Usage(error.to_string()))?);
    worker::tie_to_parent(&mut command);
    match command.status().map_err(Error::file("start", &new.original))?.code() {
        Some(0) => Ok(Found::Nothing),
        Some(1) => Ok(Found::Something),
        Some(2) => Ok(Found::ReportedError),
        _ => Err(Error::Process("the working tree's build ended without a verdict".into())),
    }
}

fn of_builds(args: &Args, builds: Builds, context: &Context) -> Result<Found> {
    let (settings, problems) =
        (&args.run.settings(context), context.registry.select(args.problem.as_deref())?);
    let (selections, Builds { old, new, baseline, links: [old_link, new_link] }) =
        (select(args, &problems, &args.solvers)?, builds);
    finish(args, settings, context, &|options| {
        let version = |label, programs: &[PathBuf], link: &Option<Link>| {
            Version::of_executable(
                label,
                (&programs.first().cloned().unwrap_or_default(), link.clone()),
                &problems,
                settings,
            )
        };
        let versions = [version(&baseline, &old, &old_link)?, version("", &new, &new_link)?];
        compare::run(versions, &selections, options, context.console)
    })
}

fn of_files(args: &Args, name: &str, context: &Context) -> Result<Found> {
    let opened = args.sources.open(name, &args.solvers, &args.run, Build::Plain, context)?;
    let only = match args.solvers.names.is_empty() {
        true => SolverFlag { names: opened.added.clone() },
        false => opened.selection.clone(),
    };
    let mut selections = select(args, &[&opened.problem], &only)?;
    for selection in &mut selections {
        selection
            .solvers
            .retain(|name| opened.problem.solver(name).is_ok_and(|solver| solver.file.is_some()));
    }
    let history = History::of_files(
        &opened.problem,
        args.sources.hints(),
        &opened.settings,
        context.console,
    )?;
    in_history(args, &history, &selections, &opened.settings, context)
}

/// With no second revision, the new side is the user's files.
fn in_history(
    args: &Args,
    history: &History,
    selections: &[Selection],
    settings: &Settings,
    context: &Context,
) -> Result<Found> {
    let resolve = |name: &Option<String>| {
        name.as_ref().map(|name| history.repository.resolve(name)).transpose()
    };
    let (old, new, good) =
        (history.repository.resolve(&args.old)?, resolve(&args.new)?, resolve(&args.bisect)?);
    let Some(first) = selections.first() else {
        return Err(Error::Usage(
            "nothing was compared: there is no workload to time the selected solvers on".into(),
        ));
    };
    finish(args, settings, context, &|options| {
        if let Some(good) = &good {
            return bisect(
                history,
                &history.repository.history(good, &old)?,
                selections,
                options,
                context.console,
            );
        }
        let old = history.at(&old, Slot::Old)?;
        let later = new.as_ref().map_or_else(
            || Ok(Version::of_files(first.problem)),
            |new| history.at(new, Slot::Later),
        )?;
        let result = compare::run([old, later], selections, options, context.console)?;
        Ok(Comparison { revision: new.as_ref().map(|new| new.label.clone()), ..result })
    })
}

/// Runs `comparing`, and saves and prints its result.
fn finish(
    args: &Args,
    settings: &Settings,
    context: &Context,
    comparing: &dyn Fn(Options) -> Result<Comparison>,
) -> Result<Found> {
    let out = settings.replays.out.join("compare");
    folder::ensure_usable(&out)?;
    context.console.warn_if_debug();
    let Args { threshold, budget, accept_answers, .. } = *args;
    let result = comparing(Options {
        threshold,
        budget,
        seed: args.run.seed,
        accepts_answers: accept_answers,
        is_only_timed: false,
        settings,
    })?;
    let published = Spare::save(&out, &result).publish(&out, &comparison::files(&result));
    let printed = if let Some(tracker) = args.format.tracker() {
        context.console.json(&tracker.comparison(&result))
    } else if args.run.json {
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

fn select<'a>(
    args: &Args,
    problems: &[&'a ProblemEntry],
    solvers: &SolverFlag,
) -> Result<Vec<Selection<'a>>> {
    solvers.validate(problems)?;
    let workloads = || {
        problems
            .iter()
            .flat_map(|problem| &problem.workloads)
            .map(|workload| workload.name.as_str())
    };
    if let Some(name) = args.workloads.iter().find(|name| workloads().all(|known| known != *name)) {
        return Err(Error::unknown("workload", name, workloads()));
    }
    let selections = problems.iter().map(|&problem| {
        let timed =
            solvers.select(problem).into_iter().filter(|solver| solver.role != Role::KnownWrong);
        Selection {
            problem,
            solvers: timed.map(|solver| solver.name.clone()).collect(),
            workloads: problem
                .select_workloads(&args.workloads)
                .iter()
                .map(|workload| workload.name.clone())
                .collect(),
            with_axes: args.workloads.is_empty(),
        }
    });
    Ok(selections
        .filter(|selection| !selection.solvers.is_empty() && !selection.workloads.is_empty())
        .collect())
}
