//! `new`

use std::path::PathBuf;

use super::context::Context;
use crate::{error::Result, judge, report::Block};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The folder to write
    folder: PathBuf,
    /// python, java, c, cpp, rust, javascript, typescript or go, or its extension
    #[arg(long, visible_alias = "lang", value_name = "NAME", default_value = "python")]
    language: String,
    /// Programs with the format of their input, programs with a generator, or functions with a signature
    #[arg(long, value_parser = ["programs", "generator", "functions"], default_value = "programs")]
    form: String,
    /// Write what this LeetCode statement says as problem.toml and examples.jsonl instead
    #[arg(long, value_name = "FILE", conflicts_with_all = ["language", "form"])]
    statement: Option<PathBuf>,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<()> {
    let names = match &args.statement {
        Some(path) => judge::write_from_statement(&args.folder, path, context.console)?,
        None => judge::write_folder(&args.folder, &args.language, &args.form)?,
    };

    let folder = args.folder.to_string_lossy();
    let next =
        shlex::try_join(context.program.iter().map(String::as_str).chain(["check", &folder]))
            .unwrap_or_default();
    context.console.blocks(&[Block::Paragraph(format!(
        "wrote {} in {folder}. Now run:\n  {next}",
        names.join(", ")
    ))])?;
    Ok(())
}
