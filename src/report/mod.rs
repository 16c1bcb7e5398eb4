//! Turns records into something to read.
//!
//! Each kind of result is laid out once, as a list of [`Block`]s. The terminal, HTML and Markdown
//! are three ways to print such a list.

mod backup;
pub(crate) mod check;
pub(crate) mod class;
pub(crate) mod collection;
pub(crate) mod comparison;
pub(crate) mod complexity;
pub(crate) mod conclusion;
mod divergence;
pub(crate) mod document;
pub(crate) mod explanation;
pub(crate) mod folder;
pub(crate) mod growth;
pub(crate) mod history;
pub(crate) mod lines;
pub(crate) mod markdown;
pub(crate) mod pairs;
pub(crate) mod quality;
pub(crate) mod race;
pub(crate) mod surface;
pub(crate) mod terminal;
pub(crate) mod trackers;
pub(crate) mod units;
mod why;
pub(crate) mod winners;
pub(crate) mod worst;

pub(crate) use backup::Backup;
pub(crate) use document::{Block, Table};
