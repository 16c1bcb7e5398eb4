//! Finds the shape of input that costs a solver most, at a size where many can be tried.
//!
//! It changes one trait at a time, and keeps each change that costs clearly more. No answer is held to another here.

use std::{ops::ControlFlow, time::Duration};

use super::{
    batch::Batch,
    climb::{Candidate, Climb},
    lab::Lab,
    limit::Limit,
    oracle::Oracle,
    sampler::{NoSample, Sampler},
    walk::{GO_ON, STOP, walk},
};
use crate::{
    catalog::{Build, Extent, ProblemEntry, Shape, Shapes, SolverEntry},
    error::Result,
    thresholds::growth::{CLEAR_RISE, SHORT_TURN_NOISE},
    worker::{Dialect, Task},
};

/// A typical input grows until it takes this long, or has this much JSON. Starting a program hides more.
const ENOUGH_NS: f64 = 1.5e6;
const ENOUGH_BYTES: usize = 6_000;
const ENOUGH_BYTES_FOR_PROGRAMS: usize = 30_000;
/// A random input of this size seldom keeps a promise by luck.
const SIZE_BEYOND_LUCK: u64 = 200;
/// An input which takes this long is hard enough.
const LONGEST: Limit = Limit(Duration::from_millis(400));

/// What one input costs.
#[derive(Clone, Copy)]
pub(crate) struct Cost {
    /// It is infinite if the solve was cut off.
    pub ns: f64,
    /// The steps, with the work inside built-ins.
    pub work: Option<f64>,
    bytes: usize,
}

pub(crate) struct Hardest {
    pub shape: Shape,
    /// The size at which the shapes were compared.
    pub size: u64,
}

/// Tells what inputs cost one solver.
pub(crate) struct CostMeter<'a> {
    problem: &'a ProblemEntry,
    pub shapes: &'a Shapes,
    solver: &'a SolverEntry,
    sampler: Sampler<'a>,
    seed: u64,
}

impl Cost {
    pub fn is_clearly_above(self, other: Self) -> bool {
        let counted = self.work.zip(other.work).map(|(own, other)| own / other);
        // A time that rises while the steps fall by as much is no sign of more work.
        let timed = self.ns / other.ns / SHORT_TURN_NOISE
            * counted.map_or(1.0, |ratio| ratio.min(1.0).sqrt());
        timed.max(counted.unwrap_or(0.0)) >= CLEAR_RISE
    }
}

impl Candidate for (Shape, Cost) {
    fn cost(&self) -> f64 {
        self.1.ns
    }

    fn replaces(&self, best: &Self) -> bool {
        self.1.is_clearly_above(best.1)
    }
}

impl<'a> CostMeter<'a> {
    /// With the plain `build` it counts steps too, which may take another build.
    pub fn new(
        lab: Lab<'a>,
        (problem, shapes): (&'a ProblemEntry, &'a Shapes),
        solver: &'a SolverEntry,
        build: Build,
        seed: u64,
    ) -> Self {
        let mut sampler = Sampler::new(lab);
        (sampler.cut_off, sampler.examiner.build) = (Some(LONGEST), build);
        Self { problem, shapes, solver, sampler, seed }
    }

    /// `None` if there is no such input, or the solver has no answer to it for another reason than time.
    pub fn cost(&mut self, shape: &Shape, extent: Extent) -> Result<Option<Cost>> {
        let Self { problem, solver, .. } = *self;
        let Some(test) = self.shapes.draw(shape, extent, self.seed)? else { return Ok(None) };
        let oracle = &mut Oracle::new(problem, Batch::new(problem, vec![test.clone()]));
        let ns = match self.sampler.least_time(oracle, solver) {
            Ok(ns) => ns.max(1.0),
            Err(NoSample::Stopped(stop)) if stop.is_runaway() => f64::INFINITY,
            Err(NoSample::Error(error)) => return Err(error),
            Err(_) => return Ok(None),
        };
        // An answer that is not even of the right type is often the sign of an invalid input.
        if let Some((_, answer)) = oracle.unjudged_answers(0).first()
            && !problem.doubts.unread.is_empty()
            && test.case.is_right_alone(answer)? == Some(false)
        {
            return Ok(None);
        }
        let (load, examiner) = (&oracle.batch.load, &mut self.sampler.examiner);
        let mut cost = Cost { ns, work: None, bytes: load.cases()[0].text().len() };
        if examiner.build == Build::Plain
            && ns < 30.0 * ENOUGH_NS
            && solver.builds.has(Build::Counting)
        {
            let done = examiner.run(solver, load, Task::COUNT, LONGEST.for_reference())?;
            cost.work = done.ok().and_then(|done| done.counts.first()?.all_steps());
        }
        Ok(Some(cost))
    }

