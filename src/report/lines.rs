//! How the work of the lines reads in a few words.

use super::{class::brief, units};
use crate::results::{LineGrowth, Place};

/// A line with a smaller share of the work is not worth naming, unless it is the first.
const LEAST_SHARE: f64 = 0.1;
const MOST_NAMED: usize = 3;

/// Such as `line 6` or `line 2 of pairs.py`.
pub(crate) fn name(Place { file, line }: &Place) -> String {
    format!("line {line}{}", file.as_ref().map(|file| format!(" of {file}")).unwrap_or_default())
}

/// Its class, or nothing if that cannot be told.
pub(crate) fn growth(line: &LineGrowth) -> Option<String> {
    line.fit.is_telling().then(|| brief(&line.fit))
}

pub(crate) fn share(share: f64) -> String {
    if share < 0.005 { "under 1%".into() } else { format!("{:.0}%", 100.0 * share) }
}

/// A sentence for each of the lines with most work, such as `line 6: n^2, 94% of the work`.
pub(crate) fn leading(lines: &[LineGrowth]) -> Vec<String> {
    let named =
        lines.iter().enumerate().take_while(|(rank, own)| *rank == 0 || own.share >= LEAST_SHARE);
    let sentences = named.take(MOST_NAMED).map(|(rank, own)| {
        let growth = growth(own).map(|growth| growth + ", ").unwrap_or_default();
        let size =
            if rank == 0 { format!(" at n = {}", units::whole(own.size)) } else { String::new() };
        format!("{}: {growth}{} of the work{size}", name(&own.place), share(own.share))
    });
    sentences.collect()
}
