//! One group of criterion benchmarks, as it is run in a child process.
//!
//! criterion prints as it pleases and panics on trouble, so it gets a process of its own.

use std::time::Duration;

use criterion::{
    AxisScale, BenchmarkId, Criterion, PlotConfiguration, PlottingBackend, SamplingMode,
};
use serde::{Deserialize, Serialize};

use crate::{
    api::{Case, Rng},
    catalog::{Build, Hints, ProblemEntry},
    engine::{batch::Batch, examiner::Examiner, lab::Lab, limit::Limit},
    error::Result,
    worker::{Task, timing},
};

/// Plots cost time in proportion to this. criterion's default of 100,000 triples a run.
const RESAMPLES: usize = 1200;
/// Without a baseline we show only plots of the samples, which need none of its intervals.
const RESAMPLES_FOR_PLOTS: usize = 100;

/// More of criterion's colours than this cannot be told apart.
const MOST_CURVES: usize = 5;

/// What criterion does with its stored results.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Baseline {
    None,
    Save(String),
    Compare(String),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Job {
    pub problem: String,
    /// What a command line calls it.
    pub argument: String,
    pub hints: Hints,
    /// A workload, or an axis if there are `sizes`.
    pub subject: String,
    pub sizes: Vec<u64>,
    pub solvers: Vec<String>,
    /// Which share of the solvers this is, where one plot cannot hold them all.
    #[serde(default)]
    pub part: usize,
    pub seed: u64,
    pub batch: Option<usize>,
    pub measuring: Duration,
    pub baseline: Baseline,
}

impl Job {
    /// The name of the group, and of its folder.
    pub fn group(&self) -> String {
        let joint = if self.sizes.is_empty() { "on" } else { "by" };
        let part = if self.part == 0 { String::new() } else { format!("-{}", self.part + 1) };
        label(&format!("{}-{joint}-{}{part}", self.problem, self.subject))
    }

    /// A solver's part does not depend on the filter, so its baseline is always found.
    pub fn in_parts(&self, problem: &ProblemEntry) -> Vec<Self> {
        let all: Vec<&String> = problem.contenders().map(|solver| &solver.name).collect();
        let parts = all.chunks(MOST_CURVES).enumerate().map(|(part, share)| {
            let solvers =
                self.solvers.iter().filter(|name| share.contains(name)).cloned().collect();
            Self { solvers, part, ..self.clone() }
        });
        parts.collect()
    }

    pub fn benchmarks(&self) -> usize {
        self.solvers.len() * self.sizes.len().max(1)
    }

    pub fn run(&self, lab: Lab, problem: &ProblemEntry) -> Result<()> {
        timing::steady_the_allocator();
        let mut batches: Vec<(Option<u64>, Batch)> = Vec::new();
        if self.sizes.is_empty() {
            let workload = problem.workload(&self.subject)?;
            batches.push((None, Batch::of_workload(problem, workload, self.seed, self.batch, 0)?));
        }
        for &size in &self.sizes {
            let axis = problem.axis(&self.subject)?;
            batches.push((
                Some(size),
                Batch::at_size(problem, axis, (size, Batch::AT_EACH_SIZE), self.seed)?,
            ));
        }

        let criterion = Criterion::default()
            .plotting_backend(PlottingBackend::Plotters)
            .with_output_color(false)
            .nresamples(match self.baseline {
                Baseline::None => RESAMPLES_FOR_PLOTS,
                _ => RESAMPLES,
            })
            .sample_size(10)
            .warm_up_time(self.measuring / 4)
            .measurement_time(self.measuring);
        let mut criterion = match self.baseline.clone() {
            Baseline::None => criterion,
            Baseline::Save(name) => criterion.save_baseline(name),
            Baseline::Compare(name) => criterion.retain_baseline(name, false),
        };

        let mut group = criterion.benchmark_group(self.group());
        // Equal samples, so that each covers much the same share of the batch.
        group.sampling_mode(SamplingMode::Flat);
        group.plot_config(PlotConfiguration::default().summary_scale(AxisScale::Logarithmic));
        for (size, batch) in &batches {
            for name in &self.solvers {
                let (solver, mut examiner) = (
                    problem.solver(name)?,
                    Examiner::new(lab, Build::Plain).with(|setup| setup.may_fork = true),
                );
                let cases: Vec<Case> = batch.cases.iter().map(|test| test.case.clone()).collect();
                let mut solve_next = solver.runner().and_then(|runner| runner.cycle(&cases));
                let mut turns = (0..cases.len()).cycle();

                let routine = |bencher: &mut criterion::Bencher| match &mut solve_next {
                    Some(solve_next) => bencher.iter(solve_next),
                    // A solver in another program is timed there: on the next few instances, or in whole passes.
                    None => bencher.iter_custom(|solves| {
                        let take = cases.len().min(solves as usize);
                        let mut places: Vec<usize> = turns.by_ref().take(take).collect();
                        places.sort_unstable();
                        let passes = solves.div_ceil(take as u64);
                        let done = examiner.run(
                            solver,
                            &batch.load.part(&places),
                            Task::timing(take, passes),
                            Limit::NONE,
                        );
                        let done = done
                            .ok()
                            .and_then(Result::ok)
                            .expect("it has been timed on this batch before");
                        done.time.mul_f64(solves as f64 / (passes * take as u64) as f64)
                    }),
                };
                match size {
                    Some(size) => {
                        group.bench_function(BenchmarkId::new(label(name), size), routine)
                    }
                    None => group.bench_function(label(name), routine),
                };
            }
        }
        group.finish();
        criterion.final_summary();
        Ok(())
    }
}

/// `name` in a form that criterion uses unchanged as a folder. Left to itself, it would give `A*`
/// and `A?` one folder, cut long names, and let a solver called `report` overwrite its plots.
pub(super) fn label(name: &str) -> String {
    let is_safe = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    let safe: String = name.chars().map(|c| if is_safe(c) { c } else { '_' }).take(48).collect();
    if safe == name && name != "report" {
        safe
    } else {
        format!("{safe}-{:04x}", Rng::fingerprint(name) as u16)
    }
}

#[cfg(test)]
mod tests {
    use super::label;

    #[test]
    fn awkward_names_get_folders_of_their_own() {
        assert_eq!(label("array-bfs"), "array-bfs");
        assert_ne!(label("A*"), label("A?"));
        assert_ne!(label("report"), "report");
        assert_ne!(label(&"x".repeat(70)), label(&"x".repeat(71)));
    }
}
