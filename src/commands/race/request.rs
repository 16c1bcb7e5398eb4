//! What a race is asked to do.

use std::time::Duration;

use crate::{
    api::Workload,
    catalog::{Drawn, ProblemEntry, SolverEntry},
    engine::{batch::Batch, lab::Lab, limit::Limit},
    error::Result,
    results::RowState,
    stats::pair::Margins,
};

pub(crate) const FEWEST_HEATS: usize = 9;
/// Whatever the deadline. Fewer would give no interval worth having.
pub(super) const LEAST_HEATS: usize = 3;

#[derive(Clone, Copy)]
pub(crate) struct Options<'a> {
    /// This many heats are run, and more while there is time. Only a deadline in the settings allows fewer.
    pub heats: usize,
    /// The instances of each heat, if not the usual number.
    pub batch: Option<usize>,
    pub seed: u64,
    /// Two solvers are equal within this fraction.
    pub threshold: f64,
    pub against: Option<&'a str>,
    /// For a map, which wants only the winners: when a batch is cut off.
    pub only_winners: Option<Limit>,
    /// If its time has no end, every solver gets whole batches however long that takes.
    pub lab: Lab<'a>,
}

impl Options<'_> {
    pub(super) fn is_timed(&self) -> bool {
        self.lab.time_left() < Duration::MAX
    }

    /// Its time is divided as if for this many heats of the whole field. About half is so left for close pairs.
    pub(super) fn planned_heats(&self) -> usize {
        let has_choice = self.is_timed() && self.only_winners.is_none();
        if has_choice { 2 * self.heats } else { self.heats }
    }

    /// For these numbers of timed solvers on the workloads. Each cell of a map stands by itself.
    pub(super) fn margins(&self, timed: impl Iterator<Item = usize>) -> Margins {
        match self.only_winners {
            Some(_) => Margins { threshold: self.threshold, lead: self.threshold, pairs: 1 },
            None => Margins::new(self.threshold, timed),
        }
    }
}

/// Which of a project's own benchmarks to race, by the names of groups and of members. With none, it is all.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "fit"), expect(dead_code))]
pub(crate) struct Wanted<'a> {
    pub workloads: &'a [String],
    pub solvers: &'a [String],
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

impl<'a> Entry<'a> {
    /// Its first batch has fewer instances than usual if drawing that many for each heat would take over a
    /// third of the time. That is shared among so many `workloads`.
    pub fn of_workload(
        problem: &ProblemEntry,
        workload: &'a Workload<Drawn>,
        solvers: &[&'a SolverEntry],
        workloads: usize,
        options: &Options,
    ) -> Result<Self> {
        let lab =
            options.lab.share(workloads * 3 * FEWEST_HEATS).at_least(Duration::from_millis(50));
        let is_late = |_| !workload.is_fixed && options.batch.is_none() && !lab.has_time();
        let batch = Batch::begun(problem, workload, (options.seed, options.batch, 0), is_late)?;
        Ok(Self {
            workload: Some(workload),
            ..Self::of_batch(batch.named(&workload.name, &workload.about), solvers)
        })
    }

    pub fn of_batch(batch: Batch, solvers: &[&'a SolverEntry]) -> Self {
        Self {
            batch,
            workload: None,
            solvers: solvers.into(),
            barred: Vec::new(),
            harder_than: Vec::new(),
        }
    }
}
