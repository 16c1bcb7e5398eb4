//! How long-running work tells the user where it is, without printing anything itself.

/// A listener for progress. The command line draws it as a bar.
pub(crate) trait Progress: Sync {
    /// A stage of `steps` steps begins, and any earlier one is over. 0 stands for a number that is not known.
    fn begin(&self, stage: &str, steps: u64);
    fn step(&self);
    /// A stage begins in which another program shows its own progress.
    fn hand_over(&self, _stage: &str) {}
    /// A remark that should stay on the screen.
    fn note(&self, text: &str);
}

/// Listens to nothing.
pub(crate) struct Silent;

impl Progress for Silent {
    fn begin(&self, _: &str, _: u64) {}
    fn step(&self) {}
    fn note(&self, _: &str) {}
}
