//! The flags that bring in solvers from outside the registry.

use std::{ffi::OsString, path::PathBuf};

use super::{Context, shared_flags::OrderFlag};
use crate::{
    check::Settings,
    error::{Error, Result},
    registry::{ProblemEntry, SolverEntry},
    sources::{self, Hints},
    worker::{Guest, Worker},
};

#[derive(clap::Args)]
pub(super) struct SourceFlags {
    /// Add a solution in Python, Java, C++ or Rust, as submitted to a judge; may be repeated. It runs unsandboxed
    #[arg(long = "source", value_name = "FILE", requires = "problem")]
    sources: Vec<PathBuf>,
    /// The function to call in a source
    #[arg(long, value_name = "NAME", requires = "sources")]
    entry: Option<String>,
    /// Also give a source cases outside the judge's limits
    #[arg(long, requires = "sources")]
    beyond_judge: bool,
    /// Add the solvers of a program that speaks the worker protocol; may be repeated
    #[arg(long = "command", value_name = "COMMAND", requires = "problem")]
    commands: Vec<String>,
}

impl SourceFlags {
    pub fn has_sources(&self) -> bool {
        !self.sources.is_empty()
    }

    /// Prepares the solvers, and tells `settings` where they run and how to replay them.
    pub fn admit(
        &self,
        problem: &ProblemEntry,
        order: &OrderFlag,
        settings: &mut Settings,
        context: &Context,
    ) -> Result<Vec<SolverEntry>> {
        settings.judge_limits = self.has_sources() && !self.beyond_judge;
        let (host, hints) = (
            settings.launch.clone(),
            Hints { entry: self.entry.as_deref(), order: order.order.as_deref() },
        );
        let mut entries: Vec<SolverEntry> = Vec::new();
        let mut admit =
            |names: [String; 2], guest: &dyn Fn(String) -> Guest, flags: Vec<String>| {
                let is_free = |name: &String| {
                    problem.solvers.iter().chain(&entries).all(|solver| solver.name != *name)
                };
                let name = names
                    .iter()
                    .find(|name| is_free(name))
                    .ok_or_else(|| Error::Usage(format!("{} is given twice", names[1])))?;
                settings.launch.guests.push(guest(name.clone()));
                settings.replays.guests.push((name.clone(), flags));
                entries.push(SolverEntry::elsewhere(name));
                Ok::<(), Error>(())
            };

        for path in &self.sources {
            let words = sources::prepare(
                problem,
                path,
                hints,
                &host.target_folder().join("solverlab-sources"),
                context.console,
            )?;
            let given = [("source", path.to_str()), ("entry", hints.entry), ("order", hints.order)];
            let flags =
                given.iter().filter_map(|(flag, value)| Some(format!("--{flag}={}", (*value)?)));
            let flags = flags.chain(self.beyond_judge.then(|| "--beyond-judge".into())).collect();
            let names = [
                path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
                path.display().to_string(),
            ];
            // Drivers serve one solver, and read no escapes.
            admit(
                names,
                &|name| Guest {
                    name,
                    own_name: "solution".into(),
                    launch: host.running(&words),
                    fields: Some(problem.fields),
                },
                flags,
            )?;
        }
        for command in &self.commands {
            let words = shlex::split(command).filter(|words| !words.is_empty());
            let words = words.ok_or_else(|| {
                Error::Usage(format!("--command `{command}` is empty or has an open quote"))
            })?;
            let launch = host.running(&words.into_iter().map(OsString::from).collect::<Vec<_>>());
            let offer = Worker::new(&launch)
                .offers()?
                .into_iter()
                .find(|offer| offer.name == problem.name && !offer.solvers.is_empty());
            for own_name in offer
                .ok_or_else(|| {
                    Error::Usage(format!("`{command}` offers no solver for {}", problem.name))
                })?
                .solvers
            {
                let guest = |name| Guest {
                    name,
                    own_name: own_name.clone(),
                    launch: launch.clone(),
                    fields: None,
                };
                admit(
                    [own_name.clone(), format!("{own_name} ({command})")],
                    &guest,
                    vec![format!("--command={command}")],
                )?;
            }
        }
        Ok(entries)
    }
}
