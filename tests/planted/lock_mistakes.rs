//! One breadth-first search for the lock, with a switch for each mistake that people make in it.

use std::collections::VecDeque;

use solverlab::problems::{Lock, Moves};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mistake {
    None,
    IgnoresDeadStart,
    TestsTargetOnlyWhenQueued,
    NoWrapDownwards,
    NoWrapUpwards,
    AssumesTenPositions,
    AssumesStartIsZeros,
    SkipsLastDeadend,
    DuplicatesCancel,
    KeepsOnly256Deadends,
    GivesUpAfter40Moves,
    CountsMovesInAByte,
    NeverMovesAway,
    UsesAStack,
    ForgetsTheFifthWheel,
    TableMissesLastState,
}

/// Each mistake, with the most states and deadends that its shrunk input may have.
pub const ALL: [(Mistake, u64, usize); 15] = [
    (Mistake::IgnoresDeadStart, 2, 1),
    (Mistake::TestsTargetOnlyWhenQueued, 2, 0),
    (Mistake::NoWrapDownwards, 3, 0),
    (Mistake::NoWrapUpwards, 25, 2),
    (Mistake::AssumesTenPositions, 36, 1),
    (Mistake::AssumesStartIsZeros, 2, 0),
    (Mistake::SkipsLastDeadend, 4, 1),
    (Mistake::DuplicatesCancel, 25, 4),
    (Mistake::KeepsOnly256Deadends, 10_000, 257),
    (Mistake::GivesUpAfter40Moves, 30_000, 300),
    (Mistake::CountsMovesInAByte, 30_000, 2000),
    (Mistake::NeverMovesAway, 36, 3),
    (Mistake::UsesAStack, 25, 1),
    (Mistake::ForgetsTheFifthWheel, 32, 0),
    (Mistake::TableMissesLastState, 2, 0),
];

pub fn solve(lock: &Lock, mistake: Mistake) -> Moves {
    let (shape, target) = (lock.shape(), lock.target());
    let has = |this| mistake == this;
    let start = if has(Mistake::AssumesStartIsZeros) { 0 } else { lock.start() };
    let read = match mistake {
        Mistake::SkipsLastDeadend => lock.deadends().len().saturating_sub(1),
        Mistake::KeepsOnly256Deadends => 256,
        _ => usize::MAX,
    };
    let mut closed = vec![false; shape.states() as usize];
    for &dead in lock.deadends().iter().take(read) {
        closed[dead as usize] = !(has(Mistake::DuplicatesCancel) && closed[dead as usize]);
    }
    if closed[start as usize] && !has(Mistake::IgnoresDeadStart) {
        return Moves(None);
    }
    closed[start as usize] = true;
    closed[shape.states() as usize - 1] |= has(Mistake::TableMissesLastState);

    let last = if has(Mistake::AssumesTenPositions) {
        shape.positions().min(10)
    } else {
        shape.positions()
    } - 1;
    let wheels =
        if has(Mistake::ForgetsTheFifthWheel) { shape.wheels().min(4) } else { shape.wheels() };
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((state, moves)) =
        if has(Mistake::UsesAStack) { queue.pop_back() } else { queue.pop_front() }
    {
        if state == target && !(has(Mistake::TestsTargetOnlyWhenQueued) && moves == 0) {
            return Moves(Some(if has(Mistake::CountsMovesInAByte) { moves % 256 } else { moves }));
        }
        if has(Mistake::GivesUpAfter40Moves) && moves == 40 {
            continue;
        }
        for stride in (0..wheels).map(|wheel| shape.positions().pow(wheel)) {
            let digit = state / stride % shape.positions();
            let up = if digit < last {
                Some(digit + 1)
            } else {
                (!has(Mistake::NoWrapUpwards)).then_some(0)
            };
            let down = digit.checked_sub(1).or((!has(Mistake::NoWrapDownwards)).then_some(last));
            for next in [up, down]
                .into_iter()
                .flatten()
                .map(|turned| state - digit * stride + turned * stride)
            {
                let is_shunned = has(Mistake::NeverMovesAway)
                    && shape.distance(next, target) > shape.distance(state, target);
                if !is_shunned && !std::mem::replace(&mut closed[next as usize], true) {
                    queue.push_back((next, moves + 1));
                }
            }
        }
    }
    Moves(None)
}
