//! `compare`

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use super::{
    context::Context,
    problem_flags::SourceFlags,
    shared_flags::{FormatFlag, RunFlags, SolverFlag, percent, seconds},
};
use crate::{
    catalog::Build,
    commands::{
        bisect::bisect,
        compare::{self, NEW, OLD, Options, Revisions, Selection},
    },
    engine::settings::Settings,
    error::{Error, Result},
    pages,
    progress::Progress,
    report::{Backup, comparison, folder},
    results::Comparison,
    revisions::{
        History, Solvers, benchmarks,
        handover::{Builds, hand_over},
    },
    toolchain::{
        cargo::{Choice, Project},
        git::Repository,
    },
};

const FOR_SOLVERS: [&str; 6] =
    ["baseline_bin", "problem", "sources", "commands", "names", "accept_answers"];
const FOR_CARGO: [&str; 6] =
    ["benches", "package", "profile", "features", "all_features", "no_default_features"];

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
    /// Compare the benchmarks of this Cargo bench target; may be repeated [default: all, if the crate does not use solverlab]
    #[arg(long = "bench", value_name = "NAME", conflicts_with_all = FOR_SOLVERS)]
    benches: Vec<String>,
    /// Compare the benchmarks that this shell command prints, or else its own time
    #[arg(long = "run", value_name = "COMMAND", conflicts_with_all = FOR_SOLVERS, conflicts_with_all = FOR_CARGO)]
    command: Option<String>,
    /// With --run: a shell command that builds each side first
    #[arg(long, value_name = "COMMAND", requires = "command")]
    build: Option<String>,
    /// Only this problem, or a folder
    #[arg(long, value_name = "PATH")]
    problem: Option<String>,
    /// Only this workload and no axis, or only this benchmark; may be repeated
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
    /// Exit 1 if any row stays unsure
    #[arg(long)]
    strict: bool,
    /// Print Markdown, for a pull request
    #[arg(long, conflicts_with_all = ["json", "format"])]
    markdown: bool,
    /// As for Cargo: the package to build [default: the running one]
    #[arg(long, short, value_name = "NAME")]
    package: Option<String>,
    /// As for Cargo: the profile to build both sides with [default: the running one, if that is optimized]
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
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

/// Gives the exit code of the working tree's build, if that has done the comparing.
pub(super) fn run(args: &Args, context: &Context) -> Result<Option<u8>> {
    if let Some(builds) = Builds::handed_over()? {
        return of_builds(
            args,
            &builds,
            &Context { program: builds.program.clone(), ..context.clone() },
        )
        .map(|()| None);
    }
    let request = args.sources.request(&args.run, context);
    if !request.commands.is_empty() {
        return Err(Error::Usage(
            "a --command has no revisions to compare. Race its two versions instead".into(),
        ));
    }
    if let Some(command) = &args.command {
        let (repository, mut revisions) = benchmarks::of_command(
            command,
            args.build.as_deref(),
            &args.workloads,
            context.console,
        )?;
        return in_history(args, (&repository, &mut *revisions), &request.settings, context)
            .map(|()| None);
    }
    let is_folder = |name: &&String| {
        context.registry.find(name).is_err()
            && (Path::new(name).is_dir() || name.contains(['/', '.']))
    };
    if args.problem.as_ref().filter(is_folder).is_some() || !request.sources.is_empty() {
        return of_files(args, context).map(|()| None);
    }

    let Args { package, features, all_features, no_default_features, .. } = args;
    let choice = Choice {
        package: package.clone(),
        profile: args.profile.clone(),
        features: features.clone(),
        all_features: *all_features,
        no_default_features: *no_default_features,
    };
    let binary = args
        .baseline_bin
        .as_deref()
        .map(|path| path.canonicalize().map_err(Error::file("find", path)))
        .transpose()?;
    let project = match args.benches[..] {
        [] => Project::find(&context.name, context.is_bench, &choice),
        _ => Ok(None),
    };
    match (project, binary) {
        (Err(_) | Ok(None), Some(binary)) => {
            context.console.note(
                "there is no Cargo project here to build, so this executable is the new side",
            );
            of_builds(args, &Builds::against(binary), context)
        }
        (Err(error), None) => Err(Error::Usage(format!(
            "{error}\nFor other projects, pass --run COMMAND or --source FILE"
        ))),
        (Ok(None), None) => {
            if args.problem.is_some() || !args.solvers.names.is_empty() {
                return Err(Error::Usage(
                    "no package here uses solverlab, so there are no problems or solvers to select"
                        .into(),
                ));
            }
            let targets = Project::benches(&args.benches, &choice)?;
            let (repository, mut revisions) = benchmarks::of_targets(
                targets,
                !args.benches.is_empty(),
                &args.workloads,
                context.console,
            )?;
            in_history(args, (&repository, &mut *revisions), &request.settings, context)
        }
        (Ok(Some(project)), _) if args.new.is_some() || args.bisect.is_some() => {
            let (settings, problems) =
                (&args.run.settings(context), context.registry.select(args.problem.as_deref())?);
            let selections = Selection::all(&problems, &args.solvers.names, &args.workloads)?;
            let history = History::of_project(project, problems, settings, context.console)?;
            in_history(
                args,
                (&history.repository.clone(), &mut Solvers::new(history, selections)?),
                settings,
                context,
            )
        }
        (Ok(Some(project)), binary) => match hand_over(
            &project,
            (&args.old, binary),
            context.registry,
            &context.args[1..],
            &request.settings,
            context.console,
        )? {
            Some(code @ 0..=2) => return Ok(Some(code as u8)),
            _ => Err(Error::Process("the working tree's build ended without a verdict".into())),
        },
    }
    .map(|()| None)
}

