//! The grids that are timed.

use super::{Robot, instance::robot};
use crate::{Axis, Grid, Workload};

/// More than any two coordinates' digits can sum to.
const OPEN: i64 = 400;

pub(super) fn all() -> Vec<Workload<Robot>> {
    vec![
        Workload::new("judge", "sides from 1 to 100, k from 0 to 20", |rng| {
            robot(rng.between(1..=100), rng.between(1..=100), rng.between(0..=20))
        }),
        Workload::new("judge-max", "100 by 100, k = 20", |_| robot(100, 100, 20)),
        Workload::new("open", "sides from 200 to 300, every cell allowed", |rng| {
            robot(rng.between(200..=300), rng.between(200..=300), OPEN)
        }),
        Workload::new(
            "cut-off",
            "sides from 500 to 700, k from 10 to 16: little is reachable",
            |rng| robot(rng.between(500..=700), rng.between(500..=700), rng.between(10..=16)),
        ),
        Workload::new("strip", "1 to 3 rows of 10,000 to 20,000 cells, k from 30 to 40", |rng| {
            robot(rng.between(1..=3), rng.between(10_000..=20_000), rng.between(30..=40))
        }),
        Workload::new("large", "5000 by 5000, k = 60", |_| robot(5000, 5000, 60)).heavy(1),
        Workload::new("large-open", "5000 by 5000, every cell allowed", |_| {
            robot(5000, 5000, OPEN)
        })
        .heavy(1),
    ]
}

pub(super) fn axes() -> Vec<Axis<Robot>> {
    let square = |name: &str, about: &str, k: i64| {
        let sides = (3..=13).map(|power| 1 << power);
        Axis::new(name, about, sides, move |side, _| robot(side as i64, side as i64, k))
            .limits(1, Robot::LONGEST_SIDE as u64)
    };
    let thresholds = [2, 4, 6, 8, 12, 16, 20, 24, 30, 36, 44, 54, 64, 80, 100, 128];
    vec![
        square("side", "a square with every cell allowed", OPEN),
        square("side-fixed-k", "a square at k = 15, where the robot never passes row 78", 15),
        Axis::new("k", "500 by 500, wholly open from k = 44", thresholds, |k, _| {
            robot(500, 500, k as i64)
        })
        .limits(1, i64::MAX as u64),
    ]
}

pub(super) fn grids() -> Vec<Grid<Robot>> {
    let side = |side: u64| side.min(Robot::LONGEST_SIDE as u64) as i64;
    let (squares, sides) = (&[4, 10, 30, 100, 200, 400][..], &[8, 16, 32, 64, 128][..]);
    vec![
        Grid::new(
            "a square; from k = 42 every cell is allowed",
            [("side", squares), ("k", &[0, 5, 10, 18, 28, 42])],
            move |[n, k], _| robot(side(n), side(n), k.min(OPEN as u64) as i64),
        ),
        Grid::new("every cell allowed", [("m", sides), ("n", sides)], move |[m, n], _| {
            robot(side(m), side(n), OPEN)
        }),
    ]
}
