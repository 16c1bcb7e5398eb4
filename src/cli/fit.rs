//! `fit`

use std::path::PathBuf;

use rayon::prelude::*;
use serde::Serialize;

use super::context::{Context, Found};
use crate::{
    error::Result,
    import::{
        measurements::{self, Hints},
        text::Text,
    },
    progress::Progress,
    report,
    results::Fit,
    stats::fit::{self, Source},
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// CSV or TSV such as name,n,time; the JSON of hyperfine or Google Benchmark; or - for standard input
    file: PathBuf,
    /// The column or parameter that holds the size
    #[arg(long, value_name = "NAME")]
    size: Option<String>,
    /// The column to fit
    #[arg(long, value_name = "COLUMN")]
    time: Option<String>,
    /// The column that names each series
    #[arg(long, value_name = "COLUMN")]
    name: Option<String>,
    /// The decimal mark, where the numbers leave it open
    #[arg(long, value_name = "MARK", value_parser = ["point", "comma"])]
    decimal: Option<String>,
    /// The values are exact counts, not timings
    #[arg(long)]
    exact: bool,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row {
    name: String,
    #[serde(flatten)]
    fit: Fit,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Found> {
    let decimal = args.decimal.as_deref().map(|mark| if mark == "comma" { ',' } else { '.' });
    let hints = Hints {
        size: args.size.clone(),
        value: args.time.clone(),
        name: args.name.clone(),
        decimal,
    };
    let (all, notes) = measurements::read(&Text::read(&args.file)?, &hints)?;
    notes.iter().for_each(|note| context.console.note(note));

    let source = if args.exact { Source::Count } else { Source::Timing };
    let rows: Vec<Row> = all
        .into_par_iter()
        .map(|named| Row { fit: fit::fit(&named.points, source), name: named.name })
        .collect();
    if args.json {
        context.console.json(&rows)?;
    } else {
        context.console.blocks(&[report::growth::fits(
            "name",
            rows.iter().map(|row| (row.name.as_str(), &row.fit)),
        )])?;
    }
    Ok(Found::Nothing)
}
