//! A string BFS that breaks one factor of the textbook bound, and keeps the built-in solver's claims.

use std::{
    collections::{HashSet, VecDeque},
    hint::black_box,
};

use serde_json::Value;
use solverlab::{
    Claim, Class, Metric, Probe, Registry, Solver,
    problems::{Lock, Moves},
};

/// Each row of the table. A solver that is named after a row breaks it.
const ROWS: [&str; 7] = [
    "A^N as N grows",
    "A^N as A grows, at N = 3",
    "the first N of N^2",
    "all of N^2",
    "+ D in time",
    "A^N in space",
    "+ D in space",
];

struct Breaks(usize);

pub fn registry() -> Registry {
    Registry::new()
        .problem((0..ROWS.len()).fold(Lock::solvers(), |solvers, row| solvers.solver(Breaks(row))))
}

impl Solver<Lock> for Breaks {
    fn name(&self) -> &str {
        ROWS[self.0]
    }

    fn claims(&self) -> Vec<Claim> {
        let claims = [
            Claim::new("wheels", Metric::States, Class::Exponential).parameter(4.0),
            Claim::new("positions", Metric::States, Class::Cubic),
            Claim::counted_per_state("code-length", "strings", Class::Linear),
            Claim::counted_per_state("code-length", "characters", Class::Quadratic),
            Claim::counted("deadends", "characters", Class::Linear),
            Claim::new("wheels", Metric::Heap, Class::Exponential),
            Claim::new("deadends", Metric::Heap, Class::Linear),
        ];
        claims.into_iter().zip(ROWS).map(|(claim, row)| claim.note(row)).collect()
    }

    fn solve(&self, lock: &Lock, probe: &mut impl Probe) -> Moves {
        let (shape, dead) = (lock.shape(), lock.deadends());
        let (wheels, deadends) = (shape.wheels() as usize, dead.len());
        let times = |row: usize, factor: usize| if self.0 == row { factor } else { 1 };
        // With nothing in the way, the answer needs no search.
        if self.0 == 5 && dead.is_empty() {
            black_box(vec![0_u8; wheels]);
            return Moves(Some(shape.distance(lock.start(), lock.target())));
        }
        black_box(vec![0_u8; times(6, deadends * deadends)]);
        let mut seen = HashSet::new();
        for &state in dead.iter().cycle().take(deadends * times(4, deadends)) {
            probe.count("characters", wheels);
            seen.insert(shape.code(state));
        }
        let mut queue =
            VecDeque::from_iter(seen.insert(shape.code(lock.start())).then_some((lock.start(), 0)));
        while let Some((state, depth)) = queue.pop_front() {
            if state == lock.target() {
                return Moves(Some(depth));
            }
            for _ in 0..times(0, 1 << wheels) * times(1, shape.positions() as usize) {
                probe.expand(0, || 0);
            }
            for next in (0..times(2, wheels)).flat_map(|_| shape.neighbours(state)) {
                let code = shape.code(next).repeat(times(3, wheels));
                probe.count("strings", 1);
                probe.count("characters", code.len());
                if seen.insert(code[..wheels].to_string()) {
                    queue.push_back((next, depth + 1));
                }
            }
        }
        Moves(None)
    }
}

pub fn each_row_of_the_textbook_bound_agrees_until_its_factor_is_broken() {
    let sweeps = [
        ("wheels", "2,3,4,5,6,7,8", &[0, 5][..]),
        ("positions", "4,6,8,10,12,16,20,24", &[1]),
        ("code-length", "6,7,8,9,10,11,12", &[2, 3]),
        ("deadends", "16,32,64,128,256,512,1024", &[4, 6]),
    ];
    for (axis, sizes, rows) in sweeps {
        let broken: String = rows.iter().map(|&row| format!(" --solver '{}'", ROWS[row])).collect();
        let sweep = format!(
            "scale lock --axis {axis} --sizes {sizes} --solver level-count-bfs{broken} --budget 200 --json"
        );
        let result = crate::lab("textbook").run(&sweep).exits(0).json();
        let verdict = |solver: &str, row: &str| -> &Value {
            let mut claims = result["sweeps"][0]["claims"].as_array().unwrap().iter();
            &claims
                .find(|claim| claim["solver"] == solver && claim["claim"]["note"] == row)
                .unwrap()["verdict"]
        };
        for row in rows.iter().map(|&row| ROWS[row]) {
            assert_eq!(
                [verdict("level-count-bfs", row), verdict(row, row)],
                ["agrees", "disagrees"],
                "{row}"
            );
        }
    }
}
