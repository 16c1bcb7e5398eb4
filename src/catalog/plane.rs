//! Two parameters of a grid, varied together.

use super::generators::Drawn;
use crate::{
    api::{Axis, Claim, Grid, Parameter, Rng, Workload},
    error::Error,
    stats::surface,
};

#[derive(Clone)]
pub(crate) struct Plane {
    pub x: Parameter,
    pub y: Parameter,
    grid: Grid<Drawn>,
    /// Of `x` and `y` among the grid's parameters.
    places: [usize; 2],
}

impl Plane {
    pub(super) fn all(grid: &Grid<Drawn>) -> Vec<Self> {
        let count = grid.parameters.len();
        let pairs = (0..count).flat_map(|x| (x + 1..count).map(move |y| [x, y]));
        let plane = |places: [usize; 2]| {
            let [x, y] = places.map(|place| grid.parameters[place].clone());
            Self { x, y, grid: grid.clone(), places }
        };
        pairs.map(plane).collect()
    }

    pub(super) fn turned(&self) -> Self {
        let places = [self.places[1], self.places[0]];
        Self { x: self.y.clone(), y: self.x.clone(), grid: self.grid.clone(), places }
    }

    /// With at most `most` values of each parameter, the first and the last among them.
    pub fn thinned(&self, most: usize) -> Self {
        let mut plane = self.clone();
        for Parameter { values, .. } in [&mut plane.x, &mut plane.y]
            .into_iter()
            .filter(|parameter| parameter.values.len() > most)
        {
            *values = (0..most)
                .map(|step| values[(step * (values.len() - 1)).div_ceil(most - 1)])
                .collect();
        }
        plane
    }

    pub fn are_sizes(&self) -> bool {
        self.grid.are_sizes
    }

    pub fn about(&self) -> &str {
        &self.grid.about
    }

    pub fn can_test(&self, claim: &Claim) -> bool {
        claim.is_form && surface::spelled(&claim.axis, [&self.x.name, &self.y.name]).is_some()
    }

    fn draw(&self, x: u64, y: u64, rng: &mut Rng) -> Drawn {
        let mut values = vec![None; self.grid.parameters.len()];
        (values[self.places[0]], values[self.places[1]]) = (Some(x), Some(y));
        (self.grid.generate)(values, rng)
    }

    /// False where a folder's constraints allow no input, as for k = 9 and n = 4 under `k <= n`.
    pub fn has_instances(&self, x: u64, y: u64) -> bool {
        !(self.draw(x, y, &mut Rng::new(1, "", 0)))
            .is_err_and(|error| error.is_refused_input() || matches!(error, Error::Input { .. }))
    }

    /// The line along `x` at this value of `y`.
    pub fn axis(&self, y: u64) -> Axis<Drawn> {
        let sizes = self.x.values.iter().copied().filter(|&x| x > 0 && self.has_instances(x, y));
        let (plane, name) = (self.clone(), format!("{} = {y}, {}", self.y.name, self.x.name));
        Axis::new(&name, self.about(), sizes, move |x, rng| plane.draw(x, y, rng))
    }

    pub fn workload(&self, x: u64, y: u64) -> Workload<Drawn> {
        let (plane, name) = (self.clone(), format!("{} = {x}, {} = {y}", self.x.name, self.y.name));
        Workload::new(&name, self.about(), move |rng| plane.draw(x, y, rng))
    }
}
