//! What all parts of the study of a folder's complexity share.

use std::time::Duration;

use crate::{
    catalog::{Extent, ProblemEntry, Shape, Shapes},
    engine::{batch::Batch, settings::Settings},
    error::Result,
    progress::Progress,
    worker::Load,
};

#[derive(Clone, Copy)]
pub(super) struct Study<'a> {
    pub problem: &'a ProblemEntry,
    pub shapes: &'a Shapes,
    /// Each part takes a share of this, for each solver.
    pub time: Duration,
    pub seed: u64,
    pub settings: &'a Settings,
    pub progress: &'a dyn Progress,
}

impl Study<'_> {
    /// One input, if there is one of this shape and size.
    pub fn input(&self, shape: &Shape, size: u64) -> Result<Option<Load>> {
        match self.shapes.draw(shape, Extent::of(size), self.seed) {
            Err(error) if error.is_refused_input() => Ok(None),
            test => Ok(Some(Batch::new(self.problem, vec![test?]).load)),
        }
    }
}
