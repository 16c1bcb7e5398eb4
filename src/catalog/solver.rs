//! The one kind of solver.

use std::sync::Arc;

use crate::{
    api::{Case, Claim},
    worker::{Launch, runner::Runner},
};

/// A solver that is compiled in, is a source file, or lives in another program or revision. Commands
/// cannot tell them apart.
#[derive(Clone)]
pub(crate) struct SolverEntry {
    pub name: String,
    pub idea: String,
    pub role: Role,
    pub claims: Vec<Claim>,
    pub threads: usize,
    /// The program that serves it, and what that calls it.
    pub launch: Arc<Launch>,
    pub own_name: String,
    /// The flags that select it again.
    pub flags: Vec<String>,
    /// Whether it was written for a judge, and so may rely on the judge's limits.
    pub is_for_judge: bool,
    /// What can be told beforehand. Its program may decline more.
    pub acceptance: Arc<dyn Fn(&Case) -> bool + Send + Sync>,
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
}

impl SolverEntry {
    pub fn new(name: &str, launch: &Arc<Launch>) -> Self {
        Self {
            name: name.into(),
            idea: String::new(),
            role: Role::Contender,
            claims: Vec::new(),
            threads: 1,
            launch: launch.clone(),
            own_name: name.into(),
            flags: match name.starts_with('-') {
                true => vec![format!("--solver={name}")],
                false => vec!["--solver".into(), name.into()],
            },
            is_for_judge: false,
            acceptance: Arc::new(|_| true),
            runner: None,
        }
    }

    pub fn accepts(&self, case: &Case) -> bool {
        (self.acceptance)(case)
    }

    /// The same solver in another build of this program.
    pub fn served_by(&self, launch: &Arc<Launch>) -> Self {
        Self { launch: launch.clone(), ..self.clone() }
    }

    /// The same solver in a build of an earlier revision.
    pub fn baseline(&self, launch: &Arc<Launch>) -> Self {
        let served = Self::new(&format!("{} (baseline)", self.name), launch);
        Self { role: Role::Baseline, own_name: self.own_name.clone(), ..served }
    }
}
