//! Which vector instructions the tuned solvers use.

use std::{env, sync::LazyLock};

/// A set of instructions that this processor is known to have.
#[derive(Clone, Copy, Debug)]
pub(super) struct Vectors(Set);

#[derive(Clone, Copy, Debug)]
pub(super) enum Set {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Vectors {
    /// From the portable one to the widest.
    pub fn supported() -> impl Iterator<Item = Self> {
        let sets = [
            Some(Set::Portable),
            #[cfg(target_arch = "x86_64")]
            is_x86_feature_detected!("avx2").then_some(Set::Avx2),
            #[cfg(target_arch = "x86_64")]
            is_x86_feature_detected!("avx512f").then_some(Set::Avx512),
        ];
        sets.into_iter().flatten().map(Self)
    }

    /// The widest, unless `SOLVERLAB_VECTORS` is `avx2` or `portable`, which is how those are timed.
    pub fn best() -> Self {
        static BEST: LazyLock<Vectors> = LazyLock::new(|| {
            let wanted = env::var("SOLVERLAB_VECTORS").unwrap_or_default();
            let count = ["portable", "avx2"]
                .iter()
                .position(|name| *name == wanted)
                .map_or(usize::MAX, |place| place + 1);
            Vectors::supported().take(count).last().unwrap_or(Vectors(Set::Portable))
        });
        *BEST
    }

    pub fn set(self) -> Set {
        self.0
    }
}
