//! The grid in three colours.

use super::{
    Robot,
    instance::robot,
    solvers::{Bfs, digit_sum},
};
use crate::{Picture, Probe, Solver, Tone};

const CAPTION: &str = "The robot starts at the top left. A cell that is allowed but cut off is no part of \
                       the answer, so counting every allowed cell is wrong wherever there is one.";

pub(super) fn examples() -> Vec<(&'static str, Robot)> {
    vec![("20 by 15 at k = 9", robot(20, 15, 9))]
}

/// The reached cells are those that `bfs` expands.
pub(super) fn of(robot: &Robot) -> Result<Picture, String> {
    struct Reached(Vec<bool>);
    impl Probe for Reached {
        fn expand(&mut self, _: u64, cell: impl FnOnce() -> u64) {
            self.0[cell() as usize] = true;
        }
        fn frontier(&mut self, _: usize) {}
    }

    let (rows, cols) = (robot.m().max(0) as u64, robot.n().max(0) as u64);
    let picture = Picture::new(rows, cols, CAPTION)?;
    let mut reached = Reached(vec![false; (rows * cols) as usize]);
    Bfs.solve(robot, &mut reached);

    let tone = |cell: u64| match i64::from(digit_sum(cell / cols) + digit_sum(cell % cols)) {
        _ if reached.0[cell as usize] => Tone::Good,
        sum if sum <= robot.k() => Tone::Doubtful,
        _ => Tone::Blocked,
    };
    let cells = |wanted| (0..rows * cols).filter(move |&cell| tone(cell) == wanted);
    Ok(picture
        .paint(Tone::Good, "reached", cells(Tone::Good))
        .paint(Tone::Doubtful, "allowed but cut off", cells(Tone::Doubtful))
        .paint(Tone::Blocked, "forbidden", cells(Tone::Blocked)))
}
