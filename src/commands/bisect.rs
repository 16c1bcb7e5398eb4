//! Finds the commit that made a row slower.
//!
//! Each step times one commit against the good one, and asks whether half of the slowdown is there yet.
//! That only narrows the search. A commit is named if it is then shown to be slower than the one
//! before it, by the same test as in any comparison.

use super::{compare::Options, timeline::Timeline};
use crate::{
    error::Result,
    results::{Bisection, Change, Comparison},
};

/// The timeline runs from the good commit to the bad one.
pub(crate) fn bisect(timeline: &mut Timeline, options: Options) -> Result<Comparison> {
    let (commits, progress) = (timeline.commits, options.lab.progress);
    let mut result =
        timeline.compare([0, timeline.last()], None, Options { is_only_timed: true, ..options })?;
    let slower = result.rows.iter().filter(|row| row.verdict == Change::Slower);
    let Some(row) = slower.max_by(|a, b| a.low.unwrap_or(0.0).total_cmp(&b.low.unwrap_or(0.0)))
    else {
        return Ok(result);
    };
    let mut time =
        |places, options| timeline.time(places, Some(row), options).map(|mut rows| rows.pop());

    let half = (1.0 + row.change.unwrap_or(0.0)).sqrt() - 1.0;
    let step = Options { threshold: half, ignores_layout: true, ..options };
    let (mut low, mut high, mut tried, mut steps) = (0, commits.len() - 1, Vec::new(), Vec::new());
    while let Some(middle) = (low + 1..high)
        .filter(|at| !tried.contains(at))
        .min_by_key(|at| at.abs_diff(low.midpoint(high)))
    {
        let outcome = match time([0, middle], step).map(|row| row.map(|row| row.verdict)) {
            Ok(Some(Change::Slower)) => (high = middle, "slow".to_string()).1,
            Ok(Some(Change::Same | Change::Faster)) => (low = middle, "fast".into()).1,
            Ok(Some(Change::Unsure)) => "cannot tell".into(),
            Ok(None) => "skipped: the row could not be timed".into(),
            Err(error) => {
                format!("skipped: {}", error.to_string().lines().next().unwrap_or_default())
            }
        };
        progress.note(&format!("{}: {outcome}", commits[middle].label));
        steps.push((commits[middle].label.clone(), outcome));
        tried.push(middle);
    }

    let jump = time([low, high], options)?.filter(|jump| jump.verdict == Change::Slower);
    // Without a jump there, the slowdown came little by little, and could be anywhere.
    let (low, high, change) =
        jump.map_or((0, commits.len() - 1, row.estimate()), |jump| (low, high, jump.estimate()));
    result.bisection = Some(Bisection {
        row: row.id(),
        commit: (high == low + 1).then(|| commits[high].id.clone()),
        range: [low, high].map(|at| commits[at].label.clone()),
        change,
        steps,
    });
    Ok(result)
}
