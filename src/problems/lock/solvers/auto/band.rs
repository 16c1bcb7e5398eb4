//! A* that knows only the deadends near the straight paths.
//!
//! **Idea.** A path that is at most 2 moves longer than the wheel distance keeps each wheel in a band:
//! from the start's position to the target's, and one further on each side. Three such bands leave
//! about a tenth of the deadends.
//!
//! **Why it is right.** Forgetting deadends can only shorten the best path. If that path is still
//! within 2 moves of the wheel distance, it has stayed in the bands, where no deadend was forgotten.
//! And if there is no path even so, there is none.

use super::sieve::{Window, sift};
use crate::{
    Probe,
    problems::{
        Lock, Moves,
        lock::solvers::{astar::Search, marks::Bytes, vectors::Vectors, wheels::Wheels},
    },
};

const DETOUR: u32 = 2;
/// The search may expand this many states, and one more for each so many deadends. That is a small
/// part of what a table of them all would cost.
const LEAST_BUDGET: u64 = 200;
const DEADENDS_PER_STATE: u64 = 256;

/// The answer, if the bands hold it. The lock has at least three wheels.
#[inline]
pub(super) fn search(lock: &Lock, vectors: Vectors, probe: &mut impl Probe) -> Option<Moves> {
    let (shape, wheels) = (lock.shape(), Wheels::new(lock.shape()));
    let (positions, [start, target]) =
        (shape.positions(), [lock.start(), lock.target()].map(|state| wheels.digits(state)));
    let bands = (0..shape.wheels()).map(|wheel| {
        let [from, to] = [start, target].map(|digits| u32::from(digits[wheel as usize]));
        let (turns, low) =
            (wheels.turns(from, to), if wheels.is_shorter_down(from, to) { to } else { from });
        // Where the other way round is hardly longer, the band is the whole wheel.
        let count = if positions - turns <= turns + DETOUR {
            positions
        } else {
            positions.min(turns + 1 + DETOUR)
        };
        (count, wheel, (low + positions - DETOUR / 2) % positions)
    });
    let mut bands: Vec<(u32, u32, u32)> = bands.collect();
    bands.sort_unstable();
    let windows = [0, 1, 2].map(|place| {
        let (count, wheel, first) = bands[place];
        let stride = u64::from(positions).pow(wheel);
        Window::new(
            shape.states(),
            stride * u64::from(positions),
            stride * u64::from(first),
            stride * u64::from(count),
        )
    });
    let share: f64 =
        bands[..3].iter().map(|band| f64::from(band.0) / f64::from(positions)).product();
    if share > 0.4 {
        return None;
    }

    let marks = &mut Bytes::open(shape);
    sift::<3, true>(vectors, lock.deadends(), windows, |dead| marks.kill(dead));
    let mut search = Search::new(lock, marks);
    let longest = search.bound + DETOUR;
    let found = search.run(
        marks,
        LEAST_BUDGET + lock.deadends().len() as u64 / DEADENDS_PER_STATE,
        probe,
    )?;
    Some(found).filter(|moves| moves.0.is_none_or(|moves| moves <= longest))
}
