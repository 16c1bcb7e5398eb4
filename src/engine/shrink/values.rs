//! The passes that make the choices of a record simpler.

use std::collections::BTreeMap;

use super::Shrinker;
use crate::error::Result;

/// So many of the simplest values are tried one by one.
const NEAREST: i128 = 10;
/// The two choices of a pair are at most this far apart.
const REACH: usize = 12;
/// Only the commonest values fall in all their places at once.
const MOST_GROUPS: usize = 8;

impl Shrinker<'_> {
    fn set(&mut self, at: usize, value: i128) -> Result<bool> {
        let mut script = self.values();
        if script.get(at).is_none_or(|&old| old == value) {
            return Ok(false);
        }
        script[at] = value;
        self.attempt(script)
    }

    /// The simplest values first, then a bisection. Small steps down are for `rand() % n`, which a
    /// bisection only scrambles.
    pub(super) fn lower_each(&mut self) -> Result<()> {
        let mut at = 0;
        while let Some(&choice) = self.choices.get(at).filter(|_| !self.is_spent()) {
            let (simplest, sign) = (choice.simplest(), (choice.value - choice.simplest()).signum());
            let distance = |shrinker: &Self| {
                shrinker.choices.get(at).map_or(0, |now| (now.value - simplest).abs())
            };
            let mut near = 0;
            while near < distance(self).min(NEAREST) && !self.set(at, simplest + sign * near)? {
                near += 1;
            }
            if sign < 0 {
                for value in simplest + 1..=choice.high.min(simplest + NEAREST) {
                    self.set(at, value)?;
                }
                self.set(at, simplest + distance(self))?;
            }
            let mut step = distance(self) / 2;
            while step > 0 && distance(self) > near {
                let before = distance(self);
                if step > before
                    || !self.set(
                        at,
                        self.choices[at].value
                            - (self.choices[at].value - simplest).signum() * step,
                    )?
                    || distance(self) >= before
                    || step < 64
                {
                    step /= 2;
                }
            }
            at += 1;
        }
        Ok(())
    }

    /// How far a choice is from its simplest value, and the sign of a step towards that.
    fn way_down(&self, at: usize) -> (i128, i128) {
        let way = self.choices.get(at).map_or(0, |choice| choice.simplest() - choice.value);
        (way.abs(), way.signum())
    }

    /// Moves these choices by one step, each in its own direction. The step is the largest up to `most`
    /// that a bisection finds.
    fn move_together(&mut self, directions: &[(usize, i128)], most: i128) -> Result<()> {
        let mut moves_by = |step: i128| {
            let mut script = self.values();
            for &(at, sign) in directions {
                script.get_mut(at).into_iter().for_each(|value| *value += sign * step);
            }
            self.attempt(script)
        };
        if most <= 0 || moves_by(most)? || most == 1 || !moves_by(1)? {
            return Ok(());
        }
        let (mut left, mut step) = (most - 1, most / 2);
        while step > 0 {
            if step <= left && moves_by(step)? {
                left -= step;
            } else {
                step /= 2;
            }
        }
        Ok(())
    }

    /// Often only the order of large values matters, and they could not fall past each other one by one.
    pub(super) fn lower_to_ranks(&mut self) -> Result<()> {
        let is_large = |value: &i128| *value > self.choices.len() as i128;
        let mut large: Vec<i128> = self.values().into_iter().filter(is_large).collect();
        large.sort_unstable();
        large.dedup();
        let below =
            self.values().into_iter().filter(|value| !is_large(value)).max().unwrap_or(0).max(0);
        let ranked =
            |value| large.binary_search(&value).map_or(value, |rank| below + 1 + rank as i128);
        self.attempt(self.values().into_iter().map(ranked).collect()).map(drop)
    }

    /// A mistake with duplicates shows only while they stay equal.
    pub(super) fn lower_equal_values(&mut self) -> Result<()> {
        let mut places: BTreeMap<i128, Vec<usize>> = BTreeMap::new();
        for (at, choice) in self.choices.iter().enumerate() {
            if choice.value != choice.simplest() {
                places.entry(choice.value).or_default().push(at);
            }
        }
        let mut groups: Vec<_> = places.into_values().filter(|group| group.len() > 1).collect();
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        for group in groups.into_iter().take(MOST_GROUPS) {
            let (distance, sign) = self.way_down(group[0]);
            let directions: Vec<_> = group.into_iter().map(|at| (at, sign)).collect();
            self.move_together(&directions, distance)?;
        }
        Ok(())
    }

    /// Two values may have to keep their difference or their sum, or would be simpler the other way round.
    /// Where they are the lengths of two lists, keeping the sum moves items from one to the other.
    pub(super) fn move_pairs(&mut self) -> Result<()> {
        let count = self.choices.len();
        for (a, b) in (0..count).flat_map(|a| (a + 1..count).take(REACH).map(move |b| (a, b))) {
            if self.choices.len() != count || self.is_spent() {
                break;
            }
            let mut swapped = self.values();
            swapped.swap(a, b);
            if self.way_down(b).0 < self.way_down(a).0 {
                self.attempt(swapped)?;
            }
            let (distance, sign) = self.way_down(a);
            self.move_together(&[(a, sign), (b, sign)], distance)?;

            let (distance, sign) = self.way_down(a);
            let room = self.choices.get(b).map_or(0, |other| {
                if sign < 0 { other.high - other.value } else { other.value - other.low }
            });
            self.move_together(&[(a, sign), (b, -sign)], distance.min(room))?;

            if b == a + 1 {
                let (distance, sign) = self.way_down(a);
                self.move_together(&(a..count).map(|at| (at, sign)).collect::<Vec<_>>(), distance)?;
            }
        }
        Ok(())
    }
}
