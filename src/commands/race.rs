//! Is it faster? Solvers take turns on the same batch, in an order that keeps changing.
//!
//! Taking turns makes a slow spell of the machine hit all of them alike. One process also has a
//! bias of its own, from where its memory happens to lie, which no number of turns averages out.
//! So a race is run in *heats*, each in a fresh process, and a heat gives one sample per solver.

use std::time::Duration;

use crate::{
    api::{Metric, Rng},
    catalog::{ProblemEntry, SolverEntry},
    engine::{
        check::{SLOWEST_RATIO, Settings},
        measure::{
            Batch,
            pace::Pace,
            referee::{Course, Trouble},
        },
    },
    error::Result,
    progress::Progress,
    results::{Counts, MeanCounts, Race, RaceRow, RacedWorkload, RowState},
    stats::{median::median, rank},
    worker::{Done, Stop, Task, Worker},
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

/// One workload and the solvers to run on it.
pub(crate) struct Event<'a> {
    pub batch: Batch,
    pub solvers: Vec<&'a SolverEntry>,
}

pub(crate) struct Rules<'a> {
    pub heats: usize,
    pub seed: u64,
    /// Solvers that get rows in this state and are not run.
    pub barred: Vec<(&'a str, RowState)>,
    pub settings: &'a Settings,
}

/// One solver on one workload.
struct Lane<'a> {
    solver: &'a SolverEntry,
    state: RowState,
    pace: Pace,
    /// A first guess at the time of one solve.
    ns: f64,
    samples: Vec<f64>,
    counts: MeanCounts,
}

struct Racer<'a> {
    rules: &'a Rules<'a>,
    progress: &'a dyn Progress,
    worker: Worker<'a>,
    race: Race,
}

pub(crate) fn run(
    problem: &ProblemEntry,
    events: Vec<Event>,
    rules: &Rules,
    progress: &dyn Progress,
) -> Result<Race> {
    progress.begin(&format!("race {}", problem.name), (events.len() * (rules.heats + 1)) as u64);
    let race = Race { problem: problem.name.into(), heats: rules.heats, ..Race::default() };
    let mut racer = Racer { rules, progress, worker: Worker::new(&rules.settings.launch), race };

    let mut tracks = Vec::new();
    for event in events {
        let mut course = Course::new(problem, event.batch);
        let lanes = racer.qualify(&mut course, &event.solvers)?;
        tracks.push((course, lanes));
        progress.step();
    }
    // The heats are the outer loop, so each workload's samples are spread over the whole race.
    for heat in 0..rules.heats {
        let rng = &mut Rng::new(rules.seed, "heat", heat as u64);
        for (course, lanes) in &mut tracks {
            racer.heat(course, lanes, rng)?;
            progress.step();
        }
    }
    Ok(racer.finish(tracks))
}

