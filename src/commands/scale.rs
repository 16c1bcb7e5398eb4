//! How does it grow? Each solver climbs an axis until its budget would run out.
//!
//! The climb counts the work and finds out what each solver can afford. The times come afterwards,
//! from heats that visit the sizes in random order, so that a slow spell cannot pass for growth.

use crate::{
    api::{Axis, Rng},
    catalog::{Case, ProblemEntry, SolverEntry},
    engine::{
        check::Settings,
        measure::{
            Batch, Budget,
            climber::{Climber, Trend},
            pace::Pace,
            referee::{Course, Trouble},
        },
    },
    error::Result,
    progress::Progress,
    results::{Point, Reason, Sweep},
    stats::{growth, median::FEWEST_SAMPLES},
    worker::{Done, Stop, Task, Worker},
};

const HEATS: usize = FEWEST_SAMPLES;

pub(crate) struct Route<'a> {
    pub problem: &'a ProblemEntry,
    pub axis: &'a Axis<Case>,
    /// In rising order.
    pub sizes: &'a [u64],
    pub solvers: &'a [&'a SolverEntry],
    pub budget: Budget,
    pub seed: u64,
}

struct Expedition<'a> {
    route: &'a Route<'a>,
    settings: &'a Settings,
    progress: &'a dyn Progress,
    worker: Worker<'a>,
    sweep: Sweep,
}

pub(crate) fn run(route: &Route, settings: &Settings, progress: &dyn Progress) -> Result<Sweep> {
    let Route { problem, axis, sizes, solvers, budget, seed } = *route;
    progress.begin(&format!("scale {} {}", problem.name, axis.name), (sizes.len() + HEATS) as u64);
    let sweep = Sweep {
        axis: axis.name.clone(),
        about: axis.about.clone(),
        exponential: axis.is_exponential,
        ..Sweep::default()
    };
    let mut expedition =
        Expedition { route, settings, progress, worker: Worker::new(&settings.launch), sweep };
    // Each heat runs a size twice, once to warm up, and the climb runs it once.
    let climbers = solvers
        .iter()
        .map(|solver| Climber::new(solver, budget, 2 * HEATS + 1, axis.is_exponential));
    let mut climbers: Vec<Climber> = climbers.collect();

    let mut courses = expedition.climb(&mut climbers)?;
    for heat in 0..HEATS {
        expedition.heat(&mut courses, &mut climbers, &mut Rng::new(seed, "heat", heat as u64))?;
        progress.step();
    }

    let mut sweep = expedition.sweep;
    sweep.series = climbers.into_iter().map(Climber::finish).collect();
    let claims = solvers
        .iter()
        .flat_map(|solver| solver.claims.iter().map(|claim| (solver.name.as_str(), claim)));
    growth::conclude(
        &mut sweep,
        &claims.filter(|(_, claim)| claim.axis == axis.name).collect::<Vec<_>>(),
    );
    Ok(sweep)
}

