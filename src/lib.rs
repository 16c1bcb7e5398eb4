//! Cross-checks, races and plots the solvers of one problem.
//!
//! Implement [`Problem`] for the type of your instances and [`Solver`] for each strategy, put them
//! in a [`Registry`], and hand that to [`main`]. This adds a strategy to a built-in problem:
//!
//! ```no_run
//! use solverlab::{CountingAllocator, Registry, problems::Robot};
//!
//! #[global_allocator]
//! static ALLOCATOR: CountingAllocator = CountingAllocator;
//!
//! fn main() -> std::process::ExitCode {
//!     let solvers = Robot::solvers().function("every-cell", Robot::cells);
//!     solverlab::main(Registry::new().problem(solvers))
//! }
//! ```

// A file in `absent` stands in for a module whose feature is off. Some of the core then has no caller.
#![cfg_attr(
    not(all(
        feature = "fit",
        feature = "judge",
        feature = "report",
        feature = "problems",
        feature = "terminal"
    )),
    allow(dead_code, unused_imports, clippy::duplicate_mod)
)]

#[cfg(any(test, fuzzing))]
pub mod fuzzing;

#[cfg(test)]
mod simulation;

// A module imports only from those below it. `tests/layers.rs` holds them to that.
mod cli;

#[cfg(feature = "report")]
mod criterion_plots;

mod revisions;

mod commands;

#[cfg_attr(not(feature = "judge"), path = "absent/judge.rs")]
mod judge;

#[cfg_attr(not(feature = "report"), path = "absent/pages.rs")]
mod pages;

#[cfg(feature = "fit")]
mod measurements;

mod report;

mod engine;

mod executor;

mod catalog;

mod toolchain;

mod worker;

mod import;

mod stats;

mod results;

mod api;

mod error;
mod json;
mod progress;
mod thresholds;

#[cfg(feature = "problems")]
pub mod problems;

pub use api::{
    Axis, Claim, Class, Family, Field, Grid, Law, Metric, NoProbe, Picture, Probe, Problem, Rng,
    Score, Size, Solver, Tone, Workload,
};
pub use catalog::{Registry, Solvers};
pub use cli::{assert_right, main};
/// The version of `rand` whose traits [`Rng`] has.
pub use rand;
pub use worker::counting::CountingAllocator;
