//! The programs under test: the harness with solvers that are wrong or unruly on purpose.

use std::{
    hint::black_box,
    io::Write,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use solverlab::{
    Probe, Registry, Solver, Solvers,
    problems::{Lock, Robot},
};

use crate::{
    echo, lock_mistakes,
    robot_mistakes::{self, Mistake, Planted},
};

pub const AWKWARD: &str = "=<b>\"it's\" 机器人 $(x) A*";

pub fn named(name: &str) -> Registry {
    match name {
        "mistakes" => mistakes(),
        "unruly" => unruly(),
        "bad-reference" => Registry::new().problem(
            Solvers::new()
                .reference(Planted("lopsided".into(), Mistake::LooksOnlyLeft))
                .solver(right("right")),
        ),
        "no-reference" => Registry::new().problem(
            Solvers::new()
                .reference(Habit(
                    "timid",
                    |robot| robot_mistakes::solve(robot, Mistake::None),
                    1000,
                ))
                .solver(right("right"))
                .solver(Planted("wraps".into(), Mistake::CountsIn16Bits)),
        ),
        "awkward" => Registry::new().problem(
            Solvers::new()
                .solver(right("report"))
                .solver(right(&format!("=right {AWKWARD}")))
                .solver(Planted(AWKWARD.into(), Mistake::StrictlyBelowK)),
        ),
        "before" => revision(false),
        "after" => revision(true),
        "echo-before" => echo::registry(false),
        "echo-after" => echo::registry(true),
        "textbook" => crate::textbook::registry(),
        "sharing-before" => echo::sharing(false),
        "sharing-after" => echo::sharing(true),
        _ if name.starts_with("alone") => echo::alone(name),
        "library" => crate::library::registry(),
        "twins" => {
            Registry::new().problem(Solvers::new().solver(right("same")).solver(right("same")))
        }
        other => crate::verdicts::registry(other.trim_start_matches("number-")),
    }
}

fn right(name: &str) -> Planted {
    Planted(name.into(), Mistake::None)
}

fn mistakes() -> Registry {
    let lock = lock_mistakes::ALL
        .map(|(mistake, ..)| mistake)
        .into_iter()
        .chain([lock_mistakes::Mistake::None]);
    let lock = lock.fold(Lock::solvers(), |solvers, mistake| {
        solvers.function(&format!("{mistake:?}"), move |lock| lock_mistakes::solve(lock, mistake))
    });
    let robot = robot_mistakes::ALL.map(|(mistake, _)| mistake).into_iter().chain([Mistake::None]);
    let robot = robot.fold(Robot::solvers(), |solvers, mistake| {
        solvers.solver(Planted(format!("{mistake:?}"), mistake))
    });
    Registry::new().problem(lock).problem(robot)
}

/// A name, a way to solve, and the most cells that it accepts.
struct Habit(&'static str, fn(&Robot) -> u128, u128);

impl Solver<Robot> for Habit {
    fn name(&self) -> &str {
        self.0
    }

    fn accepts(&self, robot: &Robot) -> bool {
        robot.cells() <= self.2
    }

    fn solve(&self, robot: &Robot, _: &mut impl Probe) -> u128 {
        self.1(robot)
    }
}

/// Right, after holding this many bytes for a moment.
fn holding(robot: &Robot, bytes: u128) -> u128 {
    drop(black_box(Vec::<u8>::with_capacity(bytes as usize)));
    robot_mistakes::solve(robot, Mistake::None)
}

fn revision(is_edited: bool) -> Registry {
    let habit = |name, before, after| Habit(name, if is_edited { after } else { before }, 1 << 19);
    let steady: fn(&Robot) -> u128 = |robot| holding(robot, 0);
    let solvers = Solvers::new()
        .solver(habit("steady", steady, steady))
        .solver(habit(if is_edited { "added" } else { "removed" }, steady, steady))
        .solver(habit("breaks", steady, |robot| {
            robot_mistakes::solve(robot, Mistake::StrictlyBelowK)
        }))
        .solver(habit("swells", |robot| holding(robot, 1 << 20), |robot| holding(robot, 2 << 20)))
        .solver(habit("outgrows", steady, |robot| holding(robot, robot.cells())));
    Registry::new().problem(solvers)
}

/// Right, except that it does `misdeed` from 7 columns on.
fn from_seven(robot: &Robot, misdeed: fn()) -> u128 {
    if robot.cells() > 0 && robot.n() >= 7 {
        misdeed();
    }
    robot_mistakes::solve(robot, Mistake::None)
}

fn descend(depth: u64) -> u64 {
    if black_box(depth) == u64::MAX { 0 } else { black_box(descend(depth + 1)) + 1 }
}

fn unruly() -> Registry {
    static SOLVES: AtomicU64 = AtomicU64::new(0);
    let habit = |name, solve| Habit(name, solve, 1 << 22);
    let solvers = Robot::solvers()
        .solver(habit("panics", |robot| from_seven(robot, || panic!("seven is too many"))))
        .solver(habit("hangs", |robot| from_seven(robot, || while black_box(true) {})))
        .solver(habit("overflows", |robot| {
            from_seven(robot, || drop(black_box(Box::new(descend(0)))))
        }))
        .solver(habit("hoards", |robot| {
            from_seven(robot, || {
                loop {
                    std::mem::forget(black_box(Vec::<u8>::with_capacity(1 << 26)));
                }
            })
        }))
        .solver(habit("exits", |robot| from_seven(robot, || std::process::exit(0))))
        .solver(habit("rants", |robot| {
            from_seven(robot, || while std::io::stdout().write_all(&[b'x'; 4096]).is_ok() {})
        }))
        .solver(habit("chatters", |robot| {
            from_seven(robot, || {
                let _ = write!(std::io::stdout(), "{{\"answers\":[0]}} and half a line");
                let _ = writeln!(std::io::stderr(), "debug");
            })
        }))
        .solver(habit("remembers", |robot| {
            robot_mistakes::solve(robot, Mistake::None)
                + u128::from(SOLVES.fetch_add(1, Relaxed) >= 40)
        }));
    Registry::new().problem(solvers)
}
