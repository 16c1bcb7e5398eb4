//! `check`

use std::path::PathBuf;

use clap::value_parser;
use serde::Serialize;

use super::{
    context::{Context, Found},
    shared_flags::{OrderFlag, RunFlags, SolverFlag},
    source_flags::SourceFlags,
};
use crate::{
    catalog::ProblemEntry,
    engine::{
        check::{self, Checked},
        plan::{DEFAULT_CASES, DEFAULT_JUDGE_CASES, Plan, Shard},
        settings::Settings,
    },
    error::{Error, Result},
    import::text::Text,
    report::{self, Block},
    results::{Check, Failure},
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Only this problem
    problem: Option<String>,
    /// Random cases for each problem, after the edge cases and the tiny ones [default: 1000, or 500 within the judge's limits]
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
    /// Trust the reference instead of holding it to the laws, to speed up a long run
    #[arg(long)]
    skip_laws: bool,
    #[command(flatten)]
    solvers: SolverFlag,
    #[command(flatten)]
    sources: SourceFlags,
    #[command(flatten)]
    order: OrderFlag,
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

pub(super) fn run(args: &Args, context: &Context) -> Result<Found> {
    let settings = Settings { apply_laws: !args.skip_laws, ..args.run.settings(context) };
    let problems = context.registry.select(args.problem.as_deref())?.into_iter();
    let opened =
        problems.map(|problem| args.sources.open(problem, &args.order, &settings, context));
    let opened = opened.collect::<Result<Vec<_>>>()?;
    args.solvers.validate(&opened.iter().map(|opened| &opened.problem).collect::<Vec<_>>())?;

    let mut checks = Vec::new();
    for opened in &opened {
        let solvers = &opened.selection(&args.solvers).select(&opened.problem);
        if !solvers.is_empty() {
            let checked = Checked { solvers, excuse_known_wrong: args.solvers.names.is_empty() };
            let plan = plan(args, &opened.problem, context)?;
            checks.push(check::run(&plan, checked, &settings, context.console)?);
        }
    }

    if args.run.json {
        let failures = checks.iter().flat_map(|check| &check.failures).collect();
        let cases = checks.iter().map(|check| check.cases).sum();
        context.console.json(&Summary {
            cases,
            failures,
            seed: args.run.seed,
            problems: &checks,
        })?;
    } else {
        let sections = checks.iter().flat_map(|check| {
            std::iter::once(Block::heading(2, report::check::heading(check)))
                .chain(report::check::blocks(check))
        });
        context.console.blocks(&sections.collect::<Vec<_>>())?;
    }

    if checks.iter().any(Check::has_findings) {
        return Ok(Found::Something);
    }
    if args.shard.is_none() {
        let rows =
            || checks.iter().flat_map(|check| &check.solvers).filter(|row| row.status.is_verdict());
        if rows().next().is_none() {
            return Err(Error::Usage("no answer could be checked: the cases are too large for the solvers or the reference".into()));
        }
        let has_verdict = |name: &str| rows().any(|row| row.solver == name);
        opened
            .iter()
            .try_for_each(|opened| opened.require("checked", has_verdict, &args.solvers))?;
    }
    Ok(Found::Nothing)
}

fn plan<'a>(args: &Args, problem: &'a ProblemEntry, context: &Context) -> Result<Plan<'a>> {
    let plan = match (&args.file, &args.case) {
        (Some(path), _) => Plan::given(problem, args.order.read_file(problem, path, context)?),
        (_, Some(text)) => {
            Plan::given(problem, args.order.read(problem, &Text::new("--case", text), context)?)
        }
        _ if problem.keeps_to_judge => {
            Plan::generated(problem, args.run.seed, args.cases.unwrap_or(DEFAULT_JUDGE_CASES))
        }
        _ => Plan::generated(problem, args.run.seed, args.cases.unwrap_or(DEFAULT_CASES)),
    };
    Ok(plan.shard(args.shard))
}
