//! A problem whose reference looks too slow for the last size of its axis.

use std::{hint::black_box, thread, time::Duration};

use serde::{Deserialize, Serialize};
use solverlab::{Axis, Family, Probe, Problem, Registry, Solver, Solvers, Workload};

pub const LARGEST: u64 = 4096;
const DROWSY: u64 = 2048;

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
        vec![Axis::new("value", "the number", [1024, DROWSY, LARGEST], |size, _| Echo(size))]
    }
}

struct Drowsy;

impl Solver<Echo> for Drowsy {
    fn name(&self) -> &str {
        "drowsy"
    }

    fn solve(&self, echo: &Echo, _: &mut impl Probe) -> u64 {
        doze(echo);
        echo.0
    }
}

fn doze(echo: &Echo) {
    if echo.0 == DROWSY {
        thread::sleep(Duration::from_millis(50));
    }
}

/// The edit changes its answer at the last size alone.
fn plain(is_edited: bool) -> impl Fn(&Echo) -> u64 + Copy {
    move |echo| echo.0 + u64::from(is_edited && echo.0 == LARGEST)
}

pub fn registry(is_edited: bool) -> Registry {
    let solve = plain(is_edited);
    Registry::new().problem(Solvers::new().reference(Drowsy).function("plain", solve))
}

/// The edit is in code that the reference shares with the other solver.
pub fn sharing(is_edited: bool) -> Registry {
    let solve = plain(is_edited);
    let drowsy = move |echo: &Echo| {
        doze(echo);
        solve(echo)
    };
    Registry::new().problem(Solvers::new().function("drowsy", drowsy).function("plain", solve))
}

/// One solver, so it is its own reference. `traits` may hold `off`, for other answers from 5 on, `late`,
/// for another at the last size of the axis alone, `heavy` for twice the heap, and `slow`.
pub fn alone(traits: &str) -> Registry {
    let [off, late, heavy, slow] =
        ["off", "late", "heavy", "slow"].map(|word| u64::from(traits.contains(word)));
    let solve = move |echo: &Echo| {
        black_box(vec![0_u8; 100 << heavy]);
        (0..2000 << (3 * slow)).for_each(|step| _ = black_box(step));
        echo.0 + off * u64::from(echo.0 >= 5) + late * u64::from(echo.0 == LARGEST)
    };
    let solvers = Solvers::new().function("only", solve);
    Registry::new().problem(if traits.contains("witness") {
        solvers.function("witness", |echo| echo.0)
    } else {
        solvers
    })
}
