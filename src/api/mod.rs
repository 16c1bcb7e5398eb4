//! The public traits and types: what the harness needs to know about a problem and a strategy.

pub(crate) mod case;
mod claim;
mod field;
mod inputs;
mod picture;
mod probe;
mod problem;
mod rng;
mod score;
pub(crate) mod sized;
mod solver;

pub(crate) use case::Case;
pub use claim::{Claim, Class, Metric};
pub use field::Field;
pub(crate) use field::FieldKind;
pub use inputs::{Axis, Family, Grid, Size, Workload};
pub(crate) use inputs::{Generator, Parameter};
pub use picture::{Picture, Tone};
pub use probe::{NoProbe, Probe};
pub use problem::{Law, Problem};
pub(crate) use rng::Choice;
pub use rng::Rng;
pub use score::Score;
pub use solver::Solver;
