//! What the harness needs to know about a problem.

use std::ops::RangeInclusive;

use super::{Axis, Family, Field, Grid, Picture, Rng, Score, Workload};
use serde::{Serialize, de::DeserializeOwned};

/// A problem, implemented on the type of its instances.
///
/// An instance travels as JSON: to worker processes, into saved counterexamples and out
/// of cases files. Validate it while deserializing, so that solvers only ever see valid ones.
pub trait Problem: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// What a solver returns. Its JSON form is what `solve` prints.
    type Answer: Serialize + DeserializeOwned + PartialEq;

    /// The name on the command line.
    const NAME: &'static str;

    /// The heading in the report.
    const TITLE: &'static str = Self::NAME;

    /// The keys of an instance, for reading text such as `m = 2, n = 3`. Without them only JSON
    /// is read.
    const FIELDS: &'static [Field] = &[];

    /// The names that judges give the function to write, for `--source`. It takes the required
    /// [`FIELDS`](Self::FIELDS) and returns a whole number.
    const ENTRY_POINTS: &'static [&'static str] = &[];

    /// The sizes that [`generate`](Self::generate) may be asked for. With the default, size 0 is used only
    /// if neither the generator nor the reference panics on it.
    const SIZES: RangeInclusive<u64> = super::sized::DEFAULT_SIZES;

    /// A random instance of this size. It gives the default families, workloads and axis, so most
    /// problems need nothing else. It must take all its randomness from `rng`.
    fn generate(_size: u64, _rng: &mut Rng) -> Self {
        panic!("{} needs either `generate`, or both `families` and `workloads`", Self::NAME)
    }

    /// The generators that `check` draws its random cases from. By default: sizes up to 8, 200 and 1,000,
    /// and a few larger ones for the solvers that can afford them.
    fn families() -> Vec<Family<Self>> {
        vec![super::sized::family()]
    }

    /// The kinds of input that solvers are raced on. By default: `small` at size 16, and `large` at 1,000.
    fn workloads() -> Vec<Workload<Self>> {
        super::sized::workloads()
    }

    /// The directions in which an instance can grow. A problem that has none, and that leaves its families
    /// or its workloads to [`generate`](Self::generate), gets the axis `size`.
    fn axes() -> Vec<Axis<Self>> {
        Vec::new()
    }

    /// The parameters that can be varied two at a time. The report maps the first two of the first grid.
    fn grids() -> Vec<Grid<Self>> {
        Vec::new()
    }

    /// Known trouble spots, checked first.
    fn edge_cases() -> Vec<Self> {
        Vec::new()
    }

    /// Every instance up to some tiny size, smallest first.
    fn tiny_cases() -> Vec<Self> {
        Vec::new()
    }

    /// Relations between answers. They need no reference solver, so they can test it.
    fn laws() -> Vec<Law<Self>> {
        Vec::new()
    }

    /// Valid instances that are strictly simpler than this one, the boldest cut first.
    ///
    /// Generated cases shrink without this, through their [`Rng`]. It runs after that.
    fn shrink(&self) -> impl Iterator<Item = Self> {
        std::iter::empty()
    }

    /// Whether a judge could pose this instance. By default, a `--source` gets no others.
    fn is_within_judge_limits(&self) -> bool {
        true
    }

    /// Every instance that a judge could pose, if there are at most a million or so. A check of a
    /// fast `--source` runs them all, which proves it right.
    fn judge_cases() -> Vec<Self> {
        Vec::new()
    }

    /// Whether `got` is right, given one right answer. Override it where several are right.
    fn judge(&self, expected: &Self::Answer, got: &Self::Answer) -> bool {
        expected == got
    }

    /// How good an answer is, or `None` if it is not valid. A race then ranks solvers by quality against
    /// time, and a [heuristic](crate::Solvers::heuristic) needs only a valid answer.
    fn score(&self, _answer: &Self::Answer) -> Option<Score> {
        None
    }

    /// This instance as a grid of states, for `explain`.
    ///
    /// # Errors
    ///
    /// The reason why it cannot be drawn.
    fn picture(&self) -> Result<Picture, String> {
        Err(format!("{} has no picture to show", Self::NAME))
    }

    /// The instances that the report draws, each with its title.
    fn examples(_rng: &mut Rng) -> Vec<(&'static str, Self)> {
        Vec::new()
    }

    /// The steps behind the answer, on one line, for `solve --path`.
    ///
    /// # Errors
    ///
    /// The reason why there is nothing to show.
    fn path(&self) -> Result<String, String> {
        Err(format!("{} has no path to show", Self::NAME))
    }
}

/// A change to an instance whose effect on the answer is known without solving either.
pub struct Law<P: Problem> {
    pub(crate) name: &'static str,
    pub(crate) change: fn(&P) -> Option<P>,
    pub(crate) holds: fn(&P::Answer, &P::Answer) -> bool,
}

impl<P: Problem> Law<P> {
    /// A law under which `holds(answer before, answer after)` must be true. `change` gives `None`
    /// where the law does not apply. Name it as a sentence: "raising k never lowers the count".
    pub fn new(
        name: &'static str,
        change: fn(&P) -> Option<P>,
        holds: fn(&P::Answer, &P::Answer) -> bool,
    ) -> Self {
        Self { name, change, holds }
    }

    /// A law under which the answer must stay the same.
    pub fn same_answer(name: &'static str, change: fn(&P) -> Option<P>) -> Self {
        Self::new(name, change, |before, after| before == after)
    }
}
