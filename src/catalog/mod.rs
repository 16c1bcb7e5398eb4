//! The problems and solvers that one executable serves.

mod solvers;

pub(crate) use crate::api::Case;
use crate::api::case;
pub use solvers::Solvers;
pub(crate) use solvers::{Role, SolverEntry};

use std::collections::HashSet;

use crate::{
    api::{Axis, Family, Field, Problem, Rng, Workload},
    error::{Error, Result},
    json::{self, Json},
    results::{ProblemRecord, SolverRecord},
};

/// Problems with their solvers. Hand it to [`main`](crate::main).
#[derive(Default)]
pub struct Registry {
    pub(crate) problems: Vec<ProblemEntry>,
}

/// A problem with its type erased.
pub(crate) struct ProblemEntry {
    pub name: &'static str,
    pub title: &'static str,
    pub fields: &'static [Field],
    pub entry_points: &'static [&'static str],
    pub solvers: Vec<SolverEntry>,
    pub families: Vec<Family<Case>>,
    pub workloads: Vec<Workload<Case>>,
    pub axes: Vec<Axis<Case>>,
    pub edge_cases: fn() -> Vec<Case>,
    pub tiny_cases: fn() -> Vec<Case>,
    /// Their titles describe them, so no seed may change them.
    pub examples: fn() -> Vec<(&'static str, Case)>,
    pub parse_case: fn(&str) -> Result<Case, String>,
    /// Reads an answer and writes it back in the form that solvers give it.
    pub parse_answer: fn(&str) -> Result<Json, String>,
    preferred: Option<String>,
}

impl Registry {
    /// An empty registry.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a problem with its solvers.
    pub fn problem<P: Problem>(mut self, solvers: Solvers<P>) -> Self {
        self.problems.push(ProblemEntry {
            name: P::NAME,
            title: P::TITLE,
            fields: P::FIELDS,
            entry_points: P::ENTRY_POINTS,
            solvers: solvers.entries,
            families: P::families().into_iter().map(|family| family.map(case::erase)).collect(),
            workloads: P::workloads().into_iter().map(|load| load.map(case::erase)).collect(),
            axes: P::axes().into_iter().map(|axis| axis.map(case::erase)).collect(),
            edge_cases: || P::edge_cases().into_iter().map(case::erase).collect(),
            tiny_cases: || P::tiny_cases().into_iter().map(case::erase).collect(),
            examples: || {
                let examples = P::examples(&mut Rng::new(1, "examples", 0)).into_iter();
                examples.map(|(title, instance)| (title, case::erase(instance))).collect()
            },
            parse_case: |text| json::parse::<P>(text).map(case::erase),
            parse_answer: |text| json::parse::<P::Answer>(text).map(|answer| Json::of(&answer)),
            preferred: solvers.preferred,
        });
        self
    }

    pub(crate) fn find(&self, name: &str) -> Result<&ProblemEntry> {
        find("problem", name, &self.problems, |problem| problem.name)
    }

    /// The named problem, or all of them.
    pub(crate) fn select(&self, name: Option<&str>) -> Result<Vec<&ProblemEntry>> {
        match name {
            Some(name) => Ok(vec![self.find(name)?]),
            None => Ok(self.problems.iter().collect()),
        }
    }

    /// Refuses a registry on which results would be ambiguous or empty.
    pub(crate) fn validate(&self) -> Result<()> {
        if self.problems.is_empty() {
            return Err(Error::Usage("the registry holds no problem".into()));
        }
        distinct("problem", self.problems.iter().map(|problem| problem.name))?;
        self.problems.iter().try_for_each(ProblemEntry::validate)
    }
}

impl ProblemEntry {
    pub fn solver(&self, name: &str) -> Result<&SolverEntry> {
        find(&format!("{} solver", self.name), name, &self.solvers, |solver| &solver.name)
    }

    pub fn workload(&self, name: &str) -> Result<&Workload<Case>> {
        find(&format!("{} workload", self.name), name, &self.workloads, |load| &load.name)
    }

