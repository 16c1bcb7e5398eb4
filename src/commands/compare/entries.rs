//! A comparison's entries in the ledger. Each row is one, so none can be lost on the way.

use super::options::Options;
use crate::{
    engine::{lab::Lab, ledger::State},
    results::{Change, Comparison, TimeRow},
};

/// A solver's row is a part of that solver, and a benchmark stands by itself.
pub(super) fn enter(lab: Lab, row: &TimeRow, state: State) {
    match row.solver.as_str() {
        "" => lab.ledger.enter(["", &row.id(), ""], state),
        solver => lab.ledger.enter([&row.problem, solver, &format!("on {}", row.workload)], state),
    }
}

/// For a row that gets no time. `state` makes its entry of the reason.
pub(super) fn skip(
    lab: Lab,
    result: &mut Comparison,
    row: &TimeRow,
    state: fn(String) -> State,
    reason: &str,
) {
    result.skipped.push(format!("{}: {reason}", row.id()));
    enter(lab, row, state(reason.into()));
}

pub(crate) fn pay(Options { lab, is_strict, .. }: Options, result: &Comparison) {
    for row in &result.rows {
        let state = match row.verdict {
            Change::Slower => State::Finding("slower".into()),
            Change::Unsure if is_strict => State::Finding("unsure, which --strict does not allow".into()),
            _ if row.may_be_slower && row.rounding > result.threshold => State::NotJudged("cannot tell whether it is slower, as its time is printed with too few digits".into()),
_ if row.may_be_slower => State::NotJudged("cannot tell whether it is slower. Raise --budget, narrow the run with --workload, or use a quieter machine".into()),
            _ => State::Passed,
        };
        enter(lab, row, state);
    }
    let is_found = |verdict| verdict == Change::Slower || (is_strict && verdict == Change::Unsure);
    for row in result.counts.iter().filter(|row| is_found(row.verdict)) {
        let what = if row.verdict == Change::Slower { "more" } else { "an unsure count of" };
        lab.ledger.enter(
            [&row.problem, &row.solver, &format!("on {}", row.workload)],
            State::Finding(format!("{what} {}", row.metric)),
        );
    }
    for changed in result.changed_answers.iter().filter(|changed| changed.accepted.is_none()) {
        lab.ledger.enter(
            [&changed.problem, &changed.solver, ""],
            State::Finding("its answer changed".into()),
        );
    }
    // A passed check says nothing about time.
    if result.rows.is_empty() && !result.has_regression() {
        let kind = if result.times_only { "benchmark" } else { "solver" };
        let why = format!(
            "nothing was compared: {} has no {kind} to time against the selected ones",
            result.baseline
        );
        lab.ledger.enter(["", "the comparison", ""], State::NotJudged(why));
    }
}
