//! Takes solvers along an axis: it counts each one's work, and decides which sizes it can afford.

use std::{ops::ControlFlow, time::Duration};

use super::{
    batch::Batch,
    lab::Lab,
    limit::Limit,
    oracle::Oracle,
    pace::Pace,
    sampler::{Attempt, NoSample, Sampler},
    walk::{STOP, walk},
};
use crate::{
    api::Axis,
    catalog::{Drawn, ProblemEntry, SolverEntry},
    error::Result,
    results::{CutOff, MeanCounts, Point, Reason, RowState},
    stats::projection,
    thresholds::growth::FEWEST_SIZES,
    worker::Stop,
};

/// A shorter time is mostly the noise of talking to a worker, and says nothing about growth.
const LEAST_TIME_NS: f64 = 1e6;

/// So many solvers check each other well, and the reference gets an eighth of its time.
const MANY_SOLVERS: usize = 4;

/// The most instances at one size of a brief sweep.
const FEW_INSTANCES: u64 = 2;
/// The heats in which a sweep is timed.
pub(crate) const HEATS: usize = 6;
/// Each heat runs a size at most twice, once to warm up, and finding the pace runs it once.
const TURNS: f64 = (2 * HEATS + 1) as f64;
/// States and allocations that one second buys for counting. This limits it before the clock does, so
/// that it covers the same sizes in every run.
const WORK_PER_SECOND: f64 = 10e6;
const SECOND: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Depth {
    Full,
    /// With fewer instances and fresh processes, as one of many sweeps.
    Brief,
    CountsOnly,
}

/// Whom to sweep, and how thoroughly.
#[derive(Clone, Copy)]
pub(crate) struct Effort<'a> {
    pub problem: &'a ProblemEntry,
    pub solvers: &'a [&'a SolverEntry],
    /// What each solver may spend.
    pub time: Duration,
    pub depth: Depth,
    pub seed: u64,
}

#[derive(Clone, Copy)]
pub(crate) struct Sweeper<'a> {
    pub effort: Effort<'a>,
    pub axis: &'a Axis<Drawn>,
    /// In rising order.
    pub sizes: &'a [u64],
}

impl<'a> Effort<'a> {
    pub fn along(self, axis: &'a Axis<Drawn>, sizes: &'a [u64]) -> Sweeper<'a> {
        Sweeper { effort: self, axis, sizes }
    }
}

/// Pairs of size and cost.
type Costs = Vec<(f64, f64)>;

/// One solver along the axis.
pub(crate) struct Curve<'a> {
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
    time: Costs,
    counting_time: Costs,
    work: Costs,
    heap: Costs,
}

impl<'a> Sweeper<'a> {
    fn guess(&self, costs: &Costs, size: u64) -> f64 {
        projection::guess(costs, size as f64, self.axis.is_exponential)
    }

    fn time_ns(&self) -> f64 {
        self.effort.time.as_nanos() as f64
    }

    /// When a guess was too low, the solver is stopped here.
    fn cut_off(&self, lab: Lab) -> Limit {
        match self.effort.depth {
            Depth::Full => Limit(lab.time_for((4 * self.effort.time).max(2 * SECOND), 1, SECOND)),
            Depth::Brief => Limit(self.effort.time.max(SECOND)),
            Depth::CountsOnly => lab.settings.limit.for_reference(),
        }
    }

    /// The most time at one size for counting, for asking the reference, and for drawing the inputs.
    fn limits_ns(&self, lab: Lab) -> [f64; 3] {
        let (time, least) = (self.time_ns(), if lab.budget.is_firm() { 0.0 } else { 1e9 });
        match self.effort.depth {
            Depth::Full => [(2.0 * time).max(least), time, f64::MAX],
            Depth::Brief => [time / 3.0, time / 4.0, time / 3.0],
            Depth::CountsOnly => [2.0 * time, 10.0 * time, f64::MAX],
        }
    }

