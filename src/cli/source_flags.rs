//! The flags that bring in solvers from outside the registry.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use super::{Context, shared_flags::OrderFlag};
use crate::{
    catalog::{ProblemEntry, SolverEntry},
    engine::check::Settings,
    error::{Error, Result},
    toolchain::sources::{self, Hints},
    worker::{Guest, Launch, Worker},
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

struct Applicant {
    guest: Guest,
    /// What to call it if its name is taken.
    longer_name: String,
    /// The flags that bring it in again.
    flags: Vec<String>,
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
        let (host, mut applicants) = (&settings.launch, Vec::new());
        for path in &self.sources {
            applicants.push(self.source(path, problem, order, host, context)?);
        }
        for command in &self.commands {
            applicants.extend(offered_by(command, problem, host)?);
        }

        let mut entries: Vec<SolverEntry> = Vec::new();
        for Applicant { mut guest, longer_name, flags } in applicants {
            let is_taken = |name: &str| {
                problem.solvers.iter().chain(&entries).any(|solver| solver.name == name)
            };
            if is_taken(&guest.name) {
                guest.name = longer_name;
            }
            if is_taken(&guest.name) {
                return Err(Error::Usage(format!("{} is given twice", guest.name)));
            }
            entries.push(SolverEntry::elsewhere(&guest.name));
            settings.replays.guests.push((guest.name.clone(), flags));
            settings.launch.guests.push(guest);
        }
        Ok(entries)
    }

    fn source(
        &self,
        path: &Path,
        problem: &ProblemEntry,
        order: &OrderFlag,
        host: &Launch,
        context: &Context,
    ) -> Result<Applicant> {
        let hints = Hints { entry: self.entry.as_deref(), order: order.order.as_deref() };
        let cache = host.target_folder().join("solverlab-sources");
        let words = sources::prepare(problem, path, hints, &cache, context.console)?;
        let given = [("source", path.to_str()), ("entry", hints.entry), ("order", hints.order)];
        let flags =
            given.iter().filter_map(|(flag, value)| Some(format!("--{flag}={}", (*value)?)));
        Ok(Applicant {
            guest: Guest {
                name: path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
                // Drivers serve one solver, and read no escapes.
                own_name: "solution".into(),
                launch: host.running(&words),
                fields: Some(problem.fields),
            },
            longer_name: path.display().to_string(),
            flags: flags.chain(self.beyond_judge.then(|| "--beyond-judge".into())).collect(),
        })
    }
}

fn offered_by(command: &str, problem: &ProblemEntry, host: &Launch) -> Result<Vec<Applicant>> {
    let Some(words) = shlex::split(command).filter(|words| !words.is_empty()) else {
        return Err(Error::Usage(format!("--command `{command}` is empty or has an open quote")));
    };
    let launch = host.running(&words.into_iter().map(OsString::from).collect::<Vec<_>>());
    let mut offers = Worker::new(&launch).offers()?.into_iter();
    let Some(offer) = offers.find(|offer| offer.name == problem.name && !offer.solvers.is_empty())
    else {
        return Err(Error::Usage(format!("`{command}` offers no solver for {}", problem.name)));
    };
    let applicants = offer.solvers.into_iter().map(|name| Applicant {
        longer_name: format!("{name} ({command})"),
        guest: Guest { own_name: name.clone(), name, launch: launch.clone(), fields: None },
        flags: vec![format!("--command={command}")],
    });
    Ok(applicants.collect())
}
