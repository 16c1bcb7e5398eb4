//! A metric against size: log-log, or log-linear on an exponential axis. Either way the expected
//! growth is a straight line.

use plotters::style::Color;

use super::{
    canvas::{Canvas, INK},
    plot::{MOST_CURVES, Plot},
    ruler::Spacing,
    style::Style,
};
use crate::{
    api::Metric,
    report::{document::Chart, growth::cell, units},
    results::{Crossover, ProblemRecord, Series, Sweep},
    stats::median,
};

/// The charts of one metric, all on the same scales. The solvers that the problem's questions are about
/// share the first.
pub(in crate::pages) fn charts(
    problem: &ProblemRecord,
    sweep: &Sweep,
    metric: Metric,
    stem: &str,
) -> Vec<Chart> {
    let shown: Vec<&Series> =
        sweep.series.iter().filter(|series| !visible(series, metric).is_empty()).collect();
    let x = if sweep.exponential { Spacing::Linear } else { Spacing::Decimal };
    let (y, unit): (_, fn(f64) -> String) = match metric {
        Metric::Time => (Spacing::Decimal, units::time),
        Metric::Heap | Metric::Memory => (Spacing::Binary, units::bytes),
        _ => (Spacing::Decimal, units::count),
    };
    let points: Vec<_> = shown.iter().flat_map(|series| visible(series, metric)).collect();
    let (plot, solvers) = (Plot::covering(&points, [x, y], unit), problem.solver_names());

    let (featured, others): (Vec<&Series>, Vec<_>) =
        shown.iter().partition(|series| problem.is_featured(&series.solver));
    let groups = featured.chunks(MOST_CURVES + 2).chain(others.chunks(MOST_CURVES));
    let charts = (1..).zip(groups).map(|(number, group)| {
        let title = format!("{metric} along {}", sweep.axis);
        let style = |series: &Series| Style::of(&series.solver, &solvers);
        let fit = |series: &Series| sweep.fit(&series.solver, metric);
        let key = group
            .iter()
            .map(|series| (style(series), series.solver.as_str(), cell(sweep, series, metric)));
        let svg =
            plot.draw([&title, &sweep.about, &sweep.axis], &key.collect::<Vec<_>>(), &|canvas| {
                for series in group {
                    if metric == Metric::Time {
                        spread(&plot, canvas, series, style(series));
                    }
                    plot.curve(
                        canvas,
                        &visible(series, metric),
                        fit(series).filter(|fit| fit.is_telling()).map_or(&[], |fit| &fit.curve),
                        style(series),
                    );
                }
                let swaps = sweep.crossovers.iter().filter(|_| metric == Metric::Time);
                swaps.for_each(|swap| crossover(&plot, canvas, swap, group));
            });
        Chart { title, path: format!("{stem}-{metric}-{number}.svg"), svg }
    });
    charts.collect()
}

/// A log scale has no place for a zero.
fn visible(series: &Series, metric: Metric) -> Vec<(f64, f64)> {
    series.values(metric).into_iter().filter(|&(_, value)| value > 0.0).collect()
}

/// A band from the fastest heat to the slowest, and a bar where the solver was cut off.
fn spread(plot: &Plot, canvas: &Canvas, series: &Series, style: Style) {
    let timed = series.points.iter().filter(|point| point.ns.is_some());
    let spread: Vec<_> =
        timed.map(|point| (point.size as f64, median::estimate(&point.samples))).collect();
    let upper = spread.iter().map(|(size, time)| plot.at((*size, time.high)));
    let lower = spread.iter().rev().map(|(size, time)| plot.at((*size, time.low)));
    canvas.area(upper.chain(lower).collect::<Vec<_>>(), style.colour.mix(0.22));
    if let (Some(_), Some(&last)) = (series.cut_off, visible(series, Metric::Time).last()) {
        let (x, y) = plot.at(last);
        canvas.line([(x + 9, y - 7), (x + 9, y + 7)], style.colour, 3);
    }
}

/// A bracket over the sizes between which two of the chart's solvers swap places.
fn crossover(plot: &Plot, canvas: &Canvas, swap: &Crossover, group: &[&Series]) {
    let is_party =
        |series: &&&Series| [&swap.faster_below, &swap.faster_above].contains(&&series.solver);
    let points = group.iter().filter(is_party).flat_map(|series| &series.points);
    let ends: Vec<f64> = points
        .filter(|point| [swap.low, swap.high].contains(&point.size))
        .filter_map(|point| point.ns)
        .collect();
    if ends.len() == 4 {
        let y = plot.y.pixel(median::geometric_mean(ends.into_iter()));
        let [low, high] = [swap.low, swap.high].map(|size| plot.x.pixel(size as f64));
        canvas.line([(low, y - 4), (low, y), (high, y), (high, y - 4)], INK, 1);
        canvas.ring((low.midpoint(high), y), INK, 1);
    }
}
