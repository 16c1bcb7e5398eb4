//! The flags that bring in solvers from outside a problem.

use std::path::PathBuf;

use super::open::Request;
use super::{
    context::Context,
    shared_flags::{OrderFlag, RunFlags},
};
use crate::catalog::Hints;

#[derive(clap::Args, Debug, Default)]
pub(super) struct SourceFlags {
    /// Add a solution in Python, Java, C, C++, Rust, JavaScript, TypeScript or Go, as submitted to a judge; may be repeated. It runs unsandboxed
    #[arg(long = "source", value_name = "FILE")]
    pub sources: Vec<PathBuf>,
    /// The function to call in a source, or its class, or both as Class.function
    #[arg(long, value_name = "NAME", requires = "sources")]
    entry: Option<String>,
    /// Also give a source cases outside the judge's limits
    #[arg(long, requires = "sources")]
    beyond_judge: bool,
    /// The brute force that the solvers of a folder or a file are held to
    #[arg(long, value_name = "FILE", requires = "problem")]
    brute: Option<PathBuf>,
    /// The generator for a folder or a file. It gets a seed as its argument
    #[arg(long = "gen", value_name = "FILE", requires = "problem")]
    generator: Option<PathBuf>,
    /// Check C, C++ and Rust without sanitizers and overflow checks
    #[arg(long)]
    no_sanitizers: bool,
    /// Add the solvers of a program that speaks the worker protocol; may be repeated
    #[arg(long = "command", value_name = "COMMAND", requires = "problem")]
    commands: Vec<String>,
    #[command(flatten)]
    pub order: OrderFlag,
}

impl SourceFlags {
    /// For a command that takes no sources.
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub fn ordered(order: Option<String>) -> Self {
        Self { order: OrderFlag { order }, ..Self::default() }
    }

    pub fn request<'a>(&'a self, run: &RunFlags, context: &Context<'a>) -> Request<'a> {
        let hints = Hints {
            entry: self.entry.clone(),
            order: self.order.order.clone(),
            no_sanitizers: self.no_sanitizers,
            brute: self.brute.clone(),
            generator: self.generator.clone(),
        };
        Request {
            registry: context.registry,
            sources: &self.sources,
            commands: &self.commands,
            hints,
            beyond_judge: self.beyond_judge,
            settings: run.settings(context),
            progress: context.console,
        }
    }
}
