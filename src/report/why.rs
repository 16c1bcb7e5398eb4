//! How the reasons for a changed time read.

use super::{
    Block,
    units::{self, percent},
};
use crate::results::{Comparison, LineChange, TimeRow};

/// A smaller change of the steps cannot explain a change of time that has earned a verdict.
const LEAST_CHANGE: f64 = 0.01;
const MOST_NAMED: usize = 3;

/// `rows` are in the order of their table.
pub(super) fn blocks(comparison: &Comparison, rows: &[&TimeRow]) -> Vec<Block> {
    let explained = rows.iter().filter_map(|row| Some(reasons(row, row.work?)));
    let cause = comparison
        .not_counted
        .iter()
        .map(|cause| Block::Paragraph(format!("The work at each line was not counted: {cause}")));
    explained.flatten().chain(cause).collect()
}

fn reasons(row: &TimeRow, [old, new]: [u64; 2]) -> Vec<Block> {
    let (id, change) = (row.id(), new as f64 / old.max(1) as f64 - 1.0);
    let elsewhere =
        "Look at memory, at the layout of the code, at the compiler, or at a compiled library.";
    if change.abs() < LEAST_CHANGE {
        return vec![Block::Paragraph(format!(
            "{id}: its time has changed, and its steps have not. {elsewhere}"
        ))];
    }
    let steps =
        format!("{} to {} steps ({})", units::whole(old), units::whole(new), percent(change));
    let opening = match row.change.is_some_and(|time| time * change < 0.0) {
        true => format!("{id}: {steps}, which does not explain its time. {elsewhere}"),
        false => format!("{id}: {steps}"),
    };
    vec![
        Block::Paragraph(opening),
        Block::List(row.why.iter().take(MOST_NAMED).map(line).collect()),
    ]
}

/// Such as `src/parse.rs:41, edited: 1,200 to 48,000`.
fn line(LineChange { file, line, edited, edit, old, new }: &LineChange) -> String {
    let edited = match edit {
        Some([first, last]) => format!(", edited with lines {first} to {last}"),
        None if *edited => ", edited".into(),
        None => String::new(),
    };
    format!("{file}:{line}{edited}: {} to {}", units::whole(*old), units::whole(*new))
}
