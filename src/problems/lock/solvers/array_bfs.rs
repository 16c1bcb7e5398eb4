//! Breadth-first search on integers.
//!
//! **Idea.** A code is a number in base A, so it can index a flat table, and a move adds or
//! subtracts a power of A. One flag per state serves for both "dead" and "seen": either way the
//! search must not enter it.
//!
//! **Why it is right.** It is `level-count-bfs` with the states renamed.
//!
//! **Cost.** O(N * A^N + D) time and A^N bytes. It expands the same states as the string solvers,
//! so all that it gains comes from cheaper work, none from less work.
//!
//! **Weak spot.** It pays for the whole table even when the target is one move away.

use crate::{
    Claim, Class, Metric, Probe, Solver,
    problems::{Lock, Moves, lock::workloads::SWEPT_POSITIONS},
};

pub(super) struct ArrayBfs;

impl Solver<Lock> for ArrayBfs {
    fn name(&self) -> &str {
        "array-bfs"
    }

    fn idea(&self) -> &str {
        "integer states and one flat table"
    }

    fn accepts(&self, lock: &Lock) -> bool {
        lock.shape().states() <= 1 << 28
    }

    fn claims(&self) -> Vec<Claim> {
        vec![
            Claim::new("wheels", Metric::States, Class::Exponential)
                .parameter(SWEPT_POSITIONS.into()),
            Claim::new("positions", Metric::States, Class::Cubic),
            Claim::new("deadends", Metric::Heap, Class::Constant),
        ]
    }

    fn solve(&self, lock: &Lock, probe: &mut impl Probe) -> Moves {
        let (wheels, positions) = (lock.shape().wheels(), lock.shape().positions());
        let mut closed = vec![false; lock.shape().states() as usize];
        for &dead in lock.deadends() {
            closed[dead as usize] = true;
        }
        if std::mem::replace(&mut closed[lock.start() as usize], true) {
            return Moves(None);
        }

        let (mut level, mut next_level) = (vec![lock.start()], Vec::new());
        let mut depth = 0;
        while !level.is_empty() {
            for (done, &state) in level.iter().enumerate() {
                if state == lock.target() {
                    return Moves(Some(depth));
                }
                probe.expand(depth.into(), || state.into());
                let (mut rest, mut stride) = (state, 1);
                for _ in 0..wheels {
                    let (digit, wrap) = (rest % positions, (positions - 1) * stride);
                    let up = if digit + 1 == positions { state - wrap } else { state + stride };
                    let down = if digit == 0 { state + wrap } else { state - stride };
                    for next in [up, down] {
                        if !closed[next as usize] {
                            closed[next as usize] = true;
                            next_level.push(next);
                        }
                    }
                    rest /= positions;
                    stride *= positions;
                }
                probe.frontier(level.len() - done - 1 + next_level.len());
            }
            std::mem::swap(&mut level, &mut next_level);
            next_level.clear();
            depth += 1;
        }
        Moves(None)
    }
}
