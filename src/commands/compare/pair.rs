//! An old and a new worker, side by side on the same batch.

use std::{thread, time::Duration};

use crate::{
    engine::measure::{Course, Pace, Trouble},
    error::Result,
    stats::median::median,
    worker::{Done, Launch, Task, Worker},
};

/// Short turns, so that the machine has little time to change between the two sides.
const TURN: Duration = Duration::from_micros(1000);
/// However slow a solver is, a turn covers this many instances.
const FEWEST_INSTANCES: usize = 2;
/// A sample is the median of up to this many blocks of four turns, as fit in [`SAMPLE_NS`].
const MOST_BLOCKS: usize = 5;
const SAMPLE_NS: f64 = 20e6;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Old,
    New,
}

/// The side on which a run gave no result, and why.
pub(super) type Setback = (Side, Trouble);

pub(super) struct Pair<'a> {
    workers: [Worker<'a>; 2],
    limit: Duration,
}

impl<'a> Pair<'a> {
    pub fn new([old, new]: &'a [Launch; 2], limit: Duration) -> Self {
        Self { workers: [Worker::new(old), Worker::new(new)], limit }
    }

    pub fn load(&mut self, course: &Course) {
        self.workers.iter_mut().for_each(|worker| course.load(worker));
    }

    pub fn restart(&mut self) {
        self.workers.iter_mut().for_each(Worker::restart);
    }

    /// The expected answers come from the new side's reference, which the check has just vetted.
    pub fn consult_reference(
        &mut self,
        course: &mut Course,
        take: usize,
    ) -> Result<Option<Duration>> {
        course.consult_reference(&mut self.workers[Side::New as usize], take, self.limit)
    }

    fn run(
        &mut self,
        side: Side,
        course: &mut Course,
        task: Task,
    ) -> Result<Result<Done, Setback>> {
        Ok(course
            .run(&mut self.workers[side as usize], task, self.limit)?
            .map_err(|trouble| (side, trouble)))
    }

    /// Counts on both sides at once, as no clock is running. If both fail, the new side is reported.
    pub fn count(
        &mut self,
        course: &mut Course,
        solver: &str,
    ) -> Result<Result<[Done; 2], Setback>> {
        let ([old, new], task, limit) = (&mut self.workers, Task::count(solver), self.limit);
        old.wake()?;
        let (old, new) = thread::scope(|scope| {
            let old = scope.spawn(|| old.run(task, limit));
            let new = new.run(task, limit);
            (old.join().expect("talking to a worker does not panic"), new)
        });
        let (old, new) = (old?, new?);
        let mut accept =
            |side, outcome| course.accept(task, outcome).map_err(|trouble| (side, trouble));
        Ok(accept(Side::New, new).and_then(|new| Ok([accept(Side::Old, old)?, new])))
    }

    /// The pace of a turn, and the time that it takes.
    pub fn find_pace(
        &mut self,
        course: &mut Course,
        solver: &str,
    ) -> Result<Result<(Pace, f64), Setback>> {
        let batch = course.batch.cases.len();
        let (mut pace, mut ns) = (Pace::once(FEWEST_INSTANCES.min(batch)), 0.0);
        // The first guess is cold and rests on few instances, so it is made twice more.
        for _ in 0..3 {
            ns = match self.run(Side::New, course, pace.task(solver))? {
                Ok(done) => pace.ns(&done),
                Err(setback) => return Ok(Err(setback)),
            };
            let take = ((TURN.as_nanos() as f64 / ns) as usize).max(FEWEST_INSTANCES).min(batch);
            pace = Pace::filling(TURN, take, ns);
        }
        Ok(Ok((pace, ns * pace.solves())))
    }

    /// The logarithm of new time over old. In the order A B B A, a steady drift cancels. A side that
    /// goes twice in a row finds its data still in the cache, so A also goes last before each block.
    pub fn sample(
        &mut self,
        course: &mut Course,
        solver: &str,
        (pace, turn_ns): (Pace, f64),
        new_first: bool,
    ) -> Result<Result<f64, Setback>> {
        let warm_up = Pace::once(pace.take.div_ceil(2)).task(solver);
        let (outer, inner) =
            if new_first { (Side::New, Side::Old) } else { (Side::Old, Side::New) };
        for side in [inner, outer] {
            if let Err(setback) = self.run(side, course, warm_up)? {
                return Ok(Err(setback));
            }
        }
        let mut ratios = Vec::new();
        for _ in 0..((SAMPLE_NS / (4.0 * turn_ns)) as usize).clamp(1, MOST_BLOCKS) {
            let mut logs = [0.0; 2];
            for side in [outer, inner, inner, outer] {
                match self.run(side, course, pace.task(solver))? {
                    Ok(done) => logs[side as usize] += pace.ns(&done).ln() / 2.0,
                    Err(setback) => return Ok(Err(setback)),
                }
            }
            ratios.push(logs[Side::New as usize] - logs[Side::Old as usize]);
        }
        Ok(Ok(median(&ratios)))
    }
}
