//! One table for the robot, with a switch for each mistake that people make in it.

use solverlab::{Probe, Solver, problems::Robot};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mistake {
    None,
    StrictlyBelowK,
    SumsTwoDigits,
    SumsThreeDigits,
    SumsDigitsOfTheSum,
    LooksOnlyLeft,
    IncludesRowM,
    TableOf99Columns,
    CountsIn16Bits,
    TruncatesK,
    AlwaysCountsTheOrigin,
}

/// Each mistake, with the most cells that its shrunk input may have.
pub const ALL: [(Mistake, u128); 10] = [
    (Mistake::StrictlyBelowK, 1),
    (Mistake::SumsTwoDigits, 10 * 101),
    (Mistake::SumsThreeDigits, 100 * 1001),
    (Mistake::SumsDigitsOfTheSum, 121),
    (Mistake::LooksOnlyLeft, 200),
    (Mistake::IncludesRowM, 1),
    (Mistake::TableOf99Columns, 100),
    (Mistake::CountsIn16Bits, 500_000),
    (Mistake::TruncatesK, 2),
    (Mistake::AlwaysCountsTheOrigin, 0),
];

pub struct Planted(pub String, pub Mistake);

impl Solver<Robot> for Planted {
    fn name(&self) -> &str {
        &self.0
    }

    fn accepts(&self, robot: &Robot) -> bool {
        robot.cells() < 1 << 22
    }

    fn solve(&self, robot: &Robot, _: &mut impl Probe) -> u128 {
        solve(robot, self.1)
    }
}

pub fn solve(robot: &Robot, mistake: Mistake) -> u128 {
    let has = |this| mistake == this;
    let Some((rows, cols, _)) = robot.grid() else {
        return has(Mistake::AlwaysCountsTheOrigin).into();
    };
    let rows = rows + u64::from(has(Mistake::IncludesRowM));
    let cols = if has(Mistake::TableOf99Columns) { cols.min(99) } else { cols };
    let k = match mistake {
        Mistake::StrictlyBelowK => robot.k() - 1,
        Mistake::TruncatesK => (robot.k() as i32).into(),
        _ => robot.k(),
    };
    let digits = |x: u64| match mistake {
        Mistake::SumsTwoDigits => x / 10 + x % 10,
        Mistake::SumsThreeDigits => x / 100 + x / 10 % 10 + x % 10,
        _ => std::iter::successors(Some(x), |&rest| (rest > 9).then_some(rest / 10))
            .map(|rest| rest % 10)
            .sum(),
    };

    let mut above = vec![false; cols as usize];
    above[0] = true;
    let mut count = 0;
    for row in 0..rows {
        let mut left = false;
        for (col, cell) in (0..).zip(&mut above) {
            let sum = if has(Mistake::SumsDigitsOfTheSum) {
                digits(row + col)
            } else {
                digits(row) + digits(col)
            };
            let from_above = *cell && (col == 0 || !has(Mistake::LooksOnlyLeft));
            left = sum as i64 <= k && (left || from_above);
            *cell = left;
            count += u128::from(left);
        }
    }
    if has(Mistake::CountsIn16Bits) { count % (1 << 16) } else { count }
}
