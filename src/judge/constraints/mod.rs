//! Makes valid inputs of a function, a class or a format from its constraints alone.
//!
//! [`read`] turns lines into [`rule`]s: stock [`phrases`] are rewritten in the notation, which [`parse`] reads.
//! [`bounds`] works out what each length and value can be, given those chosen so far. [`style`] has a
//! proposal for each, since uniform draws seldom find a mistake, and may keep to a [`shape`]. [`draw`] grants what it can,
//! [`construct`] keeps the promises that chance would not, and [`verify`] has the last word.

mod arrays;
mod bounds;
mod calls;
mod characters;
mod collisions;
mod construct;
mod draw;
mod forms;
mod formula;
mod graphs;
mod implied;
mod intervals;
mod limits;
mod names;
mod parse;
mod phrases;
mod read;
mod rule;
mod shape;
mod sizes;
mod style;
mod table;
#[cfg(test)]
mod tests;
mod values;
mod verify;

pub(super) use bounds::{Constraints, LineError};
pub(super) use calls::Call;
pub(super) use characters::in_quotes;
pub(super) use formula::Formula;
pub(super) use limits::{Gap, MOST_VALUES};
pub(super) use names::CALLS;
pub(super) use parse::FUNCTIONS;
pub(super) use read::{Reader, read};
pub(super) use rule::Term;
pub(super) use shape::{Pattern, Shape};
pub(super) use sizes::Mode;
pub(super) use style::Style;
pub(super) use table::{Found, Table};
pub(super) use values::order;
