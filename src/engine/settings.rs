//! What the user has said about how solvers are run.

use super::{limit::Limit, replay::Replays};

#[derive(Clone)]
pub(crate) struct Settings {
    pub limit: Limit,
    pub memory_mib: u64,
    /// 0 leaves the choice to rayon: `RAYON_NUM_THREADS`, or else one for each core.
    pub threads: usize,
    pub apply_laws: bool,
    pub replays: Replays,
}

impl Settings {
    pub fn threads(&self) -> usize {
        if self.threads == 0 { rayon::current_num_threads() } else { self.threads }
    }
}
