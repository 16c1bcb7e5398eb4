//! Problems and solvers as owned data, whether they came from Rust, a folder, a source file or another program.

mod affordable;
mod constraints;
pub(crate) mod folder;
mod generators;
mod outside;
mod plane;
mod problem;
mod registry;
mod solver;
mod solver_list;
mod source;

pub(crate) use affordable::Affordable;
pub(crate) use generators::Drawn;
pub(crate) use plane::Plane;
pub(crate) use problem::ProblemEntry;
pub use registry::Registry;
pub(crate) use solver::{Role, SolverEntry};
pub use solver_list::Solvers;
pub(crate) use source::{Hints, Reading};
