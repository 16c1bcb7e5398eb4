//! A problem whose reference looks too slow for the last size of its axis.

use std::{thread, time::Duration};

use serde::{Deserialize, Serialize};
use solverlab::{Axis, Family, Probe, Problem, Registry, Solver, Solvers, Workload};

pub const LARGEST: u64 = 4096;

/// The answer is the number itself.
#[derive(Serialize, Deserialize)]
struct Echo(u64);

impl Problem for Echo {
    type Answer = u64;
    const NAME: &'static str = "echo";

    fn families() -> Vec<Family<Self>> {
        vec![Family::new("small", |_, rng| Echo(3 + rng.below(9)))]
    }

    fn workloads() -> Vec<Workload<Self>> {
        vec![Workload::new("zero", "always 0", |_| Echo(0))]
    }

    fn axes() -> Vec<Axis<Self>> {
        vec![Axis::new("value", "the number", [1, 2, LARGEST], |size, _| Echo(size))]
    }
}

struct Drowsy;

impl Solver<Echo> for Drowsy {
    fn name(&self) -> &str {
        "drowsy"
    }

    fn solve(&self, echo: &Echo, _: &mut impl Probe) -> u64 {
        if echo.0 == 2 {
            thread::sleep(Duration::from_millis(20));
        }
        echo.0
    }
}

pub fn registry(is_edited: bool) -> Registry {
    let solve = move |echo: &Echo| echo.0 + u64::from(is_edited && echo.0 == LARGEST);
    Registry::new().problem(Solvers::new().reference(Drowsy).function("plain", solve))
}
