//! The passes that make a record shorter.
//!
//! "n, then n items" shrinks only if items go while n falls. A *count* is a choice that decides which
//! choices follow it, as n does. Lowering it and playing the record back tells where its items lie.

use super::Shrinker;
use crate::{api::Choice, error::Result};

/// A count comes early in a long record.
const MOST_COUNTS: usize = 64;
/// Among more items than this, a drop of one size is tried in only so many places.
const MANY: usize = 256;
const MOST_PLACES: usize = 16;

/// How far to go on, when `block` of `all` items could not be dropped.
fn stride(block: usize, all: usize) -> usize {
    if all > MANY { block.max(all / MOST_PLACES) } else { block }
}

fn range(choice: &Choice) -> (i128, i128) {
    (choice.low, choice.high)
}

impl Shrinker<'_> {
    /// How many items a count can lose.
    fn spare(&self, count: usize) -> usize {
        let spare = self.choices.get(count).map_or(0, |choice| choice.value - choice.low);
        spare.min(self.choices.len() as i128) as usize
    }

    fn lowered(&self, count: usize, items: usize) -> Vec<i128> {
        let mut script = self.values();
        script[count] -= items as i128;
        script
    }

    /// The length of the record without the last items of a count.
    fn length_without(&mut self, count: usize, items: usize) -> Option<usize> {
        if items == 0 {
            return Some(self.choices.len());
        }
        Some(self.replay(self.lowered(count, items))?.1.len())
    }

    /// If this choice is a count, by how many choices its last item lengthens the record.
    fn item_width(&mut self, at: usize) -> Option<usize> {
        let script = (self.spare(at) > 0).then(|| self.lowered(at, 1))?;
        let (_, fewer) = self.replay(script)?;
        let is_count = !fewer.iter().map(range).eq(self.choices.iter().map(range));
        is_count.then(|| self.choices.len().saturating_sub(fewer.len()))
    }

    pub(super) fn drop_counted_items(&mut self) -> Result<()> {
        for count in 0..MOST_COUNTS {
            let Some(width) = self.item_width(count) else { continue };
            let spare = self.spare(count);
            let without_all = self.length_without(count, spare);
            if without_all.is_some_and(|length| length + spare * width != self.choices.len()) {
                self.drop_uneven_items(count)?;
            }
            self.drop_even_items(count, width)?;
            // A list that another follows cannot be measured, as the other then reads the wrong choices.
            if width != 1 && self.is_short() {
                self.drop_even_items(count, 1)?;
            }
        }
        Ok(())
    }

    /// For items that each take their own number of choices, such as the tests of one input.
    fn drop_uneven_items(&mut self, count: usize) -> Result<()> {
        let mut block = self.spare(count);
        while block > 0 {
            // The items that stay behind the block. Those that the count cannot lose are taken for one.
            let mut behind = 0;
            while let spare @ 1.. = self.spare(count)
                && behind <= spare
                && !self.is_spent()
            {
                let items = block.min(spare).min(spare + 1 - behind);
                let start = match behind + items > spare {
                    true => Some(count + 1),
                    false => self.length_without(count, behind + items),
                };
                let run = start.zip(self.length_without(count, behind));
                let mut script = self.lowered(count, items);
                let is_dropped = match run {
                    Some((start, end)) if count < start && start < end && end <= script.len() => {
                        script.drain(start..end);
                        self.attempt(script)?
                    }
                    _ => false,
                };
                behind += if is_dropped { 0 } else { stride(block, spare) };
            }
            block /= 2;
        }
        Ok(())
    }

    fn drop_even_items(&mut self, count: usize, width: usize) -> Result<()> {
        let all = |shrinker: &Self| {
            shrinker.choices.len().saturating_sub(count + 1).checked_div(width).unwrap_or(0)
        };
        let mut block = all(self).min(self.spare(count));
        while block > 0 {
            let mut start = count + 1;
            while start + block * width <= self.choices.len()
                && block <= self.spare(count)
                && !self.is_spent()
            {
                if !self.drop_block(count, start, (block, width))? {
                    let items = stride(block, all(self));
                    start += if items == 1 { 1 } else { items * width };
                }
            }
            block /= 2;
        }
        Ok(())
    }

    fn drop_block(
        &mut self,
        count: usize,
        start: usize,
        (items, width): (usize, usize),
    ) -> Result<bool> {
        let lowered = self.lowered(count, items);
        let mut script = lowered.clone();
        script.drain(start..start + items * width);
        let mut scripts = vec![script.clone()];

        // The items of two arrays of one length lie in two places.
        let apart = (lowered.len() - count - 1) / 2;
        if width == 2 && start + apart + items <= lowered.len() && items <= apart {
            let (between, rest) = (start + items..start + apart, start + apart + items..);
            scripts.push([&lowered[..start], &lowered[between], &lowered[rest]].concat());
        }
        // Values that are places in the list fall when an item before them goes.
        let place = ((start - count - 1) / width) as i128;
        let is_place = |value: &i128| *value <= lowered[count] + 1;
        if items == 1 && self.is_short() && script[count + 1..].iter().all(is_place) {
            script[count + 1..].iter_mut().for_each(|value| *value -= i128::from(*value > place));
            scripts.push(script);
            scripts.dedup();
        }
        for script in scripts {
            if self.attempt(script)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn drop_or_clear_runs(&mut self) -> Result<()> {
        let mut length = self.choices.len();
        while length > 0 {
            let mut start = 0;
            while start < self.choices.len() && !self.is_spent() {
                let run = start..(start + length).min(self.choices.len());
                let simplest: Vec<i128> =
                    self.choices[run.clone()].iter().map(|choice| choice.simplest()).collect();
                let is_clear = self.choices[run.clone()].iter().map(|own| &own.value).eq(&simplest);
                // In a long record, what matters is which choices are not clear, and where they stand.
                let may_drop = !is_clear || self.choices.len() <= MANY;
                let mut replaces_by = |values: &[i128]| {
                    let mut script = self.values();
                    script.splice(run.clone(), values.iter().copied());
                    self.attempt(script)
                };
                if (!is_clear && replaces_by(&simplest)?) || !(may_drop && replaces_by(&[])?) {
                    start += length;
                }
            }
            length = if length > 4 { length / 2 } else { length - 1 };
        }
        Ok(())
    }

    /// Makes one item of two. Two numbers become their sum, and two lists, by their counts, one list.
    pub(super) fn merge_neighbours(&mut self) -> Result<()> {
        'record: loop {
            let choices = self.choices.clone();
            let is_count: Vec<bool> =
                (0..choices.len()).map(|at| self.item_width(at).is_some()).collect();
            for (b, second) in choices.iter().enumerate() {
                let is_alike =
                    |&a: &usize| range(&choices[a]) == range(second) && is_count[a] == is_count[b];
                let Some(a) = (0..b).rfind(is_alike) else { continue };
                // A generator may draw a length as its distance from 1. A sum wraps as an overflow does.
                let sums = (0..=is_count[b].into()).map(|more| {
                    let above = choices[a].value + second.value + more - second.low;
                    second.low + above.rem_euclid(second.high - second.low + 1)
                });
                for sum in sums {
                    for count in (0..a).filter(|&at| is_count[at]) {
                        let mut script = self.lowered(count, 1);
                        script[a] = sum;
                        script.remove(b);
                        if self.attempt(script)? {
                            continue 'record;
                        }
                    }
                }
            }
            return Ok(());
        }
    }
}
