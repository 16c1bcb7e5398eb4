//! States as strings, shared by the three textbook solvers so that each pair of them differs in
//! one idea only.

use std::collections::HashSet;

use crate::{
    Claim, Class, Metric, Probe,
    problems::{Lock, Shape, lock::workloads::SWEPT_POSITIONS},
};

/// A state costs about 100 bytes here, so beyond this many they no longer fit in memory.
pub(super) fn fits(lock: &Lock) -> bool {
    lock.shape().states() <= 10_000_000
}

/// Counts what the bound counts: a string that has been built, and the characters copied into it.
fn built(code: String, probe: &mut impl Probe) -> String {
    probe.count("strings", 1);
    probe.count("characters", code.len());
    code
}

pub(super) fn deadends(lock: &Lock, probe: &mut impl Probe) -> HashSet<String> {
    lock.deadends().iter().map(|&dead| built(lock.shape().code(dead), probe)).collect()
}

/// The 2N codes one move away, each a fresh string of N bytes.
pub(super) fn neighbours(
    code: &str,
    shape: Shape,
    probe: &mut impl Probe,
) -> impl Iterator<Item = String> {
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
            built(next, probe)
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
        Claim::counted("deadends", "characters", Class::Linear).note("+ D in time"),
        Claim::new("wheels", Metric::Heap, Class::Exponential).note("A^N in space"),
        Claim::new("deadends", Metric::Heap, Class::Linear).note("+ D in space"),
    ]
}

/// The rest of that bound, and what a search from one end needs to reach a target 4 moves away.
pub(super) fn one_ended_claims() -> Vec<Claim> {
    let mut claims = textbook_claims();
    claims.extend([
        Claim::counted_per_state("code-length", "strings", Class::Linear)
            .note("the first N of N^2"),
        Claim::counted_per_state("code-length", "characters", Class::Quadratic).note("all of N^2"),
        Claim::new("code-length", Metric::States, Class::Power)
            .parameter(4.0)
            .note("b^d, with b = N and d = 4"),
    ]);
    claims
}
