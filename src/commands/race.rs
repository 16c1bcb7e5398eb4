//! Is it faster? Solvers take turns on the same batch, in an order that keeps changing.
//!
//! Taking turns makes a slow spell of the machine hit all of them alike. One process also has a
//! bias of its own, from where its memory happens to lie, which no number of turns averages out.
//! So a race is run in *heats*, each in a fresh process, and a heat gives one sample per solver.

use std::time::Duration;

use crate::{
    api::Rng,
    catalog::{ProblemEntry, SolverEntry},
    engine::{
        batch::Batch,
        oracle::Oracle,
        sampler::{Pace, Sampler, Turn},
        settings::Settings,
    },
    error::Result,
    progress::Progress,
    results::{MeanCounts, Race, RaceRow, RacedWorkload, RowState},
    stats::{median::median, rank},
};

pub(crate) const DEFAULT_HEATS: usize = 9;

/// A turn lasts at least this long, to dwarf the cost of reading the clock and of cold caches.
const TURN: Duration = Duration::from_millis(3);
/// A heat's sample is the median of this many turns, so one interrupted turn does no harm.
const TURNS: usize = 3;
/// A turn longer than this averages out interruptions by itself, and is taken only once a heat.
const LONG_TURN_NS: f64 = 20e6;
/// Nothing that a warm-up does matters to a solve longer than this.
const LONG_SOLVE_NS: f64 = 500e6;

pub(crate) struct Options<'a> {
    pub heats: usize,
    pub seed: u64,
    /// Solvers that get rows in this state and are not run.
    pub barred: Vec<(&'a str, RowState)>,
    pub settings: &'a Settings,
}

/// One solver on one workload.
struct Row<'a> {
    solver: &'a SolverEntry,
    /// How it is timed, or why it is not.
    pace: Result<Pace, RowState>,
    samples: Vec<f64>,
    counts: MeanCounts,
}

/// Races each batch with the solvers beside it.
pub(crate) fn run(
    problem: &ProblemEntry,
    workloads: Vec<(Batch, Vec<&SolverEntry>)>,
    options: &Options,
    progress: &dyn Progress,
) -> Result<Race> {
    progress
        .begin(&format!("race {}", problem.name), (workloads.len() * (options.heats + 1)) as u64);
    let sampler = &mut Sampler::new(options.settings, progress);
    let mut tables = Vec::new();
    for (batch, solvers) in workloads {
        let mut oracle = Oracle::new(problem, batch);
        sampler.consult(&mut oracle)?;
        let rows = solvers.iter().map(|solver| Row::new(solver, &mut oracle, sampler, options));
        let rows = rows.collect::<Result<Vec<_>>>()?;
        tables.push((oracle, rows));
        progress.step();
    }
    // The heats are the outer loop, so each workload's samples are spread over the whole race.
    for number in 0..options.heats {
        let rng = &mut Rng::new(options.seed, "heat", number as u64);
        for (oracle, rows) in &mut tables {
            heat(oracle, rows, sampler, rng)?;
            progress.step();
        }
    }

    let mut race = Race { problem: problem.name.clone(), heats: options.heats, ..Race::default() };
    for (oracle, rows) in tables {
        race.rows.extend(rows.into_iter().map(|row| row.finish(&oracle, sampler)));
        let (unjudged, Batch { name, about, cases, .. }) = (oracle.unjudged(), oracle.batch);
        race.workloads.push(RacedWorkload { name, about, batch: cases.len(), unjudged });
    }
    race.failures.append(&mut sampler.failures);
    race.disputes.append(&mut sampler.disputes);
    rank::place_race(&mut race);
    Ok(race)
}

fn heat(oracle: &mut Oracle, rows: &mut [Row], sampler: &mut Sampler, rng: &mut Rng) -> Result<()> {
    let running =
        rows.iter_mut().filter(|row| sampler.standing(&row.solver.name) == RowState::Timed);
    let (mut rows, solvers): (Vec<&mut Row>, Vec<_>) = running
        .filter_map(|row| row.pace.ok().map(|pace| (row.solver, pace)).map(|timed| (row, timed)))
        .unzip();
    let (mut order, mut turns): (Vec<usize>, _) = ((0..rows.len()).collect(), Vec::new());
    for round in 0..TURNS {
        rng.shuffle(&mut order);
        for &index in &order {
            let pace = solvers[index].1;
            turns.extend((round == 0 && pace.ns < LONG_SOLVE_NS).then_some(Turn::WarmUp(index, 1)));
            turns.extend(
                (round == 0 || pace.turn_ns() <= LONG_TURN_NS).then_some(Turn::Timed(index)),
            );
        }
    }
    sampler.examiner.workers.restart();
    for (row, times) in rows.iter_mut().zip(sampler.heat(oracle, &solvers, turns)) {
        match times {
            Ok(times) => row.samples.push(median(&times)),
            Err(setback) => row.pace = Err(sampler.settle(oracle, row.solver, setback)?),
        }
    }
    sampler.settle_disputes(oracle, &rows.iter().map(|row| row.solver).collect::<Vec<_>>())
}

impl<'a> Row<'a> {
    /// Checks the solver's answers, finds its pace and counts its work.
    fn new(
        solver: &'a SolverEntry,
        oracle: &mut Oracle,
        sampler: &mut Sampler,
        options: &Options,
    ) -> Result<Self> {
        let barred = options.barred.iter().find(|(name, _)| *name == solver.name);
        let mut counts = MeanCounts::default();
        let pace = match barred.map_or(sampler.standing(&solver.name), |&(_, state)| state) {
            RowState::Timed => {
                let attempt = sampler.pace(oracle, solver, TURN, usize::MAX).and_then(|pace| {
                    counts = sampler.count(oracle, solver)?.0;
                    Ok(pace)
                });
                match attempt {
                    Ok(pace) => Ok(pace),
                    Err(setback) => Err(sampler.settle(oracle, solver, setback)?),
                }
            }
            state => Err(state),
        };
        Ok(Self { solver, pace, samples: Vec::new(), counts })
    }

    fn finish(self, oracle: &Oracle, sampler: &Sampler) -> RaceRow {
        let name = &self.solver.name;
        let is_verified = oracle
            .problem
            .reference()
            .is_none_or(|reference| sampler.standing(&reference.name) != RowState::Failed)
            && oracle.verifies_all(name);
        let state = match (sampler.standing(name), self.pace) {
            (RowState::Timed, Ok(_)) if !is_verified => RowState::Unverified,
            (RowState::Timed, Err(own)) => own,
            (standing, _) => standing,
        };
        RaceRow {
            workload: oracle.batch.name.clone(),
            solver: name.clone(),
            state,
            ns: None,
            samples: if state == RowState::Timed { self.samples } else { Vec::new() },
            placing: None,
            counts: self.counts,
        }
    }
}
