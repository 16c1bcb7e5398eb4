//! What two programs have said to each other.

use std::collections::VecDeque;

use crate::error::cut_short;

/// This many lines are kept from the start, and as many from the end.
const KEPT_LINES: usize = 20;
const LONGEST_LINE: usize = 200;

/// As the problem package format marks them: `>` is the solver, and `<` the interactor.
const MARKS: [char; 2] = ['>', '<'];

#[derive(Default)]
pub(super) struct Transcript {
    /// Each with the side that said it.
    lines: VecDeque<(usize, Vec<u8>)>,
    left_out: usize,
    /// By each side.
    pub bytes: [usize; 2],
    /// What is said from now on is counted, and not kept.
    pub is_closed: bool,
}

impl Transcript {
    pub fn add(&mut self, side: usize, said: &[u8]) {
        self.bytes[side] += said.len();
        for part in said.split_inclusive(|&byte| byte == b'\n').filter(|_| !self.is_closed) {
            match self.lines.back_mut() {
                Some((own, line)) if *own == side && !line.ends_with(b"\n") => {
                    line.truncate(4 * LONGEST_LINE);
                    line.extend(part);
                }
                _ => self.lines.push_back((side, part.into())),
            }
            if self.lines.len() > 2 * KEPT_LINES {
                self.lines.remove(KEPT_LINES);
                self.left_out += 1;
            }
        }
    }

    pub fn last_speaker(&self) -> Option<usize> {
        self.lines.back().map(|(side, _)| *side)
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        for (place, (side, line)) in self.lines.iter().enumerate() {
            if place == KEPT_LINES && self.left_out > 0 {
                text += &format!("({} more lines)\n", self.left_out);
            }
            let line = cut_short(String::from_utf8_lossy(line).trim_end(), LONGEST_LINE);
            text += &format!("{} {line}\n", MARKS[*side]);
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_of_a_line_are_joined_and_the_middle_is_left_out() {
        let mut transcript = Transcript::default();
        [(1, "5\n"), (0, "? "), (0, "3\n? 4\n")]
            .into_iter()
            .for_each(|(side, said)| transcript.add(side, said.as_bytes()));
        assert_eq!(transcript.text(), "< 5\n> ? 3\n> ? 4\n");
        transcript.add(0, ("? 1\n".repeat(99) + "! 7").as_bytes());
        let text = transcript.text();
        assert!(text.starts_with("< 5\n") && text.ends_with("> ! 7\n"), "{text}");
        assert!(text.contains("(63 more lines)"), "{text}");
    }
}
