//! A metric against size: log-log, or log-linear on an exponential axis. Either way the expected
//! growth is a straight line.

use plotters::style::{Color, text_anchor::HPos};

use super::{
    canvas::{self, Canvas, FAINT, GRID, INK, Point, WIDTH},
    ruler::{Ruler, Spacing},
    style::Style,
};
use crate::{
    api::Metric,
    report::{document::Chart, growth::brief, units},
    results::{Crossover, Series, Sweep},
    stats::median,
};

/// More curves than this cannot be told apart, so more solvers get more charts.
const MOST_CURVES: usize = 4;
const LEFT: i32 = 62;
const RIGHT: i32 = WIDTH - 18;
const TOP: i32 = 48;
const BOTTOM: i32 = 280;
const LEGEND: i32 = BOTTOM + 50;
const ROW: i32 = 19;

/// The charts of one metric, all on the same scales. A log scale has no place for a zero.
pub(in crate::report) fn charts(
    sweep: &Sweep,
    metric: Metric,
    solvers: &[&str],
    stem: &str,
) -> Vec<Chart> {
    let shown: Vec<&Series> =
        sweep.series.iter().filter(|series| !visible(series, metric).is_empty()).collect();
    let values = || shown.iter().flat_map(|series| visible(series, metric));
    let x_spacing = if sweep.exponential { Spacing::Linear } else { Spacing::Decimal };
    let y_spacing = if matches!(metric, Metric::Heap | Metric::Memory) {
        Spacing::Binary
    } else {
        Spacing::Decimal
    };
    let plot = Plot {
        sweep,
        metric,
        solvers,
        x: Ruler::covering(values().map(|(size, _)| size), x_spacing, (LEFT, RIGHT)),
        y: Ruler::covering(values().map(|(_, value)| value), y_spacing, (BOTTOM, TOP)),
    };
    // Neighbours in a registry are often near twins, whose curves would hide each other. So the
    // solvers are dealt out in turn.
    let count = shown.len().div_ceil(MOST_CURVES);
    let charts = (0..count).map(|index| {
        let group: Vec<&Series> = shown.iter().copied().skip(index).step_by(count).collect();
        Chart {
            title: format!("{metric} along {}", sweep.axis),
            path: format!("{stem}-{metric}-{}.svg", index + 1),
            svg: canvas::draw(LEGEND + ROW * group.len() as i32, |canvas| {
                plot.draw(canvas, &group)
            }),
        }
    });
    charts.collect()
}

fn visible(series: &Series, metric: Metric) -> Vec<(f64, f64)> {
    series.values(metric).into_iter().filter(|&(_, value)| value > 0.0).collect()
}

struct Plot<'a> {
    sweep: &'a Sweep,
    metric: Metric,
    solvers: &'a [&'a str],
    x: Ruler,
    y: Ruler,
}

impl Plot<'_> {
    fn at(&self, (size, value): (f64, f64)) -> Point {
        (self.x.pixel(size), self.y.pixel(value))
    }

    fn draw(&self, canvas: &Canvas, group: &[&Series]) {
        canvas.heading(&format!("{} along {}", self.metric, self.sweep.axis), &self.sweep.about);
        canvas.x_axis(&self.x, (TOP, BOTTOM), units::count);
        canvas.text(
            &canvas::clip(&self.sweep.axis, WIDTH / 2),
            ((LEFT + RIGHT) / 2, BOTTOM + 29),
            HPos::Center,
            FAINT,
        );
        let unit = match self.metric {
            Metric::Time | Metric::TimePerState => units::time,
            Metric::Heap | Metric::Memory => units::bytes,
            _ => units::count,
        };
        canvas.y_axis(&self.y, (LEFT, RIGHT), unit);
        canvas.line([(LEFT, TOP), (LEFT, BOTTOM), (RIGHT, BOTTOM)], GRID, 1);

        for (index, series) in group.iter().enumerate() {
            let style = Style::of(&series.solver, self.solvers);
            self.curve(canvas, series, style);
            let y = LEGEND + ROW * index as i32;
            let class = self.sweep.fit(&series.solver, self.metric).map(brief).unwrap_or_default();
            canvas.marker((14, y), style);
            canvas.text(&canvas::clip(&series.solver, 180), (26, y), HPos::Left, INK);
            canvas.text(&canvas::clip(&class, WIDTH - 214), (210, y), HPos::Left, FAINT);
        }
        if self.metric == Metric::Time {
            self.sweep.crossovers.iter().for_each(|swap| self.crossover(canvas, swap, group));
        }
    }

    fn curve(&self, canvas: &Canvas, series: &Series, style: Style) {
        let points: Vec<Point> =
            visible(series, self.metric).into_iter().map(|point| self.at(point)).collect();
        if self.metric == Metric::Time {
            let timed = series.points.iter().filter(|point| point.ns.is_some());
            let spread: Vec<_> =
                timed.map(|point| (point.size as f64, median::estimate(&point.samples))).collect();
            let upper = spread.iter().map(|(size, time)| self.at((*size, time.high)));
            let lower = spread.iter().rev().map(|(size, time)| self.at((*size, time.low)));
            canvas.area(upper.chain(lower).collect::<Vec<_>>(), style.colour.mix(0.22));
            if let (Some(_), Some(&(x, y))) = (series.cut_off, points.last()) {
                canvas.line([(x + 9, y - 7), (x + 9, y + 7)], style.colour, 3);
            }
        }
        if let Some(fit) = self.sweep.fit(&series.solver, self.metric) {
            let inside = fit.curve.iter().filter(|&&(_, value)| self.y.holds(value));
            canvas.line(inside.map(|&point| self.at(point)).collect::<Vec<_>>(), style.colour, 1);
        }
        points.into_iter().for_each(|point| canvas.marker(point, style));
    }

    /// A bracket over the sizes between which two of the chart's solvers swap places.
    fn crossover(&self, canvas: &Canvas, swap: &Crossover, group: &[&Series]) {
        let is_party =
            |series: &&&Series| [&swap.faster_below, &swap.faster_above].contains(&&series.solver);
        let points = group.iter().filter(is_party).flat_map(|series| &series.points);
        let ends: Vec<f64> = points
            .filter(|point| [swap.low, swap.high].contains(&point.size))
            .filter_map(|point| point.ns)
            .collect();
        if ends.len() == 4 {
            let y = self.y.pixel(median::geometric_mean(ends.into_iter()));
            let [low, high] = [swap.low, swap.high].map(|size| self.x.pixel(size as f64));
            canvas.line([(low, y - 4), (low, y), (high, y), (high, y - 4)], INK, 1);
            canvas.ring((low.midpoint(high), y), INK, 1);
        }
    }
}
