//! One row's change since the first commit, with a line for each later one.

use plotters::style::text_anchor::HPos;

use super::{
    canvas::{self, FAINT, INK, WIDTH},
    ruler::{Ruler, Spacing},
    style::Style,
};
use crate::{report::document::Chart, results::HistoryRow};

const TOP: i32 = 46;
const ROW: i32 = 17;
const NAMES: i32 = 210;

pub(in crate::pages) fn chart(row: &HistoryRow, threshold: f64, number: usize) -> Chart {
    let ends =
        row.points.iter().flat_map(|point| [point.low, point.high]).chain([-threshold, threshold]);
    let ruler =
        Ruler::covering(ends.map(|change| 100.0 * change), Spacing::Linear, (NAMES, WIDTH - 16));
    let (x, bottom) =
        (|change: f64| ruler.pixel(100.0 * change), TOP + ROW * row.points.len() as i32);
    let svg = canvas::draw(bottom + 26, |canvas| {
        canvas.heading(
            &row.id(),
            "change in time since the first commit; triangles mark the commits that changed it",
        );
        canvas.x_axis(&ruler, (TOP, bottom), |percent| {
            format!("{}%", (percent * 100.0).round() / 100.0)
        });
        canvas.line([(x(0.0), TOP), (x(0.0), bottom)], FAINT, 1);
        let mut last = (x(0.0), TOP);
        for (y, point) in (TOP + ROW / 2..).step_by(ROW as usize).zip(&row.points) {
            let style =
                Style::nth(usize::from(row.steps.iter().any(|step| step.commit == point.commit)));
            canvas.text(&canvas::clip(&point.label, NAMES - 10), (6, y), HPos::Left, INK);
            canvas.line(
                [std::mem::replace(&mut last, (x(point.change), y)), (x(point.change), y)],
                FAINT,
                1,
            );
            canvas.line([(x(point.low), y), (x(point.high), y)], style.colour, 3);
            canvas.marker((x(point.change), y), style);
        }
    });
    Chart { title: row.id(), path: format!("charts/{number}.svg"), svg }
}
