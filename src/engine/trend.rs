//! A cost at the sizes so far, from which to guess the next.

pub(super) struct Trend {
    is_exponential: bool,
    costs: Vec<(u64, f64)>,
}

impl Trend {
    pub fn new(is_exponential: bool) -> Self {
        Self { is_exponential, costs: Vec::new() }
    }

    pub fn push(&mut self, size: u64, cost: f64) {
        self.costs.push((size, cost));
    }

    /// Carries on the growth between the last two sizes. Costs are never expected to fall.
    pub fn guess(&self, size: u64) -> f64 {
        let along = |size: u64| if self.is_exponential { size as f64 } else { (size as f64).ln() };
        match self.costs[..] {
            [] => 0.0,
            [.., (before, earlier), (last, cost)] if earlier > 0.0 && cost > earlier => {
                cost * (cost / earlier)
                    .powf((along(size) - along(last)) / (along(last) - along(before)))
            }
            [.., (_, cost)] => cost,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_guess_follows_the_kind_of_axis() {
        let guess = |is_exponential, costs: [(u64, f64); 2]| {
            Trend { is_exponential, costs: costs.into() }.guess(8).round()
        };
        assert_eq!(guess(false, [(2, 4.0), (4, 16.0)]), 64.0);
        assert_eq!(guess(true, [(2, 4.0), (4, 16.0)]), 256.0);
        assert_eq!(guess(false, [(2, 9.0), (4, 5.0)]), 5.0);
    }
}
