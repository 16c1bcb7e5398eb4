//! `compare`

use std::path::{Path, PathBuf};

use super::{compare_flags::Flags, context::Context, history};
use crate::{
    catalog::Build,
    commands::{
        bisect::bisect,
        compare::{self, NEW, OLD, Options, Revisions, Selection},
        timeline::Timeline,
    },
    engine::settings::Settings,
    error::{Error, Result},
    pages,
    progress::Progress,
    report::{Backup, comparison, folder},
    results::{Comparison, Run},
    revisions::{
        History, Solvers, benchmarks,
        handover::{Builds, hand_over},
        why,
    },
    toolchain::{cargo::Project, git::Repository},
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The git revision to compare with; with --bisect, the slow one
    #[arg(value_name = "OLD", default_value = "HEAD", conflicts_with = "baseline_bin")]
    old: String,
    /// The revision to compare it with [default: the working tree]
    #[arg(value_name = "NEW", conflicts_with_all = ["baseline_bin", "bisect"])]
    new: Option<String>,
    /// Find the commit after this one that made a row slower
    #[arg(long, value_name = "GOOD", conflicts_with = "baseline_bin")]
    bisect: Option<String>,
    /// Compare with this executable instead
    #[arg(long, value_name = "PATH", conflicts_with_all = ["sources", "benches", "command"])]
    baseline_bin: Option<PathBuf>,
    /// Whether every commit up to the new one is timed.
    #[arg(skip)]
    is_history: bool,
    #[command(flatten)]
    flags: Flags,
}

impl From<history::Args> for Args {
    fn from(history::Args { range: [old, new], flags }: history::Args) -> Self {
        Self { old, new: Some(new), bisect: None, baseline_bin: None, is_history: true, flags }
    }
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
    let request = args.flags.sources.request(&args.flags.run, context);
    if !request.commands.is_empty() {
        return Err(Error::Usage(
            "a --command has no revisions to compare. Race its two versions instead".into(),
        ));
    }
    if let Some(command) = &args.flags.command {
        let (repository, mut revisions) = benchmarks::of_command(
            command,
            args.flags.build.as_deref(),
            &args.flags.workloads,
            context.console,
        )?;
        return in_history(args, (&repository, &mut *revisions), &request.settings, context)
            .map(|()| None);
    }
    let is_folder = |name: &&String| {
        context.registry.find(name).is_err()
            && (Path::new(name).is_dir() || name.contains(['/', '.']))
    };
    if args.flags.problem.as_ref().filter(is_folder).is_some() || request.adds_files() {
        return of_files(args, context).map(|()| None);
    }

    let choice = args.flags.cargo.choice();
    let binary = args
        .baseline_bin
        .as_deref()
        .map(|path| path.canonicalize().map_err(Error::file("find", path)))
        .transpose()?;
    let project = match args.flags.benches[..] {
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
            if args.flags.problem.is_some() || !args.flags.solvers.names.is_empty() {
                return Err(Error::Usage(
                    "no package here uses solverlab, so there are no problems or solvers to select"
                        .into(),
                ));
            }
            let targets = Project::benches(&args.flags.benches, &choice)?;
            let (repository, mut revisions) = benchmarks::of_targets(
                targets,
                !args.flags.benches.is_empty(),
                &args.flags.workloads,
                context.console,
            )?;
            in_history(args, (&repository, &mut *revisions), &request.settings, context)
        }
        (Ok(Some(project)), _) if args.new.is_some() || args.bisect.is_some() => {
            let (settings, problems) = (
                &args.flags.run.settings(context),
                context.registry.select(args.flags.problem.as_deref())?,
            );
            let selections =
                Selection::all(&problems, &args.flags.solvers.names, &args.flags.workloads)?;
            let turn = Some(project.lock()?);
            let history =
                History::of_project((project, turn), problems, settings, context.console)?;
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
    let (settings, problems) = (
        &args.flags.run.settings(context),
        context.registry.select(args.flags.problem.as_deref())?,
    );
    let selections = Selection::all(&problems, &args.flags.solvers.names, &args.flags.workloads)?;
    finish(args, settings, context, &mut |options| {
        let versions = builds.versions(&problems, settings)?;
        let mut result = compare::run(versions, &selections, options)?;
        // The process that has handed the builds over still holds the lock on the project.
        let is_explained = args.baseline_bin.is_none() && !compare::why::rows(&result).is_empty();
        let project = is_explained
            .then(|| Project::find(&context.name, context.is_bench, &args.flags.cargo.choice()));
        if let Some(Ok(Some(project))) = project {
            let history =
                History::of_project((project, None), problems.clone(), settings, context.console)?;
            let (repository, old) =
                (history.repository.clone(), history.repository.resolve(&args.old)?);
            let solvers = Solvers::new(history, selections.clone())?;
            why::explain(
                &mut result,
                (&repository, &solvers),
                (&old, None),
                args.flags.lines,
                options,
            );
        }
        Ok(result)
    })
}

fn of_files(args: &Args, context: &Context) -> Result<()> {
    let opened = args.flags.sources.request(&args.flags.run, context).open(
        args.flags.problem.as_deref(),
        &args.flags.solvers.names,
        Build::Plain,
    )?;
    let only = if args.flags.solvers.names.is_empty() { &opened.added } else { &opened.selected };
    let mut selections = Selection::all(&[&opened.problem], only, &args.flags.workloads)?;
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
    if let Some(new) = new.as_ref().filter(|_| args.is_history) {
        let (commits, options) =
            (repository.history(&old, new)?, options(&args.flags, settings, context));
        return history::finish(
            &args.flags,
            &mut Timeline::new(revisions, &commits),
            (settings, options),
            context,
        );
    }
    let commits = resolve(&args.bisect)?.map(|good| repository.history(&good, &old)).transpose()?;
    finish(args, settings, context, &mut |options| {
        if let Some(commits) = &commits {
            return bisect(&mut Timeline::new(revisions, commits), options);
        }
        revisions.load(NEW, new.as_ref())?;
        revisions.load(OLD, Some(&old))?;
        let mut result = revisions.compare(None, options)?;
        why::explain(
            &mut result,
            (repository, revisions),
            (&old, new.as_ref()),
            args.flags.lines,
            options,
        );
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
    let result = comparing(options(&args.flags, settings, context))?;
    let result =
        Comparison { conclusion: context.ledger.conclusion(), machine: Run::machine(), ..result };
    let published = Backup::save(&out, &result).publish(&out, pages::of_comparison(&result));
    let printed = if let Some(tracker) = args.flags.format.tracker() {
        context.console.json(&tracker.comparison(&result))
    } else if args.flags.run.json {
        context.console.json(&result)
    } else if args.flags.markdown {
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

fn options<'a>(flags: &Flags, settings: &'a Settings, context: &'a Context) -> Options<'a> {
    context.console.warn_if_debug();
    Options {
        threshold: flags.threshold,
        budget: flags.budget,
        seed: flags.run.seed,
        accepts_answers: flags.accept_answers,
        is_only_timed: false,
        ignores_layout: false,
        is_precise: false,
        is_strict: flags.strict,
        lab: context.lab(settings),
    }
}
