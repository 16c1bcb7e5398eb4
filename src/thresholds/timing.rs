//! When one time is called longer than another, and when a time is not trusted.

use std::time::Duration;

/// Work that a result needs may overrun the user's budget by half a time limit, but at least by this. One
/// solve can take that long, and a result that is a little late is better than none.
pub(crate) const LEAST_OVERTIME: Duration = Duration::from_secs(1);

// Solvers that remember earlier solves

/// Caches and predictors make a repeat faster too, but not by this factor and this time.
pub(crate) const MEMO_GAIN: f64 = 4.0;
pub(crate) const LEAST_MEMO_GAIN: Duration = Duration::from_micros(2);
/// Fresh pages can make a first solve several times slower. A compiled-in solver has exact counts to
/// tell that from a memo, unless the gain is as large as this.
pub(crate) const MEMO_GAIN_BEYOND_DOUBT: f64 = 200.0;
/// Beside a quick solve, a single call is mostly overhead. A repeat must then save as much time as this
/// many solves take in a loop.
pub(crate) const MEMO_GAIN_IN_LOOPED_SOLVES: u32 = 20;

// Races

/// Two solvers are equal within this, and a row of a comparison is the same, unless `--threshold` says otherwise.
pub(crate) const DEFAULT_THRESHOLD: f64 = 0.03;
/// Two copies of one solver can differ by this much in every heat of a race, so a lead must be greater.
pub(crate) const LEAST_LEAD: f64 = 0.01;
/// Solvers within this factor are close. They take short turns side by side, on the same instances.
pub(crate) const CLOSE: f64 = 1.3;
/// Compiled solvers that first look to be within this factor are timed in several layouts, each of which can
/// move a time by a fifth.
pub(crate) const WITHIN_REACH_OF_LAYOUT: f64 = 1.5;
/// A heat stands out if its ratio lies this many times as far from the median as half of all do, and at
/// least this share. Normal noise goes that far once in 1,300 heats.
pub(crate) const OUTLIER: f64 = 5.0;
pub(crate) const LEAST_OUTLIER: f64 = 0.03;
/// If it still stands out after this many more runs, the cause lies in its instances. Bad luck can hit one heat in three.
pub(crate) const MOST_RECHECKS: usize = 4;
/// A map has one layout and few heats in each cell, so it names no winner by less than this.
pub(crate) const LEAST_LEAD_IN_MAP: f64 = 0.1;

// Comparisons

/// With one layout a side, its luck is in every sample. `slower` and `faster` then need this much
/// beyond the threshold.
pub(crate) const ONE_LAYOUT_ALLOWANCE: f64 = 0.05;
/// With fewer samples, their spread says too little about the noise for any verdict.
pub(crate) const FEWEST_SAMPLES: usize = 8;
/// A slowdown of this many thresholds is a clear one.
pub(crate) const CLEAR_SLOWDOWN: f64 = 3.0;
/// The chance that the interval ever misses the true change. A false `same` needs it to miss on one side.
pub(crate) const RISK: f64 = 0.05;
/// The sequence is narrowest early for changes of about twice the noise, and stays valid for any.
pub(crate) const PRIOR_PRECISION: f64 = 0.25;
/// A machine counts as busy if solvers wait for a core for more than this share of their time.
pub(crate) const BUSY: f64 = 0.05;

// Sweeps

/// A lead counts only if its whole interval is beyond this. A sweep compares hundreds of pairs of
/// points, so a plain 95% interval would find crossovers between solvers that are the same.
pub(crate) const CROSSOVER_LEAD: f64 = 1.1;
