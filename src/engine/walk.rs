//! The one walk along an axis: it counts each solver's work, and decides which sizes it can afford.

use std::time::{Duration, Instant};

use super::{
    batch::Batch,
    limit::Limit,
    oracle::Oracle,
    pace::Pace,
    sampler::{Attempt, Sampler, Setback},
    trend::Trend,
};
use crate::{
    api::Axis,
    catalog::{Drawn, ProblemEntry, SolverEntry},
    error::Result,
    progress::Progress,
    results::{CutOff, MeanCounts, Point, Reason, RowState},
    stats::fit::FEWEST_SIZES,
    worker::Stop,
};

/// A shorter time is mostly the noise of talking to a worker, and says nothing about growth.
const LEAST_TELLING_NS: f64 = 1e6;

/// So many solvers check each other well, and the reference gets an eighth of its time.
const MANY_SOLVERS: usize = 4;

/// The most instances at one size of a brief walk.
const FEW_INSTANCES: u64 = 2;

/// What one solver may spend on one axis.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// `None` if the walk only counts.
    pub timing: Option<Timing>,
    /// The most states and allocations at one size. This limits counting, not the clock, so that it
    /// covers the same sizes in every run.
    pub work: f64,
    /// For a solver whose counts say little about its time.
    pub counting: Duration,
    pub heap_bytes: f64,
    /// Where the reference would take longer, it is asked only if answers differ.
    pub reference: Duration,
    /// The walk ends before a size whose inputs would take longer to make.
    pub drawing: Duration,
    /// Whether it takes fewer instances and fresh processes, as one of many walks.
    pub is_brief: bool,
    /// When a guess was too low, the solver is stopped here.
    pub cut_off: Limit,
    /// When all solvers together must be done with the axis.
    pub until: Option<Instant>,
}

#[derive(Clone, Copy)]
pub(crate) struct Timing {
    pub total: Duration,
    pub turn: Duration,
    /// How many turns each size will get.
    pub turns: usize,
}

pub(crate) struct Walk<'a> {
    pub problem: &'a ProblemEntry,
    pub axis: &'a Axis<Drawn>,
    /// In rising order.
    pub sizes: &'a [u64],
    pub solvers: &'a [&'a SolverEntry],
    pub budget: Budget,
    pub seed: u64,
}

/// How far one solver got.
pub(crate) struct Reach<'a> {
    pub solver: &'a SolverEntry,
    /// One for each size that it reached.
    pub points: Vec<Point>,
    /// One for each of the first points, which can be timed.
    pub paces: Vec<Pace>,
    pub cut_off: Option<CutOff>,
    /// Whether it ran out of time or memory, and was not just expected to.
    pub overran: bool,
    is_timing: bool,
    is_counting: bool,
    spent_ns: f64,
    /// Each is the cost of one solve.
    time: Trend,
    counting_time: Trend,
    work: Trend,
    heap: Trend,
}

impl<'a> Walk<'a> {
    /// Returns the batch of every size that someone reached, and each solver's reach.
    pub fn run(
        &self,
        sampler: &mut Sampler,
        progress: &dyn Progress,
    ) -> Result<(Vec<Oracle<'a>>, Vec<Reach<'a>>)> {
        let mut reaches: Vec<Reach> =
            self.solvers.iter().map(|solver| Reach::new(solver, self)).collect();
        let (mut oracles, mut reference) = (Vec::new(), Trend::new(self.axis.is_exponential));
        let (mut drawing, mut last_visit) = (Trend::new(self.axis.is_exponential), Duration::ZERO);
        (sampler.cut_off, sampler.is_brief) = (Some(self.budget.cut_off), self.budget.is_brief);
        let instances = if self.budget.is_brief { FEW_INSTANCES } else { Batch::AT_EACH_SIZE };
        for &size in self.sizes {
            if !reaches.iter().any(Reach::is_active) {
                break;
            }
            // The next size takes longer than the last, and then all must be timed.
            let owed = Duration::from_nanos(
                reaches.iter().map(|reach| reach.spent_ns).sum::<f64>() as u64,
            );
            let until = self.budget.until.or(sampler.settings.deadline);
            let is_late = until.is_some_and(|until| Instant::now() + 2 * last_visit + owed > until);
            let paces = reaches.iter().flat_map(|reach| &reach.paces);
            let heat = Duration::from_nanos(
                paces.map(|pace| pace.heat_ns(1) + pace.warm_up_ns).sum::<f64>() as u64,
            );
            if (is_late && oracles.len() >= FEWEST_SIZES)
                || (!oracles.is_empty()
                    && sampler.settings.is_too_late_after(last_visit + 2 * heat))
                || drawing.guess(size) > self.budget.drawing.as_nanos() as f64
            {
                reaches.iter_mut().for_each(|reach| reach.stop_timing(size));
                break;
            }
            let began = Instant::now();
            let mut oracle =
                match Batch::at_size(self.problem, self.axis, (size, instances), self.seed) {
                    Err(error) if error.is_refused_input() && !oracles.is_empty() => {
                        progress.note(&format!("{} ends before {size}: {error}", self.axis.name));
                        break;
                    }
                    batch => Oracle::new(self.problem, batch?),
                };
            drawing.push(size, (began.elapsed().as_nanos() as f64).max(LEAST_TELLING_NS));
            reaches
                .iter_mut()
                .for_each(|reach| reach.look_ahead(size, &oracle.batch, &self.budget));
            if !reaches.iter().any(Reach::is_active) {
                break;
            }
            let are_many = reaches.iter().filter(|reach| reach.is_active()).count() >= MANY_SOLVERS;
            let affordable = self.budget.reference / if are_many { 8 } else { 1 };
            let guess = match oracles.is_empty() && self.solvers.len() > 1 && oracle.batch.len() > 1
            {
                true => try_reference(&mut oracle, sampler)?.as_nanos() as f64,
                false => reference.guess(size),
            };
            if guess > affordable.as_nanos() as f64 && oracles.is_empty() {
                reference.push(size, guess);
            } else if guess <= affordable.as_nanos() as f64 {
                sampler.consult(&mut oracle)?;
                let time = oracle.reference_time.filter(|_| oracle.unjudged() < oracle.batch.len());
                reference.push(size, time.map_or(f64::MAX, |time| time.as_nanos() as f64));
            }
            self.visit(size, &mut oracle, &mut reaches, sampler)?;
            settle_disputes(size, &mut oracle, &mut reaches, sampler)?;
            // The first also takes all that is done once for each solver.
            last_visit = if oracles.is_empty() { Duration::ZERO } else { began.elapsed() };
            oracles.push(oracle);
            progress.step();
        }
        Ok((oracles, reaches))
    }

