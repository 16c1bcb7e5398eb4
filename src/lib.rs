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

// Modules import from their own group and from those below it, never from above or in a circle.
mod cli;

mod gate;
mod pipeline;

mod explain;
mod report;

mod check;
mod measure;

mod revision;
mod sources;
mod worker;

mod cases;
mod measurements;
mod registry;

mod analysis;
mod counting;
mod timing;
mod trace;

mod record;

mod problem;
mod solver;

mod error;
mod json;
mod progress;
mod text_file;

pub mod problems;

pub use cli::main;
pub use counting::CountingAllocator;
pub use problem::{Axis, Family, Field, Law, Picture, Problem, Rng, Size, Tone, Workload};
pub use registry::{Registry, Solvers};
pub use solver::{Claim, Class, Metric, NoProbe, Probe, Solver};
