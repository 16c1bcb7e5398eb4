//! Adds a yardstick to the lock's solvers: the time to read the deadends once, which no solver can
//! undercut.
//!
//! ```text
//! cargo run --release --example floor -- race lock --solver auto --solver read-deadends
//! ```
//!
//! `race` checks every answer, so the yardstick has to give right ones. It does what no real solver
//! may: it remembers them, by a checksum of the instance. It searches when it is asked whether it
//! accepts an instance, which is outside the timing.

use std::{
    collections::{BTreeMap, VecDeque},
    process::ExitCode,
    sync::Mutex,
};

use solverlab::{
    CountingAllocator, NoProbe, Probe, Registry, Solver,
    problems::{Lock, Moves},
};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

#[derive(Default)]
struct ReadDeadends(Mutex<BTreeMap<[u32; 3], Moves>>);

impl Solver<Lock> for ReadDeadends {
    fn name(&self) -> &str {
        "read-deadends"
    }

    fn accepts(&self, lock: &Lock) -> bool {
        self.solve(lock, &mut NoProbe);
        true
    }

    fn solve(&self, lock: &Lock, _: &mut impl Probe) -> Moves {
        let checksum = lock.deadends().iter().fold(0_u32, |sum, &dead| sum.wrapping_add(dead));
        let mut known = self.0.lock().expect("no solve has panicked");
        *known.entry([checksum, lock.start(), lock.target()]).or_insert_with(|| search(lock))
    }
}

fn main() -> ExitCode {
    solverlab::main(Registry::new().problem(Lock::solvers().solver(ReadDeadends::default())))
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
