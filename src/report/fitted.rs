//! The page that `fit --out` writes.

use super::{Block, chart, document::collect_charts, html};
use crate::{import::measurements::Named, results::Fit};

/// More charts than these would make a page that no one reads.
const MOST_DRAWN: usize = 200;

/// Pairs of path and content.
pub(crate) fn files(
    title: &str,
    notes: &[String],
    table: Block,
    series: &[(&Named, &Fit)],
) -> Vec<(String, String)> {
    let mut blocks = vec![Block::heading(1, title), table, Block::List(notes.into())];
    blocks.push(Block::Paragraph(match series.len() {
        ..=MOST_DRAWN => "Markers are measurements, and a line is the fitted class.".into(),
        count => format!("Only the first {MOST_DRAWN} of the {count} series are drawn."),
    }));
    blocks.push(Block::Charts(chart::fitted::charts(&series[..series.len().min(MOST_DRAWN)])));
    let mut files = Vec::new();
    collect_charts(&blocks, &mut files);
    files.push(("index.html".into(), html::render(&blocks)));
    files
}
