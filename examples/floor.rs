//! Adds a yardstick to the lock's solvers: the time to read the deadends once, which no solver can
//! undercut.
//!
//! ```text
//! cargo run --release --example floor -- race lock --solver auto --solver read-deadends
//! ```
//!
//! `race` checks every answer, so the yardstick has to give right ones. It does what no real solver
//! may: it remembers them, by a checksum of the instance. Only the first pass in each process has to
//! search, and the median of a heat's turns leaves that pass out.

use std::{
    collections::{BTreeMap, VecDeque},
    process::ExitCode,
    sync::Mutex,
};

use solverlab::{
    CountingAllocator, Registry,
    problems::{Lock, Moves},
};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn main() -> ExitCode {
    let known = Mutex::new(BTreeMap::new());
    let solvers = Lock::solvers().function("read-deadends", move |lock| {
        let checksum = lock.deadends().iter().fold(0_u32, |sum, &dead| sum.wrapping_add(dead));
        let key = (checksum, lock.start(), lock.target());
        *known.lock().expect("no solve has panicked").entry(key).or_insert_with(|| search(lock))
    });
    solverlab::main(Registry::new().problem(solvers))
}

fn search(lock: &Lock) -> Moves {
    let mut closed = vec![false; lock.shape().states() as usize];
    lock.deadends().iter().for_each(|&dead| closed[dead as usize] = true);
    let mut queue = VecDeque::from([(lock.start(), 0)]);
    while let Some((state, moves)) = queue.pop_front() {
        if !std::mem::replace(&mut closed[state as usize], true) {
            if state == lock.target() {
                return Moves(Some(moves));
            }
            let open = lock.shape().neighbours(state).filter(|&next| !closed[next as usize]);
            queue.extend(open.map(|next| (next, moves + 1)));
        }
    }
    Moves(None)
}
