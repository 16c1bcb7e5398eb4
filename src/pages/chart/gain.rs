//! One solver's gain over another on each workload, and its two factors.

use plotters::style::text_anchor::HPos;

use super::{
    canvas::{self, FAINT, INK, WIDTH},
    ruler::Ruler,
    style::Style,
};
use crate::{
    report::{document::Chart, units},
    results::Contrast,
    stats::gain::Gain,
};

const TOP: i32 = 48;
const ROW: i32 = 27;

pub(in crate::pages) fn chart(contrast: &Contrast, gains: &[Gain], path: &str) -> Chart {
    let names = gains
        .iter()
        .map(|gain| canvas::text_width(&gain.workload.name))
        .max()
        .unwrap_or(0)
        .clamp(30, 130);
    let factors = gains.iter().flat_map(|gain| {
        [Some(gain.time.low), Some(gain.time.high), gain.states, gain.per_state()]
    });
    let ruler = Ruler::for_ratios(factors.flatten().chain([1.0]), (names + 16, WIDTH - 56));
    let bottom = TOP + ROW * gains.len() as i32;
    let [states, each] = [0, 4].map(|place| Style::nth(place).colour);
    let title = format!("Speed-up of {}", contrast.solver);
    let has_factors = gains.iter().any(|gain| gain.states.is_some());

    let svg = canvas::draw(bottom + if has_factors { 70 } else { 51 }, |canvas| {
        canvas.heading(&title, &contrast.difference);
        canvas.x_axis(&ruler, (TOP, bottom), units::times);
        let one = ruler.pixel(1.0);
        canvas.line([(one, TOP), (one, bottom)], FAINT, 1);
        for (y, gain) in (TOP + ROW / 2..).step_by(ROW as usize).zip(gains) {
            canvas.text(&canvas::clip(&gain.workload.name, names), (6, y), HPos::Left, INK);
            for (factor, y, colour) in
                [(gain.states, y - 7, states), (gain.per_state(), y + 7, each)]
            {
                factor.into_iter().for_each(|factor| {
                    canvas.line([(one, y), (ruler.pixel(factor), y)], colour, 5)
                });
            }
            canvas.line([gain.time.low, gain.time.high].map(|end| (ruler.pixel(end), y)), INK, 2);
            canvas
                .marker((ruler.pixel(gain.time.value), y), Style { colour: INK, ..Style::nth(0) });
            canvas.text(&(units::ratio(gain.time.value) + "×"), (WIDTH - 4, y), HPos::Right, INK);
        }
        let y = bottom + 36;
        canvas.marker((14, y), Style { colour: INK, ..Style::nth(0) });
        canvas.text(
            "total speed-up, with its interval; below 1× is slower",
            (28, y),
            HPos::Left,
            FAINT,
        );
        for (x, name, colour) in
            [(6, "from fewer states", states), (190, "from less time per state", each)]
                .into_iter()
                .filter(|_| has_factors)
        {
            canvas.line([(x, y + 19), (x + 16, y + 19)], colour, 5);
            canvas.text(name, (x + 22, y + 19), HPos::Left, FAINT);
        }
    });
    Chart { title, path: path.into(), svg }
}
