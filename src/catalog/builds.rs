//! The builds of a solver. Each is made when it is first needed.

use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use super::overruns::Overruns;
use crate::{error::Result, toolchain::layout::SHIFTS, worker::Launch};

/// What a build is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Build {
    /// Optimized, for timing.
    Plain,
    /// The same, with its code moved by so many bytes.
    Shifted(u8),
    /// With the sanitizers of a judge.
    Strict,
    /// Started as a judge would start it, where the usual builds are wrapped in code of ours.
    Direct,
    /// With checks that a judge does not make. They blame nobody, but may explain a wrong answer.
    Explaining,
    /// Without its JIT, so that a second solve is no faster than the first.
    Interpreted,
    /// Counts the steps at each line of a source, and the space as far as that is seen too.
    Counting,
    /// Finds the space that a source needs, where counting its steps would disturb that.
    Space,
    /// Counts the steps at each line of a solver that is compiled in. The plain build takes its other counts.
    Lines,
    /// A generator whose random choices are recorded and can be played back.
    Recording,
}

type Slot = OnceLock<Result<Arc<Launch>>>;

pub(crate) struct Builds {
    make: Box<dyn Fn(Build) -> Result<Arc<Launch>> + Send + Sync>,
    plain: Slot,
    /// The plain build serves for any that is not here.
    others: Vec<(Build, Slot)>,
    /// Set once the usual builds have failed where the direct one does not.
    is_only_direct: AtomicBool,
    /// Set once it has been tried for a memo on each workload.
    pub is_tried_for_memo: AtomicBool,
    /// Set once the solver is seen to carry work from one solve to the next.
    pub remembers: AtomicBool,
    /// Those of the plain build.
    pub overruns: Overruns,
}

impl Builds {
    pub fn new(
        others: impl Iterator<Item = Build>,
        make: impl Fn(Build) -> Result<Arc<Launch>> + Send + Sync + 'static,
    ) -> Self {
        let others = others.map(|build| (build, Slot::new())).collect();
        let (plain, is_only_direct, is_tried_for_memo, remembers, overruns) = Default::default();
        Self {
            make: Box::new(make),
            plain,
            others,
            is_only_direct,
            is_tried_for_memo,
            remembers,
            overruns,
        }
    }

    /// The same builds, each started with this `change`.
    pub fn changed(self: Arc<Self>, change: impl Fn(&mut Launch) + Send + Sync + 'static) -> Self {
        let others: Vec<Build> = self.others.iter().map(|(build, _)| *build).collect();
        Self::new(others.into_iter(), move |build| {
            let mut launch = Launch::clone(&*self.get(build)?);
            change(&mut launch);
            Ok(launch.into())
        })
    }

    pub fn get(&self, build: Build) -> Result<Arc<Launch>> {
        let build = match build {
            Build::Plain | Build::Strict if self.is_only_direct.load(Relaxed) => Build::Direct,
            Build::Direct if self.is_plain(build) => Build::Strict,
            _ => build,
        };
        let own = self.others.iter().find(|(kind, _)| *kind == build);
        let (build, slot) = own.map_or((Build::Plain, &self.plain), |(_, slot)| (build, slot));
        slot.get_or_init(|| (self.make)(build)).clone()
    }

    /// Whether it is checked and timed in another way than the direct one.
    pub fn takes_shortcuts(&self) -> bool {
        !self.is_only_direct.load(Relaxed) && self.has(Build::Direct)
    }

    pub fn give_up_shortcuts(&self) {
        self.is_only_direct.store(self.has(Build::Direct), Relaxed);
    }

    pub fn remembers(&self) -> bool {
        self.remembers.load(Relaxed)
    }

    /// Whether the plain build serves for this one.
    pub fn is_plain(&self, build: Build) -> bool {
        self.others.iter().all(|(kind, _)| *kind != build)
    }

    /// Whether its language is compiled to machine code, whose place in memory bears on its speed.
    pub fn is_native(&self) -> bool {
        !self.is_plain(Build::Shifted(0))
    }

    /// Makes the builds that differ only in where their code lies, and returns whether that has worked.
    pub fn has_layouts(&self) -> bool {
        let launches = SHIFTS.map(|shift| self.get(Build::Shifted(shift)).ok());
        launches.iter().all(Option::is_some) && launches[0] != launches[1]
    }

    /// Whether there is such a build apart from the plain one, and it can be made.
    pub fn has(&self, build: Build) -> bool {
        !self.is_plain(build) && self.get(build).is_ok()
    }
}

impl From<&Arc<Launch>> for Builds {
    fn from(launch: &Arc<Launch>) -> Self {
        let launch = launch.clone();
        Self::new([].into_iter(), move |_| Ok(launch.clone()))
    }
}
