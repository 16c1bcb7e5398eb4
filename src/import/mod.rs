//! Reads what users bring: cases, pasted text, measurements and results files.

pub(crate) mod cases;
pub(crate) mod constraints;
pub(crate) mod measurements;
mod results_file;
pub(crate) mod text;
pub(crate) mod tokens;
