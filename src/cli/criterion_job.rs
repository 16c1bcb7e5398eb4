//! One group of criterion's benchmarks, in the process that `bench` starts for it.

use super::{context::Context, open::Request, problem_flags::SourceFlags, shared_flags::RunFlags};
use crate::{
    catalog::Build,
    criterion_plots::Job,
    error::{Error, Result},
    json,
};

#[derive(clap::Args)]
pub(super) struct Args {
    job: String,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<()> {
    let job: Job = json::parse(&args.job).map_err(Error::Usage)?;
    let flags = SourceFlags::default();
    let request =
        Request { hints: job.hints.clone(), ..flags.request(&RunFlags::default(), context) };
    let opened = request.open(Some(&job.argument), &job.solvers, Build::Plain)?;
    job.run(context.lab(&opened.settings), &opened.problem)
}
