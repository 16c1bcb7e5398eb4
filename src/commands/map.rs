//! Which one should I use for my sizes? A brief race in each cell of a grid of two parameters.

use std::time::Duration;

use super::{
    account::Account,
    race::{self, Entry, Options},
};
use crate::{
    catalog::{Plane, ProblemEntry, SolverEntry},
    engine::{batch::Batch, lab::Lab, ledger::State, limit::Limit},
    error::Result,
    results::{RaceRow, RowState, WinnerCell, WinnerMap},
    stats::median::FEWEST_SAMPLES,
    thresholds::timing::LEAST_LEAD_IN_MAP,
};

/// What one batch may take, unless the user says otherwise.
pub(crate) const CUT_OFF: Limit = Limit(Duration::from_millis(500));
const BATCH: usize = 4;

const PART: &str = "in the map";

/// While the `lab` has time, close cells get more heats.
pub(crate) fn run(
    lab: Lab,
    problem: &ProblemEntry,
    plane: &Plane,
    solvers: &[&SolverEntry],
    (cut_off, seed): (Limit, u64),
) -> Result<WinnerMap> {
    let account = Account::open(lab, problem);
    account.owe(solvers, PART);
    let places = plane.y.values.iter().flat_map(|&y| plane.x.values.iter().map(move |&x| (x, y)));
    let (mut cells, mut raced, mut workloads) = (Vec::new(), Vec::<(u64, u64)>::new(), Vec::new());
    for (x, y) in places {
        cells.push(WinnerCell { x, y, ..WinnerCell::default() });
        if plane.has_instances(x, y) {
            raced.push((x, y));
            workloads.push(plane.workload(x, y));
        }
    }
    let mut entries = Vec::new();
    for (workload, &(x, y)) in workloads.iter().zip(&raced) {
        let easier = (0..entries.len())
            .filter(|&at| plane.are_sizes() && raced[at].0 <= x && raced[at].1 <= y);
        let (batch, harder_than) =
            (Batch::of_workload(problem, workload, seed, Some(BATCH), 0)?, easier.collect());
        let solvers = if batch.len() > 0 { solvers } else { &[] };
        entries.push(Entry {
            workload: Some(workload),
            harder_than,
            ..Entry::of_batch(batch, solvers)
        });
    }
    let options = Options {
        heats: FEWEST_SAMPLES,
        batch: Some(BATCH),
        seed,
        threshold: LEAST_LEAD_IN_MAP,
        against: None,
        only_winners: Some(cut_off),
        lab,
    };
    let race = race::measure(problem, entries, &options)?;
    account.record(&race.failures, &race.disputes);
    for row in &race.rows {
        match row.state {
            _ if row.ns.is_some() => account.enter(&row.solver, PART, State::Passed),
            RowState::Skipped => account.decline(problem.solver(&row.solver)?, PART),
            RowState::Unverified => account.leave_unverified(problem.solver(&row.solver)?, PART),
            RowState::CutOff => {
                account.waive(problem.solver(&row.solver)?, PART, "it was cut off in every cell")
            }
            RowState::Timed | RowState::Outpaced | RowState::Failed => {}
        }
    }

    for (workload, place) in workloads.iter().zip(raced) {
        let cell =
            cells.iter_mut().find(|cell| (cell.x, cell.y) == place).expect("each place has a cell");
        *cell = decide(place, &race.rows_of(&workload.name).collect::<Vec<_>>());
    }
    Ok(WinnerMap {
        x: plane.x.name.clone(),
        y: plane.y.name.clone(),
        about: plane.about().into(),
        solvers: solvers.iter().map(|solver| solver.name.clone()).collect(),
        cells,
        failures: race.failures,
        disputes: race.disputes,
    })
}

/// `rows` come with the fastest first.
fn decide((x, y): (u64, u64), rows: &[&RaceRow]) -> WinnerCell {
    let (first, rest): (Vec<&RaceRow>, Vec<_>) =
        rows.iter().partition(|row| row.placing.as_ref().is_some_and(|placing| placing.rank == 1));
    let (ns, next) = (
        first.first().and_then(|row| row.ns),
        rest.iter().filter_map(|row| row.ns).reduce(f64::min),
    );
    let cut_off =
        rest.iter().filter(|row| matches!(row.state, RowState::CutOff | RowState::Skipped));
    WinnerCell {
        x,
        y,
        winners: first.iter().map(|row| row.solver.clone()).collect(),
        ns,
        lead: next.zip(ns).map(|(next, ns)| next / ns),
        cut_off: cut_off.map(|row| row.solver.clone()).collect(),
    }
}
