//! Finds the commit that made a row slower.
//!
//! Each step times one commit against the good one, and asks whether half of the slowdown is there yet.
//! That only narrows the search. A commit is named if it is then shown to be slower than the one
//! before it, by the same test as in any comparison.

use super::compare::{
    Options, Selection, run, run_with,
    sides::Sides,
    versions::{History, Version},
};
use crate::{
    error::Result,
    progress::Progress,
    results::{Bisection, Change, Comparison, TimeRow},
    toolchain::{cargo::Slot, git::Commit},
};

/// `commits` run from the good one to the bad one.
pub(crate) fn bisect(
    history: &History,
    commits: &[Commit],
    selections: &[Selection],
    options: Options,
    progress: &dyn Progress,
) -> Result<Comparison> {
    let options = Options { is_only_timed: true, ..options };
    let (first, last) = (&commits[0], &commits[commits.len() - 1]);
    let good = history.at(first, Slot::Old)?;
    let mut result =
        run([good.clone(), history.at(last, Slot::Later)?], selections, options, progress)?;
    result.revision = Some(last.label.clone());
    let slower = result.rows.iter().filter(|row| row.verdict == Change::Slower);
    let Some(row) = slower.max_by(|a, b| a.low.unwrap_or(0.0).total_cmp(&b.low.unwrap_or(0.0)))
    else {
        return Ok(result);
    };
    let own = selections.iter().filter(|selection| selection.problem.name == row.problem);
    let only: Vec<Selection> = own
        .map(|own| Selection {
            solvers: vec![row.solver.clone()],
            workloads: vec![row.workload.clone()],
            ..own.clone()
        })
        .collect();
    let time = |old: &Version, new: &Commit, threshold: Option<f64>| -> Result<Option<TimeRow>> {
        let sides = Sides::new([old.clone(), history.at(new, Slot::Later)?]);
        let allowance = if threshold.is_some() { 0.0 } else { sides.allowance() };
        let options = Options { threshold: threshold.unwrap_or(options.threshold), ..options };
        Ok(run_with(allowance, sides, &only, options, progress)?.rows.pop())
    };

    let half = (1.0 + row.change.unwrap_or(0.0)).sqrt() - 1.0;
    let (mut low, mut high, mut tried, mut steps) = (0, commits.len() - 1, Vec::new(), Vec::new());
    while let Some(middle) = (low + 1..high)
        .filter(|at| !tried.contains(at))
        .min_by_key(|at| at.abs_diff(low.midpoint(high)))
    {
        let outcome =
            match time(&good, &commits[middle], Some(half)).map(|row| row.map(|row| row.verdict)) {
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

    let jump = time(&history.at(&commits[low], Slot::Old)?, &commits[high], None)?
        .filter(|jump| jump.verdict == Change::Slower);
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
