//! Compares two versions of a set of solvers: their answers, counts, time and coverage.

use super::{
    comparer::{BOTH_TOO_SLOW, Comparer},
    entries,
    options::{NEW, OLD, Options},
    sides::{self, Sides},
    times::Table,
    version::Version,
};
use crate::{
    catalog::{ProblemEntry, SolverEntry, TestCase},
    commands::{account::Account, check_entries::CheckEntries},
    engine::{
        batch::Batch,
        check::{self, Checked},
        ledger::State,
        oracle::Oracle,
        plan::Plan,
        sampler::Sampler,
    },
    error::{Error, Result},
    results::{Check, Comparison, Kind, RowState, Standing, Status, TimeRow},
    worker::Offer,
};

/// The part of one problem to compare, by name.
#[derive(Clone)]
pub(crate) struct Selection<'a> {
    pub problem: &'a ProblemEntry,
    pub solvers: Vec<String>,
    pub workloads: Vec<String>,
    pub with_axes: bool,
}

impl<'a> Selection<'a> {
    /// Of each problem, the named solvers and workloads, or the usual ones.
    pub fn all(
        problems: &[&'a ProblemEntry],
        solvers: &[String],
        named: &[String],
    ) -> Result<Vec<Self>> {
        ProblemEntry::require_known(problems, solvers)?;
        let workloads = || {
            problems
                .iter()
                .flat_map(|problem| &problem.inputs.workloads)
                .map(|workload| workload.name.as_str())
        };
        if let Some(name) = named.iter().find(|name| workloads().all(|known| known != *name)) {
            return Err(Error::unknown("workload", name, workloads()));
        }
        let selections = problems.iter().map(|&problem| {
            let timed =
                problem.select(solvers).into_iter().filter(|solver| !solver.is_known_wrong());
            Selection {
                problem,
                solvers: timed.map(|solver| solver.name.clone()).collect(),
                workloads: problem
                    .select_workloads(named)
                    .iter()
                    .map(|workload| workload.name.clone())
                    .collect(),
                with_axes: named.is_empty(),
            }
        });
        Ok(selections
            .filter(|selection| !selection.solvers.is_empty() && !selection.workloads.is_empty())
            .collect())
    }
}

pub(crate) fn run(
    versions: [Version; 2],
    selections: &[Selection],
    options: Options,
) -> Result<Comparison> {
    let sides = Sides { versions, superseded: Default::default() };
    let (lab, began) = (options.lab, options.lab.now());
    let problems: Vec<ProblemEntry> =
        selections.iter().map(|selection| sides.versions[NEW].serving(selection.problem)).collect();
    let result = Comparison {
        baseline: sides.versions[OLD].label.clone(),
        threshold: options.threshold,
        ..Comparison::default()
    };
    let mut comparer = Comparer { options, sides, result };
    comparer.list_coverage();

    let mut samplers: Vec<Sampler> = selections.iter().map(|_| Sampler::new(lab)).collect();
    let mut tables = Vec::new();
    for (place, (selection, problem)) in selections.iter().zip(&problems).enumerate() {
        tables.extend(comparer.prepare(problem, selection, (place, &mut samplers[place]))?);
    }
    comparer.compare_times(&mut samplers, tables, options.for_timing(began))?;

    let mut result = comparer.result;
    for (sampler, problem) in samplers.into_iter().zip(&problems) {
        Account::open(lab, problem).record(&sampler.failures, &sampler.disputes);
        result.failures.extend(sampler.failures);
        result.disputes.extend(sampler.disputes);
    }
    entries::pay(options, &result);
    Ok(result)
}

impl Comparer<'_> {
    fn list_coverage(&mut self) {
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
        let [old, new] = self.sides.versions.each_ref().map(|version| items(&version.offers));
        self.result.added = new.iter().filter(|item| !old.contains(item)).cloned().collect();
        self.result.removed = old.iter().filter(|item| !new.contains(item)).cloned().collect();
    }

    /// Checks the new side. A timeout that the old side nearly has too is no failure.
    fn check(
        &mut self,
        problem: &ProblemEntry,
        solvers: &[&SolverEntry],
        sampler: &mut Sampler,
    ) -> Result<(Check, Vec<String>)> {
        let (checked, Options { seed, lab, .. }) =
            (Checked { solvers, excuse_known_wrong: false }, self.options);
        let plan = &Plan::generated(problem, seed, None)?.brief();
        let owed = CheckEntries::open(lab, plan, solvers);
        let mut check = check::run(lab, plan, checked)?;
        let mut slow = Vec::new();
        for failure in check.failures.iter().filter(|failure| failure.kind == Kind::Timeout) {
            let case = (problem.schema.parse_case)(failure.input.text()).map_err(Error::Usage)?;
            let oracle =
                Oracle::new(problem, Batch::new(problem, vec![TestCase::new(case, String::new())]));
            if let Some(pair) = self.sides.of(&problem.name, &failure.solver)
                && self.excuse_timeout(sampler, &oracle, "check", &pair)?
            {
                slow.push(failure.solver.clone());
            }
        }
        check.failures.retain(|failure| !slow.contains(&failure.solver));
        let mut paid = check.clone();
        for (row, own) in check.solvers.iter_mut().zip(&mut paid.solvers) {
            if slow.contains(&row.solver) {
                (row.status, own.note) = (Status::CannotTell, Some(BOTH_TOO_SLOW.into()));
            } else if is_alone(problem, row) && self.sides.of(&problem.name, &row.solver).is_some()
            {
                // Its answers will be held to the old side's, and a difference is a finding.
                own.status = Status::Passed;
                own.parts
                    .iter_mut()
                    .for_each(|part| part.agreed += std::mem::take(&mut part.unjudged));
            }
        }
        owed.pay(&paid);
        Ok((check, slow))
    }