    /// Finds each solver's pace at this size, and then counts their work.
    fn visit(
        &self,
        size: u64,
        oracle: &mut Oracle,
        reaches: &mut [Reach],
        sampler: &mut Sampler,
    ) -> Result<()> {
        for reach in reaches.iter_mut().filter(|reach| reach.is_active()) {
            if sampler.settings.is_too_late_after(Duration::ZERO) {
                reach.stop(size, Reason::Time);
                continue;
            }
            reach.points.push(Point { size, ..Point::default() });
            if let Err(setback) = reach.pace(size, oracle, sampler, &self.budget) {
                reach.fall(size, setback, oracle, sampler)?;
            }
        }
        let (solvers, counted): (Vec<_>, Vec<&mut Reach>) = reaches
            .iter_mut()
            .filter(|reach| reach.is_counting)
            .map(|reach| (reach.solver, reach))
            .unzip();
        for (reach, counts) in counted.into_iter().zip(sampler.count_each(oracle, &solvers)) {
            match counts {
                Ok((counts, elapsed)) => reach.add_counts(&counts, elapsed, &oracle.batch),
                Err(setback) => reach.fall(size, setback, oracle, sampler)?,
            }
        }
        Ok(())
    }
}

/// Asks the reference about the first instance, and returns what the whole batch should take it.
fn try_reference(oracle: &mut Oracle, sampler: &mut Sampler) -> Result<Duration> {
    let first = Batch::new(oracle.problem, oracle.batch.cases[..1].to_vec());
    let trial = &mut Oracle::new(oracle.problem, first);
    sampler.consult(trial)?;
    trial.expected(0).into_iter().for_each(|answer| oracle.hear_reference(0, answer.clone()));
    Ok(trial.reference_time.unwrap_or_default() * oracle.batch.len() as u32)
}

