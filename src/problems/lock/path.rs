//! A shortest sequence of states, where the solvers give only its length.

use std::collections::VecDeque;

use super::Lock;

pub(super) const MOST_STATES: u64 = 1 << 30;

/// The states of a shortest path, start and target included.
///
/// The search runs from the target and notes each state's distance modulo 3. Neighbours differ
/// by at most one move, so that is enough to tell which of them is nearer.
pub(super) fn shortest(lock: &Lock) -> Option<Vec<u32>> {
    const UNSEEN: u8 = 0;
    const DEAD: u8 = 4;
    let farther = |mark: u8| mark % 3 + 1;

    let shape = lock.shape();
    let mut marks = vec![UNSEEN; shape.states() as usize];
    for &dead in lock.deadends() {
        marks[dead as usize] = DEAD;
    }
    if marks[lock.start() as usize] == DEAD {
        return None;
    }
    marks[lock.target() as usize] = 1;
    let mut queue = VecDeque::from([lock.target()]);
    while marks[lock.start() as usize] == UNSEEN {
        let state = queue.pop_front()?;
        for next in shape.neighbours(state) {
            if marks[next as usize] == UNSEEN {
                marks[next as usize] = farther(marks[state as usize]);
                queue.push_back(next);
            }
        }
    }

    let path = std::iter::successors(Some(lock.start()), |&state| {
        let is_nearer = |&next: &u32| {
            let mark = marks[next as usize];
            mark != UNSEEN && mark != DEAD && farther(mark) == marks[state as usize]
        };
        shape.neighbours(state).find(is_nearer).filter(|_| state != lock.target())
    });
    Some(path.collect())
}
