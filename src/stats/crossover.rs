//! Finds where two solvers swap places along an axis.

use super::median;
use crate::results::{Crossover, Series};
use crate::thresholds::timing::CROSSOVER_LEAD;

/// Each interval runs from the last size at which one solver clearly leads to the first at which
/// the other does.
pub(crate) fn find(all: &[Series]) -> Vec<Crossover> {
    let pairs =
        all.iter().enumerate().flat_map(|(index, a)| all[index + 1..].iter().map(move |b| (a, b)));
    let mut crossovers: Vec<Crossover> = pairs.flat_map(|(a, b)| between(a, b)).collect();
    crossovers.sort_by_key(|crossover| (crossover.low, crossover.high));
    crossovers
}

fn between(a: &Series, b: &Series) -> Vec<Crossover> {
    let leads = a.points.iter().filter_map(|ours| {
        let theirs = b.points.iter().find(|point| point.size == ours.size)?;
        if ours.samples.len().min(theirs.samples.len()) < median::FEWEST_SAMPLES {
            return None;
        }
        match median::ratio(&ours.samples, &theirs.samples) {
            ratio if ratio.low > CROSSOVER_LEAD => Some((ours.size, &b.solver)),
            ratio if ratio.high < 1.0 / CROSSOVER_LEAD => Some((ours.size, &a.solver)),
            _ => None,
        }
    });
    let leads: Vec<(u64, &String)> = leads.collect();
    let swaps = leads.windows(2).filter(|pair| pair[0].1 != pair[1].1).map(|pair| Crossover {
        faster_below: pair[0].1.clone(),
        faster_above: pair[1].1.clone(),
        low: pair[0].0,
        high: pair[1].0,
    });
    swaps.collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::Point;

    fn series(solver: &str, times: [f64; 5]) -> Series {
        let point = |(size, ns)| Point { size, samples: vec![ns; 6], ..Point::default() };
        Series {
            solver: solver.into(),
            points: (1..).zip(times).map(point).collect(),
            cut_off: None,
            start_up_ns: None,
            lines: Vec::new(),
        }
    }

    #[test]
    fn the_interval_spans_the_sizes_without_a_clear_lead() {
        let found =
            find(&[series("flat", [10.0; 5]), series("rising", [2.0, 5.0, 9.5, 10.5, 20.0])]);
        assert_eq!(
            found,
            [Crossover {
                faster_below: "rising".into(),
                faster_above: "flat".into(),
                low: 2,
                high: 5
            }]
        );
    }

    #[test]
    fn jitter_between_equals_is_no_crossover() {
        assert_eq!(find(&[series("a", [10.0; 5]), series("b", [9.5, 10.5, 9.4, 10.8, 9.9])]), []);
    }
}
