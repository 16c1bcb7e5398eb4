//! The command line: wiring and printing only.
//!
//! To add a command:
//!
//! 1. Put what it yields in `results`, and how that reads in `report`, as a list of `Block`s. The terminal, HTML
//!    and Markdown all print those.
//! 2. Plan its work in `commands/NAME.rs`: enter what it owes in the ledger, leave judging and timing to the
//!    engine, and pay the entries off. `commands/map.rs` is a short example.
//! 3. Give it flags in `cli/NAME.rs`, and list it here.
//! 4. Add it to `simulation/runs.rs`, so that the rules for all commands are tested on it.

#[cfg_attr(not(feature = "terminal"), path = "../absent/bar.rs")]
mod bar;
#[cfg_attr(not(feature = "report"), path = "../absent/command.rs")]
mod bench;
#[cfg_attr(not(feature = "report"), path = "../absent/command.rs")]
mod calibrate;
mod check;
mod compare;
mod compare_flags;
#[cfg_attr(not(feature = "terminal"), path = "../absent/command.rs")]
mod completions;
mod console;
mod context;
#[cfg_attr(not(feature = "report"), path = "../absent/command.rs")]
mod criterion_job;
#[cfg_attr(not(feature = "report"), path = "../absent/command.rs")]
mod explain;
#[cfg_attr(not(feature = "fit"), path = "../absent/command.rs")]
mod fit;
mod history;

mod in_test;
mod invocation;
mod list;
#[cfg_attr(not(feature = "report"), path = "../absent/command.rs")]
mod map;
mod new;
mod open;
mod problem_flags;
mod race;
#[cfg(all(test, feature = "fit", feature = "report", feature = "terminal"))]
mod reference;
#[cfg_attr(not(feature = "report"), path = "../absent/command.rs")]
mod report;
mod scale;
mod shared_flags;
mod solve;
mod worst;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use console::Console;
use context::Context;

pub use in_test::assert_right;
use invocation::Invocation;

use crate::judge;
use crate::{
    catalog::Registry,
    engine::ledger::{Ledger, State},
    error::{Error, Result},
    report::conclusion,
    worker,
};

/// Cross-checks, races and plots the solvers of one problem.
///
/// Exit codes: 0 nothing found, 1 a finding, 2 bad usage or input, or something that was not judged.
#[derive(Parser)]
#[command(name = "solverlab", bin_name = "solverlab", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Check, race and plot every solver, and write a report
    Bench(bench::Args),
    /// Find the smallest input on which a solver fails
    Check(check::Args),
    /// Time solvers side by side and rank them
    Race(race::Args),
    /// Show which solver wins where, over two parameters
    Map(map::Args),
    /// Measure how each solver's time, work and memory grow with its input
    Scale(scale::Args),
    /// Fit growth classes to measurements from a file
    Fit(fit::Args),
    /// Search for the input that costs a solver most
    Worst(worst::Args),
    /// Compare your code with a git revision: its answers, counts and time
    Compare(compare::Args),
    /// Time each commit of a range against the first, and find sudden and gradual slowdowns
    History(history::Args),
    /// Find out how small a slowdown `compare` can catch on this machine
    Calibrate(calibrate::Args),
    /// Show what each solver does on one input
    Explain(explain::Args),
    /// Write a report again from its results.json, without measuring
    Report(report::Args),
    /// Print the answer to each case
    Solve(solve::Args),
    /// Write a problem folder to start from
    New(new::Args),
    /// Show the problems with their solvers, workloads and axes
    List(list::Args),
    /// Print the completions for a shell
    Completions(completions::Args),
    /// Serve the worker protocol on standard input and output
    #[command(hide = true)]
    Worker,
    /// Serve a program that reads standard input
    #[command(hide = true)]
    Program { programs: String },
    /// Run a program and print its peak memory
    #[command(hide = true)]
    Peak {
        #[arg(required = true)]
        words: Vec<std::ffi::OsString>,
    },
    /// Kill the process groups on standard input when it closes
    #[command(hide = true)]
    Guard,
    /// Run one group of criterion benchmarks
    #[command(hide = true)]
    CriterionJob(criterion_job::Args),
    /// Answer a test runner that asks a bench target for its tests
    #[command(hide = true)]
    NoTests,
}

/// Runs the command line on `registry`. Call it first thing in the `main` of a binary, or of a
/// bench target with `harness = false`.
///
/// The executable starts copies of itself as workers, so it must build the same registry each time.
pub fn main(registry: Registry) -> ExitCode {
    let commands = Cli::command();
    let Invocation { args, program, name, is_bench } =
        Invocation::detect(|word| commands.find_subcommand(word).is_some());
    let command = Cli::parse_from(&args).command;
    let (console, ledger) = (Console::default(), Ledger::default());
    let context = Context {
        registry: &registry,
        console: &console,
        ledger: &ledger,
        program,
        name,
        is_bench,
        args,
        commands: &commands,
    };
    let ending = registry.validate().and_then(|()| run(command, &context));
    if let Err(error) = &ending {
        console.error(&error.to_string());
        ledger.enter(
            ["", "the rest of the run", ""],
            State::NotJudged("it ended with the error above".into()),
        );
    }
    let conclusion = ledger.conclusion();
    if let Ok(Some(code)) = ending {
        return code.into();
    }
    // An error says by itself that the work was not done.
    if ending.is_ok() || !conclusion.findings.is_empty() {
        console.conclude(&conclusion::blocks(&conclusion));
    }
    conclusion.exit_code().into()
}

/// Gives an exit code only if another build of this program has taken over, with a ledger of its own.
fn run(command: Command, context: &Context) -> Result<Option<u8>> {
    // A command that judges nothing owes only its own work.
    let done = |work: Result<()>| {
        work.map(|()| context.ledger.enter(["", "the command", ""], State::Passed))
    };
    match command {
        Command::Bench(args) => bench::run(&args, context),
        Command::Check(args) => check::run(&args, context),
        Command::Race(args) => race::run(&args, context),
        Command::Map(args) => map::run(&args, context),
        Command::Scale(args) => scale::run(&args, context),
        Command::Worst(args) => worst::run(&args, context),
        Command::Compare(args) => return compare::run(&args, context),
        Command::History(args) => return compare::run(&args.into(), context),
        Command::Explain(args) => explain::run(&args, context),
        Command::Solve(args) => solve::run(&args, context),
        Command::Fit(args) => done(fit::run(&args, context)),
        Command::Calibrate(args) => done(calibrate::run(&args, context)),
        Command::Report(args) => done(report::run(&args, context)),
        Command::New(args) => done(new::run(&args, context)),
        Command::List(args) => done(list::run(&args, context)),
        Command::Completions(args) => done(completions::run(&args, context)),
        Command::Worker => done(
            worker::serve(&context.registry.served())
                .map_err(Error::io("serve as a worker".into())),
        ),
        Command::Program { programs } => done(judge::serve_program(&programs)),
        Command::Peak { words } => done(judge::print_peak(&words)),
        Command::Guard => {
            worker::guard::serve();
            done(Ok(()))
        }
        Command::CriterionJob(args) => done(criterion_job::run(&args, context)),
        Command::NoTests => done(Ok(())),
    }
    .map(|()| None)
}
