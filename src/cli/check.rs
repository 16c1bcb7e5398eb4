//! `check`

use std::path::{Path, PathBuf};

use clap::value_parser;
use serde::Serialize;

use super::{
    context::Context,
    open::{Opened, Request},
    problem_flags::SourceFlags,
    shared_flags::{RunFlags, SolverFlag, announce},
};
use crate::{
    catalog::{Build, ProblemEntry},
    commands::check,
    engine::{
        check::Checked,
        ledger::State,
        plan::{Plan, Shard},
        settings::Settings,
    },
    error::{Error, Result},
    import::text::Text,
    json::Json,
    judge::Conventions,
    progress::{Progress, Silent},
    report,
    results::{Check, Failure},
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Only this problem, a folder, one source in a folder, a folder of problems, or a Python module
    problem: Option<String>,
    /// Random cases for each problem, after the edge cases and the tiny ones [default: 1000, or for a source or a folder as many as fit in 10 s]
    #[arg(long, value_name = "N",  conflicts_with = "given",
          value_parser = value_parser!(u64).range(..=1_000_000_000_000))]
    cases: Option<u64>,
    /// Run the cases in this file instead
    #[arg(long, value_name = "CASES", group = "given", requires = "problem")]
    file: Option<PathBuf>,
    /// Run this one case instead
    #[arg(long, value_name = "TEXT", group = "given", requires = "problem")]
    case: Option<String>,
    /// Run only part I of N, counted from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Also write each counterexample into the folder, as a case
    #[arg(long, requires = "problem")]
    keep: bool,
    /// Trust the reference instead of testing it by the laws, to speed up a long run
    #[arg(long)]
    skip_laws: bool,
    #[command(flatten)]
    solvers: SolverFlag,
    #[command(flatten)]
    sources: SourceFlags,
    #[command(flatten)]
    run: RunFlags,
}

#[derive(Serialize)]
struct Summary<'a> {
    cases: u64,
    failures: Vec<&'a Failure>,
    seed: u64,
    problems: &'a [Check],
}

pub(super) fn run(args: &Args, context: &Context) -> Result<()> {
    let mut request = args.sources.request(&args.run, context);
    let folder =
        args.problem.as_ref().filter(|name| context.registry.find(name).is_err()).map(Path::new);
    let parts = match folder.filter(|own| own.is_dir()) {
        Some(folder) => Conventions::problems_in(folder, &mut request.settings, context.console)?,
        None => Vec::new(),
    };
    let (checks, unread) = match folder.filter(|_| !parts.is_empty()) {
        Some(folder) => check_collection(folder, &parts, &request, args, context)?,
        None => (check_named(&request, args, context)?, Vec::new()),
    };

    if args.run.json {
        let failures = checks.iter().flat_map(|check| &check.failures).collect();
        let cases = checks.iter().map(|check| check.cases).sum();
        context.json(&Summary { cases, failures, seed: args.run.seed, problems: &checks })
    } else if parts.is_empty() {
        context.console.blocks(&checks.iter().flat_map(report::check::section).collect::<Vec<_>>())
    } else {
        context.console.blocks(&report::collection::blocks(&checks, &unread))
    }
}

/// The problem that is named, or else all of the registry.
fn check_named(request: &Request, args: &Args, context: &Context) -> Result<Vec<Check>> {
    let all = || context.registry.problems.iter().map(|problem| problem.name.clone()).collect();
    let names: Vec<String> = args.problem.clone().map_or_else(all, |name| vec![name]);
    let opened =
        names.iter().map(|name| request.open(Some(name), &args.solvers.names, Build::Strict));
    let opened = opened.collect::<Result<Vec<_>>>()?;
    let problems: Vec<_> = opened.iter().map(|opened| &opened.problem).collect();
    ProblemEntry::require_known(&problems, &args.solvers.names)?;
    let selected = opened.iter().filter(|own| !own.problem.select(&own.selected).is_empty());
    selected.map(|opened| check_one(opened, args, context)).collect()
}

