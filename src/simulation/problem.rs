//! A problem like a folder's, with constraints, a sample and a brute force. Its answer is a sum.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::script::{Flaw, LARGEST, Script};
use crate::{
    api::{Axis, Case, Family, Grid, Rng, Size, Workload, case::AnyCase},
    catalog::{
        Build, Builds, Dimension, Drawn, Extent, Extreme, Inputs, Origin, ProblemEntry, Reference,
        ReferenceKind, Schema, Shape, Shapes, SolverEntry, SourceFile, TestCase, sizes,
    },
    error::Result,
    json::{self, Json},
    worker::{Dialect, Launch},
};

#[derive(Serialize, Deserialize)]
pub(super) struct Input {
    pub size: u64,
    pub value: u64,
}

impl Input {
    pub fn answer(&self) -> u64 {
        self.size + self.value
    }
}

impl AnyCase for Input {
    fn to_json(&self) -> Json {
        Json::of(self)
    }

    fn is_right(&self, expected: &Json, got: &Json) -> Result<bool> {
        Ok(expected == got)
    }

    fn sizes(&self) -> &[u64] {
        std::slice::from_ref(&self.size)
    }
}

fn draw(size: u64, rng: &mut Rng) -> Drawn {
    Ok(Arc::new(Input { size, value: rng.below(1000) }))
}

pub(super) fn sample(size: u64) -> TestCase {
    let input = Input { size, value: 7 };
    TestCase {
        expected: Some(Json::of(&input.answer())),
        ..TestCase::new(Arc::new(input), format!("{size}.in"))
    }
}

fn inputs() -> Inputs {
    let family = Family::new("any", |size, rng| {
        let sizes = match size {
            Size::Small => 1..=6,
            Size::Judge => 7..=50,
            Size::Large => 200..=1000,
        };
        draw(rng.between(sizes) as u64, rng)
    });
    let workload = |name, size| Workload {
        batch: Some(4),
        ..Workload::new(name, "", move |rng| draw(size, rng))
    };
    let shapes = Shapes {
        traits: vec![vec!["equal values".into()]],
        typical: "any values".into(),
        sizes: vec![Dimension {
            name: "n".into(),
            least: 1,
            most: LARGEST,
            is_length: true,
            is_held_down: false,
        }],
        has_limits: true,
        with_values: None,
        reached: Arc::new(|size| vec![size.min(LARGEST)]),
        generate: Arc::new(|(_, extent): (Shape, Extent), rng| {
            draw(extent.fixed.first().map_or(extent.all, |own| own.1), rng)
        }),
    };
    let mut inputs = Inputs {
        families: vec![family],
        extremes: vec![Extreme {
            name: "the largest".into(),
            generate: Arc::new(|(), rng| draw(LARGEST, rng)),
            is_trial: false,
        }],
        workloads: vec![workload("small", 10), workload("largest", LARGEST)],
        axes: vec![Axis::new("n", "", sizes(1, LARGEST), draw)],
        grids: vec![
            Grid::new("", [("n", &[10, 1000]), ("m", &[1, 2])], |[size, _], rng| draw(size, rng))
                .of_sizes(),
        ],
        shapes: Some(shapes),
        small_first: 100,
        ..Inputs::default()
    };
    inputs.set_fixed(vec![sample(2), sample(3)]);
    inputs
}

/// The machine finds a solver's script by the place that stands for its program.
fn solver((place, script): (usize, &Script)) -> SolverEntry {
    let Script { flaw, most, .. } = *script;
    let is_program = flaw == Some(Flaw::BreaksOurWrapper);
    let builds = Builds::new(is_program.then_some(Build::Direct).into_iter(), move |build| {
        Ok(Arc::new(Launch {
            dialect: if is_program { Dialect::PerCase } else { Dialect::Protocol },
            hash_variable: (flaw == Some(Flaw::OrderOfASet)).then(|| "SEED".into()),
            can_fork: is_program && build != Build::Direct,
            ..Launch::new([place.to_string()])
        }))
    });
    let source = SourceFile { path: script.name.into(), excuse: None, alternatives: Vec::new() };
    let acceptance = Arc::new(move |case: &Case| case.sizes()[0] <= most);
    SolverEntry { acceptance, ..SolverEntry::new(script.name, Origin::Source(source), builds) }
}

/// With the `scripts` at these `places`. One called `brute` is the reference.
pub(super) fn of(scripts: &[Script], places: std::ops::Range<usize>) -> ProblemEntry {
    let schema = Schema {
        keys: Vec::new(),
        parse_case: Arc::new(|text| Ok(Arc::new(json::parse::<Input>(text)?))),
        parse_answer: Arc::new(json::parse),
    };
    let solvers: Vec<_> =
        scripts.iter().enumerate().filter(|own| places.contains(&own.0)).map(solver).collect();
    let brute = solvers.iter().find(|solver| solver.name == "brute");
    let reference = brute.map(|own| Reference {
        name: own.name.clone(),
        kind: ReferenceKind::BruteForce(Arc::default()),
    });
    ProblemEntry { solvers, reference, ..ProblemEntry::new("sum", "", schema, inputs()) }
}
