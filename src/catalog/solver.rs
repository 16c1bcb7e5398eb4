//! The one kind of solver.

use std::{path::PathBuf, sync::Arc};

use super::builds::{Build, Builds};
use crate::{
    api::{Case, Claim},
    results::Kind,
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
    pub role: Role,
    /// Whether its answers need only be valid, and not the best.
    pub is_heuristic: bool,
    pub about: About,
    pub origin: Origin,
    /// The program that serves it, and what that calls it.
    pub builds: Arc<Builds>,
    pub own_name: String,
    /// The flags that select it again.
    pub flags: Vec<String>,
    /// What can be told beforehand. Its program may decline more.
    pub acceptance: Acceptance,
}

/// What its author says of a solver.
#[derive(Clone)]
pub(crate) struct About {
    pub idea: String,
    pub claims: Vec<Claim>,
    pub threads: usize,
    /// Its text, for the report, if that is compiled in.
    pub code: Option<&'static str>,
}

#[derive(Clone)]
pub(crate) enum Origin {
    /// Its code is in this executable.
    Registry(Arc<dyn Runner>),
    /// It was written for a judge, and so may rely on the judge's limits.
    Source(SourceFile),
    /// A program that speaks the worker protocol serves it.
    Command,
}

#[derive(Clone)]
pub(crate) struct SourceFile {
    pub path: PathBuf,
    /// Why no failure may be held against it, if it could not be built as its author meant.
    pub excuse: Option<String>,
    /// Other ways to call it, each with what to say if that passes a case which this one fails.
    pub alternatives: Vec<(SolverEntry, String)>,
}

/// The verdicts that a solver must get on some cases. `None` stands for a right answer.
#[derive(Clone, PartialEq)]
pub(crate) struct Expectation {
    /// The origins of those cases, unless it is for all.
    pub cases: Option<Vec<String>>,
    /// Each case gets one of these.
    pub permitted: Vec<Option<Kind>>,
    /// Some case gets one of these.
    pub required: Vec<Option<Kind>>,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Role {
    Contender,
    /// With how it must fail. Any way will do if there are no expectations.
    KnownWrong(Vec<Expectation>),
    /// An earlier revision. What it gets wrong is no finding.
    Baseline,
    /// The same, from before the answers changed. It is only timed.
    Superseded,
}

impl SolverEntry {
    pub fn new(name: &str, origin: Origin, builds: impl Into<Builds>) -> Self {
        Self {
            name: name.into(),
            role: Role::Contender,
            is_heuristic: false,
            about: About { idea: String::new(), claims: Vec::new(), threads: 1, code: None },
            origin,
            builds: Arc::new(builds.into()),
            own_name: name.into(),
            flags: Self::selecting(name),
            acceptance: Arc::new(|_| true),
        }
    }

    pub fn source(&self) -> Option<&SourceFile> {
        if let Origin::Source(file) = &self.origin { Some(file) } else { None }
    }

    pub fn is_source(&self) -> bool {
        self.source().is_some()
    }

    pub fn runner(&self) -> Option<&Arc<dyn Runner>> {
        if let Origin::Registry(runner) = &self.origin { Some(runner) } else { None }
    }

    pub fn is_known_wrong(&self) -> bool {
        matches!(self.role, Role::KnownWrong(_))
    }

    pub fn expectations(&self) -> &[Expectation] {
        if let Role::KnownWrong(expectations) = &self.role { expectations } else { &[] }
    }

    pub fn selecting(name: &str) -> Vec<String> {
        if name.starts_with('-') {
            vec![format!("--solver={name}")]
        } else {
            vec!["--solver".into(), name.into()]
        }
    }

    pub fn is_expected_to(&self, kind: Kind) -> bool {
        self.expectations()
            .iter()
            .any(|rule| rule.required.contains(&Some(kind)) && !rule.required.contains(&None))
    }

    pub fn accepts(&self, case: &Case) -> bool {
        (self.acceptance)(case)
    }

    /// The same solver in another build of this program, which decides for itself what to decline.
    pub fn served_by(&self, launch: &Arc<Launch>) -> Self {
        Self { builds: Arc::new(launch.into()), acceptance: Arc::new(|_| true), ..self.clone() }
    }

    /// The same solver, whose lines are counted by this other build of its program.
    pub fn counted_by(&self, launch: &Arc<Launch>) -> Self {
        let (usual, launch) = (self.builds.clone(), launch.clone());
        let make =
            move |build| if build == Build::Lines { Ok(launch.clone()) } else { usual.get(build) };
        Self { builds: Builds::new([Build::Lines].into_iter(), make).into(), ..self.clone() }
    }

    /// This solver as the old side of a comparison.
    pub fn into_baseline(self, role: Role) -> Self {
        Self { name: format!("{} (baseline)", self.name), role, ..self }
    }
}
