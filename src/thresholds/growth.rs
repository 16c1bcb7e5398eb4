//! When a cost is said to grow, and in which class.

// The search for the hardest shape of input

/// By how much an exact count must rise for another shape to be called harder. Less is often one instance's luck.
pub(crate) const CLEAR_RISE: f64 = 1.2;
/// A time from a few short turns must rise by this factor more, which is what noise can add to it.
pub(crate) const SHORT_TURN_NOISE: f64 = 1.4;
/// A size with a lower limit, beside one with a far higher limit, is taken for a constant, as an alphabet is.
pub(crate) const SMALL_LIMIT: u64 = 64;
/// Whether the values are a size is tried on inputs of the first length. The largest value rises by the second
/// factor, up to the third number.
pub(crate) const VALUE_PROBES: [u64; 3] = [8, 64, 1 << 16];
/// Over that factor a square root rises 8 times, and a logarithm less than 3 times.
pub(crate) const RISE_WITH_VALUES: f64 = 3.5;

// Choosing a class. A price is a negative logarithm of a likelihood, and the lowest sum wins.

/// With fewer sizes, an overhead and one outlier can make anything fit.
pub(crate) const FEWEST_SIZES: usize = 5;
/// A class is ruled out when the data are e to this power times likelier under the best one.
pub(crate) const RULED_OUT_MARGIN: f64 = 6.0;
/// A free exponent can imitate most classes, so it must come closer than they to be listed.
pub(crate) const FREE_EXPONENT_MARGIN: f64 = 5.0;
/// A faster-growing class that takes over only at the last sizes is listed if it comes this close.
pub(crate) const LATE_CLASS_MARGIN: f64 = 2.0;
/// Among times it is named only if it does better than every class by this much, as leaving a cache looks the same.
pub(crate) const LATE_CLASS_LEAD: f64 = 6.0;
/// For describing only the last regime of a series.
pub(crate) const REGIME_PRICE: f64 = 4.0;
/// The fewest points of such a regime.
pub(crate) const SHORTEST_TAIL: usize = 4;
/// For the free base of `b^n` and the free exponent of `n^k`.
pub(crate) const PARAMETER_PRICE: f64 = 3.0;
/// A square that leaves the caches looks like n^2 log n, and is far more common.
pub(crate) const RARE_PRICE: f64 = 2.0;

// Fitting the curve of one class

/// An overhead up to this many times the first point's real work is nothing unusual.
pub(crate) const USUAL_OVERHEAD: f64 = 8.0;
/// A larger one can hide any growth, so it pays this.
pub(crate) const LARGE_OVERHEAD_PRICE: f64 = 2.0;
/// For having an overhead or a lower-order term to tune at all.
pub(crate) const TERM_PRICE: f64 = 1.0;
/// For a class that takes over from a slower one only late in the series, which is rare.
pub(crate) const LATE_PRICE: f64 = 4.0;
/// Any class fits a flat series if its growth begins only at the end. So a curve that has not grown
/// by this factor before the last two points pays for it.
pub(crate) const VISIBLE_GROWTH: f64 = 1.2;
pub(crate) const HIDDEN_GROWTH_PRICE: f64 = 5.0;
/// A count has more lesser terms than one curve can hold. They fade as 1/n, from this share of the first point.
pub(crate) const COUNT_SLACK: f64 = 0.12;
/// A coarse clock is typically off by this many of its ticks.
pub(crate) const TICK_SLACK: f64 = 0.6;
/// The rise in price at the edge of a 95% interval. It would be 1.92 if the noise were known.
pub(crate) const INTERVAL_PRICE: f64 = 3.0;
/// An exponent this close to a named class's is that class.
pub(crate) const NAMED_EXPONENT_MARGIN: f64 = 0.12;
/// How much slower a whole algorithm may plausibly get by leaving the caches.
pub(crate) const CACHE_REACH: f64 = 8.0;
/// The height of a doubling buffer's stair, with some noise.
pub(crate) const STAIR: f64 = 2.4;

// What a curve leaves unexplained

