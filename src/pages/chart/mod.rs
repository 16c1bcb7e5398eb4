//! SVG charts, drawn with plotters.

mod canvas;
pub(super) mod changes;
pub(super) mod featured;
#[cfg(feature = "fit")]
pub(super) mod fitted;
pub(super) mod gain;
pub(super) mod growth;
pub(super) mod history;
pub(super) mod map;
pub(super) mod overall;
mod plot;
pub(super) mod quality;
pub(super) mod race;
mod ruler;
pub(super) mod search;
pub(super) mod sheet;
mod sign;
mod style;
pub(super) mod winners;

pub(super) use style::on_colour;
