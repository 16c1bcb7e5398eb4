//! A command whose feature is off.

use super::context::Context;
use crate::error::{Error, Result};

#[derive(clap::Args)]
pub(super) struct Args {
    #[arg(allow_hyphen_values = true, hide = true)]
    words: Vec<String>,
}

pub(super) fn run(_: &Args, _: &Context) -> Result<()> {
    let feature = match module_path!().rsplit(':').next() {
        Some("fit") => "fit",
        Some("completions") => "terminal",
        _ => "report",
    };
    Err(Error::without_feature(feature, "this command"))
}
