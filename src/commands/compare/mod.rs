//! Did my change hurt? Holds this executable against a baseline: answers, counts, time and coverage.

mod comparer;
mod counts;
pub(crate) mod sides;
mod times;

use std::time::Instant;

use comparer::{Comparer, is_slow};
pub(crate) use sides::Options;
use sides::{NEW, OLD, Sides};
use times::{Row, Table};

use crate::{
    api::Workload,
    catalog::{Drawn, ProblemEntry, Registry, SolverEntry},
    engine::{
        batch::Batch,
        check::{self, Checked},
        oracle::Oracle,
        plan::Plan,
        sampler::Sampler,
    },
    error::{Error, Result},
    import::cases::TestCase,
    progress::Progress,
    results::{Comparison, Kind, RowState, Status},
    worker::{Offer, Workers},
};

/// The part of one problem to compare.
pub(crate) struct Selection<'a> {
    pub problem: &'a ProblemEntry,
    pub solvers: Vec<&'a SolverEntry>,
    pub workloads: Vec<&'a Workload<Drawn>>,
    pub with_axes: bool,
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
    let (mut comparer, sides) = (Comparer { options, progress, result }, options.sides(0));
    let offers = Workers::new(options.settings.memory_mib).offers(sides.old())?;
    let ours: Vec<Offer> = registry.served().into_iter().map(|served| served.offer).collect();
    comparer.list_coverage(&ours, &offers);

    let mut samplers: Vec<Sampler> =
        selections.iter().map(|_| Sampler::new(options.settings, progress)).collect();
    let mut tables = Vec::new();
    for (place, selection) in selections.iter().enumerate() {
        let solvers = comparer.check(selection, &offers, &sides, &mut samplers[place])?;
        tables.extend(comparer.prepare(
            selection,
            &solvers,
            &sides,
            (place, &mut samplers[place]),
        )?);
    }
    comparer.compare_times(&mut samplers, tables, options.budget_after(started.elapsed()))?;

    let mut result = comparer.result;
    for sampler in samplers {
        result.failures.extend(sampler.failures);
        result.disputes.extend(sampler.disputes);
    }
    if result.rows.is_empty() && !result.has_regression() {
        let reasons =
            result.skipped.iter().map(|reason| format!("\n  {reason}")).collect::<String>();
        return Err(Error::Usage(format!(
            "nothing was compared: {} has no solver to time against the selected ones{reasons}",
            options.builds.baseline
        )));
    }
    Ok(result)
}

impl Comparer<'_> {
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

    /// Checks the new side, and returns the solvers that pass and that the old side has too.
    fn check<'s>(
        &mut self,
        selection: &Selection<'s>,
        old: &[Offer],
        sides: &Sides,
        sampler: &mut Sampler,
    ) -> Result<Vec<&'s SolverEntry>> {
        let (Selection { problem, solvers, .. }, Options { seed, settings, .. }) =
            (selection, self.options);
        let checked = Checked { solvers, excuse_known_wrong: false };
        let mut check =
            check::run(&Plan::generated(problem, *seed, None)?, checked, settings, self.progress)?;
        let is_old = |name: &String| {
            old.iter().any(|offer| offer.name == problem.name && offer.solvers.contains(name))
        };
        let mut slow = Vec::new();
        for failure in check
            .failures
            .iter()
            .filter(|failure| failure.kind == Kind::Timeout && is_old(&failure.solver))
        {
            let case = (problem.schema.parse_case)(failure.input.text()).map_err(Error::Usage)?;
            let oracle =
                Oracle::new(problem, Batch::new(problem, vec![TestCase::new(case, String::new())]));
            if is_slow(sampler, &oracle, &sides.of(problem.solver(&failure.solver)?)[OLD])? {
                self.leave_untimed(&problem.name, "check", &failure.solver);
                slow.push(failure.solver.clone());
            }
        }
        check.failures.retain(|failure| !slow.contains(&failure.solver));
        for row in check.solvers.iter_mut().filter(|row| slow.contains(&row.solver)) {
            row.status = Status::CannotTell;
        }
        let shared = solvers.iter().filter(|solver| is_old(&solver.name));
        let (passed, others): (Vec<&SolverEntry>, Vec<_>) =
            shared.partition(|solver| check.passed(&solver.name) || slow.contains(&solver.name));
        let reasons = others
            .iter()
            .map(|solver| format!("{}/{}: it did not pass the check", problem.name, solver.name));
        self.result.skipped.extend(reasons);
        self.result.checks.push(check);
        Ok(passed)
    }

    /// Compares the counts, and returns what is left to time.
    fn prepare<'s>(
        &mut self,
        selection: &Selection<'s>,
        solvers: &[&'s SolverEntry],
        sides: &Sides,
        (place, sampler): (usize, &mut Sampler),
    ) -> Result<Vec<Table<'s>>> {
        let Selection { problem, workloads, with_axes, .. } = selection;
        let axes: Vec<_> = problem
            .axes
            .iter()
            .filter(|axis| *with_axes && !axis.is_for_sources && !axis.is_for_claims)
            .collect();
        self.progress
            .begin(&format!("count {}", problem.name), (axes.len() + workloads.len()) as u64);
        let pairs: Vec<[SolverEntry; 2]> = solvers.iter().map(|solver| sides.of(solver)).collect();
        let is_sound = |sampler: &Sampler, pair: &[SolverEntry; 2]| {
            sampler.standing(&pair[NEW].name) == RowState::Timed
        };
        for axis in axes {
            let sound: Vec<_> = pairs.iter().filter(|pair| is_sound(sampler, pair)).collect();
            self.compare_growth(sampler, problem, axis, &sound)?;
            self.progress.step();
        }

        let mut tables = Vec::new();
        for workload in workloads.iter().filter(|_| !solvers.is_empty()) {
            let (mut oracle, mut rows) = (self.options.oracle(problem, workload)?, Vec::new());
            sampler.consult(&mut oracle)?;
            for (solver, pair) in solvers.iter().zip(&pairs) {
                if is_sound(sampler, pair)
                    && self.compare_counts(sampler, &mut oracle, pair, Default::default())?
                {
                    sampler.restart();
                    let pace = sides::pace(sampler, &mut oracle, &pair[NEW])
                        .map_err(|setback| (NEW, setback));
                    rows.extend(
                        self.settle(sampler, &mut oracle, pair, pace)?
                            .map(|pace| Row::new(solver, pace)),
                    );
                }
            }
            tables.push(Table { sampler: place, oracle, rows });
            self.progress.step();
        }
        Ok(tables)
    }
}
