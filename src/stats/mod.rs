//! Statistics, as pure functions of samples.

pub(crate) mod claims;
pub(crate) mod complexity;
mod counts;
pub(crate) mod creep;
mod crossover;
pub(crate) mod fit;
pub(crate) mod gain;
pub(crate) mod growth;
pub(crate) mod lines;
pub(crate) mod median;
pub(crate) mod pair;
pub(crate) mod projection;
pub(crate) mod rank;
pub(crate) mod ratio;
pub(crate) mod sequential;
pub(crate) mod space;
pub(crate) mod surface;
pub(crate) mod turns;
