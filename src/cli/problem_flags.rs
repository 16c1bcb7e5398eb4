//! The flags that bring in solvers from outside a problem.

use std::{env, path::PathBuf};

use super::open::Request;
use super::{
    context::Context,
    shared_flags::{OrderFlag, RunFlags},
};
use crate::catalog::Hints;

/// Those that make a Python module the problem. The first two serve a source and a folder as well.
#[derive(clap::Args, Clone, Debug, Default)]
pub(super) struct ModuleFlags {
    /// The functions of a Python module that are the solvers, by name or by a pattern such as 'sort_*'; may be repeated. With --source: the function to call, or its class, or both as Class.function
    #[arg(long = "entry", value_name = "NAME")]
    pub entries: Vec<String>,
    /// The generator. For a module: a function of a size, as NAME or FILE:NAME. For a folder or a source: a program that gets a seed as its argument
    #[arg(long = "gen", value_name = "NAME|FILE")]
    generator: Option<PathBuf>,
    /// The function of a module that is right [default: none, so they are compared with each other]
    #[arg(long, value_name = "NAME")]
    reference: Option<String>,
    /// The share by which the floats in a module's answers may differ [default: 1e-6]
    #[arg(long, value_name = "SHARE", value_parser = share)]
    tolerance: Option<f64>,
    /// The interpreter for a module [default: the python3 on the PATH]
    #[arg(long, value_name = "PATH")]
    python: Option<PathBuf>,
}

/// Someone who types `.venv/bin/solverlab` means that environment, whether or not it is active.
fn python_beside_us() -> Option<PathBuf> {
    let folder = PathBuf::from(env::args_os().next()?).parent()?.to_path_buf();
    let is_environment = folder.components().count() > 0 && folder.join("../pyvenv.cfg").is_file();
    is_environment.then(|| folder.join("python"))
}

fn share(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|own| (0.0..1.0).contains(own))
        .ok_or("expected a number from 0 to below 1, such as 1e-9")
}

#[derive(clap::Args, Debug, Default)]
pub(super) struct SourceFlags {
    /// Add a solution in Python, Java, C, C++, Rust, JavaScript, TypeScript or Go, as submitted to a judge; may be repeated. It runs unsandboxed
    #[arg(long = "source", value_name = "FILE")]
    pub sources: Vec<PathBuf>,
    /// Also give a source cases outside the judge's limits
    #[arg(long, requires = "sources")]
    beyond_judge: bool,
    /// The brute force that the solvers of a folder or a file are checked against
    #[arg(long, value_name = "FILE", requires = "problem")]
    brute: Option<PathBuf>,
    #[command(flatten)]
    module: ModuleFlags,
    /// Check C, C++ and Rust without sanitizers and overflow checks
    #[arg(long)]
    no_sanitizers: bool,
    /// Add the solvers of a program that speaks the worker protocol; may be repeated
    #[arg(long = "command", value_name = "COMMAND", requires = "problem")]
    commands: Vec<String>,
    #[command(flatten)]
    pub order: OrderFlag,
}

impl From<&ModuleFlags> for SourceFlags {
    fn from(module: &ModuleFlags) -> Self {
        Self { module: module.clone(), ..Self::default() }
    }
}

impl SourceFlags {
    /// For a command that takes no sources.
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub fn ordered(order: Option<String>) -> Self {
        Self { order: OrderFlag { order }, ..Self::default() }
    }

    pub fn request<'a>(&'a self, run: &RunFlags, context: &Context<'a>) -> Request<'a> {
        let ModuleFlags { mut entries, generator, reference, tolerance, python } =
            self.module.clone();
        let hints = Hints {
            entry: (!self.sources.is_empty()).then(|| entries.pop()).flatten(),
            python: python.or_else(|| python_beside_us().filter(|_| !entries.is_empty())),
            functions: entries,
            largest_size: None,
            time_limit: run.timeout,
            reference,
            tolerance,
            order: self.order.order.clone(),
            no_sanitizers: self.no_sanitizers,
            brute: self.brute.clone(),
            generator,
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
