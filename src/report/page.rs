//! The whole report of a run, and the files that it is saved as.

use super::{Block, chart, check, document::listing, html, markdown, race, units};
use crate::{
    analysis::rank::TIE_MARGIN,
    record::{ProblemRecord, Record, Run, Status},
};

/// Pairs of path and content. The page comes last, so that all it links to is in place before it.
pub(crate) fn files(record: &Record) -> Vec<(String, String)> {
    let blocks = blocks(record);
    let mut files = Vec::new();
    collect_charts(&blocks, &mut files);
    let results = serde_json::to_string(record).expect("a record is plain data") + "\n";
    files.push(("results.json".into(), results));
    files.push(("README.md".into(), markdown::render(&blocks)));
    files.push(("index.html".into(), html::render(&blocks)));
    files
}

fn collect_charts(blocks: &[Block], files: &mut Vec<(String, String)>) {
    for block in blocks {
        match block {
            Block::Charts(charts) => {
                files.extend(charts.iter().map(|c| (c.path.clone(), c.svg.clone())))
            }
            Block::Folded { blocks, .. } => collect_charts(blocks, files),
            _ => {}
        }
    }
}

fn blocks(record: &Record) -> Vec<Block> {
    let mut blocks = vec![Block::heading(1, "solverlab report")];
    if record.run.debug_build {
        blocks.push(Block::Paragraph(
            "This is a debug build, so its times say little about a release build.".into(),
        ));
    }
    for problem in &record.problems {
        blocks.extend([Block::heading(4, &problem.title), Block::List(findings(problem))]);
    }
    for (index, problem) in record.problems.iter().enumerate() {
        blocks.extend(section(problem, &format!("charts/{}", index + 1)));
    }
    blocks.extend(method(&record.run));
    blocks
}

/// What a reader in a hurry should know about one problem.
fn findings(problem: &ProblemRecord) -> Vec<String> {
    let mut findings: Vec<String> = (problem.failures())
        .map(|failure| {
            format!("{} failed ({}) and is not ranked.", failure.solver, check::kind(failure.kind))
        })
        .collect();
    findings.extend(
        problem.disputes().map(|dispute| format!("Solvers disagree on {}.", dispute.origin)),
    );
    findings.extend(race::summary(&problem.race));

    let passed = problem.check.solvers.iter().filter(|row| row.status == Status::Passed);
    let passed: Vec<_> =
        passed.filter(|row| problem.failures().all(|f| f.solver != row.solver)).collect();
    if let Some(fewest) = passed.iter().map(|row| row.agreed).min() {
        findings.push(format!(
            "{} passed the check, on {} of its {}.",
            units::some(passed.len() as u64, "solver"),
            if fewest == problem.check.cases {
                "all".into()
            } else {
                format!("at least {}", units::whole(fewest))
            },
            units::some(problem.check.cases, "case"),
        ));
    }
    let exhibits: Vec<&String> =
        problem.check.exhibits.iter().map(|exhibit| &exhibit.solver).collect();
    if !exhibits.is_empty() {
        findings.push(format!(
            "The check caught the known-wrong {}, as it should.",
            listing(&exhibits)
        ));
    }
    findings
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
        Block::heading(3, "Is it right?"),
        Block::Paragraph(format!("The check ran {}.", units::some(problem.check.cases, "case"))),
    ];
    blocks.extend(check::blocks(&problem.check));

    let race = &problem.race;
    if !race.workloads.is_empty() {
        blocks.push(Block::heading(3, "Is it faster?"));
        blocks.extend(check::findings(&race.failures, &race.disputes));
        blocks.extend([
            Block::Paragraph("The ratio is a solver's time over the best time on each workload, as a geometric mean.".into()),
            race::overall(race),
            Block::Charts(chart::race::charts(problem, chart_stem)),
            Block::Folded { summary: "Times and counts on each workload".into(), blocks: race::workloads(race) },
        ]);
    }
    if !problem.criterion.is_empty() {
        let links = problem.criterion.iter().map(|plot| (plot.title.clone(), plot.path.clone()));
        blocks.extend([Block::heading(3, "criterion's plots"), Block::Links(links.collect())]);
    }
    blocks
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
             one sample; a time is the median of the heats. Two solvers tie unless the whole 95% interval of their \
             ratio lies beyond {:.0}%. Counts come from separate, untimed runs. criterion takes its own timings, \
             which appear only in its plots.",
            (TIE_MARGIN - 1.0) * 100.0
        )),
        Block::table(&["run", ""], facts),
        Block::Links(vec![("All results as JSON".into(), "results.json".into())]),
    ]
}
