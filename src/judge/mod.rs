//! All that concerns a judge's problems. The rest of the crate knows them only through a [`Conventions`].
//!
//! A folder is [`plain`] or a [`package`]. What its solvers are is its [`kind`]: [`functions`], [`classes`]
//! or [`programs`]. A plain folder may have a [`statement`] in place of problem.toml, and one of programs a [`format`](mod@format)
//! in place of a generator. A Python [`module`] is a problem by itself.
//!
//! A new kind is one more folder that implements `Kind`: how a source becomes a solver, and how its cases are
//! written. [`callable`] has what functions and classes share. [`constraints`] draws inputs, [`pasted`] reads
//! examples, and [`languages`] builds and drives a source.

mod answers;
mod cache;
mod callable;
mod case_files;
mod checker;
mod choice;
mod classes;
mod constraints;
mod conventions;
mod files;
mod folder;
mod format;
mod functions;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzzing;
mod helper;
mod kind;
mod languages;
mod module;
mod new;
mod package;
mod pasted;
mod plain;
mod powers;
mod programs;
mod remembered;
mod simpler;
mod solvers;
mod statement;
mod testlib;
mod tokens;
mod tool;
mod types;

pub(crate) use cache::folder as cache_folder;
pub(crate) use conventions::Conventions;
pub(crate) use new::{write_folder, write_from_statement};
pub(crate) use programs::{print_peak, serve_program};
