//! Did my change hurt? Holds this executable against a baseline: answers, counts, time and coverage.

pub(crate) mod calibrate;
mod counts;
mod pair;
mod times;

use std::time::{Duration, Instant};

use pair::{Pair, Setback, Side};
use times::{Bout, Row};

use crate::{
    api::Workload,
    catalog::{Case, ProblemEntry, Registry, SolverEntry},
    engine::{
        check::{self, DEFAULT_CASES, Entrants, Plan, Settings},
        measure::{Batch, Course, Trouble},
    },
    error::{Error, Result},
    progress::Progress,
    results::Comparison,
    stats::sequential::Standard,
    toolchain::revision::Builds,
    worker::{Launch, Offer, Stop, Worker},
};

const BATCH: usize = 16;
/// The layouts are few and are used again and again, so more samples cannot average out all of their
/// luck. `slower` and `faster` need this margin beyond the threshold, or the wider one below.
const ALLOWANCE: f64 = 0.01;
const ENOUGH_LAYOUTS: usize = 4;
const LAYOUT_ALLOWANCE: f64 = 0.05;

pub(crate) struct Options<'a> {
    pub builds: &'a Builds,
    pub threshold: f64,
    /// The time for sampling. With `None` it depends on how long checking and counting took.
    pub budget: Option<Duration>,
    pub seed: u64,
    pub settings: &'a Settings,
}

/// The part of one problem to compare.
pub(crate) struct Selection<'a> {
    pub problem: &'a ProblemEntry,
    pub solvers: Vec<&'a SolverEntry>,
    pub workloads: Vec<&'a Workload<Case>>,
    pub with_axes: bool,
}

struct Gate<'a> {
    options: &'a Options<'a>,
    progress: &'a dyn Progress,
    result: Comparison,
}

impl Options<'_> {
    fn layouts(&self) -> usize {
        self.builds.old.len().min(self.builds.new.len())
    }

    fn standard(&self) -> Standard {
        Standard {
            threshold: self.threshold,
            allowance: if self.layouts() < ENOUGH_LAYOUTS { LAYOUT_ALLOWANCE } else { ALLOWANCE },
        }
    }

    /// The old and the new side of a round. Two cores can differ in speed, so both get the same one.
    fn launches(&self, round: usize, is_timed: bool) -> [Launch; 2] {
        let (Builds { old, new, .. }, core) =
            (self.builds, Launch::current_core().filter(|_| is_timed));
        [&old[round % old.len()], &new[(round + round / old.len()) % new.len()]].map(|program| {
            let heap_seed = Some(round as u64);
            Launch { program: program.clone(), core, heap_seed, ..self.settings.launch.clone() }
        })
    }

    /// By default a comparison ends within 80 s, unless that leaves too little to be of use.
    fn budget_after(&self, spent: Duration) -> Duration {
        let [whole, least, most] = [80, 25, 65].map(Duration::from_secs);
        self.budget.unwrap_or(whole.saturating_sub(spent).clamp(least, most))
    }

    fn batch_limit(&self) -> Duration {
        self.settings.limit.saturating_mul(BATCH as u32)
    }
}

pub(crate) fn batch(workload: &Workload<Case>, seed: u64) -> Batch {
    Batch::of_workload(workload, seed, workload.heavy_batch.or(Some(BATCH)))
}

pub(crate) fn run(
    registry: &Registry,
    selections: &[Selection],
    options: &Options,
    progress: &dyn Progress,
) -> Result<Comparison> {
    let started = Instant::now();
    let (baseline, threshold) = (options.builds.baseline.clone(), options.threshold);
    let result =
        Comparison { baseline, threshold, layouts: options.layouts(), ..Comparison::default() };
    let mut gate = Gate { options, progress, result };
    let launches = options.launches(0, false);
    let offers = Worker::new(&launches[0]).offers()?;
    gate.list_coverage(&Offer::all_of(registry), &offers);

    let mut bouts = Vec::new();
    for selection in selections {
        let Selection { problem, solvers, .. } = selection;
        let entrants = Entrants { solvers, excuse_known_wrong: false };
        let check = check::run(
            &Plan::generated(problem, options.seed, DEFAULT_CASES),
            entrants,
            options.settings,
            progress,
        )?;
        let is_old = |name: &String| {
            offers.iter().any(|offer| offer.name == problem.name && offer.solvers.contains(name))
        };
        let (shared, unvetted): (Vec<&SolverEntry>, Vec<_>) = solvers
            .iter()
            .filter(|solver| is_old(&solver.name))
            .partition(|solver| check.passed(&solver.name));
        gate.result.skipped.extend(
            unvetted.iter().map(|solver| {
                format!("{}/{}: it did not pass the check", problem.name, solver.name)
            }),
        );
        gate.result.checks.push(check);
        if !shared.is_empty() {
            bouts.extend(gate.prepare(
                selection,
                &shared,
                &mut Pair::new(&launches, options.batch_limit()),
            )?);
        }
    }
    gate.compare_times(bouts, options.budget_after(started.elapsed()))?;

    if gate.result.rows.is_empty() && !gate.result.has_regression() {
        let reasons =
            gate.result.skipped.iter().map(|reason| format!("\n  {reason}")).collect::<String>();
        return Err(Error::Usage(format!(
            "nothing was compared: {} has no solver to time against the selected ones{reasons}",
            options.builds.baseline
        )));
    }
    Ok(gate.result)
}

