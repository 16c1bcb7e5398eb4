//! The flags that `compare` and `history` share.

use std::time::Duration;

use super::{
    problem_flags::SourceFlags,
    shared_flags::{CargoFlags, FormatFlag, RunFlags, SolverFlag, percent, seconds},
};

const FOR_SOLVERS: [&str; 7] =
    ["problem", "sources", "commands", "names", "accept_answers", "entries", "generator"];

#[derive(clap::Args)]
pub(super) struct Flags {
    /// Compare the benchmarks of this Cargo bench target; may be repeated [default: all, if the crate does not use solverlab]
    #[arg(long = "bench", value_name = "NAME", conflicts_with_all = FOR_SOLVERS)]
    pub benches: Vec<String>,
    /// Compare the benchmarks that this shell command prints, or else its own time
    #[arg(long = "run", value_name = "COMMAND", conflicts_with_all = FOR_SOLVERS, conflicts_with = "benches", conflicts_with_all = CargoFlags::NAMES)]
    pub command: Option<String>,
    /// With --run: a shell command that builds each side first
    #[arg(long, value_name = "COMMAND", requires = "command")]
    pub build: Option<String>,
    /// Only this problem, or a folder, or a Python module
    #[arg(long, value_name = "PATH")]
    pub problem: Option<String>,
    /// Only this workload and no axis, or only this benchmark; may be repeated
    #[arg(long = "workload", value_name = "NAME")]
    pub workloads: Vec<String>,
    /// The least change that matters
    #[arg(long, value_name = "PERCENT", default_value = "3", value_parser = percent)]
    pub threshold: f64,
    /// The most time to spend on timing [default: 25 to 65, depending on how long the checks took]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub budget: Option<Duration>,
    /// The answers are meant to differ from the old side's
    #[arg(long)]
    pub accept_answers: bool,
    /// Exit 1 if any row stays unsure
    #[arg(long)]
    pub strict: bool,
    /// Build both sides of a Cargo workspace again to say which lines changed their work, even if that takes minutes
    #[arg(long)]
    pub lines: bool,
    /// Print Markdown, for a pull request
    #[arg(long, conflicts_with_all = ["json", "format"])]
    pub markdown: bool,
    #[command(flatten)]
    pub cargo: CargoFlags,
    #[command(flatten)]
    pub format: FormatFlag,
    #[command(flatten)]
    pub solvers: SolverFlag,
    #[command(flatten)]
    pub sources: SourceFlags,
    #[command(flatten)]
    pub run: RunFlags,
}

impl Flags {
    /// A text that is the same for two runs if the times of one can serve the other.
    pub fn what_is_measured(&self) -> String {
        let Self {
            benches,
            command,
            build,
            problem,
            workloads,
            threshold,
            budget,
            accept_answers,
            cargo,
            ..
        } = self;
        let selection =
            (benches, command, build, problem, workloads, &self.solvers.names, &self.sources);
        let effort = (threshold, budget, accept_answers, self.run.seed);
        format!(
            "{:?} {selection:?} {cargo:?} {effort:?} {}",
            std::env::current_dir().ok(),
            env!("CARGO_PKG_VERSION")
        )
    }
}
