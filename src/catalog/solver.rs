//! The one kind of solver.

use std::{
    path::PathBuf,
    sync::{Arc, OnceLock},
};

use crate::{
    api::{Case, Claim},
    error::Result,
    results::Kind,
    toolchain::language::Build,
    worker::{
        Launch,
        runner::{Acceptance, Runner},
    },
};

/// A solver that is compiled in, is a source file, or lives in another program or revision. Commands
/// cannot tell them apart.
#[derive(Clone)]
pub(crate) struct SolverEntry {
    pub name: String,
    pub idea: String,
    pub role: Role,
    /// For one that is known to be wrong: how it must fail. Any way will do if this is empty.
    pub fails_by: Vec<Kind>,
    pub claims: Vec<Claim>,
    pub threads: usize,
    /// Whether its answers need only be valid, and not the best.
    pub is_heuristic: bool,
    /// Its text, for the report, if that is compiled in.
    pub source: Option<&'static str>,
    /// The program that serves it, and what that calls it.
    pub builds: Arc<Builds>,
    pub own_name: String,
    /// Its source, if that is a file of the user's.
    pub file: Option<PathBuf>,
    /// The flags that select it again.
    pub flags: Vec<String>,
    /// Whether it was written for a judge, and so may rely on the judge's limits.
    pub is_for_judge: bool,
    /// What can be told beforehand. Its program may decline more.
    pub acceptance: Acceptance,
    /// Other readings of its file, each with what to say if that passes a case which this one fails.
    pub doubts: Vec<(SolverEntry, String)>,
    /// Its code, if that is in this executable.
    pub runner: Option<Arc<dyn Runner>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Contender,
    Reference,
    KnownWrong,
    /// An earlier revision. What it gets wrong is no finding.
    Baseline,
    /// The same, from before the answers changed. It is only timed.
    Superseded,
}

impl SolverEntry {
    pub fn new(name: &str, builds: impl Into<Builds>) -> Self {
        Self {
            name: name.into(),
            idea: String::new(),
            role: Role::Contender,
            claims: Vec::new(),
            threads: 1,
            is_heuristic: false,
            source: None,
            builds: Arc::new(builds.into()),
            doubts: Vec::new(),
            own_name: name.into(),
            file: None,
            flags: Self::selecting(name),
            fails_by: Vec::new(),
            is_for_judge: false,
            acceptance: Arc::new(|_| true),
            runner: None,
        }
    }

    pub fn selecting(name: &str) -> Vec<String> {
        if name.starts_with('-') {
            vec![format!("--solver={name}")]
        } else {
            vec!["--solver".into(), name.into()]
        }
    }

    pub fn accepts(&self, case: &Case) -> bool {
        (self.acceptance)(case)
    }

    /// The same solver in another build of this program, which decides for itself what to decline.
    pub fn served_by(&self, launch: &Arc<Launch>) -> Self {
        Self { builds: Arc::new(launch.into()), acceptance: Arc::new(|_| true), ..self.clone() }
    }

    /// This solver as the old side of a comparison.
    pub fn into_baseline(self, role: Role) -> Self {
        Self { name: format!("{} (baseline)", self.name), role, ..self }
    }
}

/// The builds of a solver. Each is made when it is first needed.
pub(crate) struct Builds {
    make: Box<dyn Fn(Build) -> Result<Arc<Launch>> + Send + Sync>,
    plain: OnceLock<Result<Arc<Launch>>>,
    /// `None` where the plain build serves.
    strict: Option<OnceLock<Result<Arc<Launch>>>>,
    counting: Option<OnceLock<Result<Arc<Launch>>>>,
}

impl Builds {
    pub fn new(
        is_strict: bool,
        counts: bool,
        make: impl Fn(Build) -> Result<Launch> + Send + Sync + 'static,
    ) -> Self {
        let (strict, counting) = (is_strict.then(OnceLock::new), counts.then(OnceLock::new));
        Self {
            make: Box::new(move |build| make(build).map(Arc::new)),
            plain: OnceLock::new(),
            strict,
            counting,
        }
    }

    pub fn get(&self, build: Build) -> Result<Arc<Launch>> {
        let (slot, build) = match (build, &self.strict, &self.counting) {
            (Build::Strict, Some(slot), _) | (Build::Counting, _, Some(slot)) => (slot, build),
            _ => (&self.plain, Build::Plain),
        };
        slot.get_or_init(|| (self.make)(build)).clone()
    }

    pub fn counts_steps(&self) -> bool {
        self.counting.is_some() && self.get(Build::Counting).is_ok()
    }
}

impl From<&Arc<Launch>> for Builds {
    fn from(launch: &Arc<Launch>) -> Self {
        let launch = launch.clone();
        Self {
            make: Box::new(move |_| Ok(launch.clone())),
            plain: OnceLock::new(),
            strict: None,
            counting: None,
        }
    }
}
