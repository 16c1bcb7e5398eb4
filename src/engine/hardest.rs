//! Finds the shape of input that costs a solver most, at a size where many can be tried.
//!
//! It changes one trait at a time, and keeps each change that costs clearly more. No answer is held to another here.

use std::time::{Duration, Instant};

use super::{batch::Batch, examiner::Examiner, limit::Limit};
use crate::{
    api::Case,
    catalog::{Build, Extent, ProblemEntry, Shape, Shapes, SolverEntry},
    error::Result,
    worker::{Dialect, Load, Stop, Task},
};

/// A typical input grows until it takes this long, or has this much JSON. Starting a program hides more.
const TELLING_NS: f64 = 1.5e6;
const TELLING_BYTES: usize = 6_000;
const TELLING_BYTES_OF_PROGRAMS: usize = 30_000;
/// A random input of this size seldom keeps a promise by luck.
const TELLING_PROMISES: u64 = 200;
/// An input of that size which takes this long is hard enough.
const LONGEST: Limit = Limit(Duration::from_millis(400));
/// A shorter solve is repeated to fill this time.
const TURN_NS: f64 = 3e5;
/// By how much an exact count must rise to be called a rise. A time must rise by more.
const CLEAR_RISE: f64 = 1.2;
const NOISE: f64 = 1.4;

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
pub(crate) struct Gauge<'a> {
    pub problem: &'a ProblemEntry,
    pub shapes: &'a Shapes,
    pub solver: &'a SolverEntry,
    pub examiner: Examiner,
    /// Whether steps are counted too, which may take another build.
    pub counts: bool,
    pub seed: u64,
}

impl Cost {
    /// How many times as high it is, less what the noise of a clock can explain.
    fn over(self, other: Self) -> f64 {
        let counted = self.work.zip(other.work).map(|(own, other)| own / other);
        // A time that rises while the steps fall by as much is no sign of more work.
        (self.ns / other.ns / NOISE * counted.map_or(1.0, |ratio| ratio.min(1.0).sqrt()))
            .max(counted.unwrap_or(0.0))
    }

    pub fn is_clearly_above(self, other: Self) -> bool {
        self.over(other) >= CLEAR_RISE
    }
}

impl Gauge<'_> {
    /// `None` if there is no such input, or the solver has no answer to it for another reason than time.
    pub fn cost(&mut self, shape: &Shape, extent: Extent) -> Result<Option<Cost>> {
        let Some(test) = self.shapes.draw(shape, extent, self.seed)? else { return Ok(None) };
        let load = Batch::new(self.problem, vec![test.clone()]).load;
        let Some(ns) = self.time(&load, &test.case)? else { return Ok(None) };
        let mut cost = Cost { ns, work: None, bytes: load.cases()[0].text().len() };
        if self.counts && ns < 30.0 * TELLING_NS && self.solver.builds.has(Build::Counting) {
            let done =
                self.examiner.run(self.solver, &load, Task::COUNT, LONGEST.for_reference())?;
            cost.work = done.ok().and_then(|done| done.counts.first()?.all_steps());
        }
        Ok(Some(cost))
    }

    /// The least of a few runs.
    fn time(&mut self, load: &Load, case: &Case) -> Result<Option<f64>> {
        let (mut least, mut passes) = (f64::INFINITY, 1);
        for run in 0..3 {
            let done =
                match self.examiner.run(self.solver, load, Task::timing(1, passes), LONGEST)? {
                    Ok(done) => done,
                    Err(Stop::Timeout(_) | Stop::OutOfMemory(_)) => break,
                    Err(_) => return Ok(None),
                };
            // An answer that is not even of the right type is often the sign of an invalid input.
            let has_doubts = run == 0 && !self.problem.doubts.unread.is_empty();
            if has_doubts && case.is_right_alone(&done.answers[0])? == Some(false) {
                return Ok(None);
            }
            least = least.min((done.time.as_nanos() as f64 / passes as f64).max(1.0));
            let whole = done.elapsed.as_nanos() as f64 / passes as f64;
            if least > 30.0 * TELLING_NS || (run == 1 && least > 3.0 * TELLING_NS) {
                break;
            }
            passes = (TURN_NS / least.max(whole / 5.0)).clamp(1.0, 1000.0) as u64;
        }
        Ok(Some(least))
    }

    /// A size at which this shape shows its cost and is still quick, with that cost.
    fn telling_size(&mut self, shape: &Shape, until: Instant) -> Result<Option<(u64, Cost)>> {
        let largest = self.shapes.largest();
        let (factor, most_bytes) = match self.solver.builds.get(self.examiner.build)?.dialect {
            Dialect::PerCase => (4, TELLING_BYTES_OF_PROGRAMS),
            _ => (2, TELLING_BYTES),
        };
        let next = |&size: &u64| (size < largest).then(|| size.saturating_mul(factor).min(largest));
        let (mut found, mut start_up) = (None, f64::INFINITY);
        for size in std::iter::successors(Some(largest.min(4)), next) {
            match self.cost(shape, Extent::of(size))? {
                Some(cost) if cost.ns.is_finite() => {
                    (found, start_up) = (Some((size, cost)), start_up.min(cost.ns));
                    let is_telling =
                        cost.ns > TELLING_NS + 2.0 * start_up || cost.bytes > most_bytes;
                    if is_telling || Instant::now() > until {
                        break;
                    }
                }
                None if size < 64 => {}
                _ => break,
            }
        }
        Ok(found)
    }

    /// The typical shape. Where that seems to break a promise which was not understood, such as that two
    /// arrays have the same values, it is the first shape that the solver answers.
    fn first_shape(&mut self) -> Result<Shape> {
        let (typical, extent) = (self.shapes.typical_shape(), Extent::of(TELLING_PROMISES));
        if self.problem.doubts.unread.is_empty() || self.cost(&typical, extent.clone())?.is_some() {
            return Ok(typical);
        }
        for (place, variants) in self.shapes.traits.iter().enumerate() {
            for variant in 0..variants.len() {
                let mut shape = typical.clone();
                shape[place] = Some(variant);
                if self.cost(&shape, extent.clone())?.is_some() {
                    return Ok(shape);
                }
            }
        }
        Ok(typical)
    }

    /// `None` if the solver answers no input.
    pub fn hardest(&mut self, time: Duration) -> Result<Option<Hardest>> {
        // Builds and the first start are not charged.
        let mut shape = self.first_shape()?;
        self.cost(&shape, Extent::of(self.shapes.largest().min(4)))?;
        let began = Instant::now();
        let Some((size, mut best)) = self.telling_size(&shape, began + time / 3)? else {
            return Ok(None);
        };
        let mut tried = vec![shape.clone()];
        // A variant may tell only once another trait lets the work go on, so each gets a second turn.
        for (place, variants) in (0..2).flat_map(|_| self.shapes.traits.iter().enumerate().rev()) {
            for variant in 0..variants.len() {
                let mut other = shape.clone();
                other[place] = Some(variant);
                if best.ns.is_infinite() || began.elapsed() > time {
                    return Ok(Some(Hardest { shape, size }));
                }
                if tried.contains(&other) {
                    continue;
                }
                tried.push(other.clone());
                let cost = self.cost(&other, Extent::of(size))?;
                if let Some(cost) = cost.filter(|cost| cost.is_clearly_above(best)) {
                    (shape, best) = (other, cost);
                }
            }
        }
        Ok(Some(Hardest { shape, size }))
    }
}