    /// A size at which this shape shows its cost and is still quick, with that cost.
    fn size_to_compare_at(&mut self, lab: Lab, shape: &Shape) -> Result<Option<(u64, Cost)>> {
        let largest = self.shapes.largest();
        let (factor, most_bytes) =
            match self.solver.builds.get(self.sampler.examiner.build)?.dialect {
                Dialect::PerCase => (4, ENOUGH_BYTES_FOR_PROGRAMS),
                _ => (2, ENOUGH_BYTES),
            };
        let next = |&size: &u64| (size < largest).then(|| size.saturating_mul(factor).min(largest));
        let (mut found, mut start_up) = (None, f64::INFINITY);
        walk(lab, std::iter::successors(Some(largest.min(4)), next), 1, |size| {
            Ok(match self.cost(shape, Extent::of(size))? {
                Some(cost) if cost.ns.is_finite() => {
                    (found, start_up) = (Some((size, cost)), start_up.min(cost.ns));
                    if cost.ns > ENOUGH_NS + 2.0 * start_up || cost.bytes > most_bytes {
                        STOP
                    } else {
                        GO_ON
                    }
                }
                None if size < 64 => GO_ON,
                _ => STOP,
            })
        })?;
        Ok(found)
    }

    /// The place of each trait, with the places of its variants.
    fn changes(
        &self,
    ) -> impl DoubleEndedIterator<Item = (usize, std::ops::Range<usize>)> + Clone + use<'a> {
        self.shapes.traits.iter().map(|variants| 0..variants.len()).enumerate()
    }

    /// The typical shape. Where that seems to break a promise which was not understood, such as that two
    /// arrays have the same values, it is the first shape that the solver answers.
    fn first_shape(&mut self) -> Result<Shape> {
        let typical = self.shapes.typical_shape();
        let others =
            self.changes().flat_map(|(place, all)| all.map(move |variant| (place, variant)));
        let all =
            [typical.clone()].into_iter().chain(others.map(|change| changed(&typical, change)));
        for shape in all.filter(|_| !self.problem.doubts.unread.is_empty()) {
            if self.cost(&shape, Extent::of(SIZE_BEYOND_LUCK))?.is_some() {
                return Ok(shape);
            }
        }
        Ok(typical)
    }

    /// `None` if the solver answers no input.
    pub fn hardest(&mut self, time: Duration) -> Result<Option<Hardest>> {
        // Builds and the first start are not charged.
        let shape = self.first_shape()?;
        self.cost(&shape, Extent::of(self.shapes.largest().min(4)))?;
        let lab = self.sampler.lab.within(time);
        let Some((size, cost)) = self.size_to_compare_at(lab.share(2), &shape)? else {
            return Ok(None);
        };
        // A variant may tell only once another trait lets the work go on, so each gets a second turn.
        let traits = self.changes().rev().chain(self.changes().rev());
        let mut changes = traits.flat_map(|(place, all)| all.map(move |variant| (place, variant)));
        let (mut tried, climb) = (vec![shape.clone()], Climb::from((shape, cost), Duration::ZERO));
        climb.run(lab, |(best, cost)| {
            let other = changes
                .by_ref()
                .map(|change| changed(best, change))
                .find(|own| !tried.contains(own));
            let Some(other) = other.filter(|_| cost.ns.is_finite()) else {
                return Ok(ControlFlow::Break(()));
            };
            tried.push(other.clone());
            Ok(ControlFlow::Continue(
                self.cost(&other, Extent::of(size))?.map(|cost| (other, cost)),
            ))
        })?;
        Ok(Some(Hardest { shape: climb.end().best.0, size }))
    }
}

fn changed(shape: &Shape, (place, variant): (usize, usize)) -> Shape {
    let mut shape = shape.clone();
    shape[place] = Some(variant);
    shape
}
