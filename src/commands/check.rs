//! Is it right? The engine's check, with a time limit worked out first where the problem has none.

use std::time::Duration;

use super::open::Opened;
use crate::{
    catalog::{Role, SolverEntry},
    engine::{
        check::{self, Checked},
        limit::Limit,
        plan::Plan,
        settings::Settings,
    },
    error::{Error, Result},
    progress::Progress,
    results::{Check, Failure, Kind, Status},
};

pub(crate) fn run(
    plan: &Plan,
    checked: Checked,
    settings: &Settings,
    progress: &dyn Progress,
) -> Result<Check> {
    if plan.len() == 0 && plan.problem.inputs.families.is_empty() && plan.is_whole() {
        return Err(Error::in_file(
            &plan.problem.argument,
            "it has no cases. Add a generator gen.*, files NAME.in, or constraints in problem.toml",
        ));
    }
    let (wrong, accepted): (Vec<&SolverEntry>, _) =
        checked.solvers.iter().partition(|solver| solver.role == Role::KnownWrong);
    let Some((factor, step)) =
        plan.problem.limit_factor.filter(|_| !wrong.is_empty() && !accepted.is_empty())
    else {
        let mut check = check::run(plan, checked, settings, progress)?;
        if let [only] = &plan.problem.solvers[..]
            && plan.problem.is_brute_force(only)
            && !plan.has_answers()
            && check.passed(&only.name)
        {
            check.solvers[0].status = Status::CannotTell;
            check.solvers[0].note = Some("there is nothing to hold it to".into());
        }
        return Ok(check);
    };
    // A package's limit is a multiple of its slowest accepted run, rounded up.
    let mut first =
        check::run(plan, Checked { solvers: &accepted, ..checked }, settings, progress)?;
    let seconds = (first.slowest.as_secs_f64() * factor / step).ceil().max(1.0) * step;
    progress.note(&format!(
        "the time limit is {seconds} s: {factor} times the slowest accepted run, rounded up"
    ));
    let settings = Settings { limit: Limit(Duration::from_secs_f64(seconds)), ..settings.clone() };
    let mut second = check::run(plan, Checked { solvers: &wrong, ..checked }, &settings, progress)?;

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

/// Refuses checks that found nothing, if they did not judge all that they were meant to.
pub(crate) fn require_verdicts(opened: &[Opened], checks: &[Check]) -> Result<()> {
    let rows =
        || checks.iter().flat_map(|check| &check.solvers).filter(|row| row.status.is_verdict());
    // A brute force that only vouches for itself has checked nothing.
    let is_brute_force = |name: &str| {
        opened[0].problem.solver(name).is_ok_and(|solver| opened[0].problem.is_brute_force(solver))
    };
    let is_alone = checks.iter().map(|check| check.solvers.len()).sum::<usize>() == 1;
    opened.iter().try_for_each(Opened::require_all_built)?;
    require_no_excuse(checks)?;
    if checks.iter().any(|check| !check.disputes.is_empty()) {
        return Err(Error::Usage("cannot tell whether the dispute above is a solver's fault. Say what is valid with `assume` in a brute force, and what is right with a checker".into()));
    }
    if !rows().any(|row| is_alone || !is_brute_force(&row.solver)) {
        return Err(Error::Usage(match opened[0].problem.reference() {
                    Some(_) => "no answer could be checked: the cases are too large for the solvers or the reference".into(),
                    None => "no answer could be checked: there is nothing to hold it to. Add a brute force brute.*, or answers NAME.ans".into(),
                }));
    }
    let has_verdict = |name: &str| rows().any(|row| row.solver == name);
    opened.iter().try_for_each(|opened| opened.require("checked", has_verdict))
}

/// Refuses checks in which a solver could be neither passed nor blamed, for a reason that the user can mend.
pub(crate) fn require_no_excuse(checks: &[Check]) -> Result<()> {
    let mut rows = checks
        .iter()
        .flat_map(|check| &check.solvers)
        .filter(|row| row.status == Status::CannotTell);
    let excuse = rows.find_map(|row| {
        Some(format!("{} could not be judged: {}", row.solver, row.note.as_ref()?))
    });
    excuse.map_or(Ok(()), |excuse| Err(Error::Usage(excuse)))
}