    /// Returns the batch of every size that someone reached, and each solver's curve.
    pub fn run(&self, sampler: &mut Sampler) -> Result<(Vec<Oracle<'a>>, Vec<Curve<'a>>)> {
        let lab = sampler.lab;
        let mut curves: Vec<Curve> = self
            .effort
            .solvers
            .iter()
            .map(|solver| Curve::new(solver, self.effort.depth))
            .collect();
        let (mut oracles, mut reference, mut drawing) = (Vec::new(), Costs::new(), Costs::new());
        (sampler.cut_off, sampler.is_brief) =
            (Some(self.cut_off(lab)), self.effort.depth == Depth::Brief);
        let instances = if sampler.is_brief { FEW_INSTANCES } else { Batch::AT_EACH_SIZE };
        let late = walk(lab, self.sizes.iter().copied(), FEWEST_SIZES, |size| {
            if self.guess(&drawing, size) > self.limits_ns(lab)[2] {
                curves.iter_mut().for_each(|curve| curve.stop_timing(size));
                return Ok(STOP);
            }
            let began = lab.now();
            let mut oracle = match Batch::at_size(
                self.effort.problem,
                self.axis,
                (size, instances),
                self.effort.seed,
            ) {
                Err(error) if error.is_refused_input() && !oracles.is_empty() => {
                    lab.progress.note(&format!("{} ends before {size}: {error}", self.axis.name));
                    return Ok(STOP);
                }
                batch => Oracle::new(self.effort.problem, batch?),
            };
            drawing.push((size as f64, (lab.since(began).as_nanos() as f64).max(LEAST_TIME_NS)));
            curves.iter_mut().for_each(|curve| curve.look_ahead(size, &oracle.batch, self, lab));
            let active = curves.iter().filter(|curve| curve.is_active()).count();
            if active == 0 {
                return Ok(STOP);
            }
            self.ask_reference(size, &mut oracle, &mut reference, active, sampler)?;
            self.visit(size, &mut oracle, &mut curves, sampler)?;
            settle_disputes(size, &mut oracle, &mut curves, sampler)?;
            oracles.push(oracle);
            if self.effort.depth != Depth::CountsOnly {
                lab.progress.step();
            }
            // All sizes must still be timed. While they are too few for a class, two heats will do.
            let heats = if oracles.len() < FEWEST_SIZES { 2 } else { HEATS };
            let heat = curves.iter().map(Curve::heat_ns).sum::<f64>();
            let reserved = Duration::from_nanos((heats as f64 * heat) as u64);
            Ok(if curves.iter().any(Curve::is_active) {
                ControlFlow::Continue(reserved)
            } else {
                STOP
            })
        })?;
        late.into_iter()
            .for_each(|size| curves.iter_mut().for_each(|curve| curve.stop_timing(size)));
        Ok((oracles, curves))
    }

    /// Where the reference would take too long, going by its `times` so far, it is asked only if answers differ.
    fn ask_reference(
        &self,
        size: u64,
        oracle: &mut Oracle,
        times: &mut Costs,
        active: usize,
        sampler: &mut Sampler,
    ) -> Result<()> {
        if times.is_empty() && self.effort.solvers.len() > 1 && oracle.batch.len() > 1 {
            let first = &mut Oracle::new(
                self.effort.problem,
                Batch::new(self.effort.problem, oracle.batch.cases[..1].to_vec()),
            );
            sampler.consult(first)?;
            first
                .expected(0)
                .into_iter()
                .for_each(|answer| oracle.hear_reference(0, answer.clone()));
            let time = first.reference_time.unwrap_or_default() * oracle.batch.len() as u32;
            times.push((size as f64, time.as_nanos() as f64));
        }
        if self.guess(times, size)
            <= self.limits_ns(sampler.lab)[1] / if active >= MANY_SOLVERS { 8.0 } else { 1.0 }
        {
            sampler.consult(oracle)?;
            let time = oracle.reference_time.filter(|_| oracle.unjudged() < oracle.batch.len());
            times.retain(|earlier| earlier.0 < size as f64);
            times.push((size as f64, time.map_or(f64::MAX, |time| time.as_nanos() as f64)));
        }
        Ok(())
    }

