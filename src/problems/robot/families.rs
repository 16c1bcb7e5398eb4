//! Test cases.
//!
//! A digit sum drops at every carry, so mistakes gather where a side passes 10, 100 or 1000, and
//! where k is just enough to get past 9, 99 or 999.

use super::{Robot, instance::robot};
use crate::{Family, Rng, Size};

const LONGEST: i64 = Robot::LONGEST_SIDE;

pub(super) fn all() -> Vec<Family<Robot>> {
    vec![
        Family::new("uniform", |size, rng| {
            robot(side(size, rng), side(size, rng), any_k(size, rng))
        }),
        Family::new("square", |size, rng| {
            let side = side(size, rng);
            robot(side, side, any_k(size, rng))
        }),
        Family::new("strip", |size, rng| {
            let length =
                if size == Size::Large { rng.between(1..=120_000) } else { side(size, rng) };
            either_way(rng.between(1..=3), length, any_k(size, rng), rng)
        }),
        Family::new("side-near-carry", |size, rng| {
            either_way(near_carry(size, rng), side(size, rng), any_k(size, rng), rng)
        }),
        Family::new("k-near-carry", |size, rng| {
            let k = rng.pick(&[9, 18, 27]) + rng.between(-2..=2);
            robot(near_carry(size, rng), near_carry(size, rng), k)
        }),
        Family::new("judge-limits", |_, rng| {
            let sides = [1, 2, 99, 100];
            robot(rng.pick(&sides), rng.pick(&sides), rng.pick(&[0, 1, 17, 18, 19, 20]))
        }),
        // Mostly beyond the reference, so answers are held to the laws.
        Family::new("vast-and-open", |_, rng| {
            robot(vast_side(rng), vast_side(rng), rng.between(50..=330))
        }),
        // A small k keeps the reachable part small enough for the reference.
        Family::new("vast", |size, rng| {
            let other = if rng.chance(0.5) { vast_side(rng) } else { side(size, rng) };
            let k = rng.between(0..=if size == Size::Large { 24 } else { 16 });
            either_way(vast_side(rng), other, k, rng)
        }),
    ]
}

fn side(size: Size, rng: &mut Rng) -> i64 {
    rng.between(match size {
        Size::Small => 1..=30,
        Size::Judge => 1..=100,
        Size::Large => 100..=600,
    })
}

fn near_carry(size: Size, rng: &mut Rng) -> i64 {
    let carry = match size {
        Size::Small => 10,
        Size::Judge => 100,
        Size::Large => 1000,
    };
    carry + rng.between(-2..=2)
}

fn vast_side(rng: &mut Rng) -> i64 {
    let power = 10_i64.pow(rng.between(10..=18) as u32);
    if rng.chance(0.5) { power - rng.between(0..=1) } else { rng.between(power / 10..=power) }
}

fn any_k(size: Size, rng: &mut Rng) -> i64 {
    rng.between(0..=if size == Size::Large { 50 } else { 20 })
}

fn either_way(a: i64, b: i64, k: i64, rng: &mut Rng) -> Robot {
    if rng.chance(0.5) { robot(a, b, k) } else { robot(b, a, k) }
}

pub(super) fn edges() -> Vec<Robot> {
    let cases = [
        (1, 1, 0),
        (2, 3, 1),
        (3, 1, 0),
        (0, 5, 3),
        (5, 0, 3),
        (-1, -1, 3),
        (5, 5, -1),
        (i64::MIN, i64::MIN, i64::MIN),
        (12, 12, i64::MAX),
        (12, 12, 1 << 32),
        (100, 100, 0),
        (100, 100, 20),
        (101, 101, 18),
        (699, 699, 23),
        (1, 10_002, 36),
        (LONGEST, 0, 9),
        (1, LONGEST, 30),
        (LONGEST, LONGEST, 0),
        (LONGEST, LONGEST, 23),
        (LONGEST, LONGEST, 400),
    ];
    cases.map(|(m, n, k)| robot(m, n, k)).into()
}

/// Every grid with sides up to `longest`, with every k up to `most_k`.
pub(super) fn grids(longest: i64, most_k: i64) -> Vec<Robot> {
    let grids = (1..=longest).flat_map(|m| (1..=longest).map(move |n| (m, n)));
    grids.flat_map(|(m, n)| (0..=most_k).map(move |k| robot(m, n, k))).collect()
}
