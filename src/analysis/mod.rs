//! Statistics, as pure functions of samples.

mod claims;
mod crossover;
pub(crate) mod fit;
pub(crate) mod growth;
pub(crate) mod median;
pub(crate) mod rank;
