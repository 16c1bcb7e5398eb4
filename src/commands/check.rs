//! Is it right? The engine's check, with a time limit worked out first where the problem has none.

use std::time::Duration;

use crate::{
    catalog::{Role, SolverEntry},
    engine::{
        check::{self, Checked},
        limit::Limit,
        plan::Plan,
        settings::Settings,
    },
    error::Result,
    progress::Progress,
    results::{Check, Failure, Kind, Status},
};

pub(crate) fn run(
    plan: &Plan,
    checked: Checked,
    settings: &Settings,
    progress: &dyn Progress,
) -> Result<Check> {
    let (wrong, accepted): (Vec<&SolverEntry>, _) =
        checked.solvers.iter().partition(|solver| solver.role == Role::KnownWrong);
    let Some(factor) =
        plan.problem.limit_factor.filter(|_| !wrong.is_empty() && !accepted.is_empty())
    else {
        return check::run(plan, checked, settings, progress);
    };
    // A package's limit is a multiple of its slowest accepted run, in whole seconds.
    let mut first =
        check::run(plan, Checked { solvers: &accepted, ..checked }, settings, progress)?;
    let seconds = (first.slowest.as_secs_f64() * factor).ceil().max(1.0);
    progress.note(&format!(
        "the time limit is {seconds} s: {factor} times the slowest accepted run, rounded up"
    ));
    let settings = Settings { limit: Limit(Duration::from_secs_f64(seconds)), ..settings.clone() };
    let mut second = check::run(plan, Checked { solvers: &wrong, ..checked }, &settings, progress)?;

    // The package's own judge had another machine, and other interpreters.
    let should_time_out = |name: &String| {
        wrong.iter().any(|solver| solver.name == *name && solver.fails_by.contains(&Kind::Timeout))
    };
    let is_timeout =
        |failure: &mut Failure| failure.kind == Kind::Timeout && checked.excuse_known_wrong;
    let only_slow: Vec<String> =
        second.failures.extract_if(.., is_timeout).map(|failure| failure.solver).collect();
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
    first.uncaught.extend(second.uncaught.into_iter().filter(|name| !should_time_out(name)));
    first.solvers.retain(|row| second.solvers.iter().all(|other| other.solver != row.solver));
    first.solvers.append(&mut second.solvers);
    first.failures.append(&mut second.failures);
    first.exhibits.append(&mut second.exhibits);
    Ok(first)
}
