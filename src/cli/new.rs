//! `new`

use std::path::{Path, PathBuf};

use super::context::{Context, Found};
use crate::{
    commands::new,
    error::{Error, Result},
    report::Block,
    toolchain::languages,
};

#[derive(clap::Args)]
pub(super) struct Args {
    folder: PathBuf,
    /// python, java, c, cpp, rust, javascript, typescript or go, or its extension
    #[arg(long, visible_alias = "lang", value_name = "NAME", default_value = "python")]
    language: String,
    /// Programs that read standard input, or functions with a signature and constraints
    #[arg(long, value_parser = ["programs", "functions"], default_value = "programs")]
    form: String,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Found> {
    const NAMES: [(&str, &str); 4] =
        [("python", "py"), ("rust", "rs"), ("javascript", "js"), ("typescript", "ts")];
    let typed = args.language.to_lowercase();
    let extension =
        NAMES.iter().find(|(name, _)| *name == typed).map_or(&*typed, |(_, extension)| extension);
    let known = NAMES.map(|(name, _)| name).into_iter().chain(["java", "c", "cpp", "go"]);
    let language = languages::of(Path::new(&format!("x.{extension}")))
        .ok_or_else(|| Error::unknown("language", &typed, known))?;
    let names = new::run(&args.folder, language, args.form == "functions")?;

    let folder = args.folder.to_string_lossy();
    let next =
        shlex::try_join(context.program.iter().map(String::as_str).chain(["check", &folder]))
            .unwrap_or_default();
    context.console.blocks(&[Block::Paragraph(format!(
        "wrote {} in {folder}. Now run:\n  {next}",
        names.join(", ")
    ))])?;
    Ok(Found::Nothing)
}
