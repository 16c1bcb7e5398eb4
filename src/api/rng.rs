//! The one source of randomness.

use std::{convert::Infallible, ops::RangeInclusive};

use chacha20::ChaCha8Rng;
use rand::{RngExt, SeedableRng, TryRng, seq::SliceRandom};

/// A generator that draws until it likes the result may never like the simplest values. After this
/// many of them, chance takes over again.
const MOST_DEFAULTS: usize = 50_000;

/// A seeded generator that gives the same numbers on every machine.
///
/// It is also a generator of the [`rand`] crate, so its traits and distributions work on it.
///
/// It is ChaCha8, named outright because `rand`'s `StdRng` may change between releases.
///
/// It can record its draws and play an edited record back, which is how cases are shrunk. A draw is
/// simplest when it is nearest to zero, `false`, the first item, or the order that the items had.
#[derive(Debug)]
pub struct Rng {
    source: ChaCha8Rng,
    seed: u64,
    index: u64,
    record: Option<Vec<Choice>>,
    /// The values to give in place of random ones.
    script: Option<Vec<i128>>,
    draws_left: u64,
}

impl Clone for Rng {
    fn clone(&self) -> Self {
        let source = ChaCha8Rng::deserialize_state(&self.source.serialize_state());
        Self { source, record: self.record.clone(), script: self.script.clone(), ..*self }
    }
}

/// One recorded draw.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice {
    pub value: i128,
    pub low: i128,
    pub high: i128,
}

impl Choice {
    pub fn simplest(self) -> i128 {
        0.min(self.high).max(self.low)
    }
}

impl Rng {
    /// The generator of item `index` of the series called `label`. Each item has its own, so a
    /// case does not depend on which thread makes it or on what was made before.
    pub(crate) fn new(seed: u64, label: &str, index: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..16].copy_from_slice(&index.to_le_bytes());
        key[16..24].copy_from_slice(&Self::fingerprint(label).to_le_bytes());
        let source = ChaCha8Rng::from_seed(key);
        Self { source, seed, index, record: None, script: None, draws_left: u64::MAX }
    }

    /// FNV-1a. The standard library's hashers promise no stable output.
    pub(crate) fn fingerprint(text: &str) -> u64 {
        text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
        })
    }

    /// A number from 0 to `bound - 1`. Panics if `bound` is 0.
    pub fn below(&mut self, bound: u64) -> u64 {
        self.choose(0, i128::from(bound) - 1, |source| source.random_range(0..bound).into()) as u64
    }

    /// A number in `range`. Panics if the range is empty.
    pub fn between(&mut self, range: RangeInclusive<i64>) -> i64 {
        self.choose((*range.start()).into(), (*range.end()).into(), |source| {
            source.random_range(range).into()
        }) as i64
    }

    /// True with this probability. Panics unless it is from 0 to 1.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.choose((probability >= 1.0).into(), (probability > 0.0).into(), |source| {
            source.random_bool(probability).into()
        }) == 1
    }

    /// One of `items`. Panics if there are none.
    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u64) as usize].clone()
    }

    /// Puts `items` in random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        if self.record.is_none() {
            return items.shuffle(&mut self.source);
        }
        // The same order, as one choice for each place: how far away its item is to be found.
        let (mut wanted, mut held): (Vec<usize>, Vec<usize>) =
            (0..items.len()).map(|item| (item, item)).unzip();
        let mut places = held.clone();
        wanted.shuffle(&mut self.source);
        for place in 0..items.len() {
            let last = (items.len() - 1 - place) as i128;
            let other = place
                + self.choose(0, last, |_| places[wanted[place]] as i128 - place as i128) as usize;
            items.swap(place, other);
            held.swap(place, other);
            (places[held[place]], places[held[other]]) = (place, other);
        }
    }
}

