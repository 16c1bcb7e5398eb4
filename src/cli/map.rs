//! `map`

use std::time::Duration;

use super::{
    context::Context,
    problem_flags::SourceFlags,
    shared_flags::{RunFlags, SolverFlag, seconds},
};
use crate::pages;
use crate::{
    catalog::Build,
    commands::map,
    engine::limit::Limit,
    error::Result,
    progress::Progress,
    report::{self, Backup, folder},
    results::{Record, Run},
};

const USUAL_BUDGET: Duration = Duration::from_secs(15);
const MOST_VALUES: usize = 20;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A problem, or a folder [default: the only problem]
    problem: Option<String>,
    /// The parameter that runs across, perhaps with its values: side, or side=10,100,1000
    #[arg(long, value_name = "NAME[=LIST]", value_parser = parameter)]
    x: Option<(String, Vec<u64>)>,
    /// The parameter that runs up, in the same form
    #[arg(long, value_name = "NAME[=LIST]", value_parser = parameter)]
    y: Option<(String, Vec<u64>)>,
    /// The most time for the whole command, not counting builds [default: 15, or what 6 heats need]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    budget: Option<Duration>,
    #[command(flatten)]
    solvers: SolverFlag,
    #[command(flatten)]
    sources: SourceFlags,
    #[command(flatten)]
    run: RunFlags,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<()> {
    let mut opened = args.sources.request(&args.run, context).open(
        args.problem.as_deref(),
        &args.solvers.names,
        Build::Plain,
    )?;
    opened.build_to_time(&[]);
    let (problem, settings) = (&opened.problem, &opened.settings);

    let [x, y] = [&args.x, &args.y].map(|given| given.as_ref().map(|(name, _)| name.as_str()));
    let mut plane = problem.plane(x, y)?;
    for (parameter, given) in [(&mut plane.x, &args.x), (&mut plane.y, &args.y)] {
        if let Some((_, values)) = given.as_ref().filter(|(_, values)| !values.is_empty()) {
            parameter.values.clone_from(values);
        }
    }
    // A folder of its own, so that the report of `bench` stays.
    let out = settings.replays.out.join("map");
    folder::ensure_usable(&out)?;
    context.console.warn_if_debug();

    let (run, solvers) = (Run::starting_now("map", None, args.run.seed), opened.to_time()?);
    let lab = context.lab(settings).budgeted(args.budget, USUAL_BUDGET);
    let cut_off = args.run.timeout.map_or(map::CUT_OFF, Limit);
    let mut results = problem.blank_record();
    results.winners = Some(map::run(lab, problem, &plane, &solvers, (cut_off, args.run.seed))?);
    let record = Record::new(run, vec![results], context.ledger.conclusion());
    let published = Backup::save(&out, &record).publish(&out, pages::of_record(&record));
    let map = record.problems[0].winners.as_ref().expect("it has just been made");
    let printed = if args.run.json {
        context.json(map)
    } else {
        context.console.blocks(&report::winners::blocks(map))
    };
    published.and(printed)?;
    context.console.note(&format!("report: {}", pages::front(&out).display()));
    Ok(())
}

fn parameter(text: &str) -> Result<(String, Vec<u64>), String> {
    let Some((name, list)) = text.split_once('=') else { return Ok((text.into(), Vec::new())) };
    let values = list
        .split(',')
        .map(|value| value.trim().parse().map_err(|_| format!("`{value}` is not a whole number")));
    let mut values: Vec<u64> = values.collect::<Result<_, _>>()?;
    values.sort_unstable();
    values.dedup();
    match values.len() {
        ..=MOST_VALUES => Ok((name.trim().into(), values)),
        _ => Err(format!("a map has at most {MOST_VALUES} values of a parameter")),
    }
}
