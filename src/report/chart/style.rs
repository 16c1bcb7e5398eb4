//! One colour and marker for each solver, the same in every chart.

use plotters::style::RGBColor;

/// The Okabe-Ito colours, which stay distinct under the common kinds of colour blindness, without
/// the yellow that vanishes on white.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(40, 40, 40),
];

/// Outlines around the origin. Five of them with seven colours repeat only after 35 solvers.
const MARKERS: [&[(i32, i32)]; 5] = [
    &[(-2, -4), (2, -4), (4, -2), (4, 2), (2, 4), (-2, 4), (-4, 2), (-4, -2)],
    &[(0, -5), (5, 4), (-5, 4)],
    &[(-3, -3), (4, -3), (4, 4), (-3, 4)],
    &[(0, -5), (5, 0), (0, 5), (-5, 0)],
    &[(0, 5), (5, -4), (-5, -4)],
];

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub colour: RGBColor,
    pub marker: &'static [(i32, i32)],
}

impl Style {
    pub fn nth(index: usize) -> Self {
        Self { colour: COLOURS[index % COLOURS.len()], marker: MARKERS[index % MARKERS.len()] }
    }

    /// The style of `solver`, by its place among all of its problem's solvers.
    pub fn of(solver: &str, all: &[&str]) -> Self {
        Self::nth(all.iter().position(|name| *name == solver).unwrap_or(0))
    }
}
