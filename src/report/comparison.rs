//! How a comparison reads.

use super::{Block, chart, check, document::collect_charts, html, markdown, units};
use crate::{
    api::Metric,
    results::{Change, Comparison, CountRow, TimeRow},
};

/// A table longer than this folds its unchanged rows away.
const SHORT_TABLE: usize = 12;

pub(crate) fn markdown(comparison: &Comparison) -> String {
    markdown::render(&blocks(comparison))
}

/// Pairs of path and content, for the comparison's folder.
pub(crate) fn files(comparison: &Comparison) -> Vec<(String, String)> {
    let mut blocks = blocks(comparison);
    blocks.insert(2, Block::Charts(chart::changes::charts(comparison)));
    let mut files = Vec::new();
    collect_charts(&blocks, &mut files);
    files.push((
        "results.json".into(),
        serde_json::to_string(comparison).expect("results are plain data") + "\n",
    ));
    files.push(("index.html".into(), html::render(&blocks)));
    files
}

pub(crate) fn blocks(comparison: &Comparison) -> Vec<Block> {
    let mut blocks = vec![
        Block::heading(2, format!("compared with {}", comparison.baseline)),
        Block::Paragraph(summary(comparison)),
    ];
    let (same, mut notable): (Vec<&TimeRow>, Vec<&TimeRow>) = comparison
        .rows
        .iter()
        .partition(|row| row.verdict == Change::Same && comparison.rows.len() > SHORT_TABLE);
    notable.sort_by_key(|row| row.verdict);
    if !same.is_empty() {
        blocks.push(Block::Folded {
            summary: format!("{} within the threshold", units::some(same.len() as u64, "row")),
            blocks: vec![times(&same)],
        });
    }
    blocks.extend([times(&notable), counts(&comparison.counts)]);
    blocks.extend(
        comparison.checks.iter().flat_map(|done| check::findings(&done.failures, &done.disputes)),
    );
    blocks.extend(check::findings(&comparison.failures, &comparison.disputes));

    let coverage = [
        ("added", &comparison.added),
        ("removed", &comparison.removed),
        ("not compared", &comparison.skipped),
    ];
    let coverage = coverage
        .iter()
        .flat_map(|(kind, items)| items.iter().map(move |item| format!("{kind}: {item}")));
    blocks.push(Block::List(coverage.collect()));
    blocks
}

pub(crate) fn summary(comparison: &Comparison) -> String {
    let times = |verdict| comparison.rows.iter().filter(|row| row.verdict == verdict).count();
    let counts = |verdict| comparison.counts.iter().filter(|row| row.verdict == verdict).count();
    let headline = match (comparison.has_regression(), comparison.has(Change::Unsure)) {
        (true, _) => "REGRESSION",
        (false, true) => "No regression found, but some rows are unsure",
        (false, false) => "No regression",
    };
    format!(
        "{headline}. At a threshold of {}%: {} slower, {} faster, {} same, {} unsure. Of {}, {} rose. {}.",
        (comparison.threshold * 1e8).round() / 1e6,
        times(Change::Slower),
        times(Change::Faster),
        times(Change::Same),
        times(Change::Unsure),
        units::some(comparison.counts_compared as u64, "count"),
        counts(Change::Slower),
        units::some(comparison.all_failures().count() as u64, "failure"),
    )
}

pub(super) fn percent(change: f64) -> String {
    format!("{:+.1}%", (change * 1000.0).round() / 10.0 + 0.0)
}

pub(super) fn verdict(verdict: Change) -> &'static str {
    match verdict {
        Change::Slower => "SLOWER",
        Change::Faster => "faster",
        Change::Unsure => "unsure",
        Change::Same => "same",
    }
}

fn times(rows: &[&TimeRow]) -> Block {
    let rows = rows.iter().map(|row| {
        vec![
            format!("{}/{}", row.problem, row.workload),
            row.solver.clone(),
            row.change.map(percent).unwrap_or_default(),
            row.low
                .zip(row.high)
                .map(|(low, high)| format!("{} to {}", percent(low), percent(high)))
                .unwrap_or_default(),
            row.samples.to_string(),
            verdict(row.verdict).into(),
        ]
    });
    Block::table(&["workload", "solver", ">time", ">95% interval", ">samples", "verdict"], rows)
}

fn counts(rows: &[CountRow]) -> Block {
    let rows = rows.iter().map(|row| {
        let unit = if row.metric == Metric::Heap { units::bytes } else { units::count };
        let verdict = match row.verdict {
            Change::Slower => "MORE",
            Change::Faster => "less",
            other => verdict(other),
        };
        vec![
            format!("{}/{}", row.problem, row.workload),
            row.solver.clone(),
            row.metric.to_string(),
            unit(row.old),
            unit(row.new),
            if row.old > 0.0 { percent(row.new / row.old - 1.0) } else { String::new() },
            verdict.into(),
            row.note.clone().unwrap_or_default(),
        ]
    });
    Block::table(
        &["workload", "solver", "count", ">old", ">new", ">change", "verdict", "note"],
        rows,
    )
}
