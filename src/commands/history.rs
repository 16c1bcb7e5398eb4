//! When did it get slower? Times each commit against the first, so that a change of machine moves nothing.
//!
//! Where two neighbours differ, they are compared directly, and only that names a commit. What those steps
//! leave unexplained of the whole rise has come little by little.

use super::{
    compare::{self, Options},
    timeline::Timeline,
};
use crate::{
    error::Result,
    results::{Change, Comparison, History, HistoryPoint, HistoryRow, Measured, Step, TimeRow},
    stats::creep,
};

/// What earlier runs have measured, and where more is kept.
pub(crate) trait Memory {
    fn recall(&self, key: &str) -> Option<Measured>;
    fn keep(&self, key: &str, measured: &Measured);
}

pub(crate) fn run(
    timeline: &mut Timeline,
    memory: &dyn Memory,
    options: Options,
) -> Result<History> {
    let (commits, last, options) =
        (timeline.commits, timeline.last(), Options { is_precise: true, ..options });
    let (whole, mut skipped) = (of_the_ends(timeline, memory, options)?, Vec::new());
    let mut all: Vec<Vec<TimeRow>> = Vec::new();
    for (place, commit) in commits.iter().enumerate().take(last).skip(1) {
        options.lab.progress.note(&format!("commit {place} of {last}: {}", commit.label));
        all.push(time(timeline, memory, ([0, place], None), options).unwrap_or_else(|error| {
            let cause = error.to_string();
            skipped.push(format!("{}: {}", commit.label, cause.lines().next().unwrap_or_default()));
            Vec::new()
        }));
    }
    all.push(whole.rows.clone());

    let mut rows = Vec::new();
    for row in &whole.rows {
        let own = (1..).zip(&all).filter_map(|(place, rows)| {
            Some((place, rows.iter().find(|own| own.id() == row.id())?.estimate()?))
        });
        let (points, mut steps): (Vec<_>, _) = (own.collect(), Vec::new());
        for places @ [before, after] in creep::suspects(&points, options.threshold) {
            let direct = time(timeline, memory, (places, Some(row)), options)?.pop();
            let direct =
                direct.filter(|own| matches!(own.verdict, Change::Slower | Change::Faster));
            steps.extend(direct.and_then(|own| own.estimate()).map(|change| Step {
                commit: commits[after].id.clone(),
                label: commits[after].label.clone(),
                since: (after > before + 1).then(|| commits[before].label.clone()),
                change: change.value,
                low: change.low,
                high: change.high,
            }));
        }
        let rest = row.estimate().map(|total| creep::unexplained(total, &steps));
        let rest = rest.filter(|rest| {
            row.verdict == Change::Slower && last > 1 && rest.low > options.threshold
        });
        let points = points.into_iter().map(|(place, change)| HistoryPoint {
            commit: commits[place].id.clone(),
            label: commits[place].label.clone(),
            change: change.value,
            low: change.low,
            high: change.high,
        });
        rows.push(HistoryRow {
            problem: row.problem.clone(),
            solver: row.solver.clone(),
            workload: row.workload.clone(),
            points: points.collect(),
            steps,
            gradual: rest.is_some(),
            gradual_change: rest,
        });
    }
    Ok(History { rows, skipped, comparison: whole })
}

/// The verdict of `compare`. It is kept only if its rows tell all of it.
fn of_the_ends(
    timeline: &mut Timeline,
    memory: &dyn Memory,
    options: Options,
) -> Result<Comparison> {
    let (places, commits) = ([0, timeline.last()], timeline.commits);
    let key = &key(timeline, places, None);
    if let Some(Measured { rows, times_only, layouts, .. }) =
        memory.recall(key).filter(|own| own.is_whole)
    {
        let (baseline, revision) =
            (commits[0].label.clone(), Some(commits[places[1]].label.clone()));
        let threshold = options.threshold;
        let result = Comparison {
            baseline,
            revision,
            threshold,
            layouts,
            times_only,
            rows,
            ..Comparison::default()
        };
        compare::pay(options, &result);
        return Ok(result);
    }
    let result = timeline.compare(places, None, options)?;
    let is_whole =
        options.lab.ledger.conclusion().not_judged.is_empty() && !result.has_more_than_times();
    let Comparison { times_only, layouts, .. } = result;
    memory.keep(key, &Measured { rows: result.rows.clone(), is_whole, times_only, layouts });
    Ok(result)
}

fn time(
    timeline: &mut Timeline,
    memory: &dyn Memory,
    (places, only): ([usize; 2], Option<&TimeRow>),
    options: Options,
) -> Result<Vec<TimeRow>> {
    let key = &key(timeline, places, only);
    if let Some(measured) = memory.recall(key) {
        return Ok(measured.rows);
    }
    let measured = Measured { rows: timeline.time(places, only, options)?, ..Measured::default() };
    memory.keep(key, &measured);
    Ok(measured.rows)
}

fn key(timeline: &Timeline, places: [usize; 2], only: Option<&TimeRow>) -> String {
    let [old, new] = places.map(|place| &timeline.commits[place].id);
    format!("{old} {new} {}", only.map(TimeRow::id).unwrap_or_default())
}
