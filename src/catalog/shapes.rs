//! Inputs that keep one shape at every size, so that the hardest shape can be sought and then grown.

use std::sync::Arc;

use super::{generators::Drawn, test_case::TestCase};
use crate::{
    api::{Axis, Generator, Rng},
    error::Result,
};

/// For each trait, the place of its variant. `None` leaves the trait to chance.
pub(crate) type Shape = Vec<Option<usize>>;

/// How large an input is: each size is as near to `all` as it may be, but for those that are `fixed`.
#[derive(Clone, Default)]
pub(crate) struct Extent {
    pub all: u64,
    /// Pairs of a place among the sizes and a value.
    pub fixed: Vec<(usize, u64)>,
}

/// A length, a whole argument, or the largest of the values.
#[derive(Clone, Default)]
pub(crate) struct Dimension {
    pub name: String,
    pub least: u64,
    pub most: u64,
    /// Whether the input gets longer with it.
    pub is_length: bool,
    /// Whether it is below its limit even in the largest input, which would else be too large to draw.
    pub is_held_down: bool,
}

#[derive(Clone)]
pub(crate) struct Shapes {
    /// For each trait, such as the order of the values, its variants in words.
    pub traits: Vec<Vec<String>>,
    /// What an input is like that has none of them.
    pub typical: String,
    /// There is at least one, and none follows from another.
    pub sizes: Vec<Dimension>,
    /// Whether no valid input is larger than their most.
    pub has_limits: bool,
    /// The value of each size in an input where all aim at one value.
    pub reached: Arc<dyn Fn(u64) -> Vec<u64> + Send + Sync>,
    pub generate: Generator<(Shape, Extent), Drawn>,
    /// The same shapes with one more size, which bounds the values. Here they fill their whole range.
    pub with_values: Option<Box<Self>>,
}

impl Extent {
    /// What the other sizes are held at, while one is swept.
    pub const HELD: u64 = 32;

    pub fn of(all: u64) -> Self {
        Self { all, fixed: Vec::new() }
    }
}

impl Shapes {
    pub fn typical_shape(&self) -> Shape {
        vec![None; self.traits.len()]
    }

    /// Each way to change one trait, as the place of the trait and that of its variant.
    pub fn changes(&self) -> impl DoubleEndedIterator<Item = (usize, usize)> + Clone {
        let each = self.traits.iter().enumerate();
        each.flat_map(|(place, all)| (0..all.len()).map(move |variant| (place, variant)))
    }

    pub fn describe(&self, shape: &Shape) -> String {
        let variants =
            self.traits.iter().zip(shape).filter_map(|(all, place)| Some(&*all[(*place)?]));
        let words = variants.collect::<Vec<_>>().join(", with ");
        if words.is_empty() { self.typical.clone() } else { words }
    }

    pub fn largest(&self) -> u64 {
        self.sizes.iter().map(|size| size.most).max().unwrap_or(1)
    }

    /// `None` if no valid input of this shape and extent was found.
    pub fn draw(&self, shape: &Shape, extent: Extent, seed: u64) -> Result<Option<TestCase>> {
        let origin = format!("an input with {}, seed {seed}", self.describe(shape));
        let (generate, shape) = (self.generate.clone(), shape.clone());
        let generate: Generator<(), Drawn> =
            Arc::new(move |(), rng| generate((shape.clone(), extent.clone()), rng));
        match TestCase::drawn(&generate, (), &mut Rng::new(seed, "shape", 0), origin) {
            Err(error) if error.is_refused_input() => Ok(None),
            test => test.map(Some),
        }
    }

    /// The axis along which all sizes grow together, up to `most`.
    pub fn axis(&self, name: &str, shape: &Shape, most: u64) -> Axis<Drawn> {
        let (generate, own) = (self.generate.clone(), shape.clone());
        let least = self.sizes.iter().map(|size| size.least).min().unwrap_or(1);
        Axis::new(name, &self.describe(shape), sizes(least, most), move |size, rng| {
            generate((own.clone(), Extent::of(size)), rng)
        })
    }
}

/// Small steps at first, where a brute force can keep up, and then doubling.
pub(crate) fn sizes(least: u64, most: u64) -> Vec<u64> {
    let step = (most / 12).clamp(1, 4);
    let factor = if most > 1 << 24 { 4 } else { 2 };
    let all = std::iter::successors(Some(least.max(step)), |&size| {
        Some(if size < 24 || most <= 64 {
            size + step
        } else {
            size.next_power_of_two().saturating_mul(if size.is_power_of_two() { factor } else { 1 })
        })
    });
    all.take_while(|&size| size < most).chain([most]).collect()
}