/// Goes on past a problem that cannot be judged. The names of those are returned too.
fn check_collection(
    folder: &Path,
    parts: &[PathBuf],
    request: &Request,
    args: &Args,
    context: &Context,
) -> Result<(Vec<Check>, Vec<String>)> {
    if args.file.is_some()
        || args.case.is_some()
        || !args.solvers.names.is_empty()
        || request.adds_files()
    {
        let cause = format!(
            "it holds {} problems. For these flags, name one, such as {}",
            parts.len(),
            parts[0].display()
        );
        return Err(Error::in_file(&folder.display().to_string(), cause));
    }
    // The notes of so many problems would bury the table. A check of one shows its own.
    let request = Request {
        progress: &Silent,
        settings: request.settings.clone(),
        hints: request.hints.clone(),
        ..*request
    };
    let (mut checks, mut unread) = (Vec::new(), Vec::new());
    for (number, path) in (1..).zip(parts) {
        let name = path.strip_prefix(folder).unwrap_or(path).display().to_string();
        context.console.note(&format!("problem {number} of {}: {name}", parts.len()));
        let argument = Path::new(".").join(path).display().to_string();
        let checked = request.open(Some(&argument), &[], Build::Strict).and_then(|mut opened| {
            opened.problem.name.clone_from(&name);
            check_one(&opened, args, context)
        });
        checks.push(checked.unwrap_or_else(|error| {
            context.ledger.enter(["", &name, ""], State::NotJudged(error.to_string()));
            unread.push(name.clone());
            Check { problem: name, ..Check::default() }
        }));
    }
    Ok((checks, unread))
}

fn check_one(opened: &Opened, args: &Args, context: &Context) -> Result<Check> {
    if args.keep && !opened.conventions.can_keep() {
        return Err(Error::Usage("--keep needs a folder that is no package".into()));
    }
    let solvers = &opened.problem.select(&opened.selected);
    let checked = Checked { solvers, excuse_known_wrong: args.solvers.names.is_empty() };
    let settings = Settings { apply_laws: !args.skip_laws, ..opened.settings.clone() };
    let plan = plan(args, opened, context)?;
    if let [only] = &opened.problem.solvers[..]
        && opened.problem.is_reference(only)
    {
        context.console.note(&format!(
            "{} is its own reference, so a wrong answer may pass. Add a plain solver to check it against",
            only.name
        ));
    }
    let check = check::run(context.lab(&settings), &plan, checked)?;
    store(&check, args, opened, context).map(|()| check)
}

fn plan<'a>(
    args: &Args,
    Opened { problem, conventions, .. }: &'a Opened,
    context: &Context,
) -> Result<Plan<'a>> {
    let plan = match (&args.file, &args.case) {
        (Some(path), _) => Plan::given(
            problem,
            announce(
                conventions.read_file(&problem.schema, path)?,
                &path.to_string_lossy(),
                context,
            ),
        ),
        (_, Some(text)) => Plan::given(
            problem,
            announce(
                conventions.read_cases(&problem.schema, &Text::new("--case", text))?,
                "--case",
                context,
            ),
        ),
        // Shards must agree on their cases, whatever each machine has seen before.
        _ if args.shard.is_some() => Plan::generated(problem, args.run.seed, args.cases)?,
        _ => Plan::generated(problem, args.run.seed, args.cases)?.with(conventions.earlier_cases()),
    };
    Ok(plan.shard(args.shard))
}

/// Has the folder remember the counterexamples that are not among its own cases, and keep them if asked.
fn store(check: &Check, args: &Args, opened: &Opened, context: &Context) -> Result<()> {
    let Opened { problem, conventions, .. } = opened;
    if check.failures.is_empty() || !conventions.can_keep() {
        return Ok(());
    }
    let own: Vec<Json> = problem.inputs.fixed()?.iter().map(|test| test.case.to_json()).collect();
    // An input that may not be valid would blame right solvers from now on.
    let certain =
        check.failures.iter().map(|failure| failure.as_generated.as_deref().unwrap_or(failure));
    let new = certain.filter(|failure| !own.contains(&failure.input));
    if args.file.is_none() && args.case.is_none() {
        conventions
            .remember(&Vec::from_iter(new.clone().map(|failure| &failure.input)), context.console);
    }
    for failure in new.filter(|_| args.keep) {
        context.console.note(&match conventions.keep(failure) {
            Ok(path) => format!("kept {}", path.display()),
            Err(error) => format!("the counterexample was not kept: {error}"),
        });
    }
    Ok(())
}
