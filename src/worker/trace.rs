//! The order in which a solve expands its states, for pictures.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::api::Probe;

/// Well above the cells of a picture. A trace keeps no more states than this, and no deeper level.
const MOST: usize = 1 << 20;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Trace {
    /// All expansions, repeated ones too.
    pub states: u64,
    /// Each state once, in the order in which they were first expanded.
    pub order: Vec<u64>,
    /// The expansions at each level.
    pub levels: Vec<u64>,
    #[serde(skip)]
    seen: HashSet<u64>,
}

impl Probe for Trace {
    fn expand(&mut self, level: u64, state: impl FnOnce() -> u64) {
        self.states += 1;
        let state = state();
        if self.order.len() < MOST && self.seen.insert(state) {
            self.order.push(state);
        }
        if level < MOST as u64 {
            self.levels.resize(self.levels.len().max(level as usize + 1), 0);
            self.levels[level as usize] += 1;
        }
    }

    fn frontier(&mut self, _: usize) {}
}
