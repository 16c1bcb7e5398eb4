//! How the checks of a folder of problems read: the details of those that went wrong, and then one row for each.

use super::{Block, check, units};
use crate::results::{Check, Status};

/// `unread` has the name of each problem that could not be checked.
pub(crate) fn blocks(checks: &[Check], unread: &[String]) -> Vec<Block> {
    let has_details = |own: &&Check| own.has_findings() || !own.disputes.is_empty();
    let mut blocks: Vec<Block> =
        checks.iter().filter(has_details).flat_map(check::section).collect();
    let rows = checks.iter().map(|own| match unread.contains(&own.problem) {
        true => vec![own.problem.clone(), String::new(), "not judged".into()],
        false => vec![own.problem.clone(), units::whole(own.cases), outcome(own)],
    });
    blocks.push(Block::heading(2, units::some(checks.len() as u64, "problem")));
    blocks.push(Block::table(&["problem", ">cases", "result"], rows));
    blocks
}

fn outcome(check: &Check) -> String {
    let with = |statuses: &[Status]| {
        let rows = check.solvers.iter().filter(|row| statuses.contains(&row.status));
        rows.map(|row| row.solver.as_str()).collect::<Vec<_>>()
    };
    let passed = with(&[Status::Passed, Status::WrongAsExpected]).len();
    let is_lone = matches!(&check.solvers[..], [only] if only.unjudged > 0);
    let caveat = match (is_lone, check.unread.is_empty()) {
        (true, _) => ", answers checked only on the examples",
        (_, false) => ", statement partly unread",
        _ => "",
    };
    let failed = check.failures.iter().map(|own| format!("FAILED: {}, {}", own.solver, own.kind));
    let others = [
        ("not caught", &[Status::NotCaught][..]),
        ("cannot tell", &[Status::CannotTell]),
        ("skipped", &[Status::Skipped]),
    ];
    let others = others
        .map(|(words, statuses)| (words, with(statuses)))
        .into_iter()
        .filter(|(_, names)| !names.is_empty());
    let agreeing = with(&[Status::AgreesWithOthers]).len();
    let parts = failed
        .chain(others.map(|(words, names)| format!("{words}: {}", names.join(", "))))
        .chain((agreeing > 0).then(|| format!("{agreeing} agree")))
        .chain((passed > 0).then(|| format!("{passed} passed{caveat}")));
    parts.collect::<Vec<_>>().join("; ")
}
