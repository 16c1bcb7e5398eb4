//! `check`

use std::path::PathBuf;

use clap::value_parser;
use serde::Serialize;

use super::{
    context::Context,
    open::Opened,
    problem_flags::SourceFlags,
    shared_flags::{RunFlags, SolverFlag, announce},
};
use crate::{
    catalog::{Build, ProblemEntry},
    commands::check,
    engine::{
        check::Checked,
        plan::{Plan, Shard},
        settings::Settings,
    },
    error::{Error, Result},
    import::text::Text,
    json::Json,
    progress::Progress,
    report::{self, Block},
    results::{Check, Failure},
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Only this problem, or a folder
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
    /// Trust the reference instead of holding it to the laws, to speed up a long run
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
    let all = || context.registry.problems.iter().map(|problem| problem.name.clone()).collect();
    let names: Vec<String> = args.problem.clone().map_or_else(all, |name| vec![name]);
    let opened = names.iter().map(|name| {
        args.sources.request(&args.run, context).open(
            Some(name),
            &args.solvers.names,
            Build::Strict,
        )
    });
    let opened = opened.collect::<Result<Vec<_>>>()?;
    ProblemEntry::require_known(
        &opened.iter().map(|opened| &opened.problem).collect::<Vec<_>>(),
        &args.solvers.names,
    )?;

    if args.keep && !opened[0].conventions.can_keep() {
        return Err(Error::Usage("--keep needs a folder that is no package".into()));
    }

    let mut checks = Vec::new();
    for opened in &opened {
        let solvers = &opened.problem.select(&opened.selected);
        if !solvers.is_empty() {
            let checked = Checked { solvers, excuse_known_wrong: args.solvers.names.is_empty() };
            let settings = Settings { apply_laws: !args.skip_laws, ..opened.settings.clone() };
            let plan = plan(args, opened, context)?;
            if let [only] = &opened.problem.solvers[..]
                && opened.problem.is_reference(only)
            {
                context.console.note(&format!(
                    "{} is its own reference, so a wrong answer may pass. Add a plain solver to hold it to",
                    only.name
                ));
            }
            let check = check::run(context.lab(&settings), &plan, checked)?;
            store(&check, args, opened, context)?;
            checks.push(check);
        }
    }

    if args.run.json {
        let failures = checks.iter().flat_map(|check| &check.failures).collect();
        let cases = checks.iter().map(|check| check.cases).sum();
        context.json(&Summary { cases, failures, seed: args.run.seed, problems: &checks })?;
    } else {
        let sections = checks.iter().flat_map(|check| {
            std::iter::once(Block::heading(2, report::check::heading(check)))
                .chain(report::check::blocks(check))
        });
        context.console.blocks(&sections.collect::<Vec<_>>())?;
    }

    Ok(())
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