impl Gate<'_> {
    fn list_coverage(&mut self, new: &[Offer], old: &[Offer]) {
        let items = |offers: &[Offer]| -> Vec<String> {
            let named = |offer: &Offer, kind: &str, names: &[String]| {
                names.iter().map(|name| format!("{} {kind} {name}", offer.name)).collect::<Vec<_>>()
            };
            offers
                .iter()
                .flat_map(|offer| {
                    [
                        named(offer, "solver", &offer.solvers),
                        named(offer, "workload", &offer.workloads),
                    ]
                    .concat()
                })
                .collect()
        };
        let (new, old) = (items(new), items(old));
        self.result.added = new.iter().filter(|item| !old.contains(item)).cloned().collect();
        self.result.removed = old.iter().filter(|item| !new.contains(item)).cloned().collect();
    }

    /// Compares the counts, and returns what is left to time.
    fn prepare<'s>(
        &mut self,
        selection: &Selection<'s>,
        solvers: &[&'s SolverEntry],
        pair: &mut Pair,
    ) -> Result<Vec<Bout<'s>>> {
        let problem = selection.problem;
        let axes = problem
            .axes
            .iter()
            .filter(|axis| selection.with_axes && !axis.is_for_sources)
            .collect::<Vec<_>>();
        self.progress.begin(
            &format!("count {}", problem.name),
            (axes.len() + selection.workloads.len()) as u64,
        );
        for axis in axes {
            self.compare_growth(pair, problem, axis, solvers)?;
            self.progress.step();
        }

        let mut bouts = Vec::new();
        for workload in &selection.workloads {
            let (mut course, mut rows) =
                (Course::new(problem, batch(workload, self.options.seed)), Vec::new());
            pair.load(&course);
            pair.consult_reference(&mut course, usize::MAX)?;
            for &solver in solvers {
                if !self.has_failed(problem, solver)
                    && self.compare_counts(pair, &mut course, solver, Default::default())?
                {
                    let turn = pair.find_pace(&mut course, &solver.name)?;
                    rows.extend(
                        self.settle(&course, solver, turn)?.map(|turn| Row::new(solver, turn)),
                    );
                }
            }
            bouts.push(Bout { course, rows });
            self.progress.step();
        }
        Ok(bouts)
    }

    fn has_failed(&self, problem: &ProblemEntry, solver: &SolverEntry) -> bool {
        self.result
            .failures
            .iter()
            .any(|failure| failure.problem == problem.name && failure.solver == solver.name)
    }

    /// Trouble on the new side is a finding. On the old side it only leaves nothing to compare with.
    fn settle<T>(
        &mut self,
        course: &Course,
        solver: &SolverEntry,
        outcome: Result<T, Setback>,
    ) -> Result<Option<T>> {
        let reason = match outcome {
            Ok(value) => return Ok(Some(value)),
            Err((Side::New, Trouble::Stopped(Stop::Declined))) => "it declines the instances",
            Err((Side::Old, Trouble::Stopped(Stop::Declined))) => {
                "the baseline declines the instances"
            }
            Err((_, Trouble::Disputed(dispute))) => {
                self.result.disputes.push(dispute);
                return Ok(None);
            }
            Err((Side::Old, _)) => "the baseline fails on it",
            Err((Side::New, trouble)) => {
                let failure =
                    course.blame(solver, &trouble, self.options.settings, self.progress)?;
                self.result.failures.push(failure);
                return Ok(None);
            }
        };
        self.result.skipped.push(format!(
            "{}/{}/{}: {reason}",
            course.problem.name, course.batch.name, solver.name
        ));
        Ok(None)
    }
}
