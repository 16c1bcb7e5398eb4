//! What the library's shortcuts do in a race.

use serde::{Deserialize, Serialize};
use solverlab::{Problem, Registry, Rng, Score, Solvers};

use crate::{lab, support::find};

/// The answer is the same values in rising order. It scores by how many neighbours are.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Sort(Vec<u64>);

impl Problem for Sort {
    type Answer = Self;
    const NAME: &'static str = "sort";

    fn generate(size: u64, _: &mut Rng) -> Self {
        Self((0..size).rev().collect())
    }

    fn score(&self, answer: &Self) -> Option<Score> {
        Some(Score::most(
            "rises",
            answer.0.windows(2).filter(|pair| pair[0] < pair[1]).count() as f64,
        ))
    }
}

pub fn registry() -> Registry {
    let solvers = Solvers::<Sort>::new().in_place("idle", |_| ()).heuristic();
    // On large inputs nothing but a score then vouches for `reverse`.
    let solvers =
        solvers.in_place("brute", |sort| sort.0.reverse()).only_if(|sort| sort.0.len() <= 100);
    // It is right only on a fresh copy.
    solvers.in_place("reverse", |sort| sort.0.reverse()).into()
}

pub fn a_lone_solver_is_said_to_be_its_own_reference() {
    lab("alone off").run("check --cases 20").exits(0).says("only is its own reference");
    let witnessed = lab("alone witness").run("check --cases 20").exits(0);
    assert!(!witnessed.stderr.contains("own reference"), "{witnessed:#?}");
}

pub fn a_copy_is_fresh_and_not_counted_and_scores_are_ranked() {
    let lab = lab("library");
    let record = lab.run("bench --quick --json").exits(0).json();
    let problem = &record["problems"][0];
    let row = |solver| find(&problem["race"]["rows"], &[("workload", "large"), ("solver", solver)]);
    assert_eq!(
        [&row("reverse")["heap"], &row("reverse")["score"], &row("idle")["score"]],
        [0.0, 999.0, 0.0]
    );
    assert!(row("reverse")["beaten_by"].is_null() && problem["sweeps"][0]["axis"] == "size");
    assert!(lab.read("reports/latest/index.html").contains("large: quality against time"));
}
