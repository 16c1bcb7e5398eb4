//! Compares the benchmarks that a project already has: its Cargo bench targets, or those of any command.
//!
//! Each side becomes a list of suites, and from there on all are timed alike.

mod pairing;
mod turns;

pub(crate) use pairing::Side;

use super::{
    entries,
    options::{OLD, Options},
};
use crate::{
    commands::suite::selects,
    error::{Error, Result},
    results::{Comparison, TimeRow},
};

/// Compares the benchmarks with these `names`, or all of them, or `only` one row.
pub(crate) fn run(
    sides: &[Side; 2],
    names: &[String],
    only: Option<&TimeRow>,
    options: Options,
) -> Result<Comparison> {
    let (began, baseline) = (options.lab.now(), sides[OLD].label.clone());
    let mut result = Comparison {
        baseline,
        threshold: options.threshold,
        times_only: true,
        ..Comparison::default()
    };
    let paired = pairing::pair(options.lab, sides, pairing::Wanted { names, only }, &mut result)?;
    let is_found = |name: &&String| paired.offered.iter().any(|own| selects(name, own));
    if let Some(name) = names.iter().find(|name| only.is_none() && !is_found(name)) {
        return Err(Error::unknown("benchmark", name, paired.offered.iter().map(String::as_str)));
    }
    turns::time(paired, options.for_timing(began), &mut result)?;
    entries::pay(options, &result);
    Ok(result)
}
