//! The few shapes that our charts are made of, in pixels.

use plotters::{
    coord::Shift,
    element::{Drawable, PointCollection},
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use super::{ruler::Ruler, style::Style};

/// Narrow enough to stay legible when a phone scales it down.
pub(super) const WIDTH: i32 = 460;
pub(super) const INK: RGBColor = RGBColor(28, 30, 33);
pub(super) const FAINT: RGBColor = RGBColor(95, 100, 108);
pub(super) const GRID: RGBColor = RGBColor(226, 229, 233);

/// A generous width for one Latin letter. No font is loaded, so widths can only be estimated.
const LETTER: i32 = 7;

pub(super) type Point = (i32, i32);

pub(super) struct Canvas<'a>(DrawingArea<SVGBackend<'a>, Shift>);

/// Draws a chart and returns its SVG.
pub(super) fn draw(height: i32, paint: impl FnOnce(&Canvas)) -> String {
    let mut svg = String::new();
    let canvas = Canvas(
        SVGBackend::with_string(&mut svg, (WIDTH as u32, height as u32)).into_drawing_area(),
    );
    canvas.put(Rectangle::new([(0, 0), (WIDTH, height)], WHITE.filled()));
    paint(&canvas);
    canvas.0.present().expect("writing to a string cannot fail");
    drop(canvas);
    // plotters spells out the defaults, which is a fifth of each file.
    svg.replace(" opacity=\"1\"", "").replace(" stroke-width=\"1\"", "")
}

pub(super) fn text_width(text: &str) -> i32 {
    text.chars().map(|c| if c < '\u{1100}' { LETTER } else { 2 * LETTER }).sum()
}

/// `text`, cut to fit `width`, and without the characters that XML forbids.
pub(super) fn clip(text: &str, width: i32) -> String {
    let mut clipped: String = text.chars().filter(|c| !c.is_control()).take(200).collect();
    if text_width(&clipped) > width {
        while text_width(&clipped) + LETTER > width && clipped.pop().is_some() {}
        clipped.push('…');
    }
    clipped
}

impl<'a> Canvas<'a> {
    fn put<E>(&self, element: E)
    where
        E: Drawable<SVGBackend<'a>>,
        for<'e> &'e E: PointCollection<'e, Point>,
    {
        self.0.draw(&element).expect("writing to a string cannot fail");
    }

    pub fn text(&self, text: &str, at: Point, anchor: HPos, colour: RGBColor) {
        let style =
            ("sans-serif", 15).into_font().color(&colour).pos(Pos::new(anchor, VPos::Center));
        self.put(Text::new(text.to_owned(), at, style));
    }

    pub fn heading(&self, title: &str, subtitle: &str) {
        let bold = ("sans-serif", 17, FontStyle::Bold).into_font().color(&INK);
        self.put(Text::new(
            clip(title, WIDTH * 4 / 5),
            (6, 14),
            bold.pos(Pos::new(HPos::Left, VPos::Center)),
        ));
        self.text(&clip(subtitle, WIDTH + 40), (6, 32), HPos::Left, FAINT);
    }

    pub fn line(&self, points: impl Into<Vec<Point>>, colour: impl Color, width: u32) {
        self.put(PathElement::new(points, colour.stroke_width(width)));
    }

    pub fn area(&self, outline: impl Into<Vec<Point>>, colour: impl Color) {
        self.put(Polygon::new(outline, colour.filled()));
    }

    pub fn marker(&self, (x, y): Point, style: Style) {
        self.area(
            style.marker.iter().map(|(dx, dy)| (x + dx, y + dy)).collect::<Vec<_>>(),
            style.colour,
        );
    }

    pub fn ring(&self, centre: Point, colour: RGBColor) {
        self.put(Circle::new(centre, 5, colour.stroke_width(1)));
    }

    /// Grid lines from `left` to `right`, labelled on the left.
    pub fn y_axis(&self, ruler: &Ruler, (left, right): (i32, i32), label: impl Fn(f64) -> String) {
        for tick in ruler.ticks(8) {
            let y = ruler.pixel(tick);
            self.line([(left, y), (right, y)], GRID, 1);
            self.text(&without_zeros(&label(tick)), (left - 5, y), HPos::Right, FAINT);
        }
    }

    /// Grid lines from `top` to `bottom`, labelled underneath.
    pub fn x_axis(&self, ruler: &Ruler, (top, bottom): (i32, i32), label: impl Fn(f64) -> String) {
        let has_room = |ticks: &Vec<f64>| {
            let width = |tick: f64| text_width(&without_zeros(&label(tick)));
            ticks.windows(2).all(|pair| {
                2 * (ruler.pixel(pair[1]) - ruler.pixel(pair[0])) >= width(pair[0]) + width(pair[1])
            })
        };
        for tick in (2..=8).rev().map(|most| ruler.ticks(most)).find(has_room).unwrap_or_default() {
            let x = ruler.pixel(tick);
            self.line([(x, top), (x, bottom)], GRID, 1);
            self.text(&without_zeros(&label(tick)), (x, bottom + 12), HPos::Center, FAINT);
        }
    }
}

/// A tick is a round number, so `1.00 ms` can be `1 ms`.
fn without_zeros(label: &str) -> String {
    let (number, unit) =
        label.split_at(label.find(|c: char| !"+-0123456789.,".contains(c)).unwrap_or(label.len()));
    let number = if number.contains('.') {
        number.trim_end_matches('0').trim_end_matches('.')
    } else {
        number
    };
    format!("{number}{unit}")
}
