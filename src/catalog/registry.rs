//! The problems and solvers that one executable serves.

use std::sync::Arc;

use super::{
    extremes, generators,
    problem::{Inputs, ProblemEntry, Reference, ReferenceKind, distinct, find},
    schema::Schema,
    solver_list::Solvers,
    test_case::TestCase,
};
use crate::{
    api::{Field, Problem, Rng, case, sized},
    error::{Error, Result},
    json::{self, Json},
    worker::{Offer, Served},
};

/// Problems with their solvers. Hand it to [`main`](crate::main).
#[derive(Default)]
pub struct Registry {
    pub(crate) problems: Vec<ProblemEntry>,
    /// One for each problem.
    functions: Vec<Function>,
    /// The names of such problems, which are refused.
    with_two_references: Vec<&'static str>,
}

type Function = (&'static [Field], &'static [&'static str]);

impl Registry {
    /// An empty registry.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a problem with its solvers.
    pub fn problem<P: Problem>(mut self, solvers: Solvers<P>) -> Self {
        let (families, workloads, mut axes) = (P::families(), P::workloads(), P::axes());
        if axes.is_empty()
            && (families.iter().any(|family| family.is_sized)
                || workloads.iter().any(|load| load.is_sized))
        {
            axes.push(sized::axis());
        }
        let first = solvers.entries.iter().find(|own| !own.is_known_wrong() && !own.is_heuristic);
        let reference = match (solvers.references.first(), first) {
            (Some(name), _) => Some((name, ReferenceKind::Dedicated)),
            (None, first) => first.map(|solver| (&solver.name, ReferenceKind::Contender)),
        };
        let reference = reference.map(|(name, kind)| Reference { name: name.clone(), kind });
        self.with_two_references.extend((solvers.references.len() > 1).then_some(P::NAME));
        let schema = Schema {
            keys: P::FIELDS.iter().map(|field| field.name.into()).collect(),
            parse_case: Arc::new(|text| json::parse_typed::<P>(text).map(case::erase)),
            parse_answer: Arc::new(|text| {
                json::parse_typed::<P::Answer>(text).map(|answer| Json::of(&answer))
            }),
        };
        let test =
            |(origin, instance): (&str, P)| TestCase::new(case::erase(instance), origin.into());
        let is_sized = families.iter().any(|family| family.is_sized);
        let inputs = Inputs {
            extremes: if is_sized { extremes::of_sizes::<P>() } else { Vec::new() },
            families: families.into_iter().map(generators::family).collect(),
            workloads: workloads.into_iter().map(generators::workload).collect(),
            axes: axes.into_iter().map(generators::axis).collect(),
            grids: P::grids().into_iter().map(generators::grid).collect(),
            fixed: Some(Arc::new(|| Ok(fixed_cases::<P>()))),
            every: Some(Arc::new(move || {
                Ok(P::judge_cases()
                    .into_iter()
                    .map(|case| test(("the list of all inputs", case)))
                    .collect())
            })),
            examples: Some(Arc::new(move || Ok(examples::<P>().into_iter().map(test).collect()))),
            stream: P::NAME.into(),
            advice: "They come from Problem::axes and Problem::grids",
            ..Inputs::default()
        };
        self.problems.push(ProblemEntry {
            solvers: solvers.entries,
            contrasts: solvers.contrasts,
            reference,
            preferred: solvers.preferred,
            ..ProblemEntry::new(P::NAME, P::TITLE, schema, inputs)
        });
        self.functions.push((P::FIELDS, P::ENTRY_POINTS));
        self
    }

    /// The parameters and the names of the function that a judge asks for.
    pub(crate) fn function_of(&self, name: &str) -> Function {
        let place = self.problems.iter().position(|problem| problem.name == name);
        place.map(|place| self.functions[place]).unwrap_or_default()
    }

    pub(crate) fn find(&self, name: &str) -> Result<&ProblemEntry> {
        find("problem", name, &self.problems, |problem| &problem.name)
    }

    /// The named problem, or all of them.
    pub(crate) fn select(&self, name: Option<&str>) -> Result<Vec<&ProblemEntry>> {
        match name {
            Some(name) => Ok(vec![self.find(name)?]),
            None => Ok(self.problems.iter().collect()),
        }
    }

    /// What a worker of this executable serves.
    pub(crate) fn served(&self) -> Vec<Served> {
        let served = self.problems.iter().map(|problem| Served {
            offer: Offer {
                name: problem.name.clone(),
                solvers: problem.solvers.iter().map(|solver| solver.name.clone()).collect(),
                workloads: problem.inputs.workloads.iter().map(|load| load.name.clone()).collect(),
            },
            parse_case: problem.schema.parse_case.clone(),
            has_threads: problem.solvers.iter().any(|solver| solver.about.threads > 1),
            runners: problem
                .solvers
                .iter()
                .filter_map(|solver| Some((solver.runner()?.clone(), solver.acceptance.clone())))
                .collect(),
        });
        served.collect()
    }

    /// Refuses a registry on which results would be ambiguous or empty.
    pub(crate) fn validate(&self) -> Result<()> {
        if self.problems.is_empty() {
            return Err(Error::Usage("the registry holds no problem".into()));
        }
        if let Some(name) = self.with_two_references.first() {
            return Err(Error::Usage(format!("the problem `{name}` has more than one reference")));
        }
        distinct("problem", self.problems.iter().map(|problem| problem.name.as_str()))?;
        self.problems.iter().try_for_each(ProblemEntry::validate)
    }
}

impl<P: Problem> From<Solvers<P>> for Registry {
    fn from(solvers: Solvers<P>) -> Self {
        Self::new().problem(solvers)
    }
}

/// The edge cases, every tiny instance, and the examples.
fn fixed_cases<P: Problem>() -> Vec<TestCase> {
    let examples = examples::<P>().into_iter().map(|(_, instance)| instance).collect();
    let kinds = [("edge", P::edge_cases()), ("tiny", P::tiny_cases()), ("example", examples)];
    let numbered = kinds.into_iter().flat_map(|(kind, instances)| {
        (1..).zip(instances).map(move |(number, instance)| {
            TestCase::new(case::erase(instance), format!("{kind} case {number}"))
        })
    });
    numbered.collect()
}

/// Their titles describe them, so no seed may change them.
fn examples<P: Problem>() -> Vec<(&'static str, P)> {
    P::examples(&mut Rng::new(1, "examples", 0))
}
