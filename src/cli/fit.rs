//! `fit`

use std::path::PathBuf;

use rayon::prelude::*;
use serde::Serialize;

use super::context::Context;
use crate::pages;
use crate::{
    error::{Error, Result},
    measurements::{self, Hints, Measurements, Named},
    progress::Progress,
    report::{self, folder},
    results::{Fit, FormFit},
    stats::{
        fit::{self, Source},
        surface,
    },
};

const MOST_SERIES: usize = 5000;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A table, the output of a benchmarking tool, criterion's folder, or - for standard input
    file: PathBuf,
    /// The column or parameter that holds the size. Give it twice for a cost in two variables
    #[arg(long = "size", value_name = "COLUMN")]
    sizes: Vec<String>,
    /// The column to fit, by its title or its number; may be repeated
    #[arg(long = "time", value_name = "COLUMN")]
    values: Vec<String>,
    /// A column that tells series apart; may be repeated
    #[arg(long = "name", value_name = "COLUMN")]
    names: Vec<String>,
    /// A column that only tells repeats apart; may be repeated
    #[arg(long, value_name = "COLUMN")]
    repeats: Vec<String>,
    /// The decimal mark, where the numbers leave it open
    #[arg(long, value_name = "MARK", value_parser = ["point", "comma"])]
    decimal: Option<String>,
    /// The values are exact counts, not timings
    #[arg(long)]
    exact: bool,
    /// Draw the points and the fitted curves into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row<'a, F> {
    name: &'a str,
    #[serde(flatten)]
    fit: &'a F,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<()> {
    if args.sizes.len() > 2 || (args.sizes.len() == 2 && args.sizes[0] == args.sizes[1]) {
        return Err(Error::Usage("--size names one variable, or two different ones".into()));
    }
    let hints = Hints {
        sizes: args.sizes.clone(),
        values: args.values.clone(),
        names: args.names.clone(),
        repeats: args.repeats.clone(),
        decimal: args.decimal.as_deref().map(|mark| if mark == "comma" { ',' } else { '.' }),
        is_exact: args.exact,
    };
    let (Measurements { series, notes }, title) =
        (measurements::open(&args.file, &hints)?, args.file.to_string_lossy());
    if series.len() > MOST_SERIES {
        return Err(Error::in_file(
            &title,
            format!("it has more than the limit of {MOST_SERIES} series"),
        ));
    }
    notes.iter().for_each(|note| context.console.note(note));
    let source = if args.exact { Source::Count } else { Source::Timing };
    let names = || series.iter().map(|named| named.name.as_str());

    let (forms, lines): (Vec<FormFit>, Vec<Named>) = match &args.sizes[..] {
        [x, y] => (
            series.iter().map(|named| surface::fit(&named.triples(), [x, y], source)).collect(),
            series
                .iter()
                .filter(|_| args.out.is_some())
                .flat_map(|named| named.lines(y))
                .take(MOST_SERIES)
                .collect(),
        ),
        _ => Default::default(),
    };
    let drawn = if forms.is_empty() { &series } else { &lines };
    let fits: Vec<Fit> = drawn.par_iter().map(|named| fit::fit(&named.points, source)).collect();
    let table = || match &args.sizes[..] {
        [x, y] => report::surface::forms([x, y], names().zip(&forms)),
        _ => report::growth::fits("name", names().zip(&fits)),
    };
    match (args.json, forms.is_empty()) {
        (false, _) => context.console.blocks(&[table()])?,
        (true, true) => context.console.json(&rows(&series, &fits))?,
        (true, false) => context.console.json(&rows(&series, &forms))?,
    }
    if let Some(out) = &args.out {
        if cfg!(not(feature = "report")) {
            return Err(Error::without_feature("report", "charts"));
        }
        // A folder of its own, so that the report of `bench` stays.
        let out = if folder::holds(out, "results.json".as_ref()) { &out.join("fit") } else { out };
        folder::publish(
            out,
            &pages::of_fits(&title, &notes, table(), &drawn.iter().zip(&fits).collect::<Vec<_>>()),
        )?;
        context.console.note(&format!("the charts are in {}", out.join("index.html").display()));
    }
    Ok(())
}

fn rows<'a, F>(series: &'a [Named], fits: &'a [F]) -> Vec<Row<'a, F>> {
    series.iter().zip(fits).map(|(named, fit)| Row { name: &named.name, fit }).collect()
}
