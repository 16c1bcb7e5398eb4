//! Tries edits of a generator's record of choices, pass after pass.

use super::Shrinker;
use crate::{
    api::{Case, Choice},
    catalog::Redraw,
    error::Result,
};

/// Up to this many choices, a record also gets the passes that try pairs of them.
const SHORT: usize = 64;

impl Shrinker<'_> {
    pub(super) fn values(&self) -> Vec<i128> {
        self.choices.iter().map(|choice| choice.value).collect()
    }

    /// What the generator makes of a script. It may well fail on one that chance would never give it.
    pub(super) fn replay(&mut self, script: Vec<i128>) -> Option<(Case, Vec<Choice>)> {
        let redraw: Redraw = self.best.redraw.clone().filter(|_| !self.is_spent())?;
        self.edits_left -= 1;
        redraw(Some(script)).ok()
    }

    pub(super) fn attempt(&mut self, script: Vec<i128>) -> Result<bool> {
        let Some((case, choices)) = self.replay(script) else { return Ok(false) };
        let weight = |choices: &[Choice]| {
            (
                choices.len(),
                choices
                    .iter()
                    .map(|choice| (choice.value - choice.simplest()).unsigned_abs() >> 1)
                    .sum::<u128>(),
            )
        };
        let is_same_but_simpler =
            weight(&choices) < weight(&self.choices) && case.to_json() == self.best.case.to_json();
        let is_better = is_same_but_simpler || self.offer(case)?;
        if is_better {
            self.choices = choices;
        }
        Ok(is_better)
    }

    pub(super) fn is_short(&self) -> bool {
        self.choices.len() <= SHORT
    }

    pub(super) fn edit_choices(&mut self) -> Result<()> {
        loop {
            let (before, length) = (self.best.case.to_json(), self.choices.len());
            self.drop_counted_items()?;
            self.lower_to_ranks()?;
            self.lower_equal_values()?;
            self.drop_or_clear_runs()?;
            self.lower_each()?;
            // Two values that keep their distance would else fall by a step or two in each round.
            if self.choices.len() == length && self.is_short() {
                self.merge_neighbours()?;
                self.move_pairs()?;
            }
            if self.best.case.to_json() == before || self.is_spent() {
                return Ok(());
            }
        }
    }
}
