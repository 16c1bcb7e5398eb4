//! What a checker or an interactor says by the way it ends, as `testlib.h` has it.

use crate::worker::Finished;

/// An uncaught exception ends with 1, as a rejection does.
pub(super) const CRASHES: [&str; 4] =
    ["Traceback (most", "Exception in thread", "\nNode.js v", "goroutine "];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Verdict {
    Accepted,
    Rejected,
    /// More than none. Only the problem knows how many are full marks.
    Points(f64),
    /// It has failed itself.
    Broken,
}

impl Verdict {
    pub fn of(done: &Finished) -> Self {
        done.code().map_or(Self::Broken, |code| Self::read(code, &done.stderr))
    }

    fn read(code: i32, stderr: &str) -> Self {
        let after = |words| stderr.lines().find_map(|line| line.strip_prefix(words));
        let points = after("points ").and_then(|rest| rest.split(' ').next()?.parse::<f64>().ok());
        match (code, points) {
            // The code of partial credit is the credit, and so may be 0.
            _ if ["partially correct", "wrong output format", "unexpected eof"]
                .into_iter()
                .any(|own| after(own).is_some()) =>
            {
                Self::Rejected
            }
            (0, _) => Self::Accepted,
            (1 | 2, _) if !CRASHES.iter().any(|words| stderr.contains(words)) => Self::Rejected,
            (7, Some(points)) if points > 0.0 => Self::Points(points),
            (7, Some(_)) => Self::Rejected,
            _ => Self::Broken,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Verdict::*, *};

    #[test]
    fn the_code_and_the_message_give_the_verdict() {
        for (code, stderr, verdict) in [
            (0, "ok 3 numbers", Accepted),
            (1, "wrong answer 1st numbers differ", Rejected),
            (0, "partially correct (0) too long", Rejected),
            (4, "wrong output format Extra information", Rejected),
            (7, "points 0 none", Rejected),
            (7, "points 2.5 half", Points(2.5)),
            (7, "", Broken),
            (3, "FAIL the jury is wrong", Broken),
            (1, "Traceback (most recent call last):", Broken),
        ] {
            assert_eq!(Verdict::read(code, stderr), verdict, "{code} {stderr}");
        }
    }
}
