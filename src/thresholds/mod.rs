//! The constants that bear on a verdict, each with its reason.
//!
//! A constant that only decides how much effort is spent, or how something is shown, stands beside its code.

pub(crate) mod check;
pub(crate) mod growth;
pub(crate) mod timing;
