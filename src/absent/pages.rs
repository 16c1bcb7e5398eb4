//! Without the feature `report`, a report is its results.json alone.

use std::path::{Path, PathBuf};

pub(crate) fn front(report: &Path) -> PathBuf {
    report.join("results.json")
}

pub(crate) fn of_record<T>(_: &T) -> Vec<(String, String)> {
    Vec::new()
}

pub(crate) use {of_record as of_comparison, of_record as of_history, of_record as of_worst};

#[cfg(feature = "fit")]
pub(crate) fn of_fits<T>(
    _: &str,
    _: &[String],
    _: crate::report::Block,
    _: &[T],
) -> Vec<(String, String)> {
    Vec::new()
}
