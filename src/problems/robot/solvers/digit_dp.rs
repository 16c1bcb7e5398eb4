//! Counts the reachable cells without visiting them.
//!
//! **Idea.** Fix the leading digits of row and column, and what is left is a square *block* whose
//! side is a power of ten. Its top left corner has the least digit sum in it, that of the fixed
//! digits. Call a block reached if its corner is. Fixing one more digit of each, a and b, picks one
//! of its 100 sub-blocks, of side 10^L. In a reached block with sum s, sub-block (0, 0) shares the
//! corner, and any other is reached exactly when
//!
//! ```text
//! s + a + b <= k    and    s + a + b - 1 + 9L <= k.
//! ```
//!
//! That depends only on sums. So it is enough to know, digit by digit, how many reached blocks have
//! each sum. After the last digit, the blocks are cells.
//!
//! **Why the rule is right.** By the argument in `dp`, only moves down and right matter. For the
//! same reason the far edges of the grid block no path.
//!
//! - *It is needed.* No cell of the sub-block sums to less than s + a + b. And the robot must come
//!   in from the row above or the column to the left, whose number ends in L nines or more. No cell
//!   there beside the sub-block sums to less than s + a + b - 1 + 9L. So if the rule fails, none of
//!   the sub-block is reached.
//! - *It is enough.* From the block's corner, go right along its top row, then down the sub-block's
//!   first column. The greatest sums on the way are at the end and one step before it: the two above.
//!
//! **Cost.** O(d * min(k, 18d)) for sides of d digits: microseconds for a side of 10^18.
//!
//! **Weak spot.** It knows this one rule for which cells are allowed. Add a single obstacle, and it
//! is no use.

use std::ops::Range;

use crate::{Claim, Class, Metric, Probe, Solver, problems::Robot};

pub(super) struct DigitDp;

/// A block is cut by the grid's last row if its row digits so far are those of that row. Likewise
/// for the last column. The four kinds of block are tallied apart.
const ROW_CUT: usize = 1;
const COL_CUT: usize = 2;

/// For each digit sum, the reached blocks of each kind.
type Tally = [[u128; 4]];

impl Solver<Robot> for DigitDp {
    fn name(&self) -> &str {
        "digit-dp"
    }

    fn idea(&self) -> &str {
        "counts self-similar blocks digit by digit, and visits no cell"
    }

    fn claims(&self) -> Vec<Claim> {
        vec![Claim::new("side-fixed-k", Metric::States, Class::Log)]
    }

    fn solve(&self, robot: &Robot, probe: &mut impl Probe) -> u128 {
        let Some((rows, cols, k)) = robot.grid() else { return 0 };
        let digits = (rows.max(cols) - 1).checked_ilog10().map_or(0, |log| log + 1);
        let sums = k.min(18 * digits) as usize + 1;
        let mut buffer = vec![[0; 4]; 3 * sums];
        let (mut blocks, rest) = buffer.split_at_mut(sums);
        let (halfway, mut next) = rest.split_at_mut(sums);
        blocks[0][ROW_CUT | COL_CUT] = 1;

        for level in (0..digits).rev() {
            let [last_row, last_col] =
                [rows, cols].map(|side| ((side - 1) / 10_u64.pow(level) % 10) as usize);
            fix_digit(blocks, ROW_CUT, last_row, halfway);
            fix_digit(halfway, COL_CUT, last_col, next);

            // From this sum on the rule fails, and only sub-block (0, 0) of each block is reached.
            let too_great = (k + 1).saturating_sub((9 * level).saturating_sub(1)) as usize;
            let still_cut =
                (ROW_CUT * usize::from(last_row == 0)) | (COL_CUT * usize::from(last_col == 0));
            for sum in too_great..sums {
                next[sum] = [0; 4];
                (0..4).for_each(|kind| next[sum][kind & still_cut] += blocks[sum][kind]);
            }
            (0..sums as u64).for_each(|sum| probe.expand((digits - 1 - level).into(), || sum));
            std::mem::swap(&mut blocks, &mut next);
        }
        blocks.as_flattened().iter().sum()
    }
}

/// Fixes the next digit of one coordinate. A block that is `cut` allows digits up to `last` only.
fn fix_digit(from: &Tally, cut: usize, last: usize, into: &mut Tally) {
    into.fill([0; 4]);
    let mut spread = |kind: usize, digits: Range<usize>, new_kind: usize| {
        // A sliding window over the sums from which one of `digits` leads to this one.
        let before =
            |sum: usize, digit: usize| sum.checked_sub(digit).map_or(0, |sum| from[sum][kind]);
        let mut window = 0;
        for (sum, counts) in into.iter_mut().enumerate() {
            window = window + before(sum, digits.start) - before(sum, digits.end);
            counts[new_kind] += window;
        }
    };
    for whole in [0, (ROW_CUT | COL_CUT) ^ cut] {
        spread(whole, 0..10, whole);
        spread(whole | cut, 0..last, whole);
        spread(whole | cut, last..last + 1, whole | cut);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        NoProbe, Rng,
        problems::robot::{
            instance::robot,
            solvers::{bitset_dp::BitsetDp, reference::Reference},
        },
    };

    #[test]
    fn the_longest_sides_give_the_known_counts() {
        let side = Robot::LONGEST_SIDE;
        assert_eq!(DigitDp.solve(&robot(side, side, 23), &mut NoProbe), 148_848);
        assert_eq!(DigitDp.solve(&robot(side, side, 400), &mut NoProbe), 10_u128.pow(36));
        // Only the last cell, all nines, sums to 324.
        assert_eq!(DigitDp.solve(&robot(side, side, 323), &mut NoProbe), 10_u128.pow(36) - 1);
    }

    #[test]
    fn it_agrees_with_those_that_visit_cells_past_each_carry() {
        for index in 0..150 {
            let rng = &mut Rng::new(1, "carries", index);
            let (carry, k) = rng.pick(&[(1000, 27), (10_000, 36), (100_000, 45)]);
            let (long, k) = (carry + rng.between(-2..=carry), k + rng.between(-3..=12));
            let wide =
                robot(long, rng.between(1000..=if carry > 10_000 { 1200 } else { 21_000 }), k);
            assert_eq!(
                DigitDp.solve(&wide, &mut NoProbe),
                BitsetDp.solve(&wide, &mut NoProbe),
                "{wide:?}"
            );
            let narrow = robot(rng.between(1..=200_000 / carry + 10), long, k);
            assert_eq!(
                DigitDp.solve(&narrow, &mut NoProbe),
                Reference.solve(&narrow, &mut NoProbe),
                "{narrow:?}"
            );
        }
    }
}
