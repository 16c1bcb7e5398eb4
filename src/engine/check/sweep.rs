//! Runs a whole plan on all threads, and keeps each solver's first fault.
//!
//! Threads take cases in order, and a solver is left out only of cases *after* one that it failed.
//! So its first fault is always found, and the result does not depend on the number of threads.

use std::{
    collections::BTreeMap,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use super::{
    Plan, Settings,
    examine::{Examiner, Fault, Mark},
};
use crate::{
    error::Result, import::cases::TestCase, json::Json, progress::Progress, results::Kind,
};

/// Disputes kept per thread. Most are the doing of a solver that fails elsewhere, and are dropped.
const MOST_DISPUTES: usize = 256;

#[derive(Clone, Default)]
pub(super) struct Tally {
    pub agreed: u64,
    pub skipped: u64,
    pub unjudged: u64,
    pub first_fault: Option<(u64, Fault)>,
}

#[derive(Default)]
pub(super) struct Findings {
    /// One for each solver.
    pub tallies: Vec<Tally>,
    /// By position in the plan: unjudged answers that differ, each with the index of its solver.
    pub disputes: BTreeMap<u64, Vec<(usize, Json)>>,
}

struct Sweep<'a> {
    plan: &'a Plan<'a>,
    /// The reference comes first.
    solvers: &'a [&'a str],
    next: AtomicU64,
    failed_at: Vec<AtomicU64>,
}

pub(super) fn run(
    plan: &Plan,
    solvers: &[&str],
    settings: &Settings,
    progress: &dyn Progress,
) -> Result<Findings> {
    let failed_at = solvers.iter().map(|_| AtomicU64::new(u64::MAX)).collect();
    let sweep = Sweep { plan, solvers, next: AtomicU64::new(0), failed_at };
    let per_thread = rayon::broadcast(|_| {
        let mut examiner = Examiner::new(plan.problem(), settings);
        let mut findings =
            Findings { tallies: vec![Tally::default(); solvers.len()], ..Findings::default() };
        loop {
            let position = sweep.next.fetch_add(1, Relaxed);
            if position >= plan.len() {
                return Ok(findings);
            }
            let examined = sweep.examine(position, &mut examiner, &mut findings);
            // An error stops the other threads too.
            examined.inspect_err(|_| sweep.next.store(plan.len(), Relaxed))?;
            progress.step();
        }
    });
    let per_thread = per_thread.into_iter().collect::<Result<Vec<_>>>()?;
    Ok(per_thread.into_iter().reduce(Findings::merge).unwrap_or_default())
}

impl Sweep<'_> {
    fn examine(
        &self,
        position: u64,
        examiner: &mut Examiner,
        findings: &mut Findings,
    ) -> Result<()> {
        let TestCase { case, expected, .. } = self.plan.case(position);
        let is_in = |&index: &usize| position < self.failed_at[index].load(Relaxed);
        let indices: Vec<usize> = (0..self.solvers.len()).filter(is_in).collect();
        let names: Vec<&str> = indices.iter().map(|&index| self.solvers[index]).collect();

        let mut marks = examiner.examine(&case, expected.as_ref(), &names)?;
        // A stalled machine looks like a hang, but hardly twice in a row.
        if marks
            .iter()
            .any(|mark| matches!(mark, Mark::Fault(fault) if fault.kind == Kind::Timeout))
        {
            examiner.worker.restart();
            marks = examiner.examine(&case, expected.as_ref(), &names)?;
        }

        let mut unjudged = Vec::new();
        for (index, mark) in indices.into_iter().zip(marks) {
            let tally = &mut findings.tallies[index];
            match mark {
                Mark::Agreed => tally.agreed += 1,
                Mark::Declined => tally.skipped += 1,
                Mark::Unjudged(answer) => {
                    tally.unjudged += 1;
                    unjudged.push((index, answer));
                }
                Mark::Fault(fault) => {
                    self.failed_at[index].fetch_min(position, Relaxed);
                    tally.first_fault.get_or_insert((position, fault));
                }
            }
        }
        let differ = unjudged.iter().any(|(_, answer)| !case.is_right(&unjudged[0].1, answer));
        if differ && findings.disputes.len() < MOST_DISPUTES {
            findings.disputes.insert(position, unjudged);
        }
        Ok(())
    }
}

impl Findings {
    fn merge(mut self, other: Self) -> Self {
        for (ours, theirs) in self.tallies.iter_mut().zip(other.tallies) {
            ours.agreed += theirs.agreed;
            ours.skipped += theirs.skipped;
            ours.unjudged += theirs.unjudged;
            let faults = ours.first_fault.take().into_iter().chain(theirs.first_fault);
            ours.first_fault = faults.min_by_key(|(position, _)| *position);
        }
        self.disputes.extend(other.disputes);
        self
    }
}
