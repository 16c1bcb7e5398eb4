//! How does it grow? Shares the time among the axes, a plane, and for a folder its hardest inputs.

use std::time::Duration;

use super::{
    account::{Account, NO_TIME},
    complexity, sweeps,
};
use crate::{
    api::Axis,
    catalog::{Drawn, Plane, ProblemEntry, SolverEntry},
    engine::{
        lab::Lab,
        sweep::{Depth, Effort},
    },
    error::Result,
    results::ProblemRecord,
};

/// What each solver gets on each axis, if no budget is given.
const USUAL_TIME: Duration = Duration::from_secs(3);

pub(crate) struct Request<'a> {
    /// Each with its sizes.
    pub axes: Vec<(&'a Axis<Drawn>, Vec<u64>)>,
    pub plane: Option<Plane>,
    /// Whether the user has named no axis and no plane.
    pub is_whole: bool,
    pub seed: u64,
}

/// There is at least one solver.
pub(crate) fn run(
    lab: Lab,
    problem: &ProblemEntry,
    solvers: &[&SolverEntry],
    request: Request,
) -> Result<ProblemRecord> {
    let Request { mut axes, plane, is_whole, seed } = request;
    // With no axis named, a folder's time goes to the hardest inputs, and its axes share a little.
    let shapes = problem.inputs.shapes.as_ref().filter(|_| is_whole);
    let parts = axes.len() + usize::from(plane.is_some());
    axes.retain(|(axis, _)| {
        !shapes.is_some_and(|shapes| complexity::sweeps_axis(shapes, &axis.name))
    });
    let account = Account::open(lab, problem);
    let owed = axes
        .iter()
        .map(|(axis, _)| sweeps::along(&axis.name))
        .chain(plane.iter().map(sweeps::over));
    owed.chain(shapes.map(|_| complexity::PART.into()))
        .for_each(|part| account.owe(solvers, &part));

    let for_each = |lab: Lab, shares| {
        if lab.budget.is_firm() {
            lab.share(solvers.len() * shares).time_left()
        } else {
            USUAL_TIME
        }
    };
    let for_study = for_each(lab, complexity::TIMES as usize);
    let effort = |lab: Lab| match shapes {
        Some(_) => Effort {
            problem,
            solvers,
            time: for_study / 3 / parts as u32,
            depth: Depth::Brief,
            seed,
        },
        None => Effort { problem, solvers, time: for_each(lab, 1), depth: Depth::Full, seed },
    };
    let (mut results, mut last) = (problem.blank_record(), Duration::ZERO);
    let for_axes = lab.share(if shapes.is_some() { 8 } else { 1 });
    for (done, (axis, sizes)) in axes.iter().enumerate() {
        let (part, began, own) =
            (&sweeps::along(&axis.name), lab.now(), for_axes.share(parts - done));
        let waive =
            |rule: &str| solvers.iter().for_each(|solver| account.waive(solver, part, rule));
        if !for_axes.has_overtime_for(last / 2) {
            waive(NO_TIME);
            continue;
        }
        match sweeps::run(own, &effort(own).along(axis, sizes)) {
            Err(error) if error.is_refused_input() && is_whole => waive(&error.to_string()),
            Err(error) => return Err(error),
            Ok(sweep) => {
                sweeps::pay(account, solvers, part, &sweep);
                results.sweeps.push(sweep);
            }
        }
        last = lab.since(began);
    }
    if shapes.is_some() {
        complexity::run(lab, Effort { time: for_study, ..effort(lab) }, &mut results)?;
        results.check.unread.clone_from(&problem.doubts.unread);
    }
    if let Some(plane) = &plane {
        results.surfaces.push(sweeps::over_plane(lab, plane, effort(lab))?);
    }
    Ok(results)
}
