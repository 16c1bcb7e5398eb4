//! The library as a user's own tests use it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::{Deserialize, Serialize};
use solverlab::{Problem, Rng, Score, Solvers, assert_right, rand::RngExt};

/// The largest value.
#[derive(Clone, Serialize, Deserialize)]
struct Top {
    values: Vec<i32>,
}

impl Problem for Top {
    type Answer = i32;
    const NAME: &'static str = "top";

    fn generate(size: u64, rng: &mut Rng) -> Self {
        let count = rng.random_range(1..=size + 30);
        Self { values: (0..count).map(|_| rng.random_range(0..1000)).collect() }
    }

    fn score(&self, value: &i32) -> Option<Score> {
        (*value >= 0).then(|| Score::most("value", (*value).into()))
    }
}

fn plain() -> Solvers<Top> {
    Solvers::new().function("max", |top: &Top| *top.values.iter().max().unwrap()).the_reference()
}

fn complaint<P: Problem>(solvers: Solvers<P>) -> String {
    *catch_unwind(AssertUnwindSafe(|| assert_right(solvers))).unwrap_err().downcast().unwrap()
}

#[test]
fn right_solvers_pass_although_they_spoil_their_input_or_decline_or_are_rough() {
    let spoiling = |top: &mut Top| std::mem::take(&mut top.values).into_iter().max().unwrap();
    let solvers = plain().on_copy("spoiling", spoiling).function("first", |top| top.values[0]);
    assert_right(
        solvers
            .only_if(|top| top.values.len() == 1)
            .function("rough", |top| top.values[0])
            .heuristic(),
    );
    assert_right(plain().on_copy("spoiling", spoiling).function("zero", |_| 0).wrong_on_purpose());
}

#[test]
fn draws_through_rand_shrink() {
    let capped = |top: &Top| {
        top.values
            .iter()
            .copied()
            .filter(|&value| value < 900 || top.values.len() < 3)
            .max()
            .unwrap_or(0)
    };
    let said = complaint(plain().function("capped", capped));
    assert!(
        ["[0,0,900]", "[0,900,0]", "[900,0,0]"].iter().any(|smallest| said.contains(smallest)),
        "{said}"
    );
}

/// Its generator cannot make every size.
#[derive(Serialize, Deserialize)]
struct Word<const LEAST: u64>(String);

impl<const LEAST: u64> Problem for Word<LEAST> {
    type Answer = usize;
    const NAME: &'static str = "word";

    fn generate(size: u64, rng: &mut Rng) -> Self {
        assert!(size >= LEAST);
        while size > 5000 && rng.below(2) < 2 {}
        Self((0..size).map(|_| rng.pick(&['a', 'b'])).collect())
    }
}

#[test]
fn size_0_and_large_sizes_are_tried() {
    let solvers = Solvers::new().function("length", |word: &Word<0>| word.0.len());
    let solvers = solvers.function("never-empty", |word| word.0.len().max(1));
    let said = complaint(solvers.function("capped", |word| word.0.len().min(1024)));
    assert!(said.contains("(size 0)") && said.contains("expected  1025"), "{said}");
}

#[test]
fn size_0_is_left_out_if_the_generator_or_the_reference_panics_on_it() {
    let last = |word: &Word<0>| word.0.char_indices().last().unwrap().0;
    let solvers = Solvers::new().function("last", last);
    assert_right(solvers.function("minus", |word: &Word<0>| word.0.len() - 1));
    let solvers = Solvers::new().function("length", |word: &Word<1>| word.0.len());
    assert_right(solvers.function("never-empty", |word| word.0.len().max(1)));
}

#[test]
fn a_heuristic_must_be_valid_and_no_better_than_the_best() {
    let said = complaint(
        plain().function("invalid", |_| -1).heuristic().function("boastful", |_| 5000).heuristic(),
    );
    assert!(
        said.contains("so it is not valid") && said.contains("beats that of the expected"),
        "{said}"
    );
}

#[test]
fn a_solver_that_was_never_checked_does_not_pass() {
    let said = complaint(plain().function("shy", |_| 0).only_if(|_| false));
    assert!(said.contains("declined every case"), "{said}");
}

#[test]
fn a_lone_solver_needs_a_judge_of_its_own() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Root {
        square: u64,
    }

    impl Problem for Root {
        type Answer = u64;
        const NAME: &'static str = "root";

        fn generate(size: u64, rng: &mut Rng) -> Self {
            Self { square: rng.below(size + 1).pow(2) }
        }

        fn judge(&self, _: &u64, got: &u64) -> bool {
            got * got == self.square
        }
    }

    assert_right(Solvers::new().function("isqrt", |root: &Root| root.square.isqrt()));
    let said = complaint(Solvers::<Top>::new().function("zero", |_| 0));
    assert!(said.contains("nothing to hold its answers to"), "{said}");
}
