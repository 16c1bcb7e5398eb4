//! The sizes at which a module's generator is run: for a check, for a race, and along its axis.

use std::sync::Arc;

use super::case::Cases;
use crate::{
    api::{Axis, Family, Rng, Size, Workload},
    catalog::{Dimension, Hints, Inputs, OtherReading, ProblemEntry, Shapes, TestCase, sizes},
    judge::folder,
    thresholds::check::DEFAULT_TIMEOUT,
};

/// The sizes of the workloads. The larger one is also the largest that a check draws.
const SMALL: u64 = 10;
pub(super) const LARGE: u64 = 1000;
/// Each instance is made several times in each process.
const BATCH: usize = 4;

const MAY_BE_INVALID: &str = "Every function raises on this input, which was made from the type hints alone. Pass --gen with a generator of valid inputs.";

pub(super) fn of(cases: &Arc<Cases>, hints: &Hints) -> Inputs {
    let largest = cases.survey.largest;
    // A round number, as sizes double.
    let largest = if largest > 64 { 1 << largest.ilog2() } else { largest };
    let about = match &hints.generator {
        Some(name) => format!("from {}", name.display()),
        None => "from the type hints".into(),
    };
    let draw = {
        let cases = cases.clone();
        move |size, rng: &mut Rng| cases.draw(size, rng)
    };
    let own = draw.clone();
    let family = Family::new(&about, move |size, rng| {
        let most = match size {
            Size::Small => 8,
            Size::Judge => 100,
            Size::Large => LARGE,
        };
        // The size is the first choice of a record, ahead of the generator's own.
        own(rng.between(1..=most.min(largest) as i64) as u64, rng)
    });
    let mut raced = vec![SMALL.min(largest), LARGE.min(largest)];
    raced.dedup();
    let workloads = raced.iter().map(|&size| {
        let own = draw.clone();
        let workload =
            folder::workload(&format!("n={size}"), &about, BATCH, move |rng| own(size, rng));
        Workload { is_small: Some(&size) != raced.last(), ..workload }
    });
    let own = draw.clone();
    let shapes = Shapes {
        traits: Vec::new(),
        typical: format!("inputs {about}"),
        sizes: vec![Dimension {
            name: "n".into(),
            least: 1,
            most: largest,
            is_length: true,
            is_held_down: false,
        }],
        has_limits: false,
        reached: Arc::new(move |size| vec![size.min(largest)]),
        generate: Arc::new(move |(_, extent), rng| {
            own(extent.fixed.first().map_or(extent.all, |size| size.1).clamp(1, largest), rng)
        }),
        with_values: None,
    };
    Inputs {
        families: vec![family],
        workloads: workloads.collect(),
        axes: vec![Axis::new("n", &about, sizes(1, largest), draw.clone()).limits(1, 1 << 30)],
        shapes: Some(shapes),
        stream: "module".into(),
        small_first: 100,
        advice: "A module has the one size n",
        advice_on_answers: Some(
            "Name a second function with --entry, or use `compare` to check it against its last commit",
        ),
        ..Inputs::default()
    }
}

/// A type hint does not say that a list is sorted, or that a divisor is not zero.
pub(super) fn may_be_invalid(cases: &Arc<Cases>, problem: &ProblemEntry) -> OtherReading {
    let judges = problem
        .solvers
        .iter()
        .filter(|own| problem.reference.is_none() || problem.is_reference(own));
    let (names, worker): (Vec<String>, _) =
        (judges.map(|own| own.name.clone()).collect(), cases.worker.clone());
    let fails = move |name: &String, test: &TestCase| {
        worker
            .solve(name, test.case.to_json(), DEFAULT_TIMEOUT)
            .is_ok_and(|outcome| outcome.is_err())
    };
    let about = match &problem.reference {
        Some(_) => MAY_BE_INVALID.replace("Every function", "The reference"),
        None => MAY_BE_INVALID.into(),
    };
    OtherReading {
        about,
        excuses: Arc::new(move |test, answers| {
            answers.is_none() && names.iter().all(|name| fails(name, test))
        }),
    }
}