    /// Finds each solver's pace at this size, and then counts their work.
    fn visit(
        &self,
        size: u64,
        oracle: &mut Oracle,
        curves: &mut [Curve],
        sampler: &mut Sampler,
    ) -> Result<()> {
        for curve in curves.iter_mut().filter(|curve| curve.is_active()) {
            let solve = Duration::from_nanos(self.guess(&curve.time, size) as u64);
            if !sampler.lab.has_overtime_for(solve.saturating_mul(2)) {
                curve.stop(size, Reason::Time);
                continue;
            }
            curve.points.push(Point { size, ..Point::default() });
            if let Err(cause) = curve.pace(size, oracle, sampler, self) {
                curve.end_on(size, cause, oracle, sampler)?;
            }
        }
        // A slow solver would take most of a firm budget to count a whole batch.
        let mut counting = Duration::ZERO;
        for curve in curves.iter_mut().filter(|curve| curve.is_counting) {
            let batch = Duration::from_nanos(
                (self.guess(&curve.time, size) * oracle.batch.len() as f64) as u64,
            );
            curve.is_counting = sampler.lab.has_overtime_for(counting.saturating_add(batch));
            counting += if curve.is_counting { batch } else { Duration::ZERO };
        }
        let (solvers, counted): (Vec<_>, Vec<&mut Curve>) = curves
            .iter_mut()
            .filter(|curve| curve.is_counting)
            .map(|curve| (curve.solver, curve))
            .unzip();
        for (curve, counts) in counted.into_iter().zip(sampler.count_each(oracle, &solvers)) {
            match counts {
                Ok((counts, elapsed)) => curve.add_counts(&counts, elapsed, &oracle.batch),
                Err(cause) => curve.end_on(size, cause, oracle, sampler)?,
            }
        }
        Ok(())
    }
}

