//! How a search for the costliest input reads.

use super::{Block, check, units};
use crate::{api::Metric, results::Worst};

pub(crate) fn blocks(worst: &Worst) -> Vec<Block> {
    let Worst { solver, against, metric, .. } = worst;
    let unit = |metric: Metric| match (against, metric) {
        (Some(_), _) => units::number,
        (None, Metric::Time) => units::time,
        (None, _) => units::count,
    };
    let subject = against.as_ref().map_or(solver.clone(), |other| format!("{solver} over {other}"));
    let mut blocks = vec![Block::heading(
        2,
        format!(
            "worst found for {subject}, in {} from {}",
            units::some(worst.tried, "input"),
            worst.origin
        ),
    )];
    let counted = (*metric != Metric::Time || worst.time.is_none()).then(|| {
        (*metric, worst.cost, worst.typical, units::number(worst.cost / worst.typical.max(1e-9)))
    });
    let timed =
        worst.time.zip(worst.typical_time).zip(worst.slowdown).map(|((time, typical), ratio)| {
            (
                Metric::Time,
                time,
                typical,
                format!(
                    "{} ({} - {})",
                    units::number(ratio.value),
                    units::number(ratio.low),
                    units::number(ratio.high)
                ),
            )
        });
    if worst.tried > 0 {
        let rows = counted.into_iter().chain(timed).map(|(metric, cost, typical, ratio)| {
            vec![metric.to_string(), unit(metric)(cost), unit(metric)(typical), ratio]
        });
        blocks.push(Block::table(&["", ">worst found", ">typical", ">ratio"], rows));
        let input = worst.shown.clone().unwrap_or_else(|| check::shorten(worst.input.text()));
        blocks.push(Block::Verbatim(check::labelled(
            [("input", Some(input)), ("saved", worst.saved.clone())],
            false,
        )));
        blocks.push(Block::Paragraph(
            "This is the worst that the search found. A worse input may exist.".into(),
        ));
    }
    blocks.extend(check::findings(&worst.failures, &worst.disputes));
    blocks
}
