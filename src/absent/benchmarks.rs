//! Stands in for `revisions/benchmarks`: other tools' results cannot be read.

use std::time::Duration;

use crate::{
    commands::{compare::Revisions, race},
    error::{Error, Result},
    progress::Progress,
    results::Race,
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

pub(crate) fn race(
    _: &[Project],
    _: &[String],
    _: race::Wanted,
    _: &race::Options,
    _: (Option<Duration>, Duration),
) -> Result<Race> {
    Err(Error::without_feature("fit", "--bench and --run"))
}
