//! SVG charts, drawn with plotters.

mod canvas;
pub(super) mod changes;
pub(super) mod growth;
pub(super) mod race;
mod ruler;
mod style;
