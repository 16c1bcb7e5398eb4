//! When a solver passes, and when it is blamed.

use std::time::Duration;

// Time limits

/// Most judges allow about this much for one case.
pub(crate) const DEFAULT_TIMEOUT: Duration = Duration::from_secs(2);
/// A solver may take this many times as long as the reference did, if that is above the limit. A
/// large case from a file so does not pass for a hang.
pub(crate) const SLOWEST_RATIO: u32 = 50;
/// The reference has nothing to be measured against, so it gets this many limits.
pub(crate) const REFERENCE_ALLOWANCE: u32 = 5;
/// A stalled machine does not explain overrunning a limit this long, so that need not happen twice.
pub(crate) const LONGER_THAN_A_STALL: Duration = Duration::from_secs(10);

// Which cases are run

/// The random cases of a default check. They catch every mistake that the tests plant in the built-in problems.
pub(crate) const DEFAULT_CASES: u64 = 1000;
/// How many of them the laws and the compiled solvers get beside a source, whose check goes by the clock.
pub(crate) const COMMON_CASES: u64 = 500;
/// How long a default check of a source goes on. With its builds, that is a wait of about 10 s.
pub(crate) const CHECK_TIME: Duration = Duration::from_secs(9);
/// The same for a check that is only the first step of a command.
pub(crate) const BRIEF_CHECK_TIME: Duration = Duration::from_secs(4);
/// A check may take this much longer to run every valid input, as that makes it a proof.
pub(crate) const TIME_FOR_PROOF: Duration = Duration::from_secs(21);
/// However slow the solvers are, they get this many small cases.
pub(crate) const FEWEST_SMALL_CASES: u64 = 10;
/// They also get this many of each larger size. One alone is too often a corner, such as all values equal.
pub(crate) const CASES_OF_EACH_SIZE: usize = 3;
/// A generator that gives one input in this many draws is taken to ignore its seed.
pub(crate) const DRAWS_OF_ONE_INPUT: u64 = 8;

// What a brute force is asked beyond the cases of each size

/// Any answer that comes this soon is cheap, as is one within three times the quickest.
pub(crate) const CHEAP_ANSWER: Duration = Duration::from_millis(15);
/// It gets ten times its quickest answer, but at least this long, which outlasts a hiccup of the machine.
pub(crate) const LEAST_PATIENCE: Duration = Duration::from_millis(200);
/// Cases that are not known to be cheap get this time and this share of all time. The rest buys many cheap cases.
pub(crate) const SLOW_CASES_FIRST_TIME: Duration = Duration::from_millis(500);
pub(crate) const SLOW_CASES_SHARE: f64 = 0.3;

// Failures that do not show on every run

/// So many of the first cases are run again in a row, in one process. A counterexample may be as many
/// cases long, so that the check which replays it runs them all.
pub(crate) const CASES_IN_A_ROW: usize = 100;
/// The further seeds that a language's hashes get. A set of two items keeps its order under all one time in eight.
pub(crate) const OTHER_HASH_SEEDS: u64 = 3;
/// A failure is put down to our shortcuts only if this many direct runs pass, as chance may spare one or two.
pub(crate) const DIRECT_RUNS: usize = 3;

// Promises on the answer

/// A number that has wrapped around at 32 bits has at least this many digits, 1,999 times in 2,000.
pub(crate) const DIGITS_OF_OVERFLOW: usize = 7;
