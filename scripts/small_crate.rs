//! The crate that `measure_compare.py` edits: three ways to the length of a longest rising subsequence.

use std::{
    collections::BTreeSet,
    hint::black_box,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

use serde::{Deserialize, Serialize};
use solverlab::{Problem, Rng, Solvers, Workload};

/// `table` does this many of 1,000 solves twice.
const REPEATED: u32 = 0;

#[derive(Serialize, Deserialize)]
struct Rising(Vec<u64>);

impl Problem for Rising {
    type Answer = usize;
    const NAME: &'static str = "rising";
    const SIZES: std::ops::RangeInclusive<u64> = 0..=64;

    fn generate(size: u64, rng: &mut Rng) -> Self {
        Self((0..size).map(|_| rng.below(1000)).collect())
    }

    fn workloads() -> Vec<Workload<Self>> {
        vec![Workload::new("random", "48 values", |rng| Self::generate(48, rng))]
    }
}

fn table(rising: &Rising) -> usize {
    static OWED: AtomicU32 = AtomicU32::new(0);
    let owed = OWED.load(Relaxed) + black_box(REPEATED);
    OWED.store(owed % 1000, Relaxed);
    if owed >= 1000 {
        black_box(fill(black_box(rising)));
    }
    fill(rising)
}

#[inline(never)]
fn fill(Rising(values): &Rising) -> usize {
    let mut longest = vec![1; values.len()];
    for end in 0..values.len() {
        let before = (0..end).map(|at| usize::from(values[at] < values[end]) * longest[at]);
        longest[end] += before.max().unwrap_or(0);
    }
    longest.into_iter().max().unwrap_or(0)
}

fn piles(Rising(values): &Rising) -> usize {
    let mut tops = Vec::new();
    for &value in values {
        match tops.partition_point(|&top| top < value) {
            pile if pile == tops.len() => tops.push(value),
            pile => tops[pile] = value,
        }
    }
    tops.len()
}

fn tree(Rising(values): &Rising) -> usize {
    let mut tops = BTreeSet::new();
    for &value in values {
        if let Some(&top) = tops.range(value..).next() {
            tops.remove(&top);
        }
        tops.insert(value);
    }
    tops.len()
}

fn main() -> std::process::ExitCode {
    let solvers = Solvers::new().function("table", table).function("piles", piles);
    solverlab::main(solvers.function("tree", tree).into())
}
