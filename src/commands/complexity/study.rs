//! What all parts of the study of a folder's complexity share.

use std::time::Duration;

use crate::{
    catalog::{Extent, ProblemEntry, Shape, Shapes},
    engine::{batch::Batch, lab::Lab},
    error::Result,
};

#[derive(Clone, Copy)]
pub(super) struct Study<'a> {
    pub problem: &'a ProblemEntry,
    pub shapes: &'a Shapes,
    /// Each part takes a share of this, for each solver.
    pub time: Duration,
    pub seed: u64,
    pub lab: Lab<'a>,
}

impl Study<'_> {
    /// One input, if there is one of this shape and size.
    pub fn input(&self, shape: &Shape, size: u64) -> Result<Option<Batch>> {
        let test = self.shapes.draw(shape, Extent::of(size), self.seed)?;
        Ok(test.map(|test| Batch::new(self.problem, vec![test])))
    }
}
