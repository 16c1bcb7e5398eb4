//! How a solver reports its work without being slowed by it.

/// Hears of the work that a solver does.
///
/// [`Solver::solve`](super::Solver::solve) is generic over its probe. Counts therefore come from
/// the very code that is timed, and with [`NoProbe`] the calls compile to nothing.
pub trait Probe {
    /// False for a probe that ignores everything. Guard any loop that exists only to feed the
    /// probe with `if probe.is_listening()`.
    fn is_listening(&self) -> bool {
        true
    }

    /// A state is being expanded, `level` steps from where its search began. `state` gives the
    /// state's number, and is called only by a probe that wants it.
    fn expand(&mut self, level: u64, state: impl FnOnce() -> u64);

    /// The states `first + i` are being expanded, for each set bit `i` of `bits`.
    fn expand_word(&mut self, level: u64, first: u64, mut bits: u64) {
        while bits != 0 {
            self.expand(level, || first + u64::from(bits.trailing_zeros()));
            bits &= bits - 1;
        }
    }

    /// This many states are waiting to be expanded.
    fn frontier(&mut self, waiting: usize);

    /// Adds to a count of the solver's own, such as `"comparisons"` or `"characters"`. `scale` fits
    /// each such count, and a [`Claim`](crate::Claim) can be made about it.
    #[inline(always)]
    fn count(&mut self, _name: &'static str, _amount: usize) {}
}

/// The probe of a timed run: it hears nothing and costs nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoProbe;

impl Probe for NoProbe {
    #[inline(always)]
    fn is_listening(&self) -> bool {
        false
    }

    #[inline(always)]
    fn expand(&mut self, _: u64, _: impl FnOnce() -> u64) {}

    #[inline(always)]
    fn expand_word(&mut self, _: u64, _: u64, _: u64) {}

    #[inline(always)]
    fn frontier(&mut self, _: usize) {}
}
