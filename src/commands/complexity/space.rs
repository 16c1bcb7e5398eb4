//! The space that a solver needs, on the shape of input that is hardest for that.

use std::time::Duration;

use super::study::Study;
use crate::{
    api::Metric,
    catalog::{Build, Shape, SolverEntry},
    engine::{
        climb::Candidate,
        examiner::Examiner,
        hardest::{Hardest, climb_shapes},
        limit::Limit,
        walk::{GO_ON, STOP, walk},
    },
    error::Result,
    results::{Fit, Point},
    stats::{
        self,
        fit::{self, Source},
    },
    thresholds::growth::{CLEAR_RISE, CLEAR_RISE_OF_MEMORY, FEWEST_SIZES, LEAST_MEMORY},
    worker::{Dialect, Task},
};

/// Below the first size, the buffers of a runtime may hide all that grows. Beyond the second there is nothing new.
const SIZE_BEYOND_BUFFERS: u64 = 2048;
const LARGEST_SIZE: u64 = 1 << 15;
const LONG_RUN: Duration = Duration::from_millis(400);
const LONGEST: Limit = Limit(Duration::from_secs(2));

#[derive(Default)]
pub(super) struct Space {
    pub fit: Fit,
    pub includes_input: bool,
    pub is_upper_bound: bool,
    /// Where `fit` is not exact.
    pub stack: Option<Fit>,
    pub shape: Shape,
}

/// The most that one solve holds at once, in bytes. The input is no part of that.
#[derive(Clone, Copy)]
struct Held {
    stack: f64,
    heap: Heap,
}

#[derive(Clone, Copy)]
enum Heap {
    Peak(f64),
    /// With all garbage.
    Allocated(f64),
    Unseen,
}

impl Held {
    fn bytes(self) -> f64 {
        match self.heap {
            Heap::Peak(bytes) | Heap::Allocated(bytes) => self.stack + bytes,
            Heap::Unseen => self.stack,
        }
    }
}

impl Candidate for (Shape, Held) {
    fn cost(&self) -> f64 {
        self.1.bytes()
    }

    fn replaces(&self, best: &Self) -> bool {
        self.cost() > CLEAR_RISE * best.cost()
    }
}

struct SpaceMeter<'a> {
    study: &'a Study<'a>,
    solver: &'a SolverEntry,
    build: Build,
    examiner: Examiner<'a>,
}

impl SpaceMeter<'_> {
    fn held(&mut self, shape: &Shape, size: u64) -> Result<Option<Held>> {
        let Some(batch) = self.study.input(shape, size)? else { return Ok(None) };
        // A process may keep its room from one solve to the next. One with a JIT starts slowly, and has no peak to show.
        if !self.solver.builds.get(self.build)?.has_jit || self.solver.builds.remembers() {
            self.examiner.restart(|setup| setup.may_fork = true);
        }
        let done =
            self.examiner.run_build(self.solver, self.build, &batch.load, Task::COUNT, LONGEST)?;
        Ok(done.ok().and_then(|done| {
            let counts = done.counts.first()?;
            let heap = match (counts.heap, counts.allocated) {
                (Some(bytes), _) => Heap::Peak(bytes as f64),
                (_, Some(bytes)) => Heap::Allocated(bytes as f64),
                _ => Heap::Unseen,
            };
            Some(Held { stack: counts.stack? as f64, heap })
        }))
    }

    /// The search starts from the shape that is hardest for time, and from the typical one.
    fn hardest(&mut self, Hardest { shape, size }: &Hardest) -> Result<Option<Shape>> {
        let (Study { lab, shapes, time, .. }, mut start) = (*self.study, None);
        // The first solve of a process that is kept also loads its classes.
        self.held(shape, *size)?;
        for shape in [shapes.typical_shape(), shape.clone()] {
            let own = self.held(&shape, *size)?.map(|held| (shape, held));
            start =
                own.filter(|own| start.as_ref().is_none_or(|best| own.replaces(best))).or(start);
        }
        let climb =
            |start| climb_shapes(lab.within(time / 2), shapes, start, |own| self.held(own, *size));
        start.map(climb).transpose()
    }

    /// Pairs of size and space, for those sizes of the `points` that are worth a run.
    fn sweep(&mut self, shape: &Shape, points: &[Point]) -> Result<Vec<(f64, Held)>> {
        let Study { lab, time, .. } = *self.study;
        let (mut bytes, own) = (Vec::new(), lab.within(time / 2));
        // Each size takes a process, so a long sweep gives only its powers of two.
        let is_long = points.last().is_some_and(|point| point.size >= SIZE_BEYOND_BUFFERS);
        let is_chosen =
            |size: &u64| !is_long || ((8..=LARGEST_SIZE).contains(size) && size.is_power_of_two());
        walk(lab, points.iter().map(|point| point.size).filter(is_chosen), 0, |size| {
            let began = lab.now();
            let held = self.held(shape, size)?;
            bytes.extend(held.map(|held| (size as f64, held)));
            let last = lab.since(began);
            let is_enough =
                bytes.len() >= FEWEST_SIZES && (size >= SIZE_BEYOND_BUFFERS || last > LONG_RUN);
            let is_over = last >= LONGEST.0 || (is_enough && !own.has_time_for(3 * last));
            Ok(if is_over { STOP } else { GO_ON })
        })?;
        Ok(bytes)
    }
}

/// `points` are those of the sweep on the shape that is `hardest` for time.
pub(super) fn find(
    study: &Study,
    solver: &SolverEntry,
    hardest: &Hardest,
    points: &[Point],
) -> Result<Space> {
    let (mut shape, mut held) = (hardest.shape.clone(), Vec::new());
    let build = [Build::Space, Build::Counting].into_iter().find(|&own| solver.builds.has(own));
    if let Some(build) = build.filter(|_| study.lab.has_time()) {
        let examiner = Examiner::new(study.lab, build);
        let mut meter = SpaceMeter { study, solver, build, examiner };
        if let Some(own) = meter.hardest(hardest)? {
            (held, shape) = (meter.sweep(&own, points)?, own);
        }
    }
    let fit_of = |bytes: fn(Held) -> f64| {
        stats::space::fit(held.iter().map(|&(size, held)| (size, bytes(held))).collect())
    };
    let (heap, space) = (held.last().map(|own| own.1.heap), Space { shape, ..Space::default() });
    let stack = heap.map(|_| fit_of(|held| held.stack));
    Ok(match heap {
        Some(Heap::Peak(_)) => Space { fit: fit_of(Held::bytes), ..space },
        Some(Heap::Allocated(_)) => {
            let fit = fit_of(Held::bytes);
            let stack = stack.filter(|stack| stack.class != fit.class);
            Space { fit, is_upper_bound: stack.is_some(), stack, ..space }
        }
        _ => {
            let includes_input = solver.builds.get(Build::Plain)?.dialect != Dialect::PerCase;
            Space { fit: of_process(points), includes_input, stack, ..space }
        }
    })
}

/// What a runtime takes for itself bends the memory of a process, unless that rises far above it.
fn of_process(points: &[Point]) -> Fit {
    let mut memory = Point::values(points, Metric::Memory);
    memory.retain(|point| point.1 >= LEAST_MEMORY);
    if !matches!(memory[..], [first, .., last] if last.1 >= CLEAR_RISE_OF_MEMORY * first.1) {
        memory.clear();
    }
    fit::fit(&memory, Source::Timing)
}
