//! `calibrate`

use std::time::Duration;

use super::{
    context::Context,
    shared_flags::{RunFlags, count, percent, seconds},
};
use crate::{
    commands::{
        calibrate,
        compare::{Options, sides},
    },
    error::{Error, Result},
    report::Block,
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The problem to time [default: the first]
    problem: Option<String>,
    /// The solver to time [default: the one that `solve` uses]
    #[arg(long, value_name = "NAME")]
    solver: Option<String>,
    /// The workload to time [default: the first]
    #[arg(long, value_name = "NAME")]
    workload: Option<String>,
    /// How many comparisons to make
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = count(1, 10_000))]
    trials: usize,
    /// The time for each
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    budget: Duration,
    /// The least change that matters
    #[arg(long, value_name = "PERCENT", default_value = "3", value_parser = percent)]
    threshold: f64,
    #[command(flatten)]
    run: RunFlags,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<()> {
    let problem = context.registry.select(args.problem.as_deref())?[0];
    let solver =
        args.solver.as_deref().map_or_else(|| problem.preferred(), |name| problem.solver(name))?;
    let workload = match &args.workload {
        Some(name) => problem.workload(name)?,
        None => problem
            .inputs
            .workloads
            .first()
            .ok_or_else(|| Error::Usage(format!("{} has no workload", problem.name)))?,
    };

    context.console.warn_if_debug();
    let settings = &args.run.settings(context);
    let options = Options {
        accepts_answers: false,
        is_only_timed: true,
        ignores_layout: true,
        is_precise: false,
        threshold: args.threshold,
        budget: Some(args.budget),
        seed: args.run.seed,
        is_strict: false,
        lab: context.lab(settings),
    };
    let oracle = sides::oracle(problem, workload, options.seed)?;
    let result = calibrate::run(oracle, solver, args.trials, &options)?;
    if args.run.json {
        context.console.json(&result)?;
        return Ok(());
    }

    let (trials, show) = (result.trials, |slowdown: f64| format!("{:.0}%", 100.0 * slowdown));
    let rows = result
        .caught
        .iter()
        .map(|&(slowdown, caught)| vec![show(slowdown), format!("{caught} of {trials}")]);
    let smallest =
        result.smallest_caught.map_or("none of these; try a larger --budget".into(), show);
    context.console.blocks(&[
        Block::table(&[">slowdown", ">caught"], rows),
        Block::List(vec![
            format!(
                "false alarms on identical code: {} of {trials}, and {} unsure",
                result.false_alarms, result.unsure
            ),
            format!("the smallest slowdown caught 9 times in 10: {smallest}"),
            "both sides were one executable, so this leaves out the noise of code layout".into(),
        ]),
    ])?;
    Ok(())
}
