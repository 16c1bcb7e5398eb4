//! The digit-sum robot (Jianzhi Offer 13, LCR 130), on grids with sides up to 10^18.

mod families;
mod instance;
mod picture;
mod shrink;
mod solvers;
mod workloads;

pub use instance::{InvalidRobot, Robot};

use crate::{Axis, Family, Field, Grid, Law, Picture, Problem, Rng, Workload};

impl Problem for Robot {
    type Answer = u128;

    const NAME: &'static str = "robot";
    const TITLE: &'static str = "The digit-sum robot";
    const FIELDS: &'static [Field] = &[
        Field::integer("m").aliases(&["rows", "row"]),
        Field::integer("n").aliases(&["cols", "col", "columns"]),
        Field::integer("k").aliases(&["cnt", "threshold"]),
    ];

    const ENTRY_POINTS: &'static [&'static str] = &["movingCount", "wardrobeFinishing"];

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
        families::edges()
    }

    fn tiny_cases() -> Vec<Self> {
        // Up to 12 by 12, a k above 18 makes no difference.
        families::grids(12, 18)
    }

    fn laws() -> Vec<Law<Self>> {
        vec![
            Law::same_answer("transposing the grid keeps the count", |robot| {
                Self::new(robot.n(), robot.m(), robot.k()).ok()
            }),
            Law::new(
                "raising k never lowers the count",
                |robot| Self::new(robot.m(), robot.n(), robot.k().checked_add(1)?).ok(),
                |before, after| before <= after,
            ),
            Law::new(
                "adding a row never lowers the count",
                |robot| Self::new(robot.m() + 1, robot.n(), robot.k()).ok(),
                |before, after| before <= after,
            ),
        ]
    }

    fn picture(&self) -> Result<Picture, String> {
        picture::of(self)
    }

    fn examples(_: &mut Rng) -> Vec<(&'static str, Self)> {
        picture::examples()
    }

    fn is_within_judge_limits(&self) -> bool {
        (1..=100).contains(&self.m())
            && (1..=100).contains(&self.n())
            && (0..=20).contains(&self.k())
    }

    fn judge_cases() -> Vec<Self> {
        families::grids(100, 20)
    }

    fn shrink(&self) -> impl Iterator<Item = Self> {
        shrink::candidates(*self)
    }
}
