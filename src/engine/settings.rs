//! How solvers are run.

use std::{path::PathBuf, time::Duration};

use super::{limit::Limit, replay::Replays};
use crate::thresholds::check::DEFAULT_TIMEOUT;

const DEFAULT_MEMORY: u64 = 2048;

/// What the user has said, or a problem says of itself. The rest has defaults.
#[derive(Clone, Default)]
pub(crate) struct Stated {
    pub timeout: Option<Duration>,
    pub memory_mib: Option<u64>,
    pub threads: Option<usize>,
    pub out: Option<PathBuf>,
}

#[derive(Clone)]
pub(crate) struct Settings {
    pub limit: Limit,
    pub memory_mib: u64,
    /// 0 leaves the choice to rayon: `RAYON_NUM_THREADS`, or else one for each core.
    pub threads: usize,
    pub apply_laws: bool,
    /// Whether a smaller input is sought for a timeout, which waits for the solver many times.
    pub shrinks_timeouts: bool,
    pub replays: Replays,
    pub by_user: Stated,
}

impl Settings {
    /// `program` is how a replay starts this program.
    pub fn new(program: Vec<String>, by_user: Stated) -> Self {
        let memory = by_user.memory_mib.map(|mib| format!("--memory={mib}"));
        let timeout = by_user.timeout.map(|limit| format!("--timeout={}", limit.as_secs_f64()));
        let flags = memory.into_iter().chain(timeout).collect();
        // Unoptimized code is slower by about this much.
        let limit = Limit(DEFAULT_TIMEOUT * if cfg!(debug_assertions) { 5 } else { 1 });
        let replays = Replays { program, flags, out: "reports/latest".into() };
        let threads = by_user.threads.unwrap_or(0);
        let mut settings = Self {
            limit,
            memory_mib: DEFAULT_MEMORY,
            threads,
            apply_laws: true,
            shrinks_timeouts: true,

            replays,
            by_user,
        };
        settings.adopt(Stated::default());
        settings
    }

    /// Takes on what a problem says of itself, where the user has not said otherwise.
    pub fn adopt(&mut self, own: Stated) {
        self.limit = self.by_user.timeout.or(own.timeout).map_or(self.limit, Limit);
        self.memory_mib = self.by_user.memory_mib.or(own.memory_mib).unwrap_or(self.memory_mib);
        if let Some(out) = self.by_user.out.clone().or(own.out) {
            self.replays.out = out;
        }
    }

    pub fn threads(&self) -> usize {
        if self.threads == 0 { rayon::current_num_threads() } else { self.threads }
    }
}
