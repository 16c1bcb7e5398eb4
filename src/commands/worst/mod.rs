//! How bad can it get? Climbs towards the input that costs a solver most.
//!
//! It edits the recorded choices of a generator, so every input that it tries is valid. It climbs on
//! exact counts where there are any, since time is noisy.

mod costs;
mod starts;

use std::{ops::ControlFlow, time::Duration};

use costs::{Costs, Input};
use rayon::prelude::*;

use super::account::Account;
use crate::{
    api::{Metric, Rng},
    catalog::{ProblemEntry, SolverEntry, TestCase},
    engine::{
        climb::{Climb, Summit},
        heat::Order,
        lab::Lab,
        ledger::State,
        moves,
        sampler::{Attempt, Sampler},
    },
    error::Result,
    results::Worst,
    stats::{
        median::median,
        ratio::{Ratio, mean},
    },
};

const TURN: Duration = Duration::from_millis(3);
const CONFIRMING_HEATS: usize = 6;
/// Timing the result gets a tenth of the budget, and this long however small that is.
const LEAST_TIMING: Duration = Duration::from_millis(700);
const PART: &str = "in the search";

/// `solvers` are the one to make slow, and perhaps one that it is held against. `place` is an axis and a
/// size on it, as far as the user has named them.
pub(crate) fn run(
    lab: Lab,
    problem: &ProblemEntry,
    solvers: &[&SolverEntry],
    place: (Option<&str>, Option<u64>),
    seed: u64,
) -> Result<Worst> {
    let account = Account::open(lab, problem);
    account.owe(solvers, PART);
    let tenth = lab.share(10).time_left();
    let [for_starts, for_climb] = [4, 9].map(|tenths| lab.within(tenth * tenths));
    let (usual, smaller) = starts::generated(lab.share(16), problem, place, seed)?;
    let hardest = starts::hardest(lab.share(8), (problem, solvers[0]), place, seed)?;
    lab.progress.begin(&format!("worst {}", solvers[0].name), 0);
    let tried = hardest.iter().chain(&usual).take(if problem.has_sources() { 1 } else { 3 });
    let (costs, sampler) =
        (Costs::new(lab, problem, solvers, tried.cloned().collect())?, &mut Sampler::new(lab));

    let mut worst = Worst {
        problem: problem.name.clone(),
        solver: solvers[0].name.clone(),
        against: solvers.get(1).map(|solver| solver.name.clone()),
        ..Worst::blank(costs.metric, &usual[0].origin, usual[0].case.to_json())
    };
    costs.check_one_small_input(sampler)?;
    let mut starts =
        cheapest_first(for_starts, costs, usual.iter().map(|test| (test, None)), sampler)?;
    if let Some(typical) = starts.get(starts.len() / 2).cloned() {
        if starts.iter().all(|start| start.choices.is_empty()) {
            lab.progress.note(
                "the generator's choices cannot be edited, so only its own inputs were compared",
            );
        }
        starts.extend(cheapest_first(
            for_starts,
            costs,
            hardest.iter().map(|test| (test, None)),
            sampler,
        )?);
        // A pattern is found sooner at a smaller size, and can then be stretched.
        let smaller =
            smaller.iter().filter(|_| for_starts.has_time_for(tenth)).map(|test| (test, None));
        if let Some(small) = cheapest_first(for_starts, costs, smaller, sampler)?.pop() {
            let small = climb(lab.within(tenth), costs, small, seed, sampler)?.best;
            let stretched = moves::stretch(&small.choices, &typical.choices).into_iter();
            starts.extend(cheapest_first(
                for_starts,
                costs,
                stretched.map(|own| (&typical.test, Some(own))),
                sampler,
            )?);
        }
        let start =
            starts.into_iter().max_by(|a, b| a.cost.total_cmp(&b.cost)).expect("there is a start");
        let Summit { best, tried, rises, .. } = climb(for_climb, costs, start, seed, sampler)?;
        let lab = lab.at_least(LEAST_TIMING);
        if sampler.failures.is_empty()
            && lab.has_time_for(3 * (best.effort + typical.effort))
            && let Ok(Some([times, usual])) =
                time_both(lab, costs, [&best.test, &typical.test], seed, sampler)
        {
            (worst.time, worst.typical_time) = (Some(mean(&times)), Some(mean(&usual)));
            let heats = (0..).zip(times).zip(usual).map(|((number, a), b)| (number, a, b));
            worst.slowdown = Ratio::of_means(&Vec::from_iter(heats)).map(|ratio| ratio.estimate());
        }
        if !best.is_verified {
            account.leave_unverified(solvers[0], "on the worst input");
        }
        worst.shown = best.test.case.shown();
        (worst.origin, worst.input) = (best.test.origin, best.test.case.to_json());
        (worst.cost, worst.typical, worst.tried, worst.progress) =
            (best.cost, typical.cost, tried, rises);
    }
    account.record(&sampler.failures, &sampler.disputes);
    for solver in solvers {
        let declined = || {
            State::NotJudged("nothing was searched: a solver declines inputs of this size".into())
        };
        account.enter(&solver.name, PART, if worst.tried > 0 { State::Passed } else { declined() });
    }
    Ok(Worst {
        failures: std::mem::take(&mut sampler.failures),
        disputes: std::mem::take(&mut sampler.disputes),
        ..worst
    })
}