impl<'a> Expedition<'a> {
    /// Returns the batch of every size that someone reached.
    fn climb(&mut self, climbers: &mut [Climber]) -> Result<Vec<Course<'a>>> {
        let Route { problem, axis, sizes, budget, seed, .. } = *self.route;
        let (mut courses, mut reference) = (Vec::new(), Some(Trend::new(axis.is_exponential)));
        for &size in sizes {
            climbers.iter_mut().for_each(|climber| climber.look_ahead(size));
            if !climbers.iter().any(Climber::is_active) {
                break;
            }
            let mut course = Course::new(problem, Batch::at_size(axis, size, seed));
            course.load(&mut self.worker);

            // The reference has a budget too. Beyond it, solvers are held to each other.
            reference.take_if(|trend| trend.guess(size) > budget.ns());
            if let Some(trend) = &mut reference {
                match course.consult_reference(&mut self.worker, 1, budget.hard_limit())? {
                    Some(time) => trend.push(size, time.as_nanos() as f64),
                    None => reference = None,
                }
            }
            for climber in climbers.iter_mut().filter(|climber| climber.is_active()) {
                self.reach(&mut course, climber, size)?;
            }
            self.settle_disputes(climbers, size);

            let reached = climbers.iter().filter(|climber| climber.points.len() > courses.len());
            if reference.is_none() && reached.count() == 1 {
                self.sweep.unconfirmed.push(size);
            }
            courses.push(course);
            self.progress.step();
        }
        Ok(courses)
    }

    fn reach(&mut self, course: &mut Course, climber: &mut Climber, size: u64) -> Result<()> {
        climber.points.push(Point { size, ..Point::default() });
        if climber.is_timing() {
            let Some(mut ns) = self.time(course, climber, size, Pace::once(1))? else {
                return Ok(());
            };
            // A sample cycles through as much of the batch as fits. That first solve was cold.
            let (sample, batch) = (self.route.budget.sample(), course.batch.cases.len());
            let pace = |ns: f64| {
                Pace::filling(
                    sample,
                    ((sample.as_nanos() as f64 / ns) as usize).clamp(1, batch),
                    ns,
                )
            };
            if pace(ns) != Pace::once(1) {
                let Some(warm) = self.time(course, climber, size, pace(ns))? else { return Ok(()) };
                ns = warm;
            }
            climber.timed(size, pace(ns), ns);
        }
        if climber.is_counting
            && let Some(done) =
                self.attempt(course, climber, size, Task::count(&climber.solver.name).take(1))?
        {
            climber.counted(size, done.counts.first().copied().unwrap_or_default());
        }
        Ok(())
    }

    fn heat(
        &mut self,
        courses: &mut [Course],
        climbers: &mut [Climber],
        rng: &mut Rng,
    ) -> Result<()> {
        self.worker.restart();
        let mut steps: Vec<usize> = (0..courses.len()).collect();
        let mut order: Vec<usize> = (0..climbers.len()).collect();
        rng.shuffle(&mut steps);
        for step in steps {
            let (course, size) = (&mut courses[step], self.route.sizes[step]);
            course.load(&mut self.worker);
            rng.shuffle(&mut order);
            for &index in &order {
                let climber = &mut climbers[index];
                if let Some(&pace) = climber.paces.get(step)
                    && self.time(course, climber, size, Pace::once(1))?.is_some()
                    && let Some(ns) = self.time(course, climber, size, pace)?
                {
                    climber.points[step].samples.push(ns);
                }
            }
            self.settle_disputes(climbers, size);
        }
        Ok(())
    }

    fn time(
        &mut self,
        course: &mut Course,
        climber: &mut Climber,
        size: u64,
        pace: Pace,
    ) -> Result<Option<f64>> {
        let done = self.attempt(course, climber, size, pace.task(&climber.solver.name))?;
        Ok(done.map(|done| pace.ns(&done)))
    }

    /// Running out of time or memory is a cut-off here. Any other trouble is a finding.
    fn attempt(
        &mut self,
        course: &mut Course,
        climber: &mut Climber,
        size: u64,
        task: Task,
    ) -> Result<Option<Done>> {
        let reason = match course.run(&mut self.worker, task, self.route.budget.hard_limit())? {
            Ok(done) => return Ok(Some(done)),
            Err(Trouble::Stopped(Stop::Timeout(_))) => Reason::Time,
            Err(Trouble::Stopped(Stop::OutOfMemory { .. })) => Reason::Memory,
            Err(Trouble::Stopped(Stop::Declined)) => Reason::Declined,
            Err(_) if self.is_excused(course, climber) => Reason::BeyondJudge,
            Err(Trouble::Disputed(dispute)) => {
                self.sweep.disputes.push(dispute);
                Reason::Unverified
            }
            Err(trouble) => {
                let failure =
                    course.blame(climber.solver, &trouble, self.settings, self.progress)?;
                let reason = if failure.solver == climber.solver.name {
                    Reason::Failed
                } else {
                    Reason::Unverified
                };
                if self.sweep.failures.iter().all(|known| known.solver != failure.solver) {
                    self.sweep.failures.push(failure);
                }
                reason
            }
        };
        climber.stop(size, reason);
        Ok(None)
    }

    /// A solution may assume four wheels or two-digit coordinates, and be right on its judge.
    fn is_excused(&self, course: &Course, climber: &Climber) -> bool {
        let is_source = self
            .settings
            .launch
            .guests
            .iter()
            .any(|guest| guest.name == climber.solver.name && guest.fields.is_some());
        is_source
            && self.settings.judge_limits
            && !course.batch.cases.iter().all(|test| test.case.suits_judge())
    }

    /// Either party to a dispute may be the wrong one, so both stop.
    fn settle_disputes(&self, climbers: &mut [Climber], size: u64) {
        for climber in climbers.iter_mut().filter(|climber| !climber.points.is_empty()) {
            if self.sweep.disputes.iter().any(|dispute| dispute.involves(&climber.solver.name)) {
                climber.stop(size, Reason::Unverified);
            }
        }
    }
}
