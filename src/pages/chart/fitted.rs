//! Other people's measurements, with their fitted curves.

use super::{
    plot::{MOST_CURVES, Plot},
    ruler::Spacing,
    style::Style,
};
use crate::{
    api::Class,
    measurements::Named,
    report::{class::brief, document::Chart, units},
    results::Fit,
};

pub(in crate::pages) fn charts(all: &[(&Named, &Fit)]) -> Vec<Chart> {
    let alike = all.chunk_by(|a, b| a.0.ns.is_some() == b.0.ns.is_some());
    let charts =
        (1..).zip(alike.flat_map(|alike| alike.chunks(MOST_CURVES))).map(|(number, group)| {
            let scaled = |named: &Named, points: &[(f64, f64)]| -> Vec<(f64, f64)> {
                points
                    .iter()
                    .map(|&(size, value)| (size, value * named.ns.unwrap_or(1.0)))
                    .collect()
            };
            let points: Vec<_> =
                group.iter().map(|(named, _)| scaled(named, &named.points)).collect();
            let is_steep = group.iter().all(|(_, fit)| fit.class >= Some(Class::Exponential));
            let (what, unit): (_, fn(f64) -> String) = if group[0].0.ns.is_some() {
                ("time", units::time)
            } else {
                ("value", units::count)
            };
            let x = if is_steep { Spacing::Linear } else { Spacing::Decimal };
            let plot = Plot::covering(&points.concat(), [x, Spacing::Decimal], unit);
            let key = (0..)
                .zip(group)
                .map(|(place, (named, fit))| (Style::nth(place), named.name.as_str(), brief(fit)));
            let title = format!("{what} against size");
            let svg = plot.draw([&title, "", "size"], &key.collect::<Vec<_>>(), &|canvas| {
                for (place, (named, fit)) in group.iter().enumerate() {
                    plot.curve(
                        canvas,
                        &points[place],
                        &scaled(named, &fit.curve),
                        Style::nth(place),
                    );
                }
            });
            Chart { title, path: format!("charts/{number}.svg"), svg }
        });
    charts.collect()
}
