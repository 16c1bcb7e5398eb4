//! Finds the sizes that a cost depends on, and how two of them combine.

use crate::{
    api::{Class, Metric},
    catalog::{Extent, Shapes},
    engine::{
        hardest::{Cost, CostMeter, Hardest},
        lab::Lab,
    },
    error::Result,
    report::document::listing,
    results::{Fit, Point},
    stats::{fit::Source, surface},
    thresholds::growth::{FEWEST_SIZES, SMALL_LIMIT, STEEP_RISE},
};

/// The values of each of two sizes, over which a form is fitted.
const GRID: i32 = 5;

pub(super) struct Variables {
    /// The places of the sizes that the cost grows with.
    pub growing: Vec<usize>,
    /// Those that it depends on too, but only within a small limit.
    bounded: Vec<usize>,
    /// Where all lengths and all growing sizes are at their most.
    pub largest: u64,
    /// If two sizes grow: the cost at some values of both.
    grid: Vec<([f64; 2], Cost)>,
}

impl Variables {
    pub fn find(
        lab: Lab,
        meter: &mut CostMeter,
        Hardest { shape, size }: &Hardest,
    ) -> Result<Self> {
        let (sizes, first_half) = (&meter.shapes.sizes, lab.share(2));
        let (mut size, mut whole) = (*size, None);
        // The hardest shape may be far slower than the typical one that the size was chosen for.
        while sizes.len() > 1 && size >= 8 && first_half.has_time() {
            whole = meter.cost(shape, Extent::of(size))?.filter(|cost| cost.ns < 20e6);
            if whole.is_some() {
                break;
            }
            size /= 2;
        }
        let (reached, mut felt) = ((meter.shapes.reached)(size), Vec::new());
        for (place, own) in sizes.iter().enumerate() {
            let Some(whole) = whole else { break };
            let cut = reached[place].isqrt().min(reached[place] / 4).max(own.least);
            let less = meter.cost(shape, Extent { all: size, fixed: vec![(place, cut)] })?;
            felt.extend(
                less.map_or(own.is_length, |less| whole.is_clearly_above(less)).then_some(place),
            );
        }
        let lengths: Vec<usize> =
            (0..sizes.len()).filter(|&place| sizes[place].is_length).collect();
        if felt.is_empty() {
            felt = if lengths.is_empty() { (0..sizes.len()).collect() } else { lengths.clone() };
        }
        let most_of = |places: &[usize]| places.iter().map(|&place| sizes[place].most).max();
        let felt_lengths: Vec<usize> =
            felt.iter().copied().filter(|&place| sizes[place].is_length).collect();
        let leading = most_of(&felt_lengths).or(most_of(&felt)).unwrap_or(0);
        let (growing, bounded): (Vec<usize>, _) =
            felt.iter().partition(|&&place| sizes[place].most >= SMALL_LIMIT.min(leading / 2));
        let largest = most_of(&felt).max(most_of(&lengths)).unwrap_or(1);

        let mut grid = Vec::new();
        if let ([x, y], Some(_)) = (&growing[..], whole) {
            let values = |place: usize| {
                let (least, most) =
                    (sizes[place].least.max(reached[place] / 64).max(2), reached[place]);
                let factor = (most as f64 / least as f64).powf(1.0 / f64::from(GRID - 1));
                (0..GRID).map(move |step| (least as f64 * factor.powi(step)).round() as u64)
            };
            let pairs = values(*x).flat_map(|first| values(*y).map(move |second| [first, second]));
            for pair in pairs.take_while(|_| lab.has_time()) {
                let fixed = vec![(*x, pair[0]), (*y, pair[1])];
                let cost = meter.cost(shape, Extent { all: size, fixed })?;
                grid.extend(
                    cost.filter(|cost| cost.ns.is_finite())
                        .map(|cost| (pair.map(|own| own as f64), cost)),
                );
            }
        }
        Ok(Self { growing, bounded, largest, grid })
    }

    pub fn name(&self, shapes: &Shapes) -> String {
        listing(&self.growing.iter().map(|&place| &shapes.sizes[place].name).collect::<Vec<_>>())
    }

    /// The sizes that are taken for constants, each with its limit.
    pub fn constants(&self, shapes: &Shapes) -> Vec<(String, u64)> {
        let named = |&place: &usize| (shapes.sizes[place].name.clone(), shapes.sizes[place].most);
        self.bounded.iter().map(named).collect()
    }

