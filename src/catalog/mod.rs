//! Problems and solvers as owned data, whether they came from Rust, a folder, a source file or another program.

mod affordable;
mod builds;
mod doubts;
mod extremes;
mod generators;
mod outside;
mod overruns;
mod plane;
mod problem;
mod registry;
mod schema;
mod shapes;
mod solver;
mod solver_list;
mod test_case;
mod unknown_keys;

pub(crate) use affordable::Affordable;
pub(crate) use builds::{Build, Builds};
pub(crate) use doubts::{AnswerPair, Doubts, OtherReading};
pub(crate) use extremes::Extreme;
pub(crate) use generators::Drawn;
pub(crate) use outside::Hints;
pub(crate) use overruns::Overrun;
pub(crate) use plane::Plane;
pub(crate) use problem::{Inputs, LeftOut, ProblemEntry, Reference, ReferenceKind};
pub use registry::Registry;
pub(crate) use schema::{GivenCases, Schema};
pub(crate) use shapes::{Dimension, Extent, Shape, Shapes, sizes};
pub(crate) use solver::{Expectation, Origin, Role, SolverEntry, SourceFile};
pub use solver_list::Solvers;
pub(crate) use test_case::{Redraw, TestCase};
