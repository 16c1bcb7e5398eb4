//! Without the feature `judge`, cases are JSON, and there are no folders and no sources.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use crate::{
    catalog::{Build, GivenCases, Hints, ProblemEntry, Registry, Schema, SolverEntry, TestCase},
    engine::settings::Settings,
    error::{Error, Result},
    import::text::Text,
    json::Json,
    progress::Progress,
    results::Failure,
};

fn absent<T>() -> Result<T> {
    Err(Error::without_feature("judge", "folders and sources"))
}

#[derive(Clone)]
pub(crate) struct Conventions;

impl Conventions {
    pub fn of_registered(_: &Registry, _: &str, _: &Hints) -> Self {
        Self
    }

    pub fn problems_in(_: &Path, _: &mut Settings, _: &dyn Progress) -> Result<Vec<PathBuf>> {
        absent()
    }

    pub fn of_folder(
        _: &Path,
        _: (&[String], Build),
        _: &Hints,
        _: &mut Settings,
        _: &dyn Progress,
    ) -> Result<(Self, ProblemEntry)> {
        absent()
    }

    pub fn problem_of(_: &Path, _: &Registry, _: &Hints) -> Result<Option<String>> {
        absent()
    }

    pub fn solvers(
        &self,
        _: &ProblemEntry,
        _: &Path,
        _: &Settings,
    ) -> Result<Vec<(SolverEntry, String)>> {
        absent()
    }

    pub fn is_earlier(&self, _: &SolverEntry, _: &SolverEntry, _: usize) -> bool {
        false
    }

    pub fn removed_solvers(&self, _: &dyn Fn(&Path) -> Option<PathBuf>) -> Vec<String> {
        Vec::new()
    }

    pub fn earlier_cases(&self) -> Vec<TestCase> {
        Vec::new()
    }

    pub fn remember(&self, _: &[&Json], _: &dyn Progress) {}

    pub fn can_keep(&self) -> bool {
        false
    }

    pub fn keep(&self, _: &Failure) -> Result<PathBuf> {
        absent()
    }

    pub fn read_cases(&self, schema: &Schema, text: &Text) -> Result<GivenCases> {
        schema.read(text, None)
    }

    pub fn read_file(&self, schema: &Schema, path: &Path) -> Result<GivenCases> {
        schema.read(&Text::read(path)?, None)
    }
}

pub(crate) fn cache_folder() -> PathBuf {
    crate::toolchain::cache::chosen().unwrap_or("target".into())
}

pub(crate) fn write_folder(_: &Path, _: &str, _: &str) -> Result<Vec<String>> {
    absent()
}

pub(crate) fn write_from_statement(_: &Path, _: &Path, _: &dyn Progress) -> Result<Vec<String>> {
    absent()
}

pub(crate) fn serve_program(_: &str) -> Result<()> {
    absent()
}

pub(crate) fn print_peak(_: &[OsString]) -> Result<()> {
    absent()
}
