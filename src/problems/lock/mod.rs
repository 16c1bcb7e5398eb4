//! Open the Lock (LeetCode 752), with any number of wheels and positions.

mod families;
mod fixed_cases;
mod instance;
mod laws;
mod layouts;
mod path;
mod picture;
mod shape;
mod shrink;
mod solvers;
mod workloads;

pub use instance::{InvalidLock, Lock, Moves};
pub use shape::Shape;

use crate::{Axis, Family, Field, Grid, Law, Picture, Problem, Rng, Workload};

impl Problem for Lock {
    type Answer = Moves;

    const NAME: &'static str = "lock";
    const TITLE: &'static str = "Open the Lock";
    const FIELDS: &'static [Field] = &[
        Field::text("deadends").list().aliases(&["deadend", "dead_ends", "deads", "dead"]),
        Field::text("target"),
        Field::text("start").optional(),
        Field::integer("positions").optional(),
    ];

    const ENTRY_POINTS: &'static [&'static str] = &["openLock"];

    fn families() -> Vec<Family<Self>> {
        families::all()
    }

    fn workloads() -> Vec<Workload<Self>> {
        workloads::all()
    }

    fn axes() -> Vec<Axis<Self>> {
        workloads::axes()
    }

    fn grids() -> Vec<Grid<Self>> {
        workloads::grids()
    }

    fn edge_cases() -> Vec<Self> {
        fixed_cases::edges()
    }

    fn tiny_cases() -> Vec<Self> {
        fixed_cases::tiny()
    }

    fn laws() -> Vec<Law<Self>> {
        laws::all()
    }

    fn shrink(&self) -> impl Iterator<Item = Self> {
        shrink::candidates(self)
    }

    fn picture(&self) -> Result<Picture, String> {
        picture::of(self)
    }

    fn examples(rng: &mut Rng) -> Vec<(&'static str, Self)> {
        picture::examples(rng)
    }

    fn is_within_judge_limits(&self) -> bool {
        self.shape() == Shape::JUDGE
            && self.start() == 0
            && (1..=500).contains(&self.deadends().len())
    }

    fn path(&self) -> Result<String, String> {
        if self.shape().states() > path::MOST_STATES {
            return Err("--path takes locks of at most 2^30 states".into());
        }
        let states = path::shortest(self).unwrap_or_default();
        let codes: Vec<String> = states.iter().map(|&state| self.shape().code(state)).collect();
        Ok(codes.join(" -> "))
    }
}
