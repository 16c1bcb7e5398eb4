//! SVG charts, drawn with plotters.

mod canvas;
pub(super) mod changes;
pub(super) mod growth;
pub(super) mod map;
pub(super) mod race;
mod ruler;
pub(super) mod search;
pub(super) mod sheet;
mod sign;
mod style;

pub(super) use style::on_colour;
