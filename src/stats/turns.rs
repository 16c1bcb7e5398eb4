//! One time for each solver, from the turns of a heat.

use super::median::median;

/// Each solver has had a turn in every round on the same instances, or only a single turn.
///
/// A slow spell of the machine hits a whole round, so each round is first scaled to the usual speed. An
/// interruption hits one turn, which the median then passes over. This is one step of Tukey's median polish.
pub(crate) fn typical_times(turns: &[&[f64]]) -> Vec<f64> {
    let rounds = turns.iter().map(|own| own.len()).max().unwrap_or(0);
    let log_median =
        |values: Vec<f64>| median(&Vec::from_iter(values.iter().map(|own| own.ln()))).exp();
    let usual: Vec<f64> = turns.iter().map(|own| log_median(own.to_vec())).collect();
    let slowness = |round: usize| {
        let full = turns.iter().zip(&usual).filter(|(own, _)| own.len() == rounds);
        log_median(full.map(|(own, usual)| own[round] / usual).collect())
    };
    let slowness: Vec<f64> = (0..rounds).map(slowness).collect();
    let typical = |(own, &usual): (&&[f64], &f64)| match own.len() == rounds {
        true => {
            log_median(own.iter().zip(&slowness).map(|(time, slowness)| time / slowness).collect())
        }
        false => usual,
    };
    turns.iter().zip(&usual).map(typical).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neither_a_slow_spell_nor_an_interruption_moves_the_ratio() {
        // The machine halves its speed between the two turns of the third round.
        let (a, b) = ([10.0, 10.0, 10.0, 20.0, 90.0], [11.0, 11.0, 22.0, 22.0, 22.0]);
        let times = typical_times(&[&a, &b, &[7.0]]);
        assert!(
            (times[1] / times[0] - 1.1).abs() < 1e-9 && (times[2] - 7.0).abs() < 1e-9,
            "{times:?}"
        );
    }
}
