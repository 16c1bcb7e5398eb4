//! What a race is asked to do.

use std::time::{Duration, Instant};

use crate::{
    api::Workload,
    catalog::{Drawn, ProblemEntry, SolverEntry},
    engine::{batch::Batch, limit::Limit, settings::Settings},
    error::Result,
    results::RowState,
};

pub(crate) const FEWEST_HEATS: usize = 9;
/// Whatever the deadline. Fewer would give no interval worth having.
pub(super) const LEAST_HEATS: usize = 3;

pub(crate) struct Options<'a> {
    /// This many heats are run, and more while there is time. Only a deadline in the settings allows fewer.
    pub heats: usize,
    /// When the race should end. With `None`, every solver gets whole batches however long that takes.
    pub until: Option<Instant>,
    /// The instances of each heat, if not the usual number.
    pub batch: Option<usize>,
    pub seed: u64,
    pub against: Option<&'a str>,
    /// For a map, which wants only the winners: when a batch is cut off.
    pub only_winners: Option<Limit>,
    pub settings: &'a Settings,
}

impl Options<'_> {
    /// The heats that its time is divided among. More of them average out the machine's noise better than longer ones.
    pub(super) fn planned_heats(&self) -> usize {
        let has_choice = self.until.is_some() && self.only_winners.is_none();
        if has_choice { self.heats * 4 / 3 } else { self.heats }
    }
}

/// What to race on, and whom.
pub(crate) struct Entry<'a> {
    /// That of the first heat.
    pub batch: Batch,
    /// Where the later ones come from. With `None`, all heats have the same instances.
    pub workload: Option<&'a Workload<Drawn>>,
    pub solvers: Vec<&'a SolverEntry>,
    /// Solvers that get rows in this state and are not run.
    pub barred: Vec<(String, RowState)>,
    /// The places of earlier entries whose instances are easier in every way.
    pub harder_than: Vec<usize>,
}

/// The instances of a workload's first heat. There are fewer than `size` if drawing that many for each
/// heat would take over a third of the workload's `time`.
pub(crate) fn first_batch(
    problem: &ProblemEntry,
    workload: &Workload<Drawn>,
    (seed, size): (u64, Option<usize>),
    time: Option<Duration>,
) -> Result<Batch> {
    const LEAST_DRAWING: Duration = Duration::from_millis(50);
    let until =
        time.map(|time| Instant::now() + (time / 3 / FEWEST_HEATS as u32).max(LEAST_DRAWING));
    let is_late = |_| {
        !workload.is_fixed && size.is_none() && until.is_some_and(|until| Instant::now() > until)
    };
    Batch::begun(problem, workload, (seed, size, 0), is_late)
}
