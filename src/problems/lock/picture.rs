//! The state space as a map.

use super::{
    Lock, Shape,
    layouts::{Layout, shape},
    path,
};
use crate::{Picture, Rng, Tone};

const CAPTION: &str = "Each cell is one code: the left wheels give its row and the right wheels its column. \
                       All wheels are rolled so that the start lies in the middle. A move goes to the next \
                       cell, or to the same cell of the next block.";

pub(super) fn examples(rng: &mut Rng) -> Vec<(&'static str, Lock)> {
    let clear = Layout { target: 2838, ..Layout::open(Shape::JUDGE, rng) }.scatter(0.05, rng);
    // Positions 1 and 4 of the leftmost wheel are dead, and the target is 2213.
    let wall = (0..1296).filter(|state| [1, 4].contains(&(state / 216)));
    let walled = Layout { shape: shape(4, 6), start: 0, target: 513, deadends: wall.collect() };
    vec![
        (
            "A fairly clear way: two small searches cost less than one large, and A* heads straight there",
            clear.build(rng),
        ),
        (
            "A smaller lock, split by a wall: neither a second search nor an estimate saves any work",
            walled.build(rng),
        ),
    ]
}

pub(super) fn of(lock: &Lock) -> Result<Picture, String> {
    let shape = lock.shape();
    let (wheels, positions) = (shape.wheels(), shape.positions());
    let rows = u64::from(positions).pow(wheels / 2);
    let columns = shape.states() / rows;
    let picture = Picture::new(rows, columns, CAPTION)?;

    // How far each wheel is rolled, from the rightmost.
    let roll: Vec<u32> = (shape.digits(lock.start()).iter())
        .map(|digit| (positions + positions / 2 - digit) % positions)
        .collect();
    // A block of rows or columns shares one wheel, and its label stands at the block's middle.
    let labels = |length: u64, wheel: u32| {
        let block = length as usize / positions as usize;
        let label = |place: u32| {
            let digit = (place + positions - roll[(wheels - 1 - wheel) as usize]) % positions;
            let symbol = |at| char::from_digit(digit, 36).filter(|_| at == wheel).unwrap_or('·');
            (place as usize * block + block / 2, (0..wheels).map(symbol).collect())
        };
        (0..positions).filter(|_| block > 0).map(label).collect()
    };
    let roll = shape.join(&roll);
    let path = path::shortest(lock).unwrap_or_default();
    Ok(picture
        .arranged(move |state| shape.add(state as u32, roll).into())
        .labelled(labels(rows, 0), labels(columns, wheels / 2))
        .paint(Tone::Blocked, "deadend", lock.deadends().iter().map(|&dead| dead.into()))
        .route(lock.start().into(), lock.target().into(), path.into_iter().map(u64::from))
        .with_searches())
}