/// Either party to a dispute may be the wrong one, so both stop. A solver that is excused at this size
/// is no party: it just stops where it differs.
pub(crate) fn settle_disputes(
    size: u64,
    oracle: &mut Oracle,
    curves: &mut [Curve],
    sampler: &mut Sampler,
) -> Result<()> {
    let present = curves.iter().filter(|curve| curve.has(size)).map(|curve| curve.solver);
    let (excused, held): (Vec<&SolverEntry>, Vec<_>) =
        present.partition(|solver| is_excused(solver, oracle));
    let wrong = sampler.settle_disputes(oracle, &held)?;
    for curve in curves.iter_mut().filter(|curve| !curve.points.is_empty()) {
        let name = &curve.solver.name;
        let standing = if wrong.contains(name) { RowState::Failed } else { sampler.standing(name) };
        match standing {
            RowState::Failed => curve.stop(size, Reason::Failed),
            RowState::Unverified => curve.stop(size, Reason::Unverified),
            _ if excused.iter().any(|solver| solver.name == *name) => {
                let is_heard =
                    |other: &str| other == name || held.iter().any(|solver| solver.name == other);
                for index in 0..oracle.batch.len() {
                    if oracle.dispute(index, is_heard)?.is_some() {
                        curve.stop(size, Reason::BeyondJudge);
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
    solver.is_source() && !oracle.batch.cases.iter().all(|test| oracle.problem.may_pose(&test.case))
}

impl<'a> Curve<'a> {
    fn new(solver: &'a SolverEntry, depth: Depth) -> Self {
        let (points, paces, time, counting_time, work, heap) = Default::default();
        let (is_timing, is_counting) = (depth != Depth::CountsOnly, true);
        Self {
            solver,
            points,
            paces,
            cut_off: None,
            overran: false,
            is_timing,
            is_counting,
            spent_ns: 0.0,
            time,
            counting_time,
            work,
            heap,
        }
    }

    /// The time of one heat at the size with this place.
    pub fn heat_at(&self, step: usize) -> Duration {
        Duration::from_nanos(self.paces.get(step).map_or(0.0, |pace| pace.heat_ns(1)) as u64)
    }

    /// The time of one heat over all its sizes.
    fn heat_ns(&self) -> f64 {
        let warm_up = self.paces.iter().map(|pace| pace.warm_up_ns).fold(0.0, f64::max);
        warm_up + self.paces.iter().map(|pace| pace.heat_ns(1)).sum::<f64>()
    }

    pub fn has(&self, size: u64) -> bool {
        self.points.iter().any(|point| point.size == size)
    }

    fn is_active(&self) -> bool {
        self.is_timing || self.is_counting
    }

    /// Gives up whatever it could not afford at `size`.
    fn look_ahead(&mut self, size: u64, batch: &Batch, sweeper: &Sweeper, lab: Lab) {
        if !batch.cases.iter().all(|test| self.solver.accepts(&test.case)) {
            return self.stop(size, Reason::Declined);
        }
        // A growing buffer briefly exists twice, and the worker needs some room of its own.
        let room = lab.settings.memory_mib as f64 * f64::from(1 << 19);
        if sweeper.guess(&self.heap, size)
            > if sweeper.effort.depth == Depth::CountsOnly { 64e6 } else { room }
        {
            return self.stop(size, Reason::Memory);
        }
        let whole = |costs: &Costs| sweeper.guess(costs, size) * batch.len() as f64;
        // The start of a program makes its times jump about, but they grow no faster than its steps.
        let by_steps =
            self.counting_time.last().zip(self.work.last()).filter(|(_, work)| work.1 > 0.0);
        let by_steps = by_steps.filter(|_| self.solver.is_source());
        let by_steps =
            by_steps.map_or(f64::MAX, |(time, work)| time.1 * whole(&self.work) / work.1);
        self.is_counting &= whole(&self.work)
            <= sweeper.effort.time.as_secs_f64() * WORK_PER_SECOND
            && whole(&self.counting_time).min(by_steps) <= sweeper.limits_ns(lab)[0];
        // Fewer sizes have no class, so those may take more.
        let total = sweeper.time_ns() * if self.paces.len() < FEWEST_SIZES { 2.0 } else { 1.0 };
        if self.spent_ns + whole(&self.time) * TURNS > total {
            self.stop_timing(size);
        }
    }

    fn pace(
        &mut self,
        size: u64,
        oracle: &mut Oracle,
        sampler: &mut Sampler,
        sweeper: &Sweeper,
    ) -> Attempt<()> {
        if self.is_timing {
            let turn = (sweeper.effort.time / 800)
                .clamp(Duration::from_micros(400), Duration::from_millis(4));
            let pace = sampler.pace(
                oracle,
                self.solver,
                turn,
                if sampler.is_brief { 1 } else { usize::MAX },
            )?;
            self.time.push((size as f64, pace.ns));
            self.spent_ns += pace.turn_ns() * TURNS;
            // It may have turned out far slower than was guessed.
            match self.spent_ns > 2.0 * sweeper.time_ns() {
                true => self.stop_timing(size),
                false => self.paces.push(pace),
            }
        }
        Ok(())
    }

    /// For its last point. Counting the `batch` took `elapsed`.
    fn add_counts(&mut self, counts: &MeanCounts, elapsed: Duration, batch: &Batch) {
        let point = self.points.last_mut().expect("the size has been visited");
        (point.counts, point.lines) = (counts.rounded(), counts.lines.clone());
        let ns = (elapsed.as_nanos() as f64).max(LEAST_TIME_NS);
        self.counting_time.push((point.size as f64, ns / batch.len() as f64));
        self.work.push((point.size as f64, point.counts.work()));
        self.heap.push((point.size as f64, counts.heap.unwrap_or(0.0)));
    }

    /// Running out of time or memory is a cut-off here. Any other cause of a missing sample is a finding.
    pub fn end_on(
        &mut self,
        size: u64,
        cause: NoSample,
        oracle: &Oracle,
        sampler: &mut Sampler,
    ) -> Result<()> {
        let reason = match cause {
            NoSample::Error(error) => return Err(error),
            NoSample::Stopped(Stop::Timeout(_)) => Reason::Time,
            NoSample::Stopped(Stop::OutOfMemory(_)) => Reason::Memory,
            NoSample::Stopped(Stop::Declined) => Reason::Declined,
            NoSample::Stopped(stop) if oracle.problem.is_brute_force(self.solver) => sampler
                .examiner
                .require_too_large(self.solver, &oracle.batch.load, stop)
                .map(|()| Reason::Declined)?,
            _ if is_excused(self.solver, oracle) => Reason::BeyondJudge,
            _ => match sampler.settle(oracle, self.solver, cause)? {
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
