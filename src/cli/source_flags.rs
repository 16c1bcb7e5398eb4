//! The flags that bring in solvers from outside the registry.

use std::path::PathBuf;

use super::{
    context::Context,
    shared_flags::{OrderFlag, SolverFlag},
};
use crate::{
    catalog::{Hints, ProblemEntry},
    engine::{reading, settings::Settings},
    error::{Error, Result},
    progress::Progress,
};

#[derive(clap::Args)]
pub(super) struct SourceFlags {
    /// Add a solution in Python, Java, C, C++, Rust, JavaScript, TypeScript or Go, as submitted to a judge; may be repeated. It runs unsandboxed
    #[arg(long = "source", value_name = "FILE", requires = "problem")]
    sources: Vec<PathBuf>,
    /// The function to call in a source, or its class, or both as Class.function
    #[arg(long, value_name = "NAME", requires = "sources")]
    entry: Option<String>,
    /// Also give a source cases outside the judge's limits
    #[arg(long, requires = "sources")]
    beyond_judge: bool,
    /// Check C, C++ and Rust without sanitizers and overflow checks
    #[arg(long)]
    no_sanitizers: bool,
    /// Add the solvers of a program that speaks the worker protocol; may be repeated
    #[arg(long = "command", value_name = "COMMAND", requires = "problem")]
    commands: Vec<String>,
}

/// A problem with the solvers that the flags bring in.
pub(super) struct Opened {
    pub problem: ProblemEntry,
    /// The names of those solvers.
    pub added: Vec<String>,
}

impl SourceFlags {
    pub fn has_sources(&self) -> bool {
        !self.sources.is_empty()
    }

    pub fn open(
        &self,
        problem: &ProblemEntry,
        order: &OrderFlag,
        settings: &Settings,
        context: &Context,
    ) -> Result<Opened> {
        let (mut problem, mut added) = (problem.clone(), Vec::new());
        problem.keeps_to_judge = self.has_sources() && !self.beyond_judge;
        let hints = Hints {
            entry: self.entry.as_deref(),
            order: order.order.as_deref(),
            no_sanitizers: self.no_sanitizers,
        };
        for path in &self.sources {
            let given = [("source", path.to_str()), ("order", hints.order), ("entry", hints.entry)];
            let flags =
                given.iter().filter_map(|(flag, value)| Some(format!("--{flag}={}", (*value)?)));
            let flags: Vec<String> =
                flags.chain(self.beyond_judge.then(|| "--beyond-judge".into())).collect();
            context.console.begin(&format!("read {}", path.display()), 1);
            for readings in problem.read_source(path, hints)? {
                let (mut solver, call) = reading::choose(&problem, readings, settings)?;
                if !call.is_empty() {
                    context.console.note(&format!("{}: calling {call}", path.display()));
                }
                let is_replaced =
                    |flag: &&String| flag.starts_with("--entry") && !solver.flags.is_empty();
                solver.flags = flags
                    .iter()
                    .filter(|flag| !is_replaced(flag))
                    .chain(&solver.flags)
                    .cloned()
                    .collect();
                let longer_name = path.with_file_name(&solver.name).display().to_string();
                added.push(problem.add(solver, longer_name)?);
            }
        }
        for command in &self.commands {
            added.extend(problem.add_command(command, settings.memory_mib)?);
        }
        Ok(Opened { problem, added })
    }
}

impl Opened {
    /// Refuses a run that has no result for a solver that the user brought.
    pub fn require(
        &self,
        missing: &str,
        has_result: impl Fn(&str) -> bool,
        flag: &SolverFlag,
    ) -> Result<()> {
        let selected = self.selection(flag).names;
        let mut brought =
            self.added.iter().filter(|name| selected.is_empty() || selected.contains(name));
        match brought.find(|name| !has_result(name)) {
            Some(name) => Err(Error::Usage(format!(
                "nothing was {missing} for {name}: it declined the cases, or there was no answer to hold it to"
            ))),
            None => Ok(()),
        }
    }

    /// What `--solver` selects. The added solvers take part too, unless it names one of them.
    pub fn selection(&self, flag: &SolverFlag) -> SolverFlag {
        let mut names = flag.names.clone();
        if !names.is_empty() && !names.iter().any(|name| self.added.contains(name)) {
            names.extend_from_slice(&self.added);
        }
        SolverFlag { names }
    }
}