/// `rand` scales a word into its range, so a smaller word gives a smaller number, and the draw shrinks.
/// The least word is 1, because some of its samplers reject 0 and would ask for ever.
impl TryRng for Rng {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.choose(1, u32::MAX.into(), |source| source.random::<u32>().into()) as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.choose(1, u64::MAX.into(), |source| source.random::<u64>().into()) as u64)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        bytes.fill_with(|| self.below(256) as u8);
        Ok(())
    }
}

/// Recording and playing back.
impl Rng {
    /// Every draw comes through here. A script's value is moved into the range.
    pub(crate) fn choose(
        &mut self,
        low: i128,
        high: i128,
        draw: impl FnOnce(&mut ChaCha8Rng) -> i128,
    ) -> i128 {
        self.draws_left = self.draws_left.checked_sub(1).expect("the generator draws too often");
        let drawn = draw(&mut self.source);
        let Some(record) = self.record.as_mut().filter(|_| low < high) else {
            return drawn.min(high).max(low);
        };
        let value = match &self.script {
            Some(script) if record.len() < script.len() + MOST_DEFAULTS => {
                script.get(record.len()).copied().unwrap_or(0)
            }
            _ => drawn,
        };
        record.push(Choice { value: value.clamp(low, high), low, high });
        value.clamp(low, high)
    }

    pub(crate) fn recording(self, script: Option<Vec<i128>>) -> Self {
        Self { record: Some(Vec::new()), script, ..self }
    }

    /// A further draw panics.
    pub(crate) fn limit_draws(&mut self, most: u64) {
        self.draws_left = most;
    }

    pub(crate) fn is_recording(&self) -> bool {
        self.record.is_some()
    }

    pub(crate) fn is_scripted(&self) -> bool {
        self.script.is_some()
    }

    pub(crate) fn choices_made(&self) -> usize {
        self.record.as_ref().map_or(0, Vec::len)
    }

    /// Leaves a try that came to nothing out of the record.
    pub(crate) fn forget_after(&mut self, choices: usize) {
        self.record.iter_mut().for_each(|record| record.truncate(choices));
    }

    pub(crate) fn into_choices(self) -> Vec<Choice> {
        self.record.unwrap_or_default()
    }

    /// For another program that is to go on from here.
    pub(crate) fn rest_of_script(&self) -> Option<&[i128]> {
        Some(self.script.as_ref()?.get(self.choices_made()..).unwrap_or_default())
    }

    /// Adds the choices that another program has made.
    pub(crate) fn record(&mut self, choices: impl Iterator<Item = Choice>) {
        self.record.get_or_insert_default().extend(choices);
    }

    /// A generator whose draws are no choices of this one.
    pub(crate) fn unrecorded(&mut self) -> Self {
        Self::new(self.source.random(), "", self.index)
    }

    /// A number from 0 to `most`, which is not recorded.
    pub(crate) fn up_to(&mut self, most: u128) -> u128 {
        self.source.random_range(0..=most)
    }

    pub(crate) fn index(&self) -> u64 {
        self.index
    }

    /// For a generator program: 1, 2, 3 and so on at our seed 1, and always within 31 bits.
    pub(crate) fn program_seed(&self) -> u64 {
        1 + self.seed.wrapping_sub(1).wrapping_mul(1_000_003).wrapping_add(self.index)
            % (i32::MAX as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn recording_changes_no_draw_and_a_record_plays_back() {
        let draws = |rng: &mut Rng| {
            let mut items: Vec<i64> = (0..rng.below(30)).map(|_| rng.between(-9..=9)).collect();
            rng.shuffle(&mut items);
            (items, rng.chance(0.5), rng.chance(1.0))
        };
        for index in 0..50 {
            let mut recorder = Rng::new(1, "", index).recording(None);
            let plain = draws(&mut Rng::new(1, "", index));
            assert_eq!(draws(&mut recorder), plain);
            let script = recorder.into_choices().iter().map(|choice| choice.value).collect();
            assert_eq!(draws(&mut Rng::new(2, "", 0).recording(Some(script))), plain);
        }
        assert_eq!(
            draws(&mut Rng::new(1, "", 0).recording(Some(vec![2, 99]))),
            (vec![9, 0], false, true)
        );
    }
}
