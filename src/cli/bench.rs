//! `bench`, which is also what `cargo bench` runs.

use regex_lite::Regex;

use super::{
    context::Context,
    problem_flags::{ModuleFlags, SourceFlags},
    shared_flags::RunFlags,
};
use crate::{
    catalog::{Build, ProblemEntry},
    commands::bench::{self, Mode, Schedule},
    criterion_plots::{self, Baseline},
    error::{Error, Result},
    pages,
    report::{self, Backup, Block, folder},
    results::{ProblemRecord, Record, Run},
};

/// The builds for timing, for counting, and for the summary that a quick run does without.
const TIMED: [Build; 3] = [Build::Plain, Build::Counting, Build::Space];

#[derive(clap::Args)]
pub(super) struct Args {
    /// A regular expression for PROBLEM/WORKLOAD/SOLVER or PROBLEM/AXIS/SOLVER, or with --entry a Python module
    filter: Option<String>,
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
    module: ModuleFlags,
    #[command(flatten)]
    run: RunFlags,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<()> {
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
    let flags = SourceFlags::from(&args.module);
    let request = flags.request(&args.run, context);
    let (problem, filter) = match (args.problem.as_deref(), args.filter.as_deref()) {
        (None, file) if request.adds_files() => (Some(request.name(file)?), None),
        (problem, filter) => (problem.map(String::from), filter),
    };
    let filter = filter.map(Regex::new).transpose();
    let filter = filter
        .map_err(|error| Error::Usage(format!("the filter is no regular expression: {error}")))?;
    let open = |name: &String| {
        let opened = request.open(Some(name), &[], Build::Strict)?;
        opened.build(if args.quick { &TIMED[..2] } else { &TIMED });
        Ok::<_, Error>(opened)
    };
    let opened = problem.as_ref().map(open).transpose()?;
    let (settings, problems) = &match &opened {
        Some(opened) => (opened.settings.clone(), vec![opened.problem.clone()]),
        None => (args.run.settings(context), context.registry.problems.clone()),
    };
    let (filter, seed, out) = (filter.as_ref(), args.run.seed, &settings.replays.out);
    let schedules = schedule(problems, filter)?;
    let plotting = &criterion_plots::Options {
        mode,
        hints: &request.hints,
        baseline,
        seed,
        memory_mib: settings.memory_mib,
    };
    criterion_plots::require_baseline(&schedules, plotting)?;
    folder::ensure_usable(out)?;
    context.console.warn_if_debug();

    let run = Run::starting_now(mode.name, filter.map(Regex::as_str), seed);
    let results =
        schedules.iter().map(|schedule| bench::run(context.lab(settings), schedule, mode, seed));
    let mut record = Record::new(run, results.collect::<Result<_>>()?, context.ledger.conclusion());
    let backup = Backup::save(out, &record);

    // The rest of the report is written even if a plot fails, and the results are printed even if that does.
    let (mut files, mut criterion_output, mut plotted) = (Vec::new(), String::new(), Ok(()));
    for (schedule, problem) in schedules.iter().zip(&mut record.problems) {
        for drawn in criterion_plots::plot(schedule, problem, plotting, context.console) {
            match drawn {
                Ok((plot, svg, printed)) => {
                    files.push((plot.path.clone(), svg));
                    problem.criterion.push(plot);
                    criterion_output += &printed;
                }
                Err(error) => plotted = Err(error),
            }
        }
    }
    files.extend(pages::of_record(&record));
    let published = backup.publish(out, files);

    let mut blocks: Vec<Block> = record.problems.iter().flat_map(summary).collect();
    if let Some(name) = &args.baseline {
        blocks.extend([
            Block::heading(2, format!("criterion against the baseline {name}")),
            Block::Verbatim(criterion_output),
            Block::Paragraph(BASELINE_CAVEAT.into()),
        ]);
    }
    if published.is_ok() {
        blocks.push(Block::Paragraph(format!("report: {}", pages::front(out).display())));
    }
    let printed =
        if args.run.json { context.console.json(&record) } else { context.console.blocks(&blocks) };
    published.and(printed).and(plotted)
}

/// Refuses a filter that names nothing. criterion would pass over that in silence.
fn schedule<'a>(problems: &'a [ProblemEntry], filter: Option<&Regex>) -> Result<Vec<Schedule<'a>>> {
    let schedules: Vec<Schedule> =
        problems.iter().filter_map(|problem| Schedule::new(problem, filter)).collect();
    match (filter, &schedules[..]) {
        (Some(filter), []) => Err(Error::Usage(format!(
            "the filter `{filter}` matches nothing. It is a regular expression for \
             PROBLEM/WORKLOAD/SOLVER or PROBLEM/AXIS/SOLVER; `list` shows the names. \
             For a folder, use --problem FOLDER"
        ))),
        _ => Ok(schedules),
    }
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
            format!("race {}: time relative to the fastest, over all workloads", problem.name),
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
    if !problem.summary.is_empty() {
        blocks.push(Block::heading(2, format!("scale {}", problem.name)));
        blocks.extend(report::complexity::blocks(problem));
    }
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
