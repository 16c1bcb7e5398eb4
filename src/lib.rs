//! Cross-checks, races and plots the strategies that solve one problem.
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

#[cfg(any(test, fuzzing))]
pub mod fuzzing;

// A module imports only from those below it. `tests/layers.rs` holds them to that.
mod cli;

mod commands;

mod report;

mod engine;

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
