//! `report`

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::context::Context;
use crate::pages;
use crate::{
    error::Result, import::text::Text, progress::Progress, report::folder, results::Record,
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The results.json of `bench` or `scale`, or - for standard input
    #[arg(value_name = "RESULTS.json")]
    results: PathBuf,
    /// The folder to write to [default: the report that the file is part of, or else
    /// reports/latest/rebuilt]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<()> {
    let text = Text::read(&args.results)?;
    let mut record = Record::read(&text)?;
    let home =
        args.results.parent().filter(|path| path != &Path::new("")).unwrap_or(Path::new("."));
    let out = match &args.out {
        Some(out) => out,
        None if folder::holds(home, &args.results) => home,
        None => Path::new("reports/latest/rebuilt"),
    };

    // criterion's plots cannot be drawn from the record, so they are carried over.
    let (mut files, mut lost) = (Vec::new(), 0);
    for problem in &mut record.problems {
        problem.criterion.retain(|plot| {
            let svg = fs::read_to_string(home.join(&plot.path));
            lost += usize::from(svg.is_err());
            svg.map(|svg| files.push((plot.path.clone(), svg))).is_ok()
        });
    }
    if lost > 0 {
        context.console.note(&format!(
            "{lost} of criterion's plots are not beside the file, and are left out"
        ));
    }
    // The results stay as they are, with any keys that a later release has added.
    files.extend(pages::of_record_as(&record, text.content));
    folder::publish(out, &files)?;
    context.console.print(&format!("report: {}\n", out.join("index.html").display()))?;
    Ok(())
}
