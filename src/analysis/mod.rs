//! Statistics, as pure functions of samples.

pub(crate) mod median;
pub(crate) mod rank;
