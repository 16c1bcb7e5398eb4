//! The families, workloads and axis that come from [`Problem::generate`].

use std::ops::RangeInclusive;

use super::{Axis, Family, Problem, Size, Workload};

pub(super) const DEFAULT_SIZES: RangeInclusive<u64> = 0..=1 << 16;

/// The least size that the problem is known to have.
pub(crate) fn least<P: Problem>() -> u64 {
    if P::SIZES == DEFAULT_SIZES { 1 } else { *P::SIZES.start() }
}

fn within<P: Problem>(size: u64) -> u64 {
    size.min(*P::SIZES.end()).max(least::<P>())
}

pub(super) fn family<P: Problem>() -> Family<P> {
    let family = Family::new("random", |size, rng| {
        let most = match size {
            Size::Small => 8,
            Size::Judge => 200,
            Size::Large => 1000,
        };
        let least = least::<P>();
        P::generate(least + rng.below(within::<P>(most) - least + 1), rng)
    });
    Family { is_sized: true, ..family }
}

pub(super) fn workloads<P: Problem>() -> Vec<Workload<P>> {
    let mut sizes = vec![("small", within::<P>(16)), ("large", within::<P>(1000))];
    sizes.dedup_by_key(|(_, size)| *size);
    let workload = |(name, size)| Workload {
        is_sized: true,
        ..Workload::new(name, &format!("size {size}"), move |rng| P::generate(size, rng))
    };
    sizes.into_iter().map(workload).collect()
}

/// Sizes double, unless they are so few that they can rise in even steps.
pub(crate) fn axis<P: Problem>() -> Axis<P> {
    let (least, most) = (within::<P>(1).max(1), (*P::SIZES.end()).max(1));
    let axis = match most {
        ..=64 => Axis::new(
            "size",
            "",
            (least..=most).rev().step_by(most.div_ceil(12) as usize),
            P::generate,
        ),
        _ => Axis::doubling("size", within::<P>(4)..=most, P::generate),
    };
    Axis { about: "from the generator".into(), ..axis.limits(least, most) }
}
