//! Five problems on the library: `cargo run --release --example five -- bench --quick`.

mod code;
mod sort;

use code::*;
use serde::{Deserialize, Serialize};
use solverlab::{rand::RngExt, *};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

#[derive(Serialize, Deserialize)]
struct Find(String, String);

fn text(n: u64, letters: u8, rng: &mut Rng) -> String {
    (0..n).map(|_| char::from(b'a' + rng.random_range(0..letters))).collect()
}

impl Problem for Find {
    type Answer = Option<usize>;
    const NAME: &'static str = "find";
    fn generate(n: u64, rng: &mut Rng) -> Self {
        Find(text(5 * n, 2, rng), text(rng.below(12), 2, rng))
    }
    fn workloads() -> Vec<Workload<Self>> {
        let of = |k| move |rng: &mut Rng| Find(text(1 << 14, k, rng), text(16, k, rng));
        vec![Workload::new("letters", "16 KiB", of(26)), Workload::new("dna", "16 KiB", of(4))]
    }
    fn axes() -> Vec<Axis<Self>> {
        let run = |n| "a".repeat(n as usize);
        vec![Axis::doubling("periodic", 64..=1 << 17, move |n, _| Find(run(n), run(n / 2) + "b"))]
    }
}

#[derive(Serialize, Deserialize)]
struct Sum(Vec<f64>);

impl Problem for Sum {
    type Answer = f64;
    const NAME: &'static str = "sum";
    fn generate(n: u64, rng: &mut Rng) -> Self {
        let one = |_| rng.random_range(-1.0..1.0) * 10_f64.powi(rng.random_range(-8..8));
        Sum((0..n).map(one).collect())
    }
    fn edge_cases() -> Vec<Self> {
        vec![Sum(vec![1e16, 1.0, -1e16]), Sum(vec![f64::MAX, f64::MAX, 1.0])]
    }
    fn judge(&self, expected: &f64, got: &f64) -> bool {
        let scale: f64 = self.0.iter().map(|value| value.abs()).sum();
        expected == got || (expected - got).abs() <= 1e-12 * scale
    }
    fn score(&self, got: &f64) -> Option<Score> {
        Some(Score::least("error", (got - sum_compensated(&self.0)).abs()))
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Knapsack(Vec<(u32, u32)>, u32);

impl Problem for Knapsack {
    type Answer = u64;
    const NAME: &'static str = "knapsack";
    const SIZES: std::ops::RangeInclusive<u64> = 0..=200;
    fn generate(n: u64, rng: &mut Rng) -> Self {
        let item = |_| (rng.random_range(1..=50), rng.random_range(1..=50));
        Knapsack((0..n).map(item).collect(), 10 * n as u32)
    }
    fn score(&self, value: &u64) -> Option<Score> {
        Some(Score::most("value", *value as f64))
    }
}

#[derive(Serialize, Deserialize)]
struct Coins {
    coins: Vec<usize>,
    amount: usize,
}

impl Problem for Coins {
    type Answer = i64;
    const NAME: &'static str = "coins";
    const FIELDS: &'static [Field] = &[Field::integer("coins").list(), Field::integer("amount")];
    const ENTRY_POINTS: &'static [&'static str] = &["coinChange"];
    fn generate(amount: u64, rng: &mut Rng) -> Self {
        let coins = (0..=rng.below(3)).map(|_| rng.random_range(1..=9)).collect();
        Coins { coins, amount: amount as usize }
    }
}

fn main() -> std::process::ExitCode {
    let finds = Solvers::new()
        .function("naive", |Find(hay, needle)| find_naive(hay, needle))
        .function("std", |Find(hay, needle)| hay.find(needle))
        .function("kmp", |Find(hay, needle)| find_kmp(hay, needle, usize::MAX))
        .function("kmp-once", |Find(hay, needle)| find_kmp(hay, needle, 1))
        .wrong_on_purpose();
    let sums = Solvers::new()
        .function("compensated", |Sum(values)| sum_compensated(values))
        .function("naive", |Sum(values)| values.iter().sum())
        .function("pairwise", |Sum(values)| sum_pairwise(values));
    let knapsacks = Solvers::new()
        .function("brute", |Knapsack(items, room)| knapsack_brute(items, *room))
        .only_if(|Knapsack(items, _)| items.len() <= 20)
        .function("dp", |Knapsack(items, room)| knapsack_dp(items, *room))
        .on_copy("greedy", |Knapsack(items, room)| knapsack_greedy(items, *room))
        .heuristic();
    let coins = Solvers::new().function("table", |Coins { coins, amount }| fewest(coins, *amount));
    let registry = Registry::from(sort::solvers()).problem(finds).problem(sums);
    solverlab::main(registry.problem(knapsacks).problem(coins))
}
