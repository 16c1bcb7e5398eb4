//! Finds the shape of input that costs a solver most, at a size where many can be tried.
//!
//! It changes one trait at a time, and keeps each change that costs clearly more. No answer is held to another here.

use std::{cmp::Reverse, ops::ControlFlow, time::Duration};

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
    results::MeanCounts,
    thresholds::growth::{
        CLEAR_RISE, COLD_NS, RISE_WITH_VALUES, SHORT_TURN_NOISE, USUAL_RISE, VALUE_PROBES,
    },
    worker::{Dialect, Task},
};

/// A typical input grows until it takes this many steps, or else this long, or has this much JSON. Starting a
/// program hides more.
const ENOUGH_STEPS: f64 = 50e3;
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
    /// In steps.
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
    /// How many times as much it is, less what noise can explain. Beside counts, the clock only shows work that they miss.
    fn over(self, other: Self) -> f64 {
        let Some((own, others)) = self.work.zip(other.work) else {
            return self.ns / other.ns / SHORT_TURN_NOISE;
        };
        let (counted, timed) = (own / others, self.ns / (other.ns + COLD_NS) / USUAL_RISE);
        // A time that rises while the steps fall by as much is no sign of more work.
        counted.max(timed * counted.min(1.0).sqrt())
    }

    pub fn is_clearly_above(self, other: Self) -> bool {
        self.over(other) >= CLEAR_RISE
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
        let mut cost = Cost { ns, work: None, bytes: test.case.bytes(&load.cases()[0]) };
        if examiner.build == Build::Plain
            && ns < 30.0 * ENOUGH_NS
            && solver.builds.has(Build::Counting)
        {
            let done = examiner.run(solver, load, Task::COUNT, LONGEST.for_reference())?;
            cost.work = done.ok().and_then(|done| MeanCounts::of(&done.counts).exact_steps());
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
                    let longest = if cost.work.is_some() { 5.0 * ENOUGH_NS } else { ENOUGH_NS };
                    let is_enough = cost.work > Some(ENOUGH_STEPS)
                        || cost.ns > longest + 2.0 * start_up
                        || cost.bytes > most_bytes;
                    if is_enough { STOP } else { GO_ON }
                }
                None if size < 64 => GO_ON,
                _ => STOP,
            })
        })?;
        Ok(found)
    }

    /// Makes the largest value one of the sizes, if the cost of a short input rises with it by more than a logarithm.
    pub fn consider_values(&mut self) -> Result<()> {
        let (plain, [short, factor, highest]) = (self.shapes, VALUE_PROBES);
        let Some(with_values) = plain.with_values.as_deref() else { return Ok(()) };
        let (place, shape) = (plain.sizes.len(), plain.typical_shape());
        let high = with_values.sizes[place].most.min(highest);
        if high / factor < short {
            return Ok(());
        }
        self.shapes = with_values;
        let mut cost = |most| self.cost(&shape, Extent { all: short, fixed: vec![(place, most)] });
        let rise = cost(high / factor)?.zip(cost(high)?).map(|(low, high)| high.over(low));
        self.shapes = if rise >= Some(RISE_WITH_VALUES) { with_values } else { plain };
        Ok(())
    }

    /// The typical shape. Where that seems to break a promise which was not understood, such as that two
    /// arrays have the same values, it is the first shape that the solver answers.
    fn first_shape(&mut self) -> Result<Shape> {
        let typical = self.shapes.typical_shape();
        let others = self.shapes.changes().map(|change| changed(&typical, change));
        let all = [typical.clone()].into_iter().chain(others);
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
        let shape = climb_shapes(lab, self.shapes, (shape, cost), |other| {
            self.cost(other, Extent::of(size))
        })?;
        Ok(Some(Hardest { shape, size }))
    }
}

/// The costliest shape that is reached from `start` by changing one trait at a time.
pub(crate) fn climb_shapes<C>(
    lab: Lab,
    shapes: &Shapes,
    start: (Shape, C),
    mut cost_of: impl FnMut(&Shape) -> Result<Option<C>>,
) -> Result<Shape>
where
    (Shape, C): Candidate,
{
    let mut last_trait_first: Vec<_> = shapes.changes().collect();
    last_trait_first.sort_by_key(|&(place, _)| Reverse(place));
    // A variant may tell only once another trait lets the work go on, so each gets a second turn.
    let mut changes = last_trait_first.iter().chain(&last_trait_first);
    let (mut tried, climb) = (vec![start.0.clone()], Climb::from(start, Duration::ZERO));
    climb.run(lab, |best| {
        let mut others = changes.by_ref().map(|&change| changed(&best.0, change));
        let other = others.find(|own| !tried.contains(own));
        let Some(other) = other.filter(|_| best.cost().is_finite()) else {
            return Ok(ControlFlow::Break(()));
        };
        tried.push(other.clone());
        Ok(ControlFlow::Continue(cost_of(&other)?.map(|cost| (other, cost))))
    })?;
    Ok(climb.end().best.0)
}

fn changed(shape: &Shape, (place, variant): (usize, usize)) -> Shape {
    let mut shape = shape.clone();
    shape[place] = Some(variant);
    shape
}
