//! Each solver's time over the best, on all workloads together.

use plotters::style::text_anchor::HPos;

use super::{
    canvas::{self, GRID, INK, WIDTH},
    ruler::Ruler,
    style::Style,
};
use crate::{
    report::{document::Chart, units},
    results::ProblemRecord,
};

const TOP: i32 = 46;
const ROW: i32 = 21;
/// The column on the right that spells out each ratio.
const RATIOS: i32 = 66;

pub(in crate::pages) fn chart(problem: &ProblemRecord, stem: &str) -> Option<Chart> {
    let placed = problem.race.overall.iter();
    let placed: Vec<_> =
        placed.filter_map(|total| Some((&total.solver, total.placing.as_ref()?.ratio))).collect();
    let names = placed.iter().map(|(name, _)| canvas::text_width(name)).max()?.clamp(40, 180);
    let ends = placed.iter().flat_map(|(_, ratio)| [ratio.low, ratio.high]).chain([1.0]);
    let ruler = Ruler::for_ratios(ends, (names + 14, WIDTH - RATIOS));
    let (solvers, bottom) = (problem.solver_names(), TOP + ROW * placed.len() as i32);
    let about = match &problem.race.workloads[..] {
        [only] => format!("on {}", only.name),
        all => format!("on each of {} workloads, then the geometric mean", all.len()),
    };
    let title = "Time relative to the fastest".to_string();
    let svg = canvas::draw(bottom + 26, |canvas| {
        canvas.heading(&title, &about);
        canvas.x_axis(&ruler, (TOP, bottom), units::times);
        for (y, (name, ratio)) in (TOP + ROW / 2..).step_by(ROW as usize).zip(&placed) {
            let style = Style::of(name, &solvers);
            canvas.text(&canvas::clip(name, names), (6, y), HPos::Left, INK);
            canvas.line([(ruler.pixels.0, y), (ruler.pixels.1, y)], GRID, 1);
            canvas.line([ratio.low, ratio.high].map(|end| (ruler.pixel(end), y)), style.colour, 3);
            canvas.marker((ruler.pixel(ratio.value), y), style);
            canvas.text(&(units::number(ratio.value) + "×"), (WIDTH - 6, y), HPos::Right, INK);
        }
    });
    Some(Chart { title, path: format!("{stem}-overall.svg"), svg })
}
