//! Test cases with structure.
//!
//! With deadends placed at random, the answer is nearly always the plain wheel distance, and a
//! solver that mishandles deadends passes. Most families here make the deadends matter.

use super::{
    Lock, Shape,
    layouts::{Layout, shape},
};
use crate::{Family, Rng, Size};

pub(super) fn all() -> Vec<Family<Lock>> {
    vec![
        family("sparse", |open, rng| open.scatter(rng.pick(&[0.001, 0.01, 0.04]), rng)),
        family("dense", |open, rng| open.scatter(rng.pick(&[0.3, 0.5, 0.6, 0.75]), rng)),
        family("farthest", |open, rng| open.farthest().scatter(rng.pick(&[0.0, 0.04, 0.4]), rng)),
        family("walled-start", |open, rng| maybe_gap(open.beyond(1, rng).shell(0, 1), rng)),
        family("walled-target", |open, rng| {
            let open = open.beyond(1, rng);
            let target = open.target;
            maybe_gap(open.shell(target, 1), rng)
        }),
        family("shell", |open, rng| {
            let radius = rng.pick(&[2, 3, 4, 5]);
            let open = open.beyond(radius, rng);
            let centre = rng.pick(&[open.start, open.target]);
            maybe_gap(open.shell(centre, radius), rng)
        }),
        family("split", |open, rng| maybe_gap(open.split(rng), rng)),
        family("detour", |open, rng| near(open, &[0, 0, 1, 2, 3], rng).detours(rng.below(24), rng)),
        // A search that settles a state too early, or stops too soon, is wrong only where several ways
        // differ by two moves. Random walls between the start and a near target give many of those.
        family("maze", |open, rng| {
            near(open, &[0, 1, 2, 2, 3], rng)
                .maze(rng.pick(&[0.1, 0.25, 0.4]), rng)
                .detours(rng.below(40), rng)
        }),
        family("blind-lanes", |open, rng| open.farthest().blind_lanes(rng)),
        family("tunnel", |open, rng| open.tunnel(rng.pick(&[5, 20, 50, 80, 300, 1000]), rng)),
        family("wrap-around", |open, rng| near(open, &[-2, -1, 0, 1], rng).scatter(0.04, rng)),
        family("duplicates", |open, rng| {
            let mut layout = open.beyond(1, rng).shell(0, 1).gap(rng);
            layout.deadends = layout.deadends.repeat(rng.pick(&[2, 3, 4]));
            layout
        }),
        family("dead-start", |open, rng| {
            let mut layout = open.beyond(0, rng).scatter(rng.pick(&[0.0, 0.04]), rng);
            layout.deadends.push(layout.start);
            layout
        }),
        family("start-is-target", |mut open, rng| {
            open.target = open.start;
            open.shell(0, 1).scatter(rng.pick(&[0.0, 0.04]), rng)
        }),
        shaped("one-wheel", |_, rng| shape(1, rng.between(2..=36) as u32)),
        shaped("two-positions", |size, rng| {
            shape(rng.between(if size == Size::Small { 1..=6 } else { 7..=12 }) as u32, 2)
        }),
        shaped("odd-positions", |size, rng| {
            let (wheels, positions) = match size {
                Size::Small => rng.pick(&[(2, 3), (2, 5), (2, 9), (3, 3), (3, 5), (4, 3)]),
                _ => rng.pick(&[(2, 35), (3, 11), (3, 17), (4, 7), (5, 5), (7, 3)]),
            };
            shape(wheels, positions)
        }),
    ]
}

/// A family that lays out deadends its own way, on any shape.
fn family(name: &str, lay_out: fn(Layout, &mut Rng) -> Layout) -> Family<Lock> {
    Family::new(name, move |size, rng| {
        let shape = match size {
            Size::Small => shape(rng.between(2..=3) as u32, rng.between(2..=8) as u32),
            Size::Judge => Shape::JUDGE,
            Size::Large => {
                let (wheels, positions) =
                    rng.pick(&[(3, 30), (4, 12), (5, 7), (6, 5), (7, 4), (9, 3)]);
                shape(wheels, positions)
            }
        };
        let layout = lay_out(Layout::open(shape, rng), rng);
        // A judge's lock always starts from zeros.
        if size == Size::Judge { layout.build(rng) } else { maybe_moved(layout, rng) }
    })
}

/// A family of unusual shapes, with deadends of any density.
fn shaped(name: &str, choose: fn(Size, &mut Rng) -> Shape) -> Family<Lock> {
    Family::new(name, move |size, rng| {
        let open = Layout::open(choose(size, rng), rng);
        let layout = match rng.below(4) {
            0 => open.tunnel(100, rng),
            _ => open.scatter(rng.pick(&[0.0, 0.05, 0.3, 0.6]), rng),
        };
        maybe_moved(layout, rng)
    })
}

/// Moves the target so that each wheel is one of `turns` from the start.
fn near(mut layout: Layout, turns: &[i32], rng: &mut Rng) -> Layout {
    let positions = layout.shape.positions() as i32;
    let digits: Vec<u32> =
        (0..layout.shape.wheels()).map(|_| rng.pick(turns).rem_euclid(positions) as u32).collect();
    layout.target = layout.shape.join(&digits);
    layout
}

fn maybe_gap(layout: Layout, rng: &mut Rng) -> Layout {
    if rng.chance(0.5) { layout.gap(rng) } else { layout }
}

fn maybe_moved(layout: Layout, rng: &mut Rng) -> Lock {
    if rng.chance(0.5) { layout.moved(rng) } else { layout }.build(rng)
}
