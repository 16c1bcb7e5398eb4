//! States as strings, shared by the three textbook solvers so that each pair of them differs in
//! one idea only.

use std::collections::HashSet;

use crate::{
    Claim, Class, Metric,
    problems::{Lock, Shape, lock::workloads::SWEPT_POSITIONS},
};

/// A state costs about 100 bytes here, so beyond this many they no longer fit in memory.
pub(super) fn fits(lock: &Lock) -> bool {
    lock.shape().states() <= 10_000_000
}

pub(super) fn deadends(lock: &Lock) -> HashSet<String> {
    lock.deadends().iter().map(|&dead| lock.shape().code(dead)).collect()
}

/// The 2N codes one move away, each a fresh string of N bytes.
pub(super) fn neighbours(code: &str, shape: Shape) -> impl Iterator<Item = String> {
    let positions = shape.positions();
    code.char_indices().flat_map(move |(wheel, symbol)| {
        let digit = symbol.to_digit(positions).expect("a code holds only digits");
        let up = if digit + 1 == positions { 0 } else { digit + 1 };
        let down = if digit == 0 { positions - 1 } else { digit - 1 };
        [up, down].map(|turned| {
            let mut next = String::with_capacity(code.len());
            next.push_str(&code[..wheel]);
            next.extend(char::from_digit(turned, positions));
            next.push_str(&code[wheel + 1..]);
            next
        })
    })
}

/// The state's number, for the probe.
pub(super) fn number(code: &str, shape: Shape) -> u64 {
    u64::from_str_radix(code, shape.positions()).expect("a code holds only digits")
}

/// The textbook bound, O(N^2 * A^N + D) time and O(A^N + D) space, one factor at a time.
pub(super) fn textbook_claims() -> Vec<Claim> {
    vec![
        Claim::new("wheels", Metric::States, Class::Exponential)
            .parameter(SWEPT_POSITIONS.into())
            .note("A^N as N grows"),
        Claim::new("positions", Metric::States, Class::Cubic).note("A^N as A grows, at N = 3"),
        Claim::new("wheels", Metric::AllocationsPerState, Class::Linear)
            .note("the first N of N^2: each state builds 2N strings"),
        Claim::new("wheels", Metric::TimePerState, Class::Quadratic).at_most().note(
            "all of N^2: its second N is the length of a string, \
             and up to 32 bytes a longer one costs next to nothing more",
        ),
        Claim::new("deadends", Metric::Time, Class::Linear).note("+ D in time"),
        Claim::new("wheels", Metric::Heap, Class::Exponential).note("A^N in space"),
        Claim::new("deadends", Metric::Heap, Class::Linear).note("+ D in space"),
    ]
}
