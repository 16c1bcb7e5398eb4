//! The ways to generate instances: families to check, workloads to race, axes to sweep, grids to map.

use std::{ops::RangeInclusive, sync::Arc};

use super::Rng;

pub(crate) type Generator<Arg, P> = Arc<dyn Fn(Arg, &mut Rng) -> P + Send + Sync>;

/// How large an instance `check` asks a [`Family`] for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// Small enough to work out on paper. Half of the random cases.
    Small,
    /// The size that the problem is usually posed at.
    Judge,
    /// Beyond that, yet solved by the slowest solver in well under a second. One case in sixteen.
    Large,
}

/// A named generator of test cases with one kind of structure.
#[derive(Clone)]
pub struct Family<P> {
    pub(crate) name: String,
    /// Whether it is the default, from the one generator of a size.
    pub(crate) is_sized: bool,
    /// Whether it is a program, whose cases go by the seed that it is run with.
    pub(crate) is_program: bool,
    pub(crate) generate: Generator<Size, P>,
}

impl<P: 'static> Family<P> {
    /// A family. `generate` must take all its randomness from the [`Rng`].
    pub fn new(name: &str, generate: impl Fn(Size, &mut Rng) -> P + Send + Sync + 'static) -> Self {
        Self { name: name.into(), is_sized: false, is_program: false, generate: Arc::new(generate) }
    }
}

/// A named generator of instances that cost about the same, for timing.
#[derive(Clone)]
pub struct Workload<P> {
    pub(crate) name: String,
    pub(crate) about: String,
    /// The size of its batch, if that is not the usual one.
    pub(crate) batch: Option<usize>,
    /// Whether it is raced only on request.
    pub(crate) is_heavy: bool,
    /// Whether it is a list of given cases, and no generator.
    pub(crate) is_fixed: bool,
    /// Whether another workload has larger instances of the same kind, so that `worst` passes it by.
    pub(crate) is_small: bool,
    pub(crate) is_sized: bool,
    pub(crate) generate: Generator<(), P>,
}

impl<P: 'static> Workload<P> {
    /// A workload, with a few words about it for the report. By default criterion times a
    /// problem's first two.
    pub fn new(
        name: &str,
        about: &str,
        generate: impl Fn(&mut Rng) -> P + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            about: about.into(),
            batch: None,
            is_heavy: false,
            is_fixed: false,
            is_small: false,
            is_sized: false,
            generate: Arc::new(move |(), rng| generate(rng)),
        }
    }

    /// Marks it as too slow for a default run. It is raced only when named with `--workload`, on
    /// a batch of this many instances.
    pub fn heavy(mut self, batch: usize) -> Self {
        (self.batch, self.is_heavy) = (Some(batch.max(1)), true);
        self
    }
}

/// One direction in which instances grow while all else is held still.
#[derive(Clone)]
pub struct Axis<P> {
    pub(crate) name: String,
    pub(crate) about: String,
    pub(crate) sizes: Vec<u64>,
    pub(crate) limits: (u64, u64),
    pub(crate) is_exponential: bool,
    pub(crate) is_for_sources: bool,
    pub(crate) is_for_claims: bool,
    pub(crate) generate: Generator<u64, P>,
}

impl<P: 'static> Axis<P> {
    /// An axis with its default sizes. Eight or more, spread over a factor of 100, give the fit
    /// enough to work with. criterion plots a few small sizes of a problem's first axis.
    pub fn new(
        name: &str,
        about: &str,
        sizes: impl IntoIterator<Item = u64>,
        generate: impl Fn(u64, &mut Rng) -> P + Send + Sync + 'static,
    ) -> Self {
        let mut sizes: Vec<u64> = sizes.into_iter().collect();
        sizes.sort_unstable();
        sizes.dedup();
        Self {
            name: name.into(),
            about: about.into(),
            limits: (sizes.first().copied().unwrap_or(1), sizes.last().copied().unwrap_or(1)),
            sizes,
            is_exponential: false,
            is_for_sources: false,
            is_for_claims: false,
            generate: Arc::new(generate),
        }
    }

    /// An axis whose sizes double from the start of `sizes` up to its end.
    pub fn doubling(
        name: &str,
        sizes: RangeInclusive<u64>,
        generate: impl Fn(u64, &mut Rng) -> P + Send + Sync + 'static,
    ) -> Self {
        let doubled =
            std::iter::successors(Some(*sizes.start().max(&1)), |size| size.checked_mul(2));
        Self::new(
            name,
            "sizes double",
            doubled.take_while(|size| size < sizes.end()).chain([*sizes.end()]),
            generate,
        )
    }

    /// Sets the sizes that `--sizes` may ask for. By default they span the default sizes.
    pub fn limits(mut self, least: u64, most: u64) -> Self {
        self.limits = (least, most);
        self
    }

    /// Says that each step multiplies the work, so its charts get a linear size axis. The fit is
    /// not told.
    pub fn exponential(mut self) -> Self {
        self.is_exponential = true;
        self
    }

    /// Has `bench` sweep it only for the solvers that make a claim about it.
    pub fn for_claims(mut self) -> Self {
        self.is_for_claims = true;
        self
    }

    /// Has it swept only when it is named, or when a `--source` takes part.
    pub fn for_sources(mut self) -> Self {
        self.is_for_sources = true;
        self
    }
}

/// Instances with two or more parameters that are set independently. `map` races the solvers over
/// any two of them, and `scale --grid` fits a cost in both.
#[derive(Clone)]
pub struct Grid<P> {
    pub(crate) about: String,
    pub(crate) parameters: Vec<Parameter>,
    /// Whether raising a parameter never makes an instance easier.
    pub(crate) are_sizes: bool,
    /// It is given a value for each parameter that is being varied.
    pub(crate) generate: Generator<Vec<Option<u64>>, P>,
}

#[derive(Clone)]
pub(crate) struct Parameter {
    pub name: String,
    pub values: Vec<u64>,
}

impl<P: 'static> Grid<P> {
    /// A grid, from each parameter's name and values. Six values each make a good map. A parameter
    /// that is not being varied is held at the middle one of its values.
    pub fn new<const N: usize>(
        about: &str,
        parameters: [(&str, &[u64]); N],
        generate: impl Fn([u64; N], &mut Rng) -> P + Send + Sync + 'static,
    ) -> Self {
        let held = parameters.map(|(_, values)| values.get(values.len() / 2).copied().unwrap_or(0));
        let generate = move |varied: Vec<Option<u64>>, rng: &mut Rng| {
            generate(std::array::from_fn(|place| varied[place].unwrap_or(held[place])), rng)
        };
        let parameters =
            parameters.map(|(name, values)| Parameter { name: name.into(), values: values.into() });
        Self {
            about: about.into(),
            parameters: parameters.into(),
            are_sizes: false,
            generate: Arc::new(generate),
        }
    }

    /// Says that raising a parameter never makes an instance easier. A map then spares a solver the cells
    /// beyond one that it could not afford, and the report maps this grid before any other.
    #[must_use]
    pub fn of_sizes(self) -> Self {
        Self { are_sizes: true, ..self }
    }
}
