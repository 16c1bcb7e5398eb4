//! A problem of one's own: the longest increasing subsequence, by three strategies.
//!
//! ```text
//! cargo run --release --example increasing -- bench --quick
//! ```

use std::process::ExitCode;

use serde::{Deserialize, Serialize};
use solverlab::{Axis, CountingAllocator, Family, Problem, Registry, Rng, Size, Solvers, Workload};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

#[derive(Serialize, Deserialize)]
struct Sequence {
    values: Vec<i64>,
}

/// `length` values that rise by 1 a step, under noise of up to `noise`.
fn noisy(length: u64, noise: i64, rng: &mut Rng) -> Sequence {
    Sequence { values: (0..length as i64).map(|at| at + rng.between(0..=noise)).collect() }
}

impl Problem for Sequence {
    /// One longest subsequence that rises strictly.
    type Answer = Vec<i64>;

    const NAME: &'static str = "increasing";

    fn families() -> Vec<Family<Self>> {
        vec![Family::new("noisy", |size, rng| {
            noisy(
                rng.below(if size == Size::Small { 8 } else { 200 }),
                rng.pick(&[2, 10, 1000]),
                rng,
            )
        })]
    }

    fn workloads() -> Vec<Workload<Self>> {
        vec![
            Workload::new("random", "300 values", |rng| noisy(300, 1 << 30, rng)),
            Workload::new("rising", "300 values, nearly sorted", |rng| noisy(300, 5, rng)),
        ]
    }

    fn axes() -> Vec<Axis<Self>> {
        vec![Axis::new(
            "length",
            "random values",
            (3..=15).map(|power| 1 << power),
            |length, rng| noisy(length, 1 << 30, rng),
        )]
    }

    fn shrink(&self) -> impl Iterator<Item = Self> {
        (0..self.values.len())
            .map(|at| Self { values: [&self.values[..at], &self.values[at + 1..]].concat() })
    }

    /// Several subsequences may be the longest, so equality would blame right answers.
    fn judge(&self, expected: &Vec<i64>, got: &Vec<i64>) -> bool {
        let mut rest = self.values.iter();
        got.len() == expected.len()
            && got.is_sorted_by(|a, b| a < b)
            && got.iter().all(|value| rest.any(|other| other == value))
    }
}

/// Reads a subsequence backwards from the length of the longest that ends at each value.
fn trace(values: &[i64], lengths: &[usize]) -> Vec<i64> {
    let mut found = vec![0; lengths.iter().copied().max().unwrap_or(0)];
    let mut missing = found.len();
    for (&value, &length) in values.iter().zip(lengths).rev() {
        if length == missing {
            missing -= 1;
            found[missing] = value;
        }
    }
    found
}

/// Looks back at every earlier value: O(n^2).
fn table(Sequence { values }: &Sequence) -> Vec<i64> {
    let mut lengths = Vec::new();
    for value in values {
        let extendable = values.iter().zip(&lengths).filter(|(earlier, _)| *earlier < value);
        lengths.push(1 + extendable.map(|(_, &length)| length).max().unwrap_or(0));
    }
    trace(values, &lengths)
}

/// Keeps the least last value of each length, and has `place` find where a new value belongs.
fn piles(values: &[i64], place: impl Fn(&[i64], i64) -> usize) -> Vec<i64> {
    let mut tops = Vec::new();
    let lengths = values.iter().map(|&value| {
        let pile = place(&tops, value);
        tops.resize(tops.len().max(pile + 1), value);
        tops[pile] = value;
        pile + 1
    });
    trace(values, &lengths.collect::<Vec<_>>())
}

fn main() -> ExitCode {
    let scan = |tops: &[i64], value| tops.iter().take_while(|&&top| top < value).count();
    let bisect = |tops: &[i64], value| tops.partition_point(|&top| top < value);
    let solvers = Solvers::new()
        .function("table", table)
        .function("scan", move |sequence| piles(&sequence.values, scan))
        .function("bisect", move |sequence| piles(&sequence.values, bisect));
    solverlab::main(Registry::new().problem(solvers))
}
