//! The timed part of a comparison, whatever is being timed.
//!
//! Each round gives both sides a new layout, and times every row that is still open. So the time and
//! the layouts go to the rows that need them.
//!
//! A row that may be slower cannot pass, and the worse a slowdown is, the fewer samples of it fit in a
//! budget. So such a row outlasts the default budget, though not one that the user has set. A win is a
//! result too, so a row that looks faster does the same. One that looks changed also gets more heats in each round, which makes its samples less noisy.

use std::time::Duration;

use super::options::Options;
use crate::{
    api::Rng,
    engine::lab::Lab,
    error::Result,
    results::TimeRow,
    stats::{
        median::median,
        sequential::{SequentialTest, Standard},
    },
    thresholds::timing::{FEWEST_SAMPLES, ONE_LAYOUT_ALLOWANCE},
};

/// A large program takes long to link. The links of this many rounds are not charged to the budget.
const FREE_LINKS: usize = 32;
/// Where timing is quicker than linking, a layout gets up to this many heats, each with fresh processes.
const MOST_HEATS: usize = 7;

/// The two sides of a comparison, with rows that are known by their places in a list.
pub(super) trait Timed {
    fn has_layouts(&self) -> bool;
    /// Gives both sides the layouts of this round, and returns the sample that it belongs to.
    fn prepare(&mut self, round: usize, rows: &Rows) -> Result<usize>;
    /// Times each row that is due once, in fresh processes.
    fn heat(&mut self, rows: &mut Rows, rng: &mut Rng) -> Result<()>;
}

pub(super) struct Rows<'a> {
    rows: Vec<Row>,
    standard: Standard,
    pub lab: Lab<'a>,
    /// If rows go on after their verdict, until their change is known this well.
    precision: Option<f64>,
    /// How much longer a row that may have changed goes on. `None` if the budget is firm.
    overtime: Option<Duration>,
    /// Whether this heat is only for the rows that look changed.
    is_extra_heat: bool,
}

#[derive(Default)]
struct Row {
    test: SequentialTest,
    /// Those of the present round.
    ratios: Vec<f64>,
    new_ns: Vec<f64>,
    is_dropped: bool,
    /// For each side, the bytes and the allocations that a benchmark has reported.
    memory: [[Option<f64>; 2]; 2],
}

impl Rows<'_> {
    pub fn is_due(&self, place: usize) -> bool {
        let Row { test, is_dropped, .. } = &self.rows[place];
        let change = test.change();
        let looks_changed =
            change.is_some_and(|change| change.value.abs() > self.standard.threshold);
        let has_changed =
            looks_changed && change.is_some_and(|own| own.low > 0.0 || own.high < 0.0);
        let goes_on = |overtime: Duration| {
            test.samples() < FEWEST_SAMPLES
                || test.is_suspect(self.standard)
                || self.lab.extended_by(overtime * (1 + u32::from(has_changed))).has_time()
        };
        let matters =
            || test.may_be_slower(self.standard.threshold) || test.may_be_faster(self.standard);
        let is_rough = self.precision.is_some_and(|share| !test.is_known_within(share));
        !is_dropped
            && ((test.is_open() && !test.is_stuck(self.standard)) || is_rough)
            && (looks_changed || !self.is_extra_heat)
            && (self.lab.has_time() || (self.overtime.is_some_and(goes_on) && matters()))
    }

    /// What a benchmark's own report says beside its times.
    #[cfg(feature = "fit")]
    pub fn describe(&mut self, place: usize, rounding: f64, memory: [[Option<f64>; 2]; 2]) {
        (self.rows[place].test.rounding, self.rows[place].memory) = (rounding, memory);
    }

    /// `ratio` is the logarithm of the new time over the old. That time may be in no known unit.
    pub fn record(&mut self, place: usize, ratio: f64, new_ns: Option<f64>) {
        self.rows[place].ratios.push(ratio);
        self.rows[place].new_ns.extend(new_ns);
    }

    /// It gets no result.
    pub fn drop_row(&mut self, place: usize) {
        self.rows[place].is_dropped = true;
    }

    fn open(&self) -> usize {
        self.rows.iter().filter(|row| !row.is_dropped && row.test.is_open()).count()
    }
}

/// Fills in the `untimed` rows. One that was dropped is `None`.
pub(super) fn run(
    timed: &mut dyn Timed,
    untimed: Vec<TimeRow>,
    options: Options,
) -> Result<Vec<Option<TimeRow>>> {
    let (count, Options { threshold, lab, .. }, progress) =
        (untimed.len(), options, options.lab.progress);
    let is_biased = !timed.has_layouts() && !options.ignores_layout;
    let allowance = if is_biased { ONE_LAYOUT_ALLOWANCE } else { 0.0 };
    let mut rows = Rows {
        rows: untimed.iter().map(|_| Row::default()).collect(),
        standard: Standard { threshold, allowance, rows: count },
        lab,
        precision: options.is_precise.then_some(threshold / 2.0),
        overtime: (!lab.budget.is_firm()).then(|| lab.time_left() / 3),
        is_extra_heat: false,
    };
    let rng = &mut Rng::new(options.seed, "rounds", lab.now().subsec_nanos().into());
    let (mut round, mut is_late) = (0, false);
    progress.begin("time", count as u64);
    while (0..count).any(|place| rows.is_due(place)) {
        let (before, started) = (rows.open(), lab.now());
        if !rows.lab.has_time() && !std::mem::replace(&mut is_late, true) {
            progress
                .note("going on with the rows that may have changed. --budget sets a firm limit");
        }
        let sample = timed.prepare(round, &rows)?;
        let linking = lab.since(started);
        rows.lab = rows.lab.extended_by(if round < FREE_LINKS { linking } else { Duration::ZERO });
        timed.heat(&mut rows, rng)?;
        let first = lab.since(started);
        for _ in 1..MOST_HEATS {
            // Extra heats take about half of a round at most, and a lone row has all the time anyway.
            rows.is_extra_heat = lab.since(started) >= 2 * linking;
            if !rows.is_extra_heat || (rows.open() > 1 && lab.since(started) < 2 * first) {
                timed.heat(&mut rows, rng)?;
            }
        }
        rows.is_extra_heat = false;
        for row in rows.rows.iter_mut().filter(|row| !row.ratios.is_empty()) {
            row.test.add(sample, median(&std::mem::take(&mut row.ratios)), rows.standard);
        }
        (rows.open()..before).for_each(|_| progress.step());
        round += 1;
    }

    let results = rows.rows.into_iter().zip(untimed).map(|(row, untimed)| {
        let Row { test, new_ns, is_dropped, memory: [old, new], .. } = row;
        let ns = (!new_ns.is_empty()).then(|| median(&new_ns));
        (!is_dropped).then(|| TimeRow {
            change: test.change().map(|change| change.value),
            low: test.change().map(|change| change.low),
            high: test.change().map(|change| change.high),
            verdict: test.verdict(),
            may_be_slower: test.may_be_slower(threshold),
            samples: test.samples(),
            ns,
            old_ns: ns.zip(test.change()).map(|(ns, change)| ns / (1.0 + change.value)),
            bytes: old[0].zip(new[0]).map(Into::into),
            allocations: old[1].zip(new[1]).map(Into::into),
            rounding: test.rounding,
            ..untimed
        })
    });
    Ok(results.collect())
}
