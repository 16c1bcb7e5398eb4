//! The instances that solvers are timed on.

use crate::{
    api::{Axis, Rng, Workload},
    catalog::Case,
    import::cases::TestCase,
    json::Json,
};

const DEFAULT_BATCH: usize = 32;

/// The most instances at one size of an axis, and the most JSON that they may take up.
const AXIS_BATCH: u64 = 8;
const AXIS_BYTES: usize = 100_000;

/// Instances that every solver gets in the same order.
#[derive(Clone)]
pub(crate) struct Batch {
    pub name: String,
    pub about: String,
    pub cases: Vec<TestCase>,
    /// The cases as they are sent to a worker.
    pub inputs: Vec<Json>,
}

impl Batch {
    pub fn new(name: &str, about: &str, cases: Vec<TestCase>) -> Self {
        let inputs = cases.iter().map(|test| test.case.to_json()).collect();
        Self { name: name.into(), about: about.into(), cases, inputs }
    }

    pub fn of_workload(workload: &Workload<Case>, seed: u64, size: Option<usize>) -> Self {
        let size = size.or(workload.heavy_batch).unwrap_or(DEFAULT_BATCH);
        let cases = (0..size as u64).map(|index| TestCase {
            case: (workload.generate)((), &mut Rng::new(seed, &workload.name, index)),
            expected: None,
            origin: format!(
                "instance {} of the workload {}, seed {seed}",
                index + 1,
                workload.name
            ),
        });
        Self::new(&workload.name, &workload.about, cases.collect())
    }

    /// The same, from the instances that a judge could pose. `None` if there are too few of those.
    pub fn within_judge_limits(
        workload: &Workload<Case>,
        seed: u64,
        size: Option<usize>,
    ) -> Option<Self> {
        let size = size.or(workload.heavy_batch).unwrap_or(DEFAULT_BATCH);
        let mut cases = Self::of_workload(workload, seed, Some(4 * size)).cases;
        cases.retain(|test| test.case.suits_judge());
        cases.get(..size).map(|cases| Self::new(&workload.name, &workload.about, cases.into()))
    }

    pub fn at_size(axis: &Axis<Case>, size: u64, seed: u64) -> Self {
        let name = format!("{} = {size}", axis.name);
        let mut batch = Self::new(&name, &axis.about, Vec::new());
        for index in 0..AXIS_BATCH {
            if batch.inputs.iter().map(|input| input.text().len()).sum::<usize>() > AXIS_BYTES {
                break;
            }
            let case = (axis.generate)(size, &mut Rng::new(seed, &name, index));
            let input = case.to_json();
            if !batch.inputs.contains(&input) {
                batch.inputs.push(input);
                batch.cases.push(TestCase {
                    case,
                    expected: None,
                    origin: format!("{name}, seed {seed}"),
                });
            }
        }
        batch
    }

    pub fn first_only(mut self) -> Self {
        self.cases.truncate(1);
        self.inputs.truncate(1);
        self
    }

    pub fn instances(&self) -> Vec<Case> {
        self.cases.iter().map(|test| test.case.clone()).collect()
    }
}
