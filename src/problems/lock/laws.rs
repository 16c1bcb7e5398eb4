//! What must hold between the answers of related locks.

use super::{Lock, Moves};
use crate::Law;

pub(super) fn all() -> Vec<Law<Lock>> {
    vec![
        // A dead start would become a dead target, so the law does not apply there.
        Law::same_answer("swapping start and target keeps the answer", |lock| {
            Lock::new(lock.shape(), lock.target(), lock.start(), lock.deadends().to_vec()).ok()
        }),
        Law::same_answer("permuting the wheels keeps the answer", |lock| {
            lock.remap(lock.shape(), |digits| {
                digits.rotate_left(1);
                true
            })
        }),
        // Mirroring moves the seam between the last and first positions, where wrapping happens.
        Law::same_answer("renumbering the positions in reverse keeps the answer", |lock| {
            let positions = lock.shape().positions();
            lock.remap(lock.shape(), |digits| {
                digits.iter_mut().for_each(|digit| *digit = (positions + 1 - *digit) % positions);
                true
            })
        }),
        Law::new(
            "removing deadends never lengthens the path",
            |lock| lock.with_deadends(lock.deadends().iter().copied().skip(1).step_by(2).collect()),
            |before, after| length(after) <= length(before),
        ),
    ]
}

fn length(moves: &Moves) -> u32 {
    moves.0.unwrap_or(u32::MAX)
}
