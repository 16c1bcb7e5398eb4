//! Solvers from outside the registry, such as those of a program that speaks the worker protocol.

use std::{path::PathBuf, sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};

use super::{
    problem::ProblemEntry,
    solver::{Origin, SolverEntry},
};
use crate::{
    error::{Error, Result},
    worker::{Launch, Setup, Workers},
};

/// What the user has said about sources and pasted cases.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Hints {
    pub entry: Option<String>,
    pub order: Option<String>,
    pub no_sanitizers: bool,
    /// The reference and the generator of a folder, whatever their names.
    pub brute: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    /// For a Python module: the names or patterns of its solvers, the one that is right, how far floats may
    /// differ, and the interpreter.
    pub functions: Vec<String>,
    pub reference: Option<String>,
    pub tolerance: Option<f64>,
    pub python: Option<PathBuf>,
    /// What its functions will be asked to manage, if the user has said so.
    pub largest_size: Option<u64>,
    pub time_limit: Option<Duration>,
}

impl Hints {
    pub const NO_MODULE: &str = "--entry needs a Python file as the problem, or else a --source";

    pub fn is_for_module(&self) -> bool {
        !self.functions.is_empty()
    }

    /// The flags that say what a folder or a module consists of.
    pub fn flags(&self) -> Vec<String> {
        let path = |own: &Option<PathBuf>| own.as_ref().map(|path| path.display().to_string());
        let others = [
            ("brute", path(&self.brute)),
            ("gen", path(&self.generator)),
            ("reference", self.reference.clone()),
            ("tolerance", self.tolerance.map(|own| own.to_string())),
            ("python", path(&self.python)),
        ];
        let all = self.functions.iter().map(|name| ("entry", Some(name.clone()))).chain(others);
        all.filter_map(|(flag, value)| Some(format!("--{flag}={}", value?))).collect()
    }
}

impl ProblemEntry {
    /// Returns the names of its solvers.
    pub fn add_command(&mut self, command: &str, memory_mib: u64) -> Result<Vec<String>> {
        let Some(words) = shlex::split(command).filter(|words| !words.is_empty()) else {
            return Err(Error::Usage(format!(
                "--command `{command}` is empty or has an open quote"
            )));
        };
        let launch = Arc::new(Launch::new(words));
        let mut offers = Workers::new(Setup::new(memory_mib)).offers(&launch)?.into_iter();
        let Some(offer) = offers.find(|offer| offer.name == self.name && !offer.solvers.is_empty())
        else {
            return Err(Error::Usage(format!("`{command}` offers no solver for {}", self.name)));
        };
        let added = offer.solvers.iter().map(|name| {
            let flags = vec![format!("--command={command}")];
            self.add(
                SolverEntry { flags, ..SolverEntry::new(name, Origin::Command, &launch) },
                format!("{name} ({command})"),
            )
        });
        added.collect()
    }

    /// Returns the solver's name. `longer_name` is for when its own is taken.
    pub fn add(&mut self, mut solver: SolverEntry, longer_name: String) -> Result<String> {
        if self.solver(&solver.name).is_ok() {
            solver.name = longer_name;
        }
        if self.solver(&solver.name).is_ok() {
            return Err(Error::Usage(format!("{} is given twice", solver.name)));
        }
        self.solvers.push(solver.clone());
        Ok(solver.name)
    }
}
