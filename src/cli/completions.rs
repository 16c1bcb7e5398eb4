//! `completions`

use super::context::Context;
use crate::error::Result;

#[derive(clap::Args)]
pub(super) struct Args {
    shell: clap_complete::Shell,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<()> {
    let (shown, mut script) = (
        context.commands.get_subcommands().filter(|command| !command.is_hide_set()).cloned(),
        Vec::new(),
    );
    clap_complete::generate(
        args.shell,
        &mut clap::Command::new("solverlab").subcommands(shown),
        "solverlab",
        &mut script,
    );
    context.console.print(&String::from_utf8_lossy(&script))
}
