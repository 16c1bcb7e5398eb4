//! The layouts in which executables are timed. A comparison has two sides, and a race one.

use std::collections::HashSet;

use rayon::prelude::*;

use crate::{
    api::Rng,
    engine::lab::Lab,
    error::Result,
    thresholds::timing::FEWEST_SAMPLES,
    toolchain::layout::{Layout, Linker, SHIFTS},
};

pub(super) struct Layouts<const SIDES: usize> {
    /// The sides of each program. It is empty unless all can be shuffled.
    programs: Vec<[Linker; SIDES]>,
    /// The fingerprints of each side's layouts so far.
    seen: [HashSet<Vec<u64>>; SIDES],
    /// It differs from run to run.
    seed: u64,
}

impl<const SIDES: usize> Layouts<SIDES> {
    /// A linker may ignore the request to shuffle, so only different bytes prove different layouts.
    pub fn new(lab: Lab, programs: impl IntoIterator<Item = [Option<Linker>; SIDES]>) -> Self {
        let can_shuffle = |linker: &Linker| {
            let [one, other] = [0, 1].map(|seed| linker.lay_out(Layout { seed, shift: 0 }).ok());
            one.zip(other).is_some_and(|(one, other)| one != other)
        };
        let whole = |sides: [Option<Linker>; SIDES]| {
            Vec::from_iter(sides.into_iter().flatten()).try_into().ok()
        };
        let programs: Option<Vec<[Linker; SIDES]>> = programs.into_iter().map(whole).collect();
        let programs =
            programs.filter(|all| all.iter().all(|sides| sides.par_iter().all(can_shuffle)));
        Self {
            programs: programs.unwrap_or_default(),
            seen: [(); SIDES].map(|()| HashSet::new()),
            seed: lab.now().subsec_nanos().into(),
        }
    }

    pub fn are_shuffled(&self) -> bool {
        !self.programs.is_empty()
    }

    /// How many were timed, on the side that had fewer.
    pub fn count(&self) -> usize {
        self.seen.iter().map(HashSet::len).min().unwrap_or(0).max(1)
    }

    /// Links the programs that a round needs, and returns the sample that it belongs to.
    ///
    /// Both sides get the same seed, so code that an edit has not moved adds no noise. The seeds differ
    /// from run to run, as a second run gains from other layouts.
    pub fn prepare(
        &mut self,
        round: usize,
        is_needed: impl Fn(usize) -> bool + Sync,
    ) -> Result<usize> {
        let (sample, shift) = if self.can_shift() { schedule(round) } else { (round, 0) };
        self.link((sample, shift), is_needed).map(|()| sample)
    }

    pub fn can_shift(&self) -> bool {
        self.are_shuffled() && self.programs.iter().flatten().all(|side| side.can_shift())
    }

    /// Gives the programs that are needed the order of this sample, at this shift.
    pub fn link(
        &mut self,
        (sample, shift): (usize, u8),
        is_needed: impl Fn(usize) -> bool + Sync,
    ) -> Result<()> {
        let seed = Rng::new(self.seed, "layouts", sample as u64).below(1 << 30);
        let link = |side: usize| -> Result<Vec<u64>> {
            let needed = self.programs.iter().enumerate().filter(|(place, _)| is_needed(*place));
            needed.map(|(_, program)| program[side].lay_out(Layout { seed, shift })).collect()
        };
        let made = (0..SIDES).into_par_iter().map(link).collect::<Result<Vec<_>>>()?;
        self.seen.iter_mut().zip(made).for_each(|(seen, layout)| _ = seen.insert(layout));
        Ok(())
    }
}

/// The sample and the shift of a round. A sample is one order of the code, at each shift.
///
/// Most rows do not depend on the shift, and are settled by the first samples at one shift each. So
/// those are all begun before any is completed.
fn schedule(round: usize) -> (usize, u8) {
    if round < FEWEST_SAMPLES * SHIFTS.len() {
        (round % FEWEST_SAMPLES, SHIFTS[round / FEWEST_SAMPLES])
    } else {
        (round / SHIFTS.len(), SHIFTS[round % SHIFTS.len()])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        results::Change,
        stats::sequential::{SequentialTest, Standard},
    };

    #[test]
    fn every_sample_gets_each_shift_once() {
        let rounds: HashSet<(usize, u8)> = (0..48).map(schedule).collect();
        assert_eq!(
            rounds,
            (0..12).flat_map(|sample| SHIFTS.map(|shift| (sample, shift))).collect()
        );
    }

    /// The loop is a fifth slower in one of its four places, and a timing has about 1% of noise.
    #[test]
    fn a_loop_that_only_moves_is_the_same_and_a_real_slowdown_is_still_caught() {
        let verdict = |run: u64, slowdown: f64| {
            let (rng, mut test) = (&mut Rng::new(1, "moved", run), SequentialTest::default());
            let places: Vec<[u64; 2]> = (0..16).map(|_| [rng.below(4), rng.below(4)]).collect();
            for (sample, shift) in (0..64).map(schedule) {
                let [old, new] = places[sample].map(|place| {
                    let cost = if (place + u64::from(shift / 16)) % 4 == 0 { 1.2 } else { 1.0 };
                    cost * (1.0 + rng.between(-12..=12) as f64 / 1e3)
                });
                let standard = Standard { threshold: 0.03, allowance: 0.0, rows: 1 };
                if test.is_open() {
                    test.add(sample, (new * (1.0 + slowdown) / old).ln(), standard);
                }
            }
            test.verdict()
        };
        let count =
            |slowdown, expected| (0..500).filter(|&run| verdict(run, slowdown) == expected).count();
        assert!(count(0.0, Change::Same) >= 497, "{}", count(0.0, Change::Same));
        assert!(count(0.1, Change::Slower) >= 497, "{}", count(0.1, Change::Slower));
    }
}
