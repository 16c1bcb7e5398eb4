//! How a comparison reads.

use std::cmp::Ordering;

use super::{
    Block, check, conclusion, markdown,
    units::{self, percent},
    why,
};
use crate::{
    api::Metric,
    json::Json,
    results::{Bisection, Change, ChangedAnswer, Comparison, CountRow, Estimate, TimeRow},
    thresholds::timing::FEWEST_SAMPLES,
};

pub(crate) fn markdown(comparison: &Comparison) -> String {
    markdown::render(&page(comparison))
}

/// With what was not judged, which a terminal gets as its last lines.
pub(crate) fn page(comparison: &Comparison) -> Vec<Block> {
    blocks(comparison).into_iter().chain(conclusion::not_judged(&comparison.conclusion)).collect()
}

/// The two sides, and the verdict.
pub(super) fn opening(comparison: &Comparison) -> Vec<Block> {
    let new = comparison.revision.as_deref().unwrap_or("The working tree");
    vec![
        Block::heading(2, format!("{new} compared with {}", comparison.baseline)),
        Block::Paragraph(summary(comparison)),
    ]
}

pub(crate) fn blocks(comparison: &Comparison) -> Vec<Block> {
    let (same, mut notable): (Vec<&TimeRow>, Vec<&TimeRow>) =
        comparison.rows.iter().partition(|row| row.verdict == Change::Same);
    // A noisy row may read as a large change, so what counts first is the least change that is shown.
    let size = |row: &TimeRow| {
        let [value, low, high] =
            [row.change, row.low, row.high].map(|own| own.unwrap_or(0.0).ln_1p());
        (low.max(-high).max(0.0), value.abs())
    };
    notable.sort_by(|a, b| size(b).partial_cmp(&size(a)).unwrap_or(Ordering::Equal));
    let mut blocks = opening(comparison);
    blocks.push(times(&notable, comparison));
    blocks.extend(why::blocks(comparison, &notable));
    if !same.is_empty() {
        blocks.push(Block::Folded {
            summary: format!("{} within the threshold", units::some(same.len() as u64, "row")),
            blocks: vec![times(&same, comparison)],
        });
    }
    blocks.extend(beside_times(comparison));
    blocks
}

/// The counts, the answers, what was left out, and the machine.
pub(super) fn beside_times(comparison: &Comparison) -> Vec<Block> {
    let mut blocks = vec![counts(&comparison.counts)];
    blocks.extend(
        comparison.checks.iter().flat_map(|done| check::findings(&done.failures, &done.disputes)),
    );
    blocks.extend(check::findings(&comparison.failures, &comparison.disputes));

    blocks.extend(comparison.changed_answers.iter().map(changed_answer));
    let steps = comparison.bisection.iter().flat_map(|found| &found.steps);
    blocks.push(Block::table(
        &["commit tried", "the row is"],
        steps.map(|(commit, outcome)| vec![commit.clone(), outcome.clone()]),
    ));
    let coverage = [
        ("added", &comparison.added),
        ("removed", &comparison.removed),
        ("not compared", &comparison.skipped),
    ];
    let coverage = coverage
        .iter()
        .flat_map(|(kind, items)| items.iter().map(move |item| format!("{kind}: {item}")));
    blocks.extend([
        Block::List(coverage.collect()),
        Block::Paragraph(format!("Measured on {}.", comparison.machine)),
    ]);
    blocks
}

pub(crate) fn summary(comparison: &Comparison) -> String {
    let times = |verdict| comparison.rows.iter().filter(|row| row.verdict == verdict).count();
    let counts = |verdict| comparison.counts.iter().filter(|row| row.verdict == verdict).count();
    let changed = match comparison.changed_answers.len() {
        0 => String::new(),
        count => format!(" The answers of {} changed.", units::some(count as u64, "solver")),
    };
    let layouts = match comparison.layouts {
        1 if comparison.rows.iter().any(|row| row.verdict == Change::Unsure && row.samples > 1) => {
            " The code had one layout, so a verdict of slower needs 5 points beyond the threshold."
        }
        _ => "",
    };
    let is_cut_short = |row: &TimeRow| row.samples < FEWEST_SAMPLES;
    let samples = if comparison.may_be_slower().any(is_cut_short) {
        format!(" A verdict needs {FEWEST_SAMPLES} samples, so raise --budget.")
    } else {
        String::new()
    };
    let culprit = comparison.bisection.as_ref().map(culprit).unwrap_or_default();
    let headline = match comparison.may_be_slower().count() as u64 {
        _ if comparison.has_regression() => "REGRESSION".into(),
        0 if !comparison.conclusion.not_judged.is_empty() => {
            "CANNOT TELL: not all was judged".into()
        }
        0 if comparison.has(Change::Unsure) => {
            "No regression found, but some rows are unsure".into()
        }
        0 => "No regression".into(),
        open => format!("CANNOT TELL: {} may be slower", units::some(open, "row")),
    };
    let others = if comparison.times_only {
        "Answers were not compared.".into()
    } else {
        let risen = match comparison.counts_compared as u64 {
            0 => String::new(),
            all => format!("Of {}, {} rose. ", units::some(all, "count"), counts(Change::Slower)),
        };
        format!(
            "{risen}The check found {}.",
            units::some(comparison.all_failures().count() as u64, "failure")
        )
    };
    format!(
        "{headline}. At a threshold of {}%: {} slower, {} faster, {} same, {} unsure. {others}{changed}{samples}{layouts}{culprit}",
        (comparison.threshold * 1e8).round() / 1e6,
        times(Change::Slower),
        times(Change::Faster),
        times(Change::Same),
        times(Change::Unsure),
    )
}

