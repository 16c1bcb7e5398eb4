//! Says why the time of a row has changed: the lines whose exact work has changed most.
//!
//! This never bears on a verdict.

use std::{collections::BTreeMap, time::Duration};

use super::{
    options::{NEW, OLD, Options},
    sides,
};
use crate::{
    catalog::{ProblemEntry, SolverEntry},
    engine::{batch::Batch, limit::Limit, oracle::Oracle, sampler::Sampler},
    error::Result,
    results::{Change, Comparison, LineChange, Place, TimeRow, WorkByLine},
    toolchain::diff::Edit,
};

/// So many of the rows that have changed most are explained, each by so many lines.
const MOST_ROWS: usize = 8;
const MOST_LINES: usize = 5;
/// A line with a smaller share of all changes explains nothing.
const LEAST_SHARE: f64 = 0.02;
/// Counting is many times slower than solving, so a slow solver gets fewer of the instances that were timed.
const SOLVING_NS: f64 = 100e6;
const LONGEST: Limit = Limit(Duration::from_secs(15));

/// The places of the rows to explain.
pub(crate) fn rows(result: &Comparison) -> Vec<usize> {
    let has_changed =
        |&place: &usize| matches!(result.rows[place].verdict, Change::Slower | Change::Faster);
    let mut places: Vec<usize> = (0..result.rows.len()).filter(has_changed).collect();
    let size = |&place: &usize| result.rows[place].change.unwrap_or(0.0).ln_1p().abs();
    places.sort_by(|a, b| size(b).total_cmp(&size(a)));
    places.truncate(MOST_ROWS);
    places
}

/// The work of one solve on the instances of a `row`. It is empty if it cannot be counted.
pub(crate) fn count(
    problem: &ProblemEntry,
    solver: &SolverEntry,
    row: &TimeRow,
    options: Options,
) -> Result<WorkByLine> {
    let workload = problem.inputs.workloads.iter().find(|own| own.name == row.workload);
    let Some(workload) = workload else { return Ok(WorkByLine::new()) };
    let mut cases = sides::oracle(problem, workload, options.seed)?.batch.cases;
    let slower = row.ns.into_iter().chain(row.old_ns).fold(1.0, f64::max);
    cases.truncate(((SOLVING_NS / slower) as usize).max(1));
    let mut sampler = Sampler::new(options.lab);
    sampler.cut_off = Some(LONGEST);
    Ok(sampler.count_lines(&mut Oracle::new(problem, Batch::new(problem, cases)), solver)?.lines)
}

/// What has one figure on each side: a line that no edit has touched, by its new number, or a whole edit.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Line(u32),
    Edit([u32; 2]),
}

/// Fills in the row from the old and the new `work`, whose files are named from the top of the repository.
pub(crate) fn explain(
    row: &mut TimeRow,
    work: &[WorkByLine; 2],
    edits_of: &mut dyn FnMut(&str) -> Result<Vec<Edit>>,
) -> Result<()> {
    if work.iter().any(WorkByLine::is_empty) {
        return Ok(());
    }
    let mut edits = BTreeMap::new();
    // Each part has its work on both sides, and its new line with most work.
    let mut parts = BTreeMap::<(&str, Part), ([f64; 2], (f64, u32))>::new();
    for side in [OLD, NEW] {
        for (&Place { ref file, line }, &steps) in &work[side] {
            let file = file.as_deref().unwrap_or_default();
            if !edits.contains_key(file) {
                edits.insert(file, edits_of(file)?);
            }
            let (part, first) = match edits[file].iter().find(|edit| edit.0[side].contains(&line)) {
                Some(Edit([_, new])) => (Part::Edit([new.start, new.end - 1]), new.start),
                None if side == OLD => {
                    let line = Edit::renumbered(&edits[file], line);
                    (Part::Line(line), line)
                }
                None => (Part::Line(line), line),
            };
            let (both, heaviest) = parts.entry((file, part)).or_insert(([0.0; 2], (0.0, first)));
            both[side] += steps;
            if side == NEW && steps > heaviest.0 {
                *heaviest = (steps, line);
            }
        }
    }
    let changes = parts.into_iter().map(|((file, part), ([old, new], (_, line)))| LineChange {
        file: file.into(),
        line,
        edited: matches!(part, Part::Edit(_)),
        edit: match part {
            Part::Edit([first, last]) if first < last && last < u32::MAX - 1 => Some([first, last]),
            _ => None,
        },
        old: old.round() as u64,
        new: new.round() as u64,
    });
    let (mut changes, size): (Vec<_>, _) =
        (changes.collect(), |own: &LineChange| own.old.abs_diff(own.new));
    let least = (LEAST_SHARE * changes.iter().map(size).sum::<u64>() as f64).max(1.0);
    changes.retain(|own| size(own) as f64 >= least);
    changes.sort_by_key(|own| std::cmp::Reverse((size(own), own.edited)));
    changes.truncate(MOST_LINES);
    (row.why, row.work) =
        (changes, Some(work.each_ref().map(|own| own.values().sum::<f64>().round() as u64)));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn why(old: &[(u32, f64)], new: &[(u32, f64)], edits: &[Edit]) -> Vec<(u32, bool, u64, u64)> {
        let work = [old, new].map(|lines| {
            lines
                .iter()
                .map(|&(line, work)| (Place { file: Some("a".into()), line }, work))
                .collect()
        });
        let mut row = TimeRow::default();
        explain(&mut row, &work, &mut |_| Ok(edits.into())).unwrap();
        row.why.iter().map(|own| (own.line, own.edited, own.old, own.new)).collect()
    }

    #[test]
    fn a_line_that_has_only_moved_is_not_named() {
        let named = why(
            &[(2, 40.0), (3, 900.0)],
            &[(2, 10.0), (3, 500.0), (4, 900.0)],
            &[Edit([2..3, 2..4])],
        );
        assert_eq!(named, [(3, true, 40, 510)]);
    }

    #[test]
    fn an_edit_may_change_the_work_of_other_lines() {
        let named = why(&[(2, 50.0), (3, 100.0)], &[(2, 1000.0)], &[Edit([2..3, 2..2])]);
        assert_eq!(named, [(2, false, 100, 1000), (2, true, 50, 0)]);
    }
}
