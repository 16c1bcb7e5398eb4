//! The whole report of a run, and the files that it is saved as.

use super::{
    Block, chart, check, document::collect_charts, findings, growth, html, markdown, picture, race,
    surface, tables_csv, units,
};
use crate::{
    api::Metric,
    results::{ProblemRecord, Record, Run, Sweep},
    stats::rank::TIE_MARGIN,
};

/// Pairs of path and content. The page comes last, so that all it links to is in place before it.
pub(crate) fn files(record: &Record) -> Vec<(String, String)> {
    files_with(record, serde_json::to_string(record).expect("a record is plain data") + "\n")
}

/// The same, with `results` as the text of `results.json`.
pub(crate) fn files_with(record: &Record, results: String) -> Vec<(String, String)> {
    let blocks = blocks(record);
    let mut files = Vec::new();
    collect_charts(&blocks, &mut files);
    files.push(("results.json".into(), results));
    files.push(("races.csv".into(), tables_csv::races(record)));
    files.push(("points.csv".into(), tables_csv::points(record)));
    files.push(("README.md".into(), markdown::render(&blocks)));
    files.push(("index.html".into(), html::render(&blocks)));
    files
}

fn blocks(record: &Record) -> Vec<Block> {
    let mut blocks = vec![Block::heading(1, "solverlab report")];
    if record.run.debug_build {
        blocks.push(Block::Paragraph(
            "This is a debug build, so its times say little about a release build.".into(),
        ));
    }
    blocks.push(Block::heading(2, "Findings"));
    for problem in &record.problems {
        blocks.extend([Block::heading(3, &problem.title), Block::List(findings::of(problem))]);
    }
    for (index, problem) in record.problems.iter().enumerate() {
        blocks.extend(section(problem, &format!("charts/{}", index + 1)));
    }
    blocks.extend(method(&record.run));
    blocks
}

fn section(problem: &ProblemRecord, chart_stem: &str) -> Vec<Block> {
    let solvers = problem.solvers.iter().map(|solver| {
        let threads =
            if solver.threads > 1 { format!("up to {}", solver.threads) } else { String::new() };
        vec![solver.name.clone(), solver.idea.clone(), threads]
    });
    let mut blocks = vec![
        Block::heading(2, &problem.title),
        Block::table(&["solver", "idea", "threads"], solvers),
    ];
    if problem.check.cases > 0 {
        blocks.push(Block::heading(3, "Is it right?"));
        blocks.push(Block::Paragraph(format!(
            "The check ran {}.",
            units::some(problem.check.cases, "case")
        )));
        blocks.extend(check::blocks(&problem.check));
    }

    let race = &problem.race;
    if !race.workloads.is_empty() {
        blocks.push(Block::heading(3, "Is it faster?"));
        blocks.extend(check::findings(&race.failures, &race.disputes));
        blocks.extend(race::remarks(race));
        blocks.extend([
            Block::Paragraph("The ratio is a solver's time over the best time on each workload, as a geometric mean.".into()),
            race::overall(race),
            Block::Charts(chart::race::charts(problem, chart_stem)),
            Block::Folded { summary: "Times and counts on each workload".into(), blocks: race::workloads(race) },
        ]);
    }
    if !problem.sweeps.is_empty() || !problem.surfaces.is_empty() {
        blocks
            .extend([Block::heading(3, "How does it grow?"), Block::Paragraph(GROWTH_KEY.into())]);
    }
    for (index, sweep) in problem.sweeps.iter().enumerate() {
        let charts = growth_charts(problem, sweep, &format!("{chart_stem}-axis-{}", index + 1));
        blocks.extend(growth::sweep(sweep, charts));
    }
    blocks.extend(problem.surfaces.iter().flat_map(surface::blocks));
    if !problem.pictures.is_empty() {
        blocks.push(Block::heading(3, "What does it look like?"));
    }
    for (index, explanation) in problem.pictures.iter().enumerate() {
        blocks.extend(picture::blocks(explanation, &format!("{chart_stem}-picture-{}", index + 1)));
    }
    if !problem.criterion.is_empty() {
        let links = problem.criterion.iter().map(|plot| (plot.title.clone(), plot.path.clone()));
        blocks.extend([Block::heading(3, "criterion's plots"), Block::Links(links.collect())]);
    }
    blocks
}

const GROWTH_KEY: &str = "In a class, n is the size along the axis, and \"or\" introduces the classes that the data cannot \
    rule out. In a chart, markers are measurements (for time, the fastest heat), the band reaches to the slowest heat, and the line is the fitted \
    class. A bar after the last marker is a cut-off, and a ring on a bracket is a crossover.";

fn growth_charts(problem: &ProblemRecord, sweep: &Sweep, stem: &str) -> Vec<Block> {
    let charts = |metric| Block::Charts(chart::growth::charts(problem, sweep, metric, stem));
    let more = vec![
        charts(Metric::States),
        charts(Metric::Steps),
        charts(Metric::Heap),
        charts(Metric::Memory),
        growth::details(sweep),
    ];
    vec![
        charts(Metric::Time),
        Block::Folded { summary: "States, heap, and every fitted exponent".into(), blocks: more },
    ]
}

fn method(run: &Run) -> Vec<Block> {
    let facts = [
        ("started", Some(run.started.clone())),
        (
            "machine",
            Some(format!("{}, {}, {}", run.cpu, units::some(run.cores as u64, "core"), run.system)),
        ),
        ("compiler", Some(run.compiler.clone())),
        ("solverlab", Some(run.solverlab.clone())),
        ("revision", run.revision.clone()),
        ("mode", Some(run.mode.clone())),
        ("filter", run.filter.clone()),
        ("seed", Some(run.seed.to_string())),
    ];
    let facts = facts.into_iter().filter_map(|(name, value)| Some(vec![name.into(), value?]));
    vec![
        Block::heading(2, "Method"),
        Block::Paragraph(format!(
            "Solvers take turns on the same batch of instances, in changing order. A time covers one solve with \
             its set-up and allocation, and every timed answer is checked. Each heat is a fresh process and gives \
             one sample. Two solvers tie unless the whole 95% interval of their \
             ratio lies beyond {:.0}%. Counts come from separate, untimed runs. criterion takes its own timings, \
             which appear only in its plots.",
            (TIE_MARGIN - 1.0) * 100.0
        )),
        Block::table(&["run", ""], facts),
        Block::Links(vec![
            ("All results as JSON".into(), "results.json".into()),
            ("All rows of the races as CSV".into(), "races.csv".into()),
            ("All points of the sweeps as CSV".into(), "points.csv".into()),
        ]),
    ]
}
