//! What every command is given.

use std::ffi::OsString;

use serde::Serialize;

use super::console::Console;
use crate::{
    catalog::Registry,
    engine::{lab::Lab, ledger::Ledger, settings::Settings},
    error::Result,
    results::Conclusion,
};

#[derive(Clone)]
pub(super) struct Context<'a> {
    pub registry: &'a Registry,
    pub console: &'a Console,
    pub ledger: &'a Ledger,
    /// The words that start this program again.
    pub program: Vec<String>,
    /// The name of this executable's Cargo target.
    pub name: String,
    pub is_bench: bool,
    pub args: Vec<OsString>,
    pub commands: &'a clap::Command,
}

impl<'a> Context<'a> {
    pub fn lab<'b>(&self, settings: &'b Settings) -> Lab<'b>
    where
        'a: 'b,
    {
        Lab::new(settings, self.ledger, self.console)
    }

    /// Prints `results`, with what the ledger says was not judged.
    pub fn json(&self, results: &impl Serialize) -> Result<()> {
        #[derive(Serialize)]
        struct Concluded<T> {
            #[serde(flatten)]
            results: T,
            #[serde(flatten)]
            conclusion: Conclusion,
        }
        self.console.json(&Concluded { results, conclusion: self.ledger.conclusion() })
    }
}
