//! Stands in for `revisions/benchmarks`: other tools' results cannot be read.

use crate::{
    commands::compare::Revisions,
    error::{Error, Result},
    progress::Progress,
    toolchain::{cargo::Project, git::Repository},
};

pub(crate) fn of_targets(
    _: Vec<Project>,
    _: bool,
    _: &[String],
    _: &dyn Progress,
) -> Result<(Repository, Box<dyn Revisions>)> {
    Err(Error::without_feature("fit", "comparing bench targets"))
}

pub(crate) fn of_command(
    _: &str,
    _: Option<&str>,
    _: &[String],
    _: &dyn Progress,
) -> Result<(Repository, Box<dyn Revisions>)> {
    Err(Error::without_feature("fit", "--run"))
}
