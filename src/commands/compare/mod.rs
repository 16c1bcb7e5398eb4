//! Did my change hurt? Holds a new version of the code against an old one.

mod answers;
#[cfg(feature = "fit")]
pub(crate) mod benchmarks;
mod comparer;
mod counts;
mod entries;
mod options;
mod revisions;
mod rounds;
pub(crate) mod sides;
mod solvers;
mod times;
mod version;
pub(crate) mod why;

pub(super) use entries::pay;
pub(crate) use options::{NEW, OLD, Options};
pub(crate) use revisions::Revisions;
pub(crate) use solvers::{Selection, run};
pub(crate) use version::Version;