fn of_builds(args: &Args, builds: &Builds, context: &Context) -> Result<()> {
    let (settings, problems) =
        (&args.run.settings(context), context.registry.select(args.problem.as_deref())?);
    let selections = Selection::all(&problems, &args.solvers.names, &args.workloads)?;
    finish(args, settings, context, &mut |options| {
        let versions = builds.versions(&problems, settings)?;
        compare::run(versions, &selections, options)
    })
}

fn of_files(args: &Args, context: &Context) -> Result<()> {
    let opened = args.sources.request(&args.run, context).open(
        args.problem.as_deref(),
        &args.solvers.names,
        Build::Plain,
    )?;
    let only = if args.solvers.names.is_empty() { &opened.added } else { &opened.selected };
    let mut selections = Selection::all(&[&opened.problem], only, &args.workloads)?;
    for selection in &mut selections {
        selection
            .solvers
            .retain(|name| opened.problem.solver(name).is_ok_and(|solver| solver.is_source()));
    }
    let history =
        History::of_files(&opened.problem, &opened.conventions, &opened.settings, context.console)?;
    let repository = history.repository.clone();
    in_history(
        args,
        (&repository, &mut Solvers::new(history, selections)?),
        &opened.settings,
        context,
    )
}

/// With no second revision, the new side is the user's files.
fn in_history(
    args: &Args,
    (repository, revisions): (&Repository, &mut dyn Revisions),
    settings: &Settings,
    context: &Context,
) -> Result<()> {
    let resolve =
        |name: &Option<String>| name.as_ref().map(|name| repository.resolve(name)).transpose();
    let (old, new) = (repository.resolve(&args.old)?, resolve(&args.new)?);
    let commits = resolve(&args.bisect)?.map(|good| repository.history(&good, &old)).transpose()?;
    finish(args, settings, context, &mut |options| {
        if let Some(commits) = &commits {
            return bisect(revisions, commits, options);
        }
        revisions.load(NEW, new.as_ref())?;
        revisions.load(OLD, Some(&old))?;
        let result = revisions.compare(None, options)?;
        Ok(Comparison { revision: new.as_ref().map(|new| new.label.clone()), ..result })
    })
}

/// Runs `comparing`, and saves and prints its result.
fn finish(
    args: &Args,
    settings: &Settings,
    context: &Context,
    comparing: &mut dyn FnMut(Options) -> Result<Comparison>,
) -> Result<()> {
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
        ignores_layout: false,
        is_strict: args.strict,
        lab: context.lab(settings),
    })?;
    let result = Comparison { conclusion: context.ledger.conclusion(), ..result };
    let published = Backup::save(&out, &result).publish(&out, pages::of_comparison(&result));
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
    context.console.note(&format!("report: {}", pages::front(&out).display()));
    Ok(())
}
