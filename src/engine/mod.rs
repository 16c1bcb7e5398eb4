//! What every command needs.

pub(crate) mod check;
pub(crate) mod measure;
