//! Maps values to pixels and chooses the ticks.
//!
//! plotters has log axes, but they hang on an empty range and go without labels on a narrow one.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spacing {
    Linear,
    /// Logarithmic, with ticks at powers of ten.
    Decimal,
    /// Logarithmic, with ticks at powers of two.
    Binary,
}

pub(super) struct Ruler {
    spacing: Spacing,
    /// The ends, as logarithms unless the spacing is linear.
    ends: (f64, f64),
    pub pixels: (i32, i32),
}

impl Ruler {
    /// A ruler that covers `values`. On a logarithmic one, those that are not positive are ignored.
    pub fn covering(
        values: impl Iterator<Item = f64>,
        spacing: Spacing,
        pixels: (i32, i32),
    ) -> Self {
        let mut ruler = Self { spacing, ends: (0.0, 0.0), pixels };
        let places = values.map(|value| ruler.place(value)).filter(|place| place.is_finite());
        let (low, high) = places
            .map(|place| (place, place))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
            .unwrap_or_default();
        // A factor of five always holds two ticks, and does not blow noise up into a trend.
        let least_span = match spacing {
            Spacing::Linear if high > low => 0.0,
            Spacing::Linear => 2.0,
            _ => 5_f64.ln(),
        };
        let margin = ((least_span - (high - low)) / 2.0).max((high - low) * 0.05);
        ruler.ends = (low - margin, high + margin);
        ruler
    }

    /// For ratios of times. It is logarithmic, unless they all lie so near 1 that this would hide their differences.
    pub fn for_ratios(ratios: impl Iterator<Item = f64> + Clone, pixels: (i32, i32)) -> Self {
        match ratios.clone().all(|ratio| (0.7..1.5).contains(&ratio)) {
            true => Self::covering(ratios.chain([0.97, 1.03]), Spacing::Linear, pixels),
            false => Self::covering(ratios, Spacing::Decimal, pixels),
        }
    }

    fn place(&self, value: f64) -> f64 {
        if self.spacing == Spacing::Linear { value } else { value.ln() }
    }

    pub fn holds(&self, value: f64) -> bool {
        (self.ends.0..=self.ends.1).contains(&self.place(value))
    }

    pub fn pixel(&self, value: f64) -> i32 {
        let share = (self.place(value) - self.ends.0) / (self.ends.1 - self.ends.0);
        self.pixels.0
            + (share.clamp(0.0, 1.0) * f64::from(self.pixels.1 - self.pixels.0)).round() as i32
    }

    /// Round values along the ruler: the finest series that has at most `most` of them.
    pub fn ticks(&self, most: usize) -> Vec<f64> {
        let (low, high) = self.ends;
        let series = |base: f64, factors: &[f64], stride: usize| -> Vec<f64> {
            let powers = (low / base.ln()).floor() as i32..=(high / base.ln()).ceil() as i32;
            let powers = powers.filter(|power| power.rem_euclid(stride as i32) == 0);
            let values = powers
                .flat_map(|power| factors.iter().map(move |factor| factor * base.powi(power)));
            values.filter(|&value| self.holds(value)).collect()
        };
        let is_sparse = |ticks: &Vec<f64>| ticks.len() <= most;
        let ticks = match self.spacing {
            Spacing::Linear => {
                let unit = 10_f64.powf(((high - low) / most as f64).log10().floor());
                let multiples = |step: f64| {
                    let (first, last) = ((low / step).ceil() as i64, (high / step).floor() as i64);
                    (first..=last).map(|multiple| multiple as f64 * step).collect()
                };
                [1.0, 2.0, 5.0, 10.0, 20.0]
                    .into_iter()
                    .map(|factor| multiples(factor * unit))
                    .find(is_sparse)
            }
            Spacing::Decimal => [series(10.0, &[1.0, 2.0, 5.0], 1), series(10.0, &[1.0, 3.0], 1)]
                .into_iter()
                .chain((1..700).map(|stride| series(10.0, &[1.0], stride)))
                .find(is_sparse),
            Spacing::Binary => (1..2200).map(|stride| series(2.0, &[1.0], stride)).find(is_sparse),
        };
        ticks.unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_range_gets_a_few_ticks() {
        let ranges: [&[f64]; 7] = [
            &[],
            &[0.0, 0.0],
            &[5.0],
            &[230.0, 260.0],
            &[-1.0, f64::NAN, 3.0, f64::INFINITY],
            &[1.0, 1e18],
            &[1e-300, 1e300],
        ];
        for values in ranges {
            for spacing in [Spacing::Linear, Spacing::Decimal, Spacing::Binary] {
                let ruler = Ruler::covering(values.iter().copied(), spacing, (0, 100));
                let ticks = ruler.ticks(5);
                assert!((2..=5).contains(&ticks.len()), "{values:?} gave {ticks:?}");
                assert!(ticks.iter().all(|&tick| (0..=100).contains(&ruler.pixel(tick))));
            }
        }
    }
}
