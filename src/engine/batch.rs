//! Instances that every solver gets in the same order.

use std::sync::Arc;

use crate::{
    api::{Axis, Rng, Workload},
    catalog::{Drawn, ProblemEntry, TestCase},
    error::{Error, Result},
    json::Json,
    worker::Load,
};

const DEFAULT_BATCH: usize = 32;

/// The most JSON that the instances at one size of an axis may take up.
const AXIS_BYTES: usize = 100_000;

#[derive(Clone)]
pub(crate) struct Batch {
    pub name: String,
    pub about: String,
    pub cases: Vec<TestCase>,
    /// The cases as they are sent to a worker.
    pub load: Load,
}

impl Batch {
    /// The usual number of instances at one size of an axis.
    pub const AT_EACH_SIZE: u64 = 8;

    pub fn new(problem: &ProblemEntry, cases: Vec<TestCase>) -> Self {
        let load = Load::new(&problem.name, cases.iter().map(|test| test.case.to_json()).collect());
        Self { name: String::new(), about: String::new(), cases, load }
    }

    pub fn named(self, name: &str, about: &str) -> Self {
        Self { name: name.into(), about: about.into(), ..self }
    }

    /// The instances of a workload for one heat. It is empty if too few of them are within the judge's
    /// limits, where the problem keeps to those, or are let through by its reference.
    pub fn of_workload(
        problem: &ProblemEntry,
        workload: &Workload<Drawn>,
        seed: u64,
        size: Option<usize>,
        heat: u64,
    ) -> Result<Self> {
        Self::begun(problem, workload, (seed, size, heat), |_| false)
    }

    /// The first of those instances. It ends early once so many are `enough`.
    pub fn begun(
        problem: &ProblemEntry,
        workload: &Workload<Drawn>,
        (seed, size, heat): (u64, Option<usize>, u64),
        enough: impl Fn(usize) -> bool,
    ) -> Result<Self> {
        let size = size.or(workload.batch).unwrap_or(DEFAULT_BATCH);
        let mut cases = Vec::new();
        let stride = 4 * size as u64;
        for index in heat * stride..(heat + 1) * stride {
            let origin =
                format!("input {} of the workload {}, seed {seed}", index + 1, workload.name);
            let rng = &mut Rng::new(seed, &workload.name, index);
            let mut test = match TestCase::drawn(&workload.generate, (), rng, origin) {
                Err(Error::TurnedAway) => continue,
                Err(Error::TooLargeToScreen) => break,
                drawn => drawn?,
            };
            let given =
                problem.inputs.answers.iter().find(|given| Arc::ptr_eq(&given.case, &test.case));
            test = given.map_or(test, TestCase::clone);
            cases.extend(Some(test).filter(|test| problem.may_pose(&test.case)));
            if cases.len() == size || (!cases.is_empty() && enough(cases.len())) {
                return Ok(Self::new(problem, cases).named(&workload.name, &workload.about));
            }
        }
        Ok(Self::new(problem, Vec::new()))
    }

    pub fn at_size(
        problem: &ProblemEntry,
        axis: &Axis<Drawn>,
        (size, instances): (u64, u64),
        seed: u64,
    ) -> Result<Self> {
        let name = format!("{} = {size}", axis.name);
        let (mut cases, mut inputs, mut bytes) = (Vec::new(), Vec::<Json>::new(), 0);
        for index in 0..instances {
            if bytes > AXIS_BYTES {
                break;
            }
            let rng = &mut Rng::new(seed, &name, index);
            let test =
                match TestCase::drawn(&axis.generate, size, rng, format!("{name}, seed {seed}")) {
                    Err(error) if error.is_refused_input() && index > 0 => break,
                    test => test?,
                };
            let input = test.case.to_json();
            if !inputs.contains(&input) {
                bytes += test.case.bytes(&input);
                inputs.push(input);
                cases.push(test);
            }
        }
        Ok(Self { name, about: axis.about.clone(), cases, load: Load::new(&problem.name, inputs) })
    }

    pub fn len(&self) -> usize {
        self.cases.len()
    }
}