fn culprit(Bisection { row, commit, range: [before, after], change, .. }: &Bisection) -> String {
    let by = change.map(|by| format!(" by {}", with_interval(by))).unwrap_or_default();
    match commit {
        Some(_) => format!(" The commit {after} made {row} slower{by}."),
        None => format!(
            " Cannot tell which commit made {row} slower{by}: it is among those after {before}, up to {after}."
        ),
    }
}

fn changed_answer(changed: &ChangedAnswer) -> Block {
    let ChangedAnswer { problem, solver, input, pasted, in_text, old, new, saved, accepted } =
        changed;
    let shown = |answer: &Option<Json>| {
        answer.as_ref().map(|answer| check::answer_text(answer, *in_text)).unwrap_or_default()
    };
    let input = check::shorten(pasted.as_deref().unwrap_or(input.text()).trim_end());
    let verdict = accepted
        .as_deref()
        .unwrap_or("nothing says which is right. If the change is meant, pass --accept-answers");
    let saved = saved.as_ref().map(|path| format!("\n  saved  {path}")).unwrap_or_default();
    Block::Verbatim(format!(
        "{problem}/{solver}: its answer CHANGED, and {verdict}\n  input  {}\n  old    {}\n  new    {}{saved}",
        input.replace('\n', "\n         "),
        shown(old),
        shown(new),
    ))
}

pub(super) fn with_interval(Estimate { value, low, high }: Estimate) -> String {
    format!("{} ({} to {})", percent(value), percent(low), percent(high))
}

pub(crate) fn verdict(verdict: Change) -> &'static str {
    match verdict {
        Change::Slower => "SLOWER",
        Change::Faster => "faster",
        Change::Unsure => "unsure",
        Change::Same => "same",
    }
}

fn times(rows: &[&TimeRow], comparison: &Comparison) -> Block {
    let (all, are_benchmarks) = (&comparison.rows, comparison.times_only);
    // What all rows share is left out, so that the verdict fits on the same line.
    let has_one_problem = all.iter().all(|row| row.problem == all[0].problem);
    let both = |figures: Option<[f64; 2]>, unit: fn(f64) -> String| match figures
        .map(|own| own.map(unit))
    {
        Some([old, new]) if old != new => format!("{old} to {new}"),
        same => same.map(|[_, new]| new).unwrap_or_default(),
    };
    let rows = rows.iter().map(|row| {
        let (group, name) = row.group_and_name();
        vec![
            match (has_one_problem, are_benchmarks) {
                (true, true) => String::new(),
                (true, false) => row.workload.clone(),
                (false, _) => group,
            },
            name.into(),
            row.old_ns.map(units::time).unwrap_or_default(),
            row.ns.map(units::time).unwrap_or_default(),
            row.change.map(percent).unwrap_or_default(),
            row.low
                .zip(row.high)
                .map(|(low, high)| format!("{} to {}", percent(low), percent(high)))
                .unwrap_or_default(),
            if row.may_be_slower { "unsure, may be slower" } else { verdict(row.verdict) }.into(),
            both(row.bytes, units::bytes),
            both(row.allocations, units::count),
            row.samples.to_string(),
        ]
    });
    let [group, name] =
        if are_benchmarks { ["suite", "benchmark"] } else { ["workload", "solver"] };
    Block::table(
        &[
            group,
            name,
            ">old",
            ">new",
            ">change",
            ">95% interval",
            "verdict",
            ">bytes",
            ">allocations",
            ">samples",
        ],
        rows,
    )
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
