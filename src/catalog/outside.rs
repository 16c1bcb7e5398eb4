//! Solvers from outside the registry: source files, and programs that speak the worker protocol.

use std::{path::Path, sync::Arc};

use serde_json::{Map, Value};

use super::{problem::ProblemEntry, solver::SolverEntry};
use crate::{
    api::Case,
    error::{Error, Result},
    import::cases::Key,
    progress::Progress,
    toolchain::sources::{self, Hints},
    worker::{Launch, Workers},
};

impl ProblemEntry {
    /// Returns the solver's name.
    pub fn add_source(
        &mut self,
        path: &Path,
        hints: Hints,
        progress: &dyn Progress,
    ) -> Result<String> {
        let cache = Launch::ourselves().target_folder().join("solverlab-sources");
        let words =
            sources::prepare(&self.schema.keys, &self.entry_points, path, hints, &cache, progress)?;
        let given = [("source", path.to_str()), ("entry", hints.entry), ("order", hints.order)];
        let flags =
            given.iter().filter_map(|(flag, value)| Some(format!("--{flag}={}", (*value)?)));
        let keys = self.schema.keys.clone();
        let solver = SolverEntry {
            // Drivers serve one solver, and read no escapes.
            own_name: "solution".into(),
            flags: flags.chain((!self.keeps_to_judge).then(|| "--beyond-judge".into())).collect(),
            is_for_judge: true,
            acceptance: Arc::new(move |case| can_be_given(&keys, case)),
            ..SolverEntry::new(
                &path.file_name().unwrap_or_default().to_string_lossy(),
                &Launch::new(words),
            )
        };
        self.add(solver, path.display().to_string())
    }

    /// Returns the names of its solvers.
    pub fn add_command(&mut self, command: &str, memory_mib: u64) -> Result<Vec<String>> {
        let Some(words) = shlex::split(command).filter(|words| !words.is_empty()) else {
            return Err(Error::Usage(format!(
                "--command `{command}` is empty or has an open quote"
            )));
        };
        let launch = Launch::new(words);
        let mut offers = Workers::new(memory_mib).offers(&launch)?.into_iter();
        let Some(offer) = offers.find(|offer| offer.name == self.name && !offer.solvers.is_empty())
        else {
            return Err(Error::Usage(format!("`{command}` offers no solver for {}", self.name)));
        };
        let added = offer.solvers.iter().map(|name| {
            let flags = vec![format!("--command={command}")];
            self.add(
                SolverEntry { flags, ..SolverEntry::new(name, &launch) },
                format!("{name} ({command})"),
            )
        });
        added.collect()
    }

    /// `longer_name` is for when its own is taken.
    fn add(&mut self, mut solver: SolverEntry, longer_name: String) -> Result<String> {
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

/// A judge's function has no parameter for an optional key, and takes 32-bit numbers.
fn can_be_given(keys: &[Key], case: &Case) -> bool {
    fn fits(value: &Value) -> bool {
        match value {
            Value::Array(items) => items.iter().all(fits),
            Value::String(text) => {
                !text.contains(|c: char| c == '"' || c == '\\' || c.is_control())
            }
            _ => value.as_i64().is_some_and(|number| i32::try_from(number).is_ok()),
        }
    }
    let is_parameter = |name: &str| keys.iter().any(|key| key.is_required && key.name == name);
    let members = case.to_json().parse::<Map<String, Value>>();
    members.is_ok_and(|members| members.iter().all(|(key, value)| is_parameter(key) && fits(value)))
}
