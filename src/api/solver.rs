//! What the harness needs to know about a strategy.

use super::{Claim, Probe, Problem};

/// One strategy for the problem `P`.
///
/// All of [`solve`](Solver::solve) is timed, set-up and allocation included. Keep nothing about
/// an instance from one call to the next.
pub trait Solver<P: Problem>: Send + Sync + 'static {
    /// The name on the command line and in reports.
    fn name(&self) -> &str;

    /// The idea, in a few words.
    fn idea(&self) -> &str {
        ""
    }

    /// Whether it takes on this instance. One that is declined is shown as skipped.
    fn accepts(&self, _instance: &P) -> bool {
        true
    }

    /// How its cost should grow. The report holds each claim against the measurements.
    fn claims(&self) -> Vec<Claim> {
        Vec::new()
    }

    /// The most threads that one solve uses. The report shows any number above 1.
    fn threads(&self) -> usize {
        1
    }

    /// Solves an instance. Telling `probe` about the work is optional.
    fn solve(&self, instance: &P, probe: &mut impl Probe) -> P::Answer;
}