    pub fn axis(&self, name: &str) -> Result<&Axis<Case>> {
        find(&format!("{} axis", self.name), name, &self.axes, |axis| &axis.name)
    }

    /// The workloads among `names`, or with none named, all but the heavy ones.
    pub fn select_workloads(&self, names: &[String]) -> Vec<&Workload<Case>> {
        let is_chosen = |workload: &&Workload<Case>| {
            if names.is_empty() {
                workload.heavy_batch.is_none()
            } else {
                names.contains(&workload.name)
            }
        };
        self.workloads.iter().filter(is_chosen).collect()
    }

    /// Every solver but a dedicated reference.
    pub fn listed(&self) -> impl Iterator<Item = &SolverEntry> {
        self.solvers.iter().filter(|solver| solver.role != Role::Reference)
    }

    /// The solvers that may be ranked.
    pub fn contenders(&self) -> impl Iterator<Item = &SolverEntry> {
        self.solvers.iter().filter(|solver| solver.role == Role::Contender)
    }

    pub fn reference(&self) -> &SolverEntry {
        let dedicated = self.solvers.iter().find(|solver| solver.role == Role::Reference);
        dedicated.unwrap_or_else(|| self.first_contender())
    }

    /// The solver that `solve` uses.
    pub fn preferred(&self) -> Result<&SolverEntry> {
        self.preferred.as_ref().map_or(Ok(self.first_contender()), |name| self.solver(name))
    }

    /// A record that knows the solvers and has no results yet.
    pub fn blank_record(&self, guests: &[SolverEntry]) -> ProblemRecord {
        let solvers = self.listed().chain(guests).map(|solver| SolverRecord {
            name: solver.name.clone(),
            idea: solver.idea.clone(),
            known_wrong: solver.role == Role::KnownWrong,
            threads: solver.runner.threads(),
        });
        ProblemRecord {
            name: self.name.into(),
            title: self.title.into(),
            solvers: solvers.collect(),
            ..ProblemRecord::default()
        }
    }

    fn first_contender(&self) -> &SolverEntry {
        self.contenders().next().expect("a validated problem has a solver")
    }

    fn validate(&self) -> Result<()> {
        let fault = |what: &str| Err(Error::Usage(format!("the problem `{}` {what}", self.name)));
        if self.contenders().next().is_none() {
            return fault("has no solver");
        }
        if self.families.is_empty() {
            return fault("has no family to draw test cases from");
        }
        if self.solvers.iter().filter(|solver| solver.role == Role::Reference).count() > 1 {
            return fault("has more than one reference");
        }
        if self.axes.iter().any(|axis| axis.sizes.first().is_none_or(|&size| size == 0)) {
            return fault("has an axis with no sizes, or with size 0");
        }
        distinct("solver", self.solvers.iter().map(|solver| solver.name.as_str()))?;
        distinct("workload", self.workloads.iter().map(|load| load.name.as_str()))?;
        distinct("axis", self.axes.iter().map(|axis| axis.name.as_str()))?;
        self.preferred()?;
        let mut claims = self.solvers.iter().flat_map(|solver| &solver.claims);
        claims.try_for_each(|claim| self.axis(&claim.axis).map(drop))
    }
}

fn find<'a, T>(
    what: &str,
    name: &str,
    items: &'a [T],
    name_of: impl Fn(&'a T) -> &'a str,
) -> Result<&'a T> {
    let found = items.iter().find(|item| name_of(item) == name);
    found.ok_or_else(|| Error::unknown(what, name, items.iter().map(name_of)))
}

fn distinct<'a>(what: &str, names: impl Iterator<Item = &'a str>) -> Result<()> {
    let mut seen = HashSet::new();
    for name in names {
        if name.is_empty() || name.contains(char::is_control) {
            return Err(Error::Usage(format!("{name:?} cannot be the name of a {what}")));
        }
        if !seen.insert(name) {
            return Err(Error::Usage(format!("the {what} name `{name}` is registered twice")));
        }
    }
    Ok(())
}
