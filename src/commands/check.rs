//! Is it right? The engine's check, with a time limit worked out first where the problem has none.

use std::time::Duration;

use super::check_entries::CheckEntries;
use crate::{
    catalog::SolverEntry,
    engine::{
        check::{self, Checked},
        lab::Lab,
        limit::Limit,
        plan::Plan,
        settings::Settings,
    },
    error::{Error, Result},
    results::{Check, Failure, Kind, Status},
};

pub(crate) fn run(lab: Lab, plan: &Plan, checked: Checked) -> Result<Check> {
    if plan.len() == 0 && plan.problem.inputs.families.is_empty() && plan.is_whole() {
        return Err(Error::in_file(
            &plan.problem.argument,
            "it has no cases. Add a generator gen.*, files NAME.in, or constraints in problem.toml",
        ));
    }
    let entries = CheckEntries::open(lab, plan, checked.solvers);
    let (wrong, accepted): (Vec<&SolverEntry>, Vec<_>) =
        checked.solvers.iter().partition(|solver| solver.is_known_wrong());
    let mut check =
        match plan.problem.limit_factor.filter(|_| !wrong.is_empty() && !accepted.is_empty()) {
            Some(factor) => with_limit_worked_out(lab, plan, checked, [&accepted, &wrong], factor)?,
            None => check::run(lab, plan, checked)?,
        };
    if let [only] = &plan.problem.solvers[..]
        && plan.problem.is_brute_force(only)
        && !plan.has_answers()
        && check.passed(&only.name)
    {
        check.solvers[0].status = Status::CannotTell;
        check.solvers[0].note = Some("there is nothing to check it against".into());
    }
    entries.pay(&check);
    Ok(check)
}

/// A package's limit is a multiple of its slowest accepted run, rounded up.
fn with_limit_worked_out(
    lab: Lab,
    plan: &Plan,
    checked: Checked,
    [accepted, wrong]: [&[&SolverEntry]; 2],
    (factor, step): (f64, f64),
) -> Result<Check> {
    let mut first = check::run(lab, plan, Checked { solvers: accepted, ..checked })?;
    let seconds = (first.slowest.as_secs_f64() * factor / step).ceil().max(1.0) * step;
    lab.progress.note(&format!(
        "the time limit is {seconds} s: {factor} times the slowest accepted run, rounded up"
    ));
    let settings =
        &Settings { limit: Limit(Duration::from_secs_f64(seconds)), ..lab.settings.clone() };
    let mut second =
        check::run(Lab { settings, ..lab }, plan, Checked { solvers: wrong, ..checked })?;

    // The package's own judge had another machine, and other interpreters.
    let should_time_out = |name: &String| {
        wrong.iter().any(|solver| solver.name == *name && solver.is_expected_to(Kind::Timeout))
    };
    let is_timeout =
        |failure: &mut Failure| failure.kind == Kind::Timeout && checked.excuse_known_wrong;
    let mut only_slow: Vec<String> =
        second.failures.extract_if(.., is_timeout).map(|failure| failure.solver).collect();
    let has_overrun = |name: &String| {
        second.exhibits.iter().any(|shown| shown.solver == *name && shown.kind == Kind::Timeout)
    };
    only_slow.extend(second.uncaught.extract_if(.., |name| has_overrun(name)));
    for row in &mut second.solvers {
        let deed = match row.status {
            Status::NotCaught if should_time_out(&row.solver) => "kept to",
            _ if only_slow.contains(&row.solver) => "failed only by overrunning",
            _ => continue,
        };
        row.status = Status::CannotTell;
        row.note = Some(format!(
            "it {deed} the limit of {seconds} s that was worked out here. Pass the judge's as --timeout"
        ));
    }
    first.time_limit = Some(seconds);
    first.uncaught.extend(second.uncaught.into_iter().filter(|name| !should_time_out(name)));
    first.solvers.retain(|row| second.solvers.iter().all(|other| other.solver != row.solver));
    first.solvers.append(&mut second.solvers);
    first.failures.append(&mut second.failures);
    first.exhibits.append(&mut second.exhibits);
    Ok(first)
}