    /// Of `solvers`, those that both sides have and whose answers allow them to be timed.
    fn sound<'s>(
        &mut self,
        problem: &ProblemEntry,
        mut solvers: Vec<&'s SolverEntry>,
        timed: &[TestCase],
        sampler: &mut Sampler,
    ) -> Result<Vec<&'s SolverEntry>> {
        if self.options.accepts_answers || self.options.is_only_timed {
            self.sides.superseded.insert(problem.name.clone());
        }
        let checked = (!self.options.is_only_timed)
            .then(|| self.check(problem, &solvers, sampler))
            .transpose()?;
        solvers.retain(|solver| self.sides.of(&problem.name, &solver.name).is_some());
        let Some((check, slow)) = checked else { return Ok(solvers) };

        let is_alone = |name: &String| {
            !check.has_findings()
                && check.solvers.iter().any(|row| row.solver == *name && is_alone(problem, row))
        };
        let others = solvers.extract_if(.., |solver| {
            !(check.passed(&solver.name) || slow.contains(&solver.name) || is_alone(&solver.name))
        });
        self.result.skipped.extend(
            others.map(|solver| {
                format!("{}/{}: it did not pass the check", problem.name, solver.name)
            }),
        );
        self.result.checks.push(check.clone());
        self.compare_answers(problem, &check, timed)?;
        Ok(solvers)
    }

    /// Compares the answers and the counts, and returns what is left to time.
    fn prepare<'s>(
        &mut self,
        problem: &'s ProblemEntry,
        selection: &Selection,
        (place, sampler): (usize, &mut Sampler),
    ) -> Result<Vec<Table<'s>>> {
        let workloads = problem
            .inputs
            .workloads
            .iter()
            .filter(|workload| selection.workloads.contains(&workload.name));
        let mut oracles = workloads
            .map(|workload| sides::oracle(problem, workload, self.options.seed))
            .collect::<Result<Vec<_>>>()?;
        oracles.retain(|oracle| oracle.batch.len() > 0);
        let lab = self.options.lab;
        let timed: Vec<TestCase> =
            oracles.iter().flat_map(|oracle| oracle.batch.cases.iter().cloned()).collect();
        let selected =
            problem.solvers.iter().filter(|solver| selection.solvers.contains(&solver.name));
        let solvers = self.sound(problem, selected.collect(), &timed, sampler)?;

        let row = |oracle: &Oracle, solver: &SolverEntry| {
            TimeRow::untimed(&problem.name, &oracle.batch.name, &solver.name)
        };
        for oracle in &oracles {
            solvers
                .iter()
                .for_each(|solver| entries::enter(lab, &row(oracle, solver), State::Owed));
        }

        // The steps of a source say nothing of what a call into its library costs, so only its time counts.
        let is_counted = |solver: &SolverEntry| !solver.is_source();
        let mut axes: Vec<_> = problem
            .inputs
            .axes
            .iter()
            .filter(|axis| !axis.is_for_sources && !axis.is_for_claims)
            .collect();
        axes.retain(|_| {
            selection.with_axes
                && !self.options.is_only_timed
                && solvers.iter().any(|solver| is_counted(solver))
        });
        lab.progress.begin(&format!("count {}", problem.name), (axes.len() + oracles.len()) as u64);
        let is_sound = |sampler: &Sampler, solver: &SolverEntry| {
            sampler.standing(&solver.name) == RowState::Timed
        };
        for axis in axes {
            let pairs = solvers
                .iter()
                .filter(|solver| is_sound(sampler, solver))
                .filter_map(|solver| self.sides.of(&problem.name, &solver.name));
            self.compare_growth(sampler, problem, axis, &pairs.collect::<Vec<_>>())?;
            lab.progress.step();
        }

        let mut tables = Vec::new();
        for mut oracle in oracles.into_iter().filter(|_| !solvers.is_empty()) {
            let mut rows = Vec::new();
            sampler.consult(&mut oracle)?;
            for solver in &solvers {
                let pair = &self.sides.shared(&problem.name, &solver.name)?;
                let is_affordable =
                    !problem.is_brute_force(solver) || oracle.has_all_of_reference();
                if !is_affordable {
                    entries::enter(
                        lab,
                        &row(&oracle, solver),
                        State::Exempt("a brute force need not manage that".into()),
                    );
                }
                let needs_counts = is_counted(solver) && !self.options.is_only_timed;
                if is_sound(sampler, solver)
                    && is_affordable
                    && (!needs_counts
                        || self.compare_counts(sampler, &mut oracle, pair, Default::default())?)
                {
                    sampler.restart();
                    let pace = sides::pace(sampler, &mut oracle, pair);
                    rows.extend(
                        self.settle(sampler, &mut oracle, pair, pace)?
                            .map(|pace| (solver.name.as_str(), pace)),
                    );
                }
            }
            tables.push(Table { sampler: place, oracle, rows });
            lab.progress.step();
        }
        Ok(tables)
    }
}

/// With no reference, the old side is what a solver's answers are held to.
fn is_alone(problem: &ProblemEntry, row: &Standing) -> bool {
    problem.reference().is_none() && row.unjudged > 0 && row.note.is_none()
}