impl Racer<'_> {
    /// Checks each solver's answers, counts its work and finds its pace.
    fn qualify<'s>(
        &mut self,
        course: &mut Course,
        solvers: &[&'s SolverEntry],
    ) -> Result<Vec<Lane<'s>>> {
        let (size, limit) = (course.batch.cases.len(), self.rules.settings.limit);
        let ample = limit.saturating_mul(size.try_into().unwrap_or(u32::MAX));
        course.load(&mut self.worker);
        let reference =
            course.consult_reference(&mut self.worker, size, limit.saturating_mul(5))?;
        let limit = limit.max(reference.unwrap_or_default().saturating_mul(SLOWEST_RATIO));

        let mut lanes = Vec::new();
        for &solver in solvers {
            let (state, counts) = (self.standing(&solver.name), MeanCounts::default());
            let mut lane = Lane {
                solver,
                state,
                pace: Pace::once(size),
                ns: 0.0,
                samples: Vec::new(),
                counts,
            };
            if lane.state == RowState::Timed {
                let task = lane.pace.task(&solver.name);
                let mut first = course.run(&mut self.worker, task, limit)?;
                // A batch may outlast the limit although no single solve does.
                if matches!(first, Err(Trouble::Stopped(Stop::Timeout(_)))) {
                    if let Some(failure) = course.diagnose(solver, self.rules.settings)? {
                        self.race.failures.push(failure);
                        lanes.push(Lane { state: RowState::Failed, ..lane });
                        continue;
                    }
                    first = course.run(&mut self.worker, task, limit.saturating_add(ample))?;
                }
                if let Some(done) = self.settle(course, &mut lane, first)? {
                    lane.ns = lane.pace.ns(&done);
                    self.prepare(course, &mut lane)?;
                }
            }
            lanes.push(lane);
        }
        Ok(lanes)
    }

    fn prepare(&mut self, course: &mut Course, lane: &mut Lane) -> Result<()> {
        let (name, size) = (lane.solver.name.as_str(), lane.pace.take);
        // The first pass was cold, and a short one is mostly that.
        lane.pace = Pace::filling(TURN, size, lane.ns);
        if lane.pace.passes > 1
            && let Some(done) = self.attempt(course, lane, lane.pace.task(name))?
        {
            lane.ns = lane.pace.ns(&done);
            lane.pace = Pace::filling(TURN, size, lane.ns);
        }
        if let Some(done) = self.attempt(course, lane, Task::count(name))? {
            lane.counts = mean_counts(&done.counts);
        }
        Ok(())
    }

    fn heat(&mut self, course: &mut Course, lanes: &mut [Lane], rng: &mut Rng) -> Result<()> {
        self.worker.restart();
        course.load(&mut self.worker);
        let mut order: Vec<usize> = (0..lanes.len()).collect();
        let mut turns = vec![Vec::new(); lanes.len()];
        for turn in 0..TURNS {
            rng.shuffle(&mut order);
            for &index in &order {
                let lane = &mut lanes[index];
                let name = lane.solver.name.as_str();
                if turn > 0 && lane.ns * lane.pace.solves() > LONG_TURN_NS {
                    continue;
                }
                if turn == 0 && lane.ns < LONG_SOLVE_NS {
                    self.attempt(course, lane, Pace::once(1).task(name))?;
                }
                let done = self.attempt(course, lane, lane.pace.task(name))?;
                turns[index].extend(done.map(|done| lane.pace.ns(&done)));
            }
        }
        for (lane, turns) in lanes.iter_mut().zip(turns).filter(|(_, turns)| !turns.is_empty()) {
            lane.samples.push(median(&turns));
        }
        Ok(())
    }

    /// Runs a task for a lane that is still in the race, under a limit that only a hang will meet.
    fn attempt(
        &mut self,
        course: &mut Course,
        lane: &mut Lane,
        task: Task,
    ) -> Result<Option<Done>> {
        if lane.state != RowState::Timed {
            return Ok(None);
        }
        let usual = Duration::from_nanos((lane.ns * lane.pace.solves()) as u64);
        let limit = usual.saturating_mul(SLOWEST_RATIO).saturating_add(self.rules.settings.limit);
        let mut outcome = course.run(&mut self.worker, task, limit)?;
        if matches!(outcome, Err(Trouble::Stopped(Stop::Timeout(_)))) {
            outcome = course.run(&mut self.worker, task, limit)?;
        }
        self.settle(course, lane, outcome)
    }

    fn settle(
        &mut self,
        course: &Course,
        lane: &mut Lane,
        outcome: Result<Done, Trouble>,
    ) -> Result<Option<Done>> {
        lane.state = match outcome {
            Ok(done) => return Ok(Some(done)),
            Err(Trouble::Stopped(Stop::Declined)) => RowState::Skipped,
            Err(Trouble::Disputed(dispute)) => {
                self.race.disputes.push(dispute);
                RowState::Unverified
            }
            Err(trouble) => {
                let failure =
                    course.blame(lane.solver, &trouble, self.rules.settings, self.progress)?;
                let is_own = failure.solver == lane.solver.name;
                if self.standing(&failure.solver) != RowState::Failed {
                    self.race.failures.push(failure);
                }
                if is_own { RowState::Failed } else { RowState::Unverified }
            }
        };
        Ok(None)
    }

    /// A finding anywhere takes a solver out of the whole race.
    fn standing(&self, solver: &str) -> RowState {
        if self.race.failures.iter().any(|failure| failure.solver == solver) {
            RowState::Failed
        } else if self.race.disputes.iter().any(|dispute| dispute.involves(solver)) {
            RowState::Unverified
        } else {
            let barred = self.rules.barred.iter().find(|(name, _)| *name == solver);
            barred.map_or(RowState::Timed, |&(_, state)| state)
        }
    }

    fn finish(mut self, tracks: Vec<(Course, Vec<Lane>)>) -> Race {
        for (course, lanes) in tracks {
            let is_moot = self.standing(&course.problem.reference().name) == RowState::Failed;
            for lane in lanes {
                let state = match (self.standing(&lane.solver.name), lane.state) {
                    (RowState::Timed, RowState::Timed) if is_moot => RowState::Unverified,
                    (RowState::Timed, own) => own,
                    (standing, _) => standing,
                };
                let samples = if state == RowState::Timed { lane.samples } else { Vec::new() };
                self.race.rows.push(RaceRow {
                    workload: course.batch.name.clone(),
                    solver: lane.solver.name.clone(),
                    state,
                    ns: None,
                    samples,
                    placing: None,
                    counts: lane.counts,
                });
            }
            let (unjudged, Batch { name, about, cases, .. }) = (course.unjudged(), course.batch);
            self.race.workloads.push(RacedWorkload { name, about, batch: cases.len(), unjudged });
        }
        rank::place_race(&mut self.race);
        self.race
    }
}

fn mean_counts(batch: &[Counts]) -> MeanCounts {
    let metrics = [Metric::States, Metric::Frontier, Metric::Heap, Metric::Allocations];
    let [states, frontier, heap, allocations] = metrics.map(|metric| Counts::mean(batch, metric));
    MeanCounts { states, frontier, heap, allocations }
}
