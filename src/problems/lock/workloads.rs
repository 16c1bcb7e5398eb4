//! The locks that are timed.

use super::{
    Lock, Shape,
    layouts::{Layout, any_state, shape},
};
use crate::{Axis, Grid, Rng, Workload};

type LayOut = fn(Layout, &mut Rng) -> Layout;

const FARTHEST: LayOut = |open, rng| open.farthest().scatter(0.05, rng);

const KINDS: [(&str, &str, LayOut); 6] = [
    ("sparse", "5% dead, random target", |open, rng| open.scatter(0.05, rng)),
    ("walled-in", "the target is walled in at a distance of 1 to 3", |open, rng| {
        let radius = rng.pick(&[1, 2, 3]);
        let open = open.beyond(radius, rng);
        let target = open.target;
        open.shell(target, radius)
    }),
    ("farthest", "5% dead, farthest target", FARTHEST),
    ("dense", "60% dead, random target", |open, rng| open.scatter(0.6, rng)),
    ("split", "a wall cuts the space in two", Layout::split),
    ("tunnel", "one winding corridor of 500 moves", |open, rng| open.tunnel(500, rng)),
];

pub(super) fn all() -> Vec<Workload<Lock>> {
    let workload = |name: &str, about: &str, shape: Shape, lay_out: LayOut| {
        let about = format!("{} wheels; {about}", shape.wheels());
        Workload::new(name, &about, move |rng| lay_out(Layout::open(shape, rng), rng).build(rng))
    };
    let judge = KINDS.map(|(name, about, lay_out)| workload(name, about, Shape::JUDGE, lay_out));
    let six_wheels = KINDS.map(|(name, about, lay_out)| {
        workload(&format!("{name}-6"), about, shape(6, 10), lay_out).heavy(4)
    });
    let seven_wheels = workload("farthest-7", "5% dead, farthest target", shape(7, 10), FARTHEST);
    judge.into_iter().chain(six_wheels).chain([seven_wheels.heavy(2)]).collect()
}

/// The positions on the `wheels` axis. With 4, not 10, eleven sizes fit in memory instead of six.
pub(super) const SWEPT_POSITIONS: u32 = 4;
/// The wheels on the `positions` axis.
const SWEPT_WHEELS: u32 = 3;

pub(super) fn axes() -> Vec<Axis<Lock>> {
    let across =
        |shape: Shape, rng: &mut Rng| Layout::open(shape, rng).farthest().moved(rng).build(rng);
    vec![
        Axis::new(
            "wheels",
            "4 positions, no deadends, farthest target",
            2..=12,
            move |wheels, rng| across(shape(wheels as u32, SWEPT_POSITIONS), rng),
        )
        .limits(1, 16)
        .exponential(),
        Axis::new(
            "positions",
            "3 wheels, no deadends, farthest target",
            [4, 6, 8, 10, 12, 16, 20, 24, 30, 36],
            move |positions, rng| across(shape(SWEPT_WHEELS, positions as u32), rng),
        )
        .limits(2, 36),
        Axis::new(
            "deadends",
            "6 wheels of 10 positions, the target one move away",
            (6..=18).map(|power| 1 << power),
            one_move_among,
        )
        .limits(1, 999_998),
        // Here A^N plays no part, so the factors of N stand alone.
        Axis::new(
            "code-length",
            "2 positions, the last of the targets 4 moves away",
            (6..=20).step_by(2),
            |wheels, rng| {
                Layout {
                    shape: shape(wheels as u32, 2),
                    start: 0,
                    target: 0b1111,
                    deadends: Vec::new(),
                }
                .build(rng)
            },
        )
        .limits(4, 32)
        .for_claims(),
        // A judge's function is told neither a start nor a number of positions.
        Axis::new(
            "judge-wheels",
            "10 positions, from zeros to the farthest target",
            1..=7,
            |wheels, rng| {
                Layout {
                    deadends: vec![1],
                    ..Layout::open(shape(wheels as u32, 10), rng).farthest()
                }
                .build(rng)
            },
        )
        .limits(1, 9)
        .exponential()
        .for_sources(),
    ]
}

pub(super) fn grids() -> Vec<Grid<Lock>> {
    let parameters =
        [("dead-percent", &[0, 5, 20, 40, 60, 80][..]), ("distance", &[1, 3, 6, 10, 15, 20])];
    let by_deadends = Grid::new(
        "4 wheels; the distance is that without deadends",
        parameters,
        |[dead, distance], rng| {
            let open = Layout::open(Shape::JUDGE, rng).at_distance(distance.min(20) as u32, rng);
            open.scatter(dead.min(100) as f64 / 100.0, rng).build(rng)
        },
    );
    // A table of all states costs the same however near the target is, and a hash set does not.
    let by_size = Grid::new(
        "10 positions, no deadends",
        [("wheels", &[3, 4, 5, 6]), ("moves", &[1, 2, 3, 5])],
        |[wheels, moves], rng| {
            let open = Layout::open(shape(wheels.clamp(1, 9) as u32, 10), rng);
            open.at_distance(moves.min(45) as u32, rng).build(rng)
        },
    );
    vec![by_deadends, by_size.of_sizes()]
}

/// A lock on which the search is over at once, so that only reading the deadends costs anything.
fn one_move_among(deadends: u64, rng: &mut Rng) -> Lock {
    let shape = shape(6, 10);
    let mut layout = Layout { shape, start: 0, target: 1, deadends: Vec::new() };
    let mut taken = std::collections::HashSet::from([layout.start, layout.target]);
    while (layout.deadends.len() as u64) < deadends {
        let state = any_state(shape, rng);
        if taken.insert(state) {
            layout.deadends.push(state);
        }
    }
    layout.build(rng)
}