/// Noise of a factor of two on every point, under which anything fits.
pub(crate) const HOPELESS: f64 = 0.7;
/// Prices are relative to a perfect point at the least noise, so that a path never gets cheaper.
pub(crate) const LEAST_NOISE: f64 = 0.012;
/// The mean and the variance of a jump in the logarithm.
pub(crate) const STEP: (f64, f64) = (0.4, 0.3);
pub(crate) const OUTLIER: (f64, f64) = (0.4, 0.7);
/// A lasting step and a stray point each come about once in twenty sizes.
pub(crate) const STEP_PRICE: f64 = 3.0;
pub(crate) const OUTLIER_PRICE: f64 = 3.0;
/// Leaving a cache takes two or three sizes, so a step is likely to be followed by another.
pub(crate) const NEXT_STEP_PRICE: f64 = 0.7;
/// A count knows no cache. If it keeps stepping up, that is growth.
pub(crate) const COUNT_STEP_PRICE: f64 = 8.0;

// Exact counts

/// A polynomial is made from some points, and must then pass through this many more.
pub(crate) const SPARE_POINTS: usize = 3;
/// A plateau must last for this factor in size, and for this much longer than any stair before it.
pub(crate) const LEAST_PLATEAU: f64 = 2.0;
pub(crate) const OUTLASTING: f64 = 1.25;
/// Two classes are told apart on the sizes within this factor of the last.
pub(crate) const UPPER_SPAN: f64 = 512.0;
/// Their sum must miss the counts by less than this, as it does not where the truth lies between them.
pub(crate) const MOST_MISFIT: f64 = 0.08;
/// The higher class is there if it makes up the first share of the last count. Below the second it is not: a rare
/// branch, or a lesser term that fades, adds as much.
pub(crate) const CLEAR_SHARE: f64 = 0.35;
pub(crate) const NO_SHARE: f64 = 0.15;

// Claims, forms in two variables, and the summary of a folder

/// Lower-order terms pull a fitted exponent or base this far off at the sizes that can be run.
pub(crate) const CLAIM_TOLERANCE: f64 = 0.05;
/// Two values of a variable fit any power of it.
pub(crate) const FEWEST_VALUES: usize = 3;
/// A term that never makes up this share of the cost is not there.
pub(crate) const VISIBLE_SHARE: f64 = 0.3;
/// Caches and branch prediction can make a step this many times slower on a large input.
pub(crate) const USUAL_RISE: f64 = 3.0;
/// If a step gets slower by more than this, the count is missing work, and the time decides.
pub(crate) const LARGEST_RISE: f64 = 12.0;
/// A line with this share of the steps decides the class, even if the other lines still hide that in the sum.
pub(crate) const LEADING_SHARE: f64 = 0.5;
/// The work of the lines is given at the largest size with at most so many steps, which any run reaches.
pub(crate) const SHOWN_STEPS: f64 = 300e3;
/// A call that finds the caches cold loses up to this much time. That is no growth.
pub(crate) const COLD_NS: f64 = 10e3;
/// How far lesser terms can move an exponent.
pub(crate) const EXPONENT_MARGIN: f64 = 0.3;
/// A hash table may keep its room while the size grows by this factor.
pub(crate) const LONGEST_STAIR: f64 = 6.0;
/// With a factor of log n, what one doubling adds to each item is at most this many times what another adds.
pub(crate) const STEADY_RISE: f64 = 1.5;
/// Space that changes by less than this does not grow.
pub(crate) const LEVEL_BYTES: f64 = 400.0;
/// Less than this is mostly the pages that a runtime touches of its own accord.
pub(crate) const LEAST_MEMORY: f64 = 1e6;
/// The memory of a process must rise by this factor to have a class.
pub(crate) const CLEAR_RISE_OF_MEMORY: f64 = 16.0;

// The time at the limits

/// What noise can take off a projection, and what noise and caches can add to it.
pub(crate) const PROJECTION_MARGINS: [f64; 2] = [0.7, 1.5];
/// Caches add this much more to the exponent, the further it reaches.
pub(crate) const PROJECTION_DRIFT: f64 = 0.1;
/// Another run of the same input may take from this share of the time to that many times as long.
pub(crate) const RERUN: [f64; 2] = [0.8, 1.4];
/// The time of one state may grow as this power of the size, and still leave the class to the count of states.
/// Building each neighbour as a string gives two factors of the size, and caches can add a third.
pub(crate) const STEEPEST_STATE: f64 = 3.0;
/// Steps that grow by this factor from one size to the next are not just varying with the input.
pub(crate) const STEEP_RISE: f64 = 1.5;
