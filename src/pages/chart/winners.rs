//! A grid of two parameters, with each cell in the colour of its winner.

use plotters::style::{Color, WHITE, text_anchor::HPos};

use super::{
    canvas::{self, Canvas, FAINT, GRID, INK, Point, WIDTH},
    style::Style,
};
use crate::{
    pages::answers::factor,
    report::{document::Chart, units},
    results::{WinnerCell, WinnerMap},
};

const LEFT: i32 = 56;
const TOP: i32 = 66;
const ROW: i32 = 19;

pub(in crate::pages) fn chart(map: &WinnerMap, solvers: &[&str], path: &str) -> Chart {
    let (across, up, winners) =
        (map.values(|cell| cell.x), map.values(|cell| cell.y), map.winners());
    let size = (
        (WIDTH - LEFT - 6) / across.len().max(1) as i32,
        (240 / up.len().max(1) as i32).clamp(18, 44),
    );
    let bottom = TOP + size.1 * up.len() as i32;
    let signs = [
        (
            map.cells.iter().any(|cell| cell.lead.is_some()),
            "2.0×: the next solver takes twice as long",
        ),
        (map.cells.iter().any(|cell| cell.winners.len() > 1), "stripes: no clear winner"),
        (
            map.cells.iter().any(|cell| !cell.cut_off.is_empty()),
            "black corner: a solver was cut off or declined",
        ),
        (
            map.cells.iter().any(|cell| cell.winners.is_empty()),
            "grey: no one was timed, or there is no such input",
        ),
    ];
    let signs: Vec<&str> =
        signs.into_iter().filter_map(|(is_used, text)| is_used.then_some(text)).collect();
    let title = "The fastest solver".to_string();

    let svg = canvas::draw(bottom + 48 + ROW * (winners.len() + signs.len()) as i32, |canvas| {
        canvas.heading(&title, &map.about);
        canvas.text(&canvas::clip(&map.y, WIDTH / 2), (6, TOP - 12), HPos::Left, FAINT);
        canvas.text(
            &canvas::clip(&map.x, WIDTH / 2),
            ((LEFT + WIDTH) / 2, bottom + 30),
            HPos::Center,
            FAINT,
        );
        let label = |value: u64| units::count(value as f64);
        let stride = across
            .iter()
            .map(|&x| canvas::text_width(&label(x)) / size.0.max(1) + 1)
            .max()
            .unwrap_or(1);
        for (column, &x) in (0..).zip(&across).step_by(stride as usize) {
            canvas.text(
                &label(x),
                (LEFT + size.0 * column + size.0 / 2, bottom + 12),
                HPos::Center,
                FAINT,
            );
        }
        for (top, &y) in (TOP..).step_by(size.1 as usize).zip(up.iter().rev()) {
            canvas.text(
                &canvas::clip(&label(y), LEFT - 4),
                (LEFT - 5, top + size.1 / 2),
                HPos::Right,
                FAINT,
            );
            for (column, cell) in
                (0..).zip(&across).filter_map(|(column, &x)| Some((column, map.cell(x, y)?)))
            {
                draw_cell(canvas, cell, (LEFT + size.0 * column, top), size, solvers);
            }
        }
        let mut lines = (bottom + 52..).step_by(ROW as usize);
        for (name, y) in winners.iter().zip(&mut lines) {
            let style = Style::of(name, solvers);
            canvas.area(rectangle((5, y - 8), (18, 16)), style.colour.mix(0.35));
            canvas.marker((14, y), style);
            canvas.text(&canvas::clip(name, WIDTH - 34), (30, y), HPos::Left, INK);
        }
        signs.iter().zip(lines).for_each(|(sign, y)| canvas.text(sign, (6, y), HPos::Left, FAINT));
    });
    Chart { title, path: path.into(), svg }
}

/// The marker says what the colour does, for those who cannot tell the colours apart.
fn draw_cell(
    canvas: &Canvas,
    cell: &WinnerCell,
    (left, top): Point,
    (width, height): Point,
    solvers: &[&str],
) {
    let (count, middle) = (cell.winners.len() as i32, top + height / 2);
    canvas.area(
        rectangle((left, top), (width - 2, height - 2)),
        if count == 0 { GRID } else { WHITE },
    );
    let lead = cell
        .lead
        .filter(|_| count == 1)
        .map(|lead| format!("{}×", factor(lead)))
        .filter(|lead| canvas::text_width(lead) + 20 <= width);
    for (place, name) in (0..).zip(&cell.winners) {
        let (style, [from, to]) = (
            Style::of(name, solvers),
            [place, place + 1].map(|edge| left + edge * (width - 2) / count),
        );
        canvas.area(rectangle((from, top), (to - from, height - 2)), style.colour.mix(0.35));
        if to - from >= 10 {
            canvas.marker(
                (if lead.is_some() { left + 10 } else { from.midpoint(to) }, middle),
                style,
            );
        }
    }
    lead.iter()
        .for_each(|lead| canvas.text(lead, (left + 8 + width / 2, middle), HPos::Center, INK));
    if !cell.cut_off.is_empty() {
        let right = left + width - 2;
        canvas.area([(right - 9, top), (right, top), (right, top + 9)], INK);
    }
}

fn rectangle((left, top): Point, (width, height): Point) -> [Point; 4] {
    [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]
}