/// Either party to a dispute may be the wrong one, so both stop. A solver that is excused at this size
/// is no party: it just stops where it differs.
pub(crate) fn settle_disputes(
    size: u64,
    oracle: &mut Oracle,
    reaches: &mut [Reach],
    sampler: &mut Sampler,
) -> Result<()> {
    let present = reaches.iter().filter(|reach| reach.has(size)).map(|reach| reach.solver);
    let (excused, held): (Vec<&SolverEntry>, Vec<_>) =
        present.partition(|solver| is_excused(solver, oracle));
    let wrong = sampler.settle_disputes(oracle, &held)?;
    for reach in reaches.iter_mut().filter(|reach| !reach.points.is_empty()) {
        let name = &reach.solver.name;
        let standing = if wrong.contains(name) { RowState::Failed } else { sampler.standing(name) };
        match standing {
            RowState::Failed => reach.stop(size, Reason::Failed),
            RowState::Unverified => reach.stop(size, Reason::Unverified),
            _ if excused.iter().any(|solver| solver.name == *name) => {
                let is_heard =
                    |other: &str| other == name || held.iter().any(|solver| solver.name == other);
                for index in 0..oracle.batch.len() {
                    if oracle.dispute(index, is_heard)?.is_some() {
                        reach.stop(size, Reason::BeyondJudge);
                    }
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// A solution may assume four wheels or two-digit coordinates, and be right on its judge.
fn is_excused(solver: &SolverEntry, oracle: &Oracle) -> bool {
    solver.is_for_judge
        && !oracle.batch.cases.iter().all(|test| oracle.problem.may_pose(&test.case))
}

impl<'a> Reach<'a> {
    fn new(solver: &'a SolverEntry, walk: &Walk) -> Self {
        let [time, counting_time, work, heap] =
            [(); 4].map(|()| Trend::new(walk.axis.is_exponential));
        Self {
            solver,
            points: Vec::new(),
            paces: Vec::new(),
            cut_off: None,
            overran: false,
            is_timing: walk.budget.timing.is_some(),
            is_counting: true,
            spent_ns: 0.0,
            time,
            counting_time,
            work,
            heap,
        }
    }

    pub fn has(&self, size: u64) -> bool {
        self.points.iter().any(|point| point.size == size)
    }

    fn is_active(&self) -> bool {
        self.is_timing || self.is_counting
    }

    /// Gives up whatever it could not afford at `size`.
    fn look_ahead(&mut self, size: u64, batch: &Batch, budget: &Budget) {
        if !batch.cases.iter().all(|test| self.solver.accepts(&test.case)) {
            return self.stop(size, Reason::Declined);
        }
        if self.heap.guess(size) > budget.heap_bytes {
            return self.stop(size, Reason::Memory);
        }
        let whole = |trend: &Trend| trend.guess(size) * batch.len() as f64;
        let is_too_slow = budget.timing.is_some_and(|timing| {
            // Fewer sizes have no class, so those may take more.
            let total = timing.total * if self.paces.len() < FEWEST_SIZES { 2 } else { 1 };
            self.spent_ns + whole(&self.time) * timing.turns as f64 > total.as_nanos() as f64
        });
        self.is_counting &= whole(&self.work) <= budget.work
            && whole(&self.counting_time) <= budget.counting.as_nanos() as f64;
        if is_too_slow {
            self.stop_timing(size);
        }
    }

    fn pace(
        &mut self,
        size: u64,
        oracle: &mut Oracle,
        sampler: &mut Sampler,
        budget: &Budget,
    ) -> Attempt<()> {
        if let Some(timing) = budget.timing.filter(|_| self.is_timing) {
            let fewest = if budget.is_brief { 1 } else { usize::MAX };
            let pace = sampler.pace(oracle, self.solver, timing.turn, fewest)?;
            self.time.push(size, pace.ns);
            self.spent_ns += pace.turn_ns() * timing.turns as f64;
            // It may have turned out far slower than was guessed.
            match self.spent_ns > 2.0 * timing.total.as_nanos() as f64 {
                true => self.stop_timing(size),
                false => self.paces.push(pace),
            }
        }
        Ok(())
    }

    /// For its last point. Counting the `batch` took `elapsed`.
    fn add_counts(&mut self, counts: &MeanCounts, elapsed: Duration, batch: &Batch) {
        let point = self.points.last_mut().expect("the size has been visited");
        point.counts = counts.rounded();
        let ns = (elapsed.as_nanos() as f64).max(LEAST_TELLING_NS);
        self.counting_time.push(point.size, ns / batch.len() as f64);
        self.work.push(point.size, point.counts.work());
        self.heap.push(point.size, counts.heap.unwrap_or(0.0));
    }

    /// Running out of time or memory is a cut-off here. Any other setback is a finding.
    pub fn fall(
        &mut self,
        size: u64,
        setback: Setback,
        oracle: &Oracle,
        sampler: &mut Sampler,
    ) -> Result<()> {
        let reason = match setback {
            Setback::Error(error) => return Err(error),
            Setback::Stopped(Stop::Timeout(_)) => Reason::Time,
            Setback::Stopped(Stop::OutOfMemory(_)) => Reason::Memory,
            Setback::Stopped(Stop::Declined) => Reason::Declined,
            Setback::Stopped(stop) if oracle.problem.is_brute_force(self.solver) => sampler
                .examiner
                .require_too_large(self.solver, &oracle.batch.load, stop)
                .map(|()| Reason::Declined)?,
            _ if is_excused(self.solver, oracle) => Reason::BeyondJudge,
            _ => match sampler.settle(oracle, self.solver, setback)? {
                RowState::Failed => Reason::Failed,
                _ => Reason::Unverified,
            },
        };
        self.overran = matches!(reason, Reason::Time | Reason::Memory);
        self.stop(size, reason);
        Ok(())
    }

    fn stop_timing(&mut self, size: u64) {
        if std::mem::take(&mut self.is_timing) {
            self.cut_off = Some(CutOff { size, reason: Reason::Time });
        }
    }

    /// Drops `size` and all above it. A solver whose answers are in doubt loses every size.
    fn stop(&mut self, size: u64, reason: Reason) {
        let is_in_doubt = matches!(reason, Reason::Failed | Reason::Unverified);
        self.points.retain(|point| point.size < size && !is_in_doubt);
        self.paces.truncate(self.points.len());
        (self.is_timing, self.is_counting) = (false, false);
        if is_in_doubt || self.cut_off.is_none_or(|earlier| size < earlier.size) {
            self.cut_off = Some(CutOff { size, reason });
        }
    }
}
