//! The table of `dp`, one row at a time and 64 cells to a word.
//!
//! **Idea.** The *seeds* of a row are its allowed cells below a reachable one. From each seed the
//! robot runs right to the end of that stretch of allowed cells. An addition does just that: add the
//! seeds to the allowed bits, and the carry ripples from each seed to the end of its stretch.
//!
//! ```text
//! allowed            0111 1011     column 0 is on the right
//! seeds              0001 0000
//! allowed + seeds    1000 1011
//! reached            0111 0000     the allowed bits that flipped, and the seeds
//! ```
//!
//! Which cells of a row are allowed depends only on the row's digit sum, so the few possible
//! patterns are built once.
//!
//! **Why it is right.** It computes the same table as `dp`. A row whose own digits sum to more
//! than k is a wall, so the work ends there.
//!
//! **Cost.** O(m * n / 64 + n) time. It keeps one row, and at most 64 patterns of one bit per
//! column, whatever the number of rows.
//!
//! **Weak spot.** It still visits every row that the robot does.

use super::grid::digit_sum;
use crate::{Claim, Class, Metric, Probe, Solver, problems::Robot};

pub(super) struct BitsetDp;

impl Solver<Robot> for BitsetDp {
    fn name(&self) -> &str {
        "bitset-dp"
    }

    fn idea(&self) -> &str {
        "one row of bits at a time; a carry runs along each stretch"
    }

    fn accepts(&self, robot: &Robot) -> bool {
        robot.grid().is_none_or(|(rows, cols, _)| {
            cols <= 1 << 24 && rows.saturating_mul(cols.div_ceil(64)) <= 1 << 26
        })
    }

    fn claims(&self) -> Vec<Claim> {
        vec![
            Claim::new("side", Metric::States, Class::Quadratic),
            Claim::new("side", Metric::Allocations, Class::Constant),
        ]
    }

    fn solve(&self, robot: &Robot, probe: &mut impl Probe) -> u128 {
        let Some((rows, cols, k)) = robot.grid() else { return 0 };
        let words = cols.div_ceil(64) as usize;
        let patterns = patterns(cols, k);
        let mut reached = vec![0_u64; words];
        reached[0] = 1;

        let mut count = 0;
        for row in 0..rows {
            let Some(room) = k.checked_sub(digit_sum(row)) else { break };
            let pattern = &patterns[(room as usize * words).min(patterns.len() - words)..][..words];
            let mut carry = false;
            for (reached, &allowed) in reached.iter_mut().zip(pattern) {
                let seeds = *reached & allowed;
                let (sum, first_carry) = allowed.overflowing_add(seeds);
                let (sum, second_carry) = sum.overflowing_add(carry.into());
                carry = first_carry | second_carry;
                *reached = (allowed & !sum) | seeds;
            }
            for (word, &bits) in (0..).zip(&reached) {
                probe.expand_word(row, row * cols + 64 * word, bits);
                count += u64::from(bits.count_ones());
            }
        }
        count.into()
    }
}

/// Row `s` of the result has the columns whose digits sum to at most `s`. It ends at `k`, or where
/// no column is left out any more.
fn patterns(cols: u64, k: u32) -> Vec<u64> {
    let (words, digits) = (cols.div_ceil(64) as usize, cols.ilog10());
    let greatest = ((cols / 10_u64.pow(digits)) as u32 + 9 * digits - 1).min(k) as usize;
    let mut patterns = vec![0; (greatest + 1) * words];
    for decade in (0..cols).step_by(10) {
        for (col, sum) in (decade..cols.min(decade + 10)).zip(digit_sum(decade) as usize..=greatest)
        {
            patterns[sum * words + col as usize / 64] |= 1 << (col % 64);
        }
    }
    for word in words..patterns.len() {
        patterns[word] |= patterns[word - words];
    }
    patterns
}
