//! How a cost in two variables reads.

use super::{Block, check, growth, units};
use crate::results::{ClaimRow, FormFit, Surface};

pub(crate) fn blocks(surface: &Surface) -> Vec<Block> {
    let Surface { x, y, about, fits, claims, .. } = surface;
    let names: Vec<String> = fits
        .iter()
        .map(|row| {
            format!("{}: {}", row.solver, growth::measure(row.metric, row.counter.as_deref()))
        })
        .collect();
    let measured = |ClaimRow { solver, claim, .. }: &ClaimRow| {
        let mut own = fits.iter().filter(|row| row.solver == *solver && row.metric == claim.metric);
        own.find(|row| row.counter == claim.counter)?.fit.form.clone()
    };
    let mut blocks = vec![
        Block::heading(4, format!("over {x} and {y}: {about}")),
        forms([x, y], names.iter().map(String::as_str).zip(fits.iter().map(|row| &row.fit))),
        growth::claims(claims, |claim| growth::stating(claim, &claim.axis), measured),
    ];
    blocks.extend(check::findings(&surface.failures, &surface.disputes));
    blocks
}

pub(crate) fn forms<'a>(
    [x, y]: [&str; 2],
    rows: impl Iterator<Item = (&'a str, &'a FormFit)>,
) -> Block {
    let rows = rows.map(|(name, fit)| {
        let [a, b] = fit.exponents.map(|both| both.map(units::hundredths)).unwrap_or_default();
        let form = fit.form.clone().unwrap_or("cannot tell".into());
        vec![name.into(), form, fit.also.join(", "), a, b, fit.note.clone().unwrap_or_default()]
    });
    let [x, y] = [x, y].map(|name| format!(">exponent of {name}"));
    Block::table(&["series", "form", "not ruled out", &x, &y, "remarks"], rows)
}