    /// The growing sizes that no input here can have at their limits.
    pub fn held_down(&self, shapes: &Shapes) -> Vec<String> {
        let sizes = self.growing.iter().map(|&place| &shapes.sizes[place]);
        sizes.filter(|own| own.is_held_down).map(|own| own.name.clone()).collect()
    }

    /// The growing sizes that keep up from one size of the sweep to the next.
    pub fn keeping_up(&self, shapes: &Shapes, [from, to]: [u64; 2]) -> Vec<usize> {
        let [before, after] = [from, to].map(|size| (shapes.reached)(size));
        let keeps_up = |&place: &usize| {
            after[place] as f64 >= before[place] as f64 * (to as f64 / from as f64).powf(0.9)
        };
        self.growing.iter().copied().filter(keeps_up).collect()
    }

    /// The points at which all growing sizes grow, and as far as possible no bounded one does.
    pub fn window<'p>(&self, shapes: &Shapes, points: &'p [Point]) -> &'p [Point] {
        let grows =
            |pair: &[Point]| self.keeping_up(shapes, [pair[0].size, pair[1].size]) == self.growing;
        let first = points.windows(2).position(grows).unwrap_or(0);
        let end = first + 1 + points[first..].windows(2).take_while(|pair| grows(pair)).count();
        let Some(growing) = points.get(first..end).filter(|own| own.len() >= FEWEST_SIZES) else {
            return points;
        };
        let settled = self.bounded.iter().map(|&place| shapes.sizes[place].most).max().unwrap_or(0);
        let later = &growing[growing.partition_point(|point| point.size < settled)..];
        if later.len() >= FEWEST_SIZES { later } else { growing }
    }

    /// The form in two sizes, if just one suits both the grid and the fit along both sizes together.
    /// The only form with no named class there is a fourth power.
    pub fn form(&self, shapes: &Shapes, along_both: &Fit, rests_on: Metric) -> Option<String> {
        let [x, y] = self.growing[..] else { return None };
        let names = [x, y].map(|place| shapes.sizes[place].name.as_str());
        let is_counted = rests_on == Metric::Steps;
        let points = self.grid.iter().filter_map(|&([x, y], cost)| {
            Some([x, y, if is_counted { cost.work? } else { cost.ns }])
        });
        let source = if is_counted { Source::Count } else { Source::Timing };
        let fit = surface::fit(&points.collect::<Vec<_>>(), names, source);
        let mut suited = fit.form.into_iter().chain(fit.also).filter(|form| {
            let class = surface::class_along_both(form, names);
            along_both.is_telling()
                && along_both
                    .open()
                    .iter()
                    .any(|own| own.class == class && (class != Class::Power || own.exponent > 3.5))
        });
        suited.next().filter(|_| suited.next().is_none())
    }
}

/// Whether steps that were rising steeply fall just where one size meets its limit and another grows on. The inputs
/// change in kind there: a graph gets denser, say. So no one curve describes the points, however well it fits.
pub(super) fn falls_at_a_limit(points: &[Point], limits: &[u64]) -> bool {
    points.windows(3).any(|three| {
        let [Some(first), Some(peak), Some(last)] = [0, 1, 2].map(|at| three[at].exact_steps())
        else {
            return false;
        };
        let is_at_limit = limits.iter().any(|most| (three[0].size..three[2].size).contains(most));
        is_at_limit && peak > STEEP_RISE * first && last < peak && three[1].size >= SMALL_LIMIT
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::Counts;

    #[test]
    fn only_a_fall_after_a_steep_rise_and_at_the_limit_of_a_size_counts() {
        let falls = |steps: [u64; 4], limit| {
            let point = |(size, steps)| Point {
                size,
                counts: Counts { steps: Some(steps), ..Counts::default() },
                ..Point::default()
            };
            falls_at_a_limit(
                &Vec::from_iter([1024, 2048, 4096, 5000].into_iter().zip(steps).map(point)),
                &[limit, 5000],
            )
        };
        assert!(falls([106, 233, 201, 216], 2000));
        assert!(!falls([106, 233, 201, 216], 300) && !falls([30, 33, 31, 36], 2000));
    }
}
