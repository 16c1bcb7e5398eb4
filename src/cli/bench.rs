//! `bench`, which is also what `cargo bench` runs.

use regex_lite::Regex;

use super::{
    context::{Context, Found},
    problem_flags::SourceFlags,
    shared_flags::RunFlags,
};
use crate::commands::check;
use crate::pages;
use crate::{
    catalog::Build,
    commands::bench::{self, Baseline, Mode, Options},
    error::{Error, Result},
    report::{self, Block},
    results::ProblemRecord,
};

/// The builds for timing, for counting, and for the summary that a quick run does without.
const TIMED: [Build; 3] = [Build::Plain, Build::Counting, Build::Profiling];

#[derive(clap::Args)]
pub(super) struct Args {
    /// A regular expression for PROBLEM/WORKLOAD/SOLVER or PROBLEM/AXIS/SOLVER
    filter: Option<Regex>,
    /// Only this problem, or a folder
    #[arg(long, value_name = "PATH")]
    problem: Option<String>,
    /// Fewer cases, samples and plots
    #[arg(long, conflicts_with = "full")]
    quick: bool,
    /// More cases and samples, and criterion on every workload and axis
    #[arg(long)]
    full: bool,
    /// Have criterion keep its timings under this name
    #[arg(long, value_name = "NAME", value_parser = baseline_name, conflicts_with = "baseline")]
    save_baseline: Option<String>,
    /// Have criterion compare its timings with those kept under this name
    #[arg(long, value_name = "NAME", value_parser = baseline_name)]
    baseline: Option<String>,
    #[command(flatten)]
    run: RunFlags,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Found> {
    let mode = match (args.quick, args.full) {
        (true, _) => &Mode::QUICK,
        (_, true) => &Mode::FULL,
        _ => &Mode::DEFAULT,
    };
    let baseline = match (&args.save_baseline, &args.baseline) {
        (Some(name), _) => Baseline::Save(name.clone()),
        (_, Some(name)) => Baseline::Compare(name.clone()),
        _ => Baseline::None,
    };
    let open = |name: &String| {
        let request = SourceFlags::default();
        let opened = request.request(&args.run, context).open(Some(name), &[], Build::Strict)?;
        opened.build(if args.quick { &TIMED[..2] } else { &TIMED });
        Ok::<_, Error>(opened)
    };
    let opened = args.problem.as_ref().map(open).transpose()?;
    let (settings, problems) = &match &opened {
        Some(opened) => (opened.settings.clone(), vec![opened.problem.clone()]),
        None => (args.run.settings(context), context.registry.problems.clone()),
    };
    let (filter, seed, out) = (args.filter.as_ref(), args.run.seed, &settings.replays.out);
    context.console.warn_if_debug();
    let outcome = bench::run(
        problems,
        &Options { mode, filter, baseline, seed, out, settings },
        context.console,
    )?;

    let mut blocks: Vec<Block> = outcome.record.problems.iter().flat_map(summary).collect();
    if let Some(name) = &args.baseline {
        blocks.extend([
            Block::heading(2, format!("criterion against the baseline {name}")),
            Block::Verbatim(outcome.criterion_output),
            Block::Paragraph(BASELINE_CAVEAT.into()),
        ]);
    }
    if outcome.report_error.is_none() {
        blocks.push(Block::Paragraph(format!("report: {}", pages::front(out).display())));
    }
    let printed = if args.run.json {
        context.console.json(&outcome.record)
    } else {
        context.console.blocks(&blocks)
    };
    outcome.report_error.map_or(printed, Err)?;

    let has_findings = outcome.record.problems.iter().any(ProblemRecord::has_findings);
    match outcome.criterion_error {
        Some(error) if !has_findings => return Err(error),
        Some(error) => context.console.error(&error.to_string()),
        None => {}
    }
    let mut rows = outcome.record.problems.iter().flat_map(|problem| &problem.check.solvers);
    if !has_findings && !rows.any(|row| row.status.is_verdict()) {
        return Err(Error::Usage("no answer could be checked, so nothing was timed".into()));
    }
    if let Some(opened) =
        opened.filter(|opened| !has_findings && filter.is_none() && opened.problem.has_sources())
    {
        check::require_verdicts(
            &[opened],
            std::slice::from_ref(&outcome.record.problems[0].check),
        )?;
    }
    Ok(Found::when(has_findings))
}

const BASELINE_CAVEAT: &str = "These timings were taken at different times, so a change in the machine's speed \
                               reads as a change in the code. They do not affect the exit code. For a verdict, \
                               use `cargo bench -- compare REV`.";

fn summary(problem: &ProblemRecord) -> Vec<Block> {
    let mut blocks = vec![Block::heading(2, report::check::heading(&problem.check))];
    blocks.extend(report::check::blocks(&problem.check));
    if !problem.race.workloads.is_empty() {
        blocks.push(Block::heading(
            2,
            format!("race {}: time over the best, as a geometric mean", problem.name),
        ));
        blocks.push(report::race::overall(&problem.race));
    }
    blocks.extend(report::check::findings(&problem.race.failures, &problem.race.disputes));
    blocks.extend(
        problem
            .sweeps
            .iter()
            .flat_map(|sweep| report::check::findings(&sweep.failures, &sweep.disputes)),
    );
    blocks.extend(
        problem
            .surfaces
            .iter()
            .flat_map(|surface| report::check::findings(&surface.failures, &surface.disputes)),
    );
    let failed = problem.pictures.iter().filter(|picture| picture.has_findings());
    blocks.extend(failed.flat_map(|picture| {
        [Block::heading(2, &picture.title), report::explanation::table(picture)]
    }));
    blocks.extend(report::growth::claims_summary(problem).map(Block::Paragraph));
    blocks
}

/// criterion uses the name as a folder, beside three of its own.
fn baseline_name(name: &str) -> Result<String, &'static str> {
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
    if !is_plain
        || name.is_empty()
        || name.starts_with('.')
        || ["new", "change", "report"].contains(&name)
    {
        return Err("use letters, digits, - and _, and none of the names new, change and report");
    }
    Ok(name.into())
}
