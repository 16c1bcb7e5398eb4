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
        let test = self.shapes.draw(shape, Extent::of(size), self.seed)?;
        Ok(test.map(|test| Batch::new(self.problem, vec![test]).load))
    }
}
