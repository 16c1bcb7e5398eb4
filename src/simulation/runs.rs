//! Takes a scenario through a command, as the command line would.

use std::{path::Path, time::Duration};

use serde_json::{Value, to_value};

use super::{machine::Machine, problem, script::Script};
use crate::{
    catalog::{Build, LeftOut, ProblemEntry},
    commands::{
        bench::{self, Mode, Schedule},
        check,
        compare::{self, Selection, Version, benchmarks},
        map, race, replay, scale, solve, suite, worst,
    },
    engine::{
        check::Checked,
        examiner::Examiner,
        lab::Lab,
        ledger::Ledger,
        plan::{Plan, Shard},
        settings::{Settings, Stated},
    },
    error::Result,
    executor::{Call, Clock},
    progress::Silent,
    results::Conclusion,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command {
    Check,
    Bench,
    Race,
    Map,
    Scale,
    Worst,
    Compare,
    /// `compare --run`, of the last script.
    CompareRun,
    Explain,
    Solve,
}

#[derive(Clone, Debug)]
pub(super) struct Scenario {
    /// The last one is the solver that `worst` and `solve` are about.
    pub scripts: Vec<Script>,
    /// The same at the old revision. Without any, they have not changed.
    pub old: Vec<Script>,
    /// Whether the folder also has a file that does not build.
    pub has_unbuilt: bool,
    pub budget: Option<Duration>,
    pub cases: Option<u64>,
    pub shard: Option<Shard>,
    pub slowness: f64,
    pub noise: f64,
    pub seed: u64,
}

#[derive(Debug)]
pub(super) struct Run {
    pub conclusion: Conclusion,
    /// What `--json` would print.
    pub results: Value,
    pub elapsed: Duration,
}

impl Run {
    pub fn code(&self) -> u8 {
        self.conclusion.exit_code()
    }
}

impl Scenario {
    pub fn of(scripts: &[Script]) -> Self {
        let (old, has_unbuilt, budget, cases, shard) = Default::default();
        Self {
            scripts: scripts.into(),
            old,
            has_unbuilt,
            budget,
            cases,
            shard,
            slowness: 1.0,
            noise: 0.01,
            seed: 1,
        }
    }

    pub fn run(&self, command: Command) -> Run {
        let (count, old) =
            (self.scripts.len(), if self.old.is_empty() { &self.scripts } else { &self.old });
        let all = [&self.scripts[..], old].concat();
        let (mut problem, old) = (problem::of(&all, 0..count), problem::of(&all, count..all.len()));
        let unbuilt = LeftOut {
            name: "broken".into(),
            reason: "it does not compile".into(),
            is_optional: false,
        };
        problem.left_out.extend(self.has_unbuilt.then_some(unbuilt));
        // No folder can be made there, so no counterexample is saved.
        let stated = Stated {
            threads: Some(1),
            timeout: Some(Duration::from_secs(2)),
            out: Some("\0".into()),
            ..Stated::default()
        };
        let settings = &Settings {
            shrinks_timeouts: command == Command::Check,
            ..Settings::new(Vec::new(), stated)
        };
        let (machine, ledger) =
            (&Machine::new(all, self.slowness, self.noise, self.seed), &Ledger::default());
        let lab = Lab { executor: machine, clock: machine, ..Lab::new(settings, ledger, &Silent) };
        let results = self.dispatch(lab, command, &problem, &old);
        let results = results.unwrap_or_else(|error| panic!("{command:?} on {self:?}: {error}"));
        Run { conclusion: ledger.conclusion(), results, elapsed: machine.now() }
    }

    fn dispatch(
        &self,
        lab: Lab,
        command: Command,
        problem: &ProblemEntry,
        old: &ProblemEntry,
    ) -> Result<Value> {
        let Self { seed, budget, .. } = *self;
        let (solvers, usual) = (&problem.select(&[]), Duration::from_secs(12));
        let last = solvers[solvers.len() - 1];
        let options = compare::Options {
            threshold: 0.03,
            budget,
            seed,
            accepts_answers: false,
            is_only_timed: false,
            ignores_layout: false,
            is_precise: false,
            is_strict: false,
            lab,
        };
        let json = match command {
            Command::Check => {
                let plan = Plan::generated(problem, seed, self.cases)?.shard(self.shard);
                to_value(check::run(lab, &plan, Checked { solvers, excuse_known_wrong: true })?)
            }
            Command::Bench => to_value(bench::run(
                lab,
                &Schedule::new(problem, None).unwrap(),
                &Mode::QUICK,
                seed,
            )?),
            Command::Race => {
                let lab = lab.budgeted(budget, usual);
                let options = &race::Options {
                    heats: race::FEWEST_HEATS,
                    batch: None,
                    seed,
                    threshold: crate::thresholds::timing::DEFAULT_THRESHOLD,
                    against: None,
                    only_winners: None,
                    lab,
                };
                let entries = problem
                    .inputs
                    .workloads
                    .iter()
                    .map(|own| race::Entry::of_workload(problem, own, solvers, 2, options));
                to_value(race::run(problem, entries.collect::<Result<_>>()?, options)?)
            }
            Command::Map => to_value(map::run(
                lab.budgeted(budget, usual),
                problem,
                &problem.planes()[0],
                solvers,
                (map::CUT_OFF, seed),
            )?),
            Command::Scale => {
                let axes =
                    problem.inputs.axes.iter().map(|axis| (axis, axis.sizes.clone())).collect();
                let request = scale::Request { axes, plane: None, is_whole: seed % 2 == 0, seed };
                to_value(scale::run(
                    lab.budgeted(budget, Duration::MAX),
                    problem,
                    solvers,
                    request,
                )?)
            }
            Command::Worst => to_value(worst::run(
                lab.budgeted(budget.or(Some(usual)), usual),
                problem,
                &[last],
                (None, None),
                seed,
            )?),
            Command::Compare => {
                let selections = Selection::all(&[problem], &[], &[])?;
                to_value(compare::run([old, problem].map(Version::of_files), &selections, options)?)
            }
            Command::CompareRun => {
                let sides =
                    [solvers.len() + old.solvers.len() - 1, solvers.len() - 1].map(|place| {
                        let ways =
                            vec![Call::new(String::new(), Path::new("")).with([place.to_string()])];
                        let jobs = Ok(vec![suite::Job::whole(ways)]);
                        let suites = vec![suite::Suite {
                            name: "run".into(),
                            jobs,
                            linker: None,
                            _needs: Box::new(()),
                        }];
                        benchmarks::Side { label: String::new(), suites }
                    });
                to_value(benchmarks::run(&sides, &[], None, options)?)
            }
            Command::Explain => to_value(replay::run(lab, problem, &problem::sample(3), solvers)?),
            Command::Solve => to_value(solve::run(
                problem,
                last,
                &problem::sample(3),
                &mut Examiner::new(lab, Build::Plain),
            )?),
        };
        Ok(json.unwrap())
    }
}
