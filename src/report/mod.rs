//! Turns records into something to read.
//!
//! Each kind of result is laid out once, as a list of [`Block`]s. The terminal, HTML and Markdown
//! are three ways to print such a list.

mod answers;
mod chart;
pub(crate) mod check;
pub(crate) mod comparison;
mod document;
mod findings;
pub(crate) mod fitted;
pub(crate) mod folder;
pub(crate) mod growth;
mod html;
mod markdown;
mod page;
mod parting;
pub(crate) mod picture;
mod quality;
pub(crate) mod race;
mod spare;
pub(crate) mod surface;
mod tables_csv;
pub(crate) mod terminal;
pub(crate) mod trackers;
mod units;
pub(crate) mod winners;
pub(crate) mod worst;

pub(crate) use document::{Block, Table};
pub(crate) use page::{files, files_with};
pub(crate) use spare::Spare;
