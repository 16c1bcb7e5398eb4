//! The few inputs that every check tries early, because random ones seldom come near them.

use std::{
    cell::Cell,
    panic::{self, AssertUnwindSafe},
    sync::{Arc, Once},
};

use super::generators::Drawn;
use crate::{
    api::{Case, Generator, Problem, Rng, case, sized},
    error::Error,
    json::{self, Json},
};

/// The largest size that the default family draws.
const USUAL_SIZE: u64 = 1000;
const GROWTH: u64 = 4;
/// An instance with more JSON than this is not grown any further.
const MOST_BYTES: usize = 1 << 20;
/// A generator that asks for more may be waiting for a value that does not exist at this size.
const MOST_DRAWS: u64 = 2_000_000;

#[derive(Clone)]
pub(crate) struct Extreme {
    /// Such as "all values at their most".
    pub name: String,
    pub generate: Generator<(), Drawn>,
    /// Whether the problem may never have meant such an input. It is then used only if the reference
    /// answers it soon, and only on the solvers that do.
    pub is_trial: bool,
}

/// For a problem that has just [`Problem::generate`]: size 0, and a few large sizes.
pub(super) fn of_sizes<P: Problem>() -> Vec<Extreme> {
    let (least, most) = (sized::least::<P>(), *P::SIZES.end());
    let large = std::iter::successors(Some(USUAL_SIZE), |&size| {
        (size < most).then(|| size.saturating_mul(GROWTH).min(most))
    });
    let sizes = large.skip(1).take(4).filter(|&size| size >= least);
    let empty = (*P::SIZES.start() == 0).then_some(0);
    let extreme = |size: u64| Extreme {
        name: format!("size {size}"),
        generate: Arc::new(move |(), rng| at_size::<P>(size, rng).ok_or(Error::TurnedAway)),
        is_trial: true,
    };
    empty.into_iter().chain(sizes).filter(|_| cfg!(panic = "unwind")).map(extreme).collect()
}

fn at_size<P: Problem>(size: u64, rng: &mut Rng) -> Option<Case> {
    let generate = |size: u64, rng: &mut Rng| {
        rng.limit_draws(MOST_DRAWS);
        let instance = quietly(|| P::generate(size, rng))?;
        let json = Json::of(&instance);
        json::parse_typed::<P>(json.text()).ok().map(|_| (instance, json.text().len()))
    };
    // A matrix of this size might not fit in memory, which the smaller ones show.
    let smaller = std::iter::successors(Some(USUAL_SIZE), |own| own.checked_mul(GROWTH));
    let least = sized::least::<P>().min(size);
    for own in smaller.take_while(|&own| own < size).filter(|&own| own >= least) {
        if !rng.is_scripted() {
            generate(own, &mut rng.clone().unrecorded()).filter(|made| made.1 <= MOST_BYTES)?;
        }
    }
    // As a choice, the size can shrink.
    let size = rng.choose(least.into(), size.into(), |_| size.into()) as u64;
    generate(size, rng).map(|(instance, _)| case::erase(instance))
}

/// `None` if it panics, of which nothing is printed.
fn quietly<T>(work: impl FnOnce() -> T) -> Option<T> {
    thread_local!(static IS_QUIET: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_QUIET.get() {
                usual(info);
            }
        }));
    });
    IS_QUIET.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_QUIET.set(false);
    result.ok()
}
