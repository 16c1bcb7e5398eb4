//! Draws results as charts and pages. Each function gives the files of a report, as pairs of path and content.

mod answers;
mod chart;
mod findings;
#[cfg(feature = "fit")]
mod fitted;
mod html;
mod listing;
mod page;
pub(crate) mod picture;
mod tables_csv;

#[cfg(feature = "fit")]
pub(crate) use fitted::of_fits;
pub(crate) use page::{of_record, of_record_as};

use crate::{
    report::{Block, comparison, conclusion, history, trackers::Tracker, worst},
    results::{Comparison, History, Worst},
};

pub(crate) fn of_comparison(comparison: &Comparison) -> Vec<(String, String)> {
    let mut blocks = comparison::page(comparison);
    blocks.insert(2, Block::Charts(chart::changes::charts(comparison)));
    let trackers = [
        ("bencher.json", Tracker::Bencher),
        ("github-action-benchmark.json", Tracker::GithubActionBenchmark),
    ];
    let files = trackers
        .map(|(name, tracker)| (name.into(), format!("{}\n", tracker.comparison(comparison))));
    html::files(
        &blocks,
        [files.into(), vec![("summary.md".into(), comparison::markdown(comparison))]].concat(),
    )
}

pub(crate) fn of_history(history: &History) -> Vec<(String, String)> {
    let mut rows: Vec<_> = history.rows.iter().filter(|row| !row.points.is_empty()).collect();
    rows.sort_by_key(|row| !history::has_moved(row));
    let charts = (1..)
        .zip(rows)
        .map(|(number, row)| chart::history::chart(row, history.comparison.threshold, number));
    let mut blocks = history::blocks(history);
    blocks.insert(2, Block::Charts(charts.collect()));
    blocks.extend(conclusion::not_judged(&history.comparison.conclusion));
    html::files(&blocks, Vec::new())
}

pub(crate) fn of_worst(worst: &Worst) -> Vec<(String, String)> {
    let mut blocks = worst::blocks(worst);
    blocks.insert(1, Block::Charts(chart::search::chart(worst).into_iter().collect()));
    html::files(&blocks, Vec::new())
}

/// The file of a report to open first.
pub(crate) fn front(report: &std::path::Path) -> std::path::PathBuf {
    report.join("index.html")
}