/// What the generator of each case makes of the script beside it, for as long as there is time.
fn cheapest_first<'t>(
    lab: Lab,
    costs: Costs,
    scripts: impl Iterator<Item = (&'t TestCase, Option<Vec<i128>>)>,
    sampler: &mut Sampler,
) -> Result<Vec<Input>> {
    let mut all: Vec<Input> = Vec::new();
    for (start, script) in scripts {
        if sampler.has_found_something()
            || all.last().is_some_and(|last| !lab.has_time_for(last.effort))
        {
            break;
        }
        all.extend(costs.of_edit(start, script, sampler)?);
    }
    all.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    Ok(all)
}

/// Counts are taken on all threads, and times on one.
fn climb(
    lab: Lab,
    costs: Costs,
    start: Input,
    seed: u64,
    sampler: &mut Sampler,
) -> Result<Summit<Input>> {
    let is_timed = costs.metric == Metric::Time;
    let can_move = !start.choices.is_empty() && !sampler.has_found_something();
    let threads = if is_timed { 1 } else { lab.settings.threads() } * usize::from(can_move);
    let (climb, whole) = (Climb::from(start.clone(), start.effort), sampler.lab);
    let samplers = (0..threads as u64).into_par_iter().map(|thread| {
        let (mut sampler, rng) = (Sampler::new(whole), &mut Rng::new(seed, "worst", thread));
        climb.run(lab, |from| {
            let is_new = |script: &Vec<i128>| {
                !script.iter().eq(from.choices.iter().map(|choice| &choice.value))
            };
            let edits = (0..1000).take_while(|_| !from.choices.is_empty());
            let Some(script) = edits.map(|_| moves::edit(&from.choices, rng)).find(is_new) else {
                return Ok(ControlFlow::Break(()));
            };
            let mut found = costs.of_edit(&from.test, Some(script), &mut sampler)?;
            // One slow timing is mostly noise.
            if let Some(found) = found
                .as_mut()
                .filter(|own| is_timed && own.cost >= from.cost && lab.has_time_for(own.effort))
            {
                found.cost = costs
                    .of(&mut costs.oracle(&found.test), &mut sampler)?
                    .map_or(found.cost, |again| again.min(found.cost));
            }
            lab.progress.step();
            Ok(if sampler.has_found_something() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(found)
            })
        })?;
        Ok(sampler)
    });
    if let Some(own) =
        samplers.collect::<Result<Vec<_>>>()?.into_iter().find(Sampler::has_found_something)
    {
        (sampler.failures, sampler.disputes) = (own.failures, own.disputes);
    }
    Ok(climb.end())
}

/// For each of two cases, its time in a few heats. With a second solver, that is the ratio to it.
fn time_both(
    lab: Lab,
    costs: Costs,
    cases: [&TestCase; 2],
    seed: u64,
    sampler: &mut Sampler,
) -> Attempt<Option<[Vec<f64>; 2]>> {
    let (mut oracles, mut times, mut paced) =
        (cases.map(|test| costs.oracle(test)), [Vec::new(), Vec::new()], Vec::new());
    for oracle in &mut oracles {
        sampler.restart();
        let paces = costs
            .solvers
            .iter()
            .map(|&solver| Ok((solver, sampler.pace(oracle, solver, TURN, 1)?)));
        paced.push(paces.collect::<Attempt<Vec<_>>>()?);
    }
    let rng = &mut Rng::new(seed, "turns", 0);
    for _ in (0..CONFIRMING_HEATS).take_while(|_| lab.has_time()) {
        sampler.restart();
        for ((oracle, solvers), times) in oracles.iter_mut().zip(&paced).zip(&mut times) {
            let each = sampler
                .heat(oracle, solvers, Order::Shuffled(3), rng)
                .into_iter()
                .collect::<Attempt<Vec<_>>>()?;
            times.push(median(&each[0]) / each.get(1).map_or(1.0, |other| median(other)));
        }
    }
    Ok((times[0].len() >= 2).then_some(times))
}
