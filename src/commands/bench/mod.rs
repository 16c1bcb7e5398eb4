//! The main job: check, scale, map and race.
//!
//! The stages run one after another, never side by side, so nothing disturbs a timing.

mod schedule;

pub(crate) use schedule::{Mode, Schedule};

use super::{account::Account, check, complexity, explain, map, race, sweeps};
use crate::{
    catalog::SolverEntry,
    engine::{
        check::Checked,
        lab::Lab,
        plan::Plan,
        sweep::{Depth, Effort},
    },
    error::Result,
    results::ProblemRecord,
    thresholds::{check::DEFAULT_CASES, timing::DEFAULT_THRESHOLD},
};

/// The race comes last, so that a solver which fails only at a large size is not ranked either. Each stage
/// owes only the solvers that those before it have cleared.
pub(crate) fn run(lab: Lab, schedule: &Schedule, mode: &Mode, seed: u64) -> Result<ProblemRecord> {
    let problem = schedule.problem;
    let (mut results, account) = (problem.blank_record(), Account::open(lab, problem));
    let cases = Some(mode.cases).filter(|&cases| !problem.has_sources() || cases < DEFAULT_CASES);
    let checked = Checked { solvers: &schedule.checked, excuse_known_wrong: true };
    results.check = check::run(lab, &Plan::generated(problem, seed, cases)?, checked)?;

    let effort = Effort { problem, solvers: &[], time: mode.sweeping, depth: Depth::Full, seed };
    let shapes =
        problem.inputs.shapes.as_ref().filter(|_| mode.seeks_hardest && !schedule.is_filtered);
    for (axis, solvers) in &schedule.axes {
        let (solvers, part) = (&cleared(solvers, &results), &sweeps::along(&axis.name));
        if !solvers.is_empty()
            && !shapes.is_some_and(|own| complexity::sweeps_axis(own, &axis.name))
        {
            account.owe(solvers, part);
            let sweep = sweeps::run(lab, &Effort { solvers, ..effort }.along(axis, &axis.sizes))?;
            sweeps::pay(account, solvers, part, &sweep);
            results.sweeps.push(sweep);
        }
    }
    if shapes.is_some() {
        let solvers = &cleared(&problem.contenders().collect::<Vec<_>>(), &results);
        complexity::run(lab, Effort { solvers, time: 2 * mode.sweeping, ..effort }, &mut results)?;
        problem.add_counted_files(&mut results, None);
    }
    for (plane, solvers) in &schedule.planes {
        let solvers = &cleared(solvers, &results);
        if !solvers.is_empty() {
            account.owe(solvers, &sweeps::over(plane));
            results.surfaces.push(sweeps::over_plane(lab, plane, Effort { solvers, ..effort })?);
        }
    }
    if let Some((plane, solvers)) = &schedule.map {
        let (plane, solvers) = (plane.thinned(mode.mapped), cleared(solvers, &results));
        let map = || map::run(lab, problem, &plane, &solvers, (map::CUT_OFF, seed));
        results.winners = (solvers.len() > 1).then(map).transpose()?;
    }

    let barred = schedule
        .checked
        .iter()
        .filter_map(|solver| Some((solver.name.clone(), results.bar(&solver.name)?)));
    let barred: Vec<_> = barred.collect();
    let rows: usize = schedule.workloads.iter().map(|(_, solvers)| solvers.len()).sum();
    let options = &race::Options {
        heats: mode.heats,
        batch: mode.batch,
        threshold: DEFAULT_THRESHOLD,
        against: None,
        seed,
        only_winners: None,
        lab: lab.within((mode.racing[0] * rows as u32).max(mode.racing[1])),
    };
    let entries = schedule.workloads.iter().map(|(workload, solvers)| {
        let entry = race::Entry::of_workload(
            problem,
            workload,
            solvers,
            schedule.workloads.len(),
            options,
        )?;
        Ok(race::Entry { barred: barred.clone(), ..entry })
    });
    results.race = race::run(problem, entries.collect::<Result<_>>()?, options)?;

    let mut drawn = schedule.checked.clone();
    drawn.retain(|solver| results.failures().all(|failure| failure.solver != solver.name));
    for example in problem.inputs.examples()? {
        results.pictures.push(explain::run(lab, problem, &example, &drawn)?);
    }
    Ok(results)
}

fn cleared<'a>(solvers: &[&'a SolverEntry], results: &ProblemRecord) -> Vec<&'a SolverEntry> {
    solvers.iter().copied().filter(|solver| results.bar(&solver.name).is_none()).collect()
}
