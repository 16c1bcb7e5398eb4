use serde::{Deserialize, Serialize};
use solverlab::{
    Axis, Claim, Class, Law, Metric, Problem, Rng, Solvers, Workload,
    rand::{RngExt, distr::Uniform},
};

use crate::code::{quicksort, radix, radix_off_by_one};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Sort {
    keys: Vec<u64>,
}

fn keys(n: u64, below: u64, rng: &mut Rng) -> Sort {
    Sort { keys: rng.sample_iter(Uniform::new(0, below).unwrap()).take(n as usize).collect() }
}

impl Problem for Sort {
    type Answer = Self;
    const NAME: &'static str = "sort";
    fn generate(n: u64, rng: &mut Rng) -> Self {
        keys(n, rng.pick(&[4, 300, 1000, u64::MAX]), rng)
    }
    fn workloads() -> Vec<Workload<Self>> {
        let rising = Workload::new("rising", "2,000 keys", |_| Sort { keys: (0..2000).collect() });
        vec![Workload::new("random", "2,000 keys", |rng| keys(2000, u64::MAX, rng)), rising]
    }
    fn axes() -> Vec<Axis<Self>> {
        let axis = |name, below| Axis::doubling(name, 64..=1 << 17, move |n, r| keys(n, below, r));
        vec![axis("random", u64::MAX), axis("few-keys", 4)]
    }
    fn laws() -> Vec<Law<Self>> {
        let reversed = |sort: &Self| Some(Sort { keys: sort.keys.iter().rev().copied().collect() });
        vec![Law::same_answer("the order of the input does not matter", reversed)]
    }
}

pub fn solvers() -> Solvers<Sort> {
    Solvers::<Sort>::new()
        .in_place("std", |sort| sort.keys.sort_unstable())
        .in_place("quick", |sort| quicksort(&mut sort.keys))
        .claim(Claim::new("random", Metric::Time, Class::Linearithmic).at_most())
        .claim(Claim::new("few-keys", Metric::Time, Class::Linearithmic).at_most())
        .in_place("radix", |sort| radix(&mut sort.keys))
        .in_place("radix-off-by-one", |sort| radix_off_by_one(&mut sort.keys))
        .wrong_on_purpose()
}
