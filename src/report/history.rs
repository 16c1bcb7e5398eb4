//! How a history of commits reads.

use super::{
    Block,
    comparison::{self, with_interval},
    units,
    units::percent,
};
use crate::results::{Estimate, History, HistoryRow, Step};

pub(crate) fn blocks(history: &History) -> Vec<Block> {
    let (moved, steady): (Vec<&HistoryRow>, Vec<_>) =
        history.rows.iter().partition(|row| has_moved(row));
    let mut blocks = comparison::opening(&history.comparison);
    for row in moved {
        blocks.extend([Block::heading(3, row.id()), Block::List(findings(row)), table(row)]);
    }
    if !steady.is_empty() {
        blocks.push(Block::Paragraph(format!(
            "In {}, no single commit and no gradual rise was shown to be beyond the threshold.",
            units::some(steady.len() as u64, "row")
        )));
    }
    blocks.extend(comparison::beside_times(&history.comparison));
    blocks
        .push(Block::List(history.skipped.iter().map(|own| format!("not timed: {own}")).collect()));
    blocks
}

pub(crate) fn has_moved(row: &HistoryRow) -> bool {
    row.gradual || !row.steps.is_empty()
}

fn findings(row: &HistoryRow) -> Vec<String> {
    let step = |&Step { ref label, ref since, change, low, high, .. }: &Step| {
        let by = with_interval(Estimate { value: change, low, high });
        match since {
            None => format!("The commit {label} changed its time by {by}."),
            Some(since) => {
                format!("The commits after {since}, up to {label}, changed its time by {by}.")
            }
        }
    };
    let gradual = row.gradual_change.map(|change| {
        let more = if row.steps.is_empty() { "" } else { "another " };
        format!(
            "It rose gradually by {more}{}. No single commit is shown to be the cause.",
            with_interval(change)
        )
    });
    row.steps.iter().map(step).chain(gradual).collect()
}

fn table(row: &HistoryRow) -> Block {
    let lines = row.points.iter().map(|point| {
        let is_step = row.steps.iter().any(|step| step.commit == point.commit);
        vec![
            point.label.clone(),
            percent(point.change),
            format!("{} to {}", percent(point.low), percent(point.high)),
            if is_step { "a step" } else { "" }.into(),
        ]
    });
    Block::table(&["commit", ">since the first", ">95% interval", "note"], lines)
}
