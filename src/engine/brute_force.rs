//! Asks a reference that can afford only the smaller cases.

use std::{
    sync::{Mutex, PoisonError},
    time::Duration,
};

use super::{
    batch::Batch,
    examiner::{Examiner, Solved},
    limit::Limit,
};
use crate::{
    catalog::{Affordable, Build, SolverEntry},
    error::{Error, Result, cut_short},
    json::Json,
    worker::{Dialect, Load, Stop, Task},
};

/// Under a firm budget, a case that a brute force need not answer gets this share of the time, but at least this long.
const WAITS_IN_BUDGET: usize = 16;
const LEAST_WAIT: Duration = Duration::from_millis(250);

impl Examiner<'_> {
    /// A brute force may stop because a case is too large for it. Any other stop is an error.
    pub(super) fn require_too_large(
        &mut self,
        reference: &SolverEntry,
        load: &Load,
        mut stop: Stop,
    ) -> Result<()> {
        // A plain build dies of a full stack as it does of any bad address.
        if matches!(stop, Stop::Crash(_))
            && self.build == Build::Plain
            && reference.builds.has(Build::Strict)
        {
            stop = self
                .run_build(reference, Build::Strict, load, Task::SOLVE, self.limit.for_reference())?
                .err()
                .unwrap_or(stop);
        }
        if stop.is_exhaustion() || !stop.is_failure() {
            return Ok(());
        }
        let cause = format!(
            "the reference failed: {stop}\n  input {}",
            cut_short(load.cases()[0].text(), 600)
        );
        Err(Error::in_file(&reference.name, cause))
    }

    /// What a brute force cannot afford, it declines. A crash is an error, unless the input may not be valid.
    pub(super) fn ask_brute_force(
        &mut self,
        (reference, may_crash): (&SolverEntry, bool),
        known: &Mutex<Affordable>,
        batch: &Batch,
        first: usize,
    ) -> Result<Vec<Solved>> {
        let known = || known.lock().unwrap_or_else(PoisonError::into_inner);
        let sizes = |index: usize| batch.cases[index].case.sizes();
        let mut answers: Vec<Option<Json>> = vec![None; batch.len()];
        let cheap: Vec<usize> =
            (first..batch.len()).filter(|&index| known().is_cheap(sizes(index))).collect();
        let patience = known().usual_patience(self.limit.0);
        if cheap.len() > 1
            && let Ok(done) =
                self.run(reference, &batch.load.part(&cheap), Task::SOLVE, Limit(patience))?
        {
            cheap
                .iter()
                .zip(done.answers)
                .for_each(|(&index, answer)| answers[index] = Some(answer));
        }
        let starts_anew = reference.builds.get(self.build)?.dialect == Dialect::PerCase;
        let longest = self
            .limit
            .cut_to(self.lab.time_for(Duration::MAX, WAITS_IN_BUDGET, LEAST_WAIT), starts_anew);
        let mut solved = Vec::new();
        for (index, answer) in answers.into_iter().enumerate().skip(first) {
            let test = &batch.cases[index];
            let is_optional =
                self.skips_slow_cases && (test.redraw.is_some() || test.expected.is_some());
            let patience = if is_optional {
                known().patience(sizes(index), longest.0, self.lab.now())
            } else {
                Some(self.limit.0)
            };
            let (None, Some(patience)) = (&answer, patience) else {
                solved.push((index, answer.ok_or(Stop::Declined)));
                continue;
            };
            let load = &batch.load.part(&[index]);
            let mut outcome = self.run(reference, load, Task::SOLVE, Limit(patience))?;
            if matches!(outcome, Err(Stop::Crash(_)))
                && reference.builds.takes_shortcuts()
                && let Ok(done) =
                    self.run_build(reference, Build::Direct, load, Task::SOLVE, self.limit)?
            {
                reference.builds.give_up_shortcuts();
                outcome = Ok(done);
            }
            known().learn(
                sizes(index).into(),
                outcome.as_ref().map_or(patience, |done| done.time),
                outcome.is_ok(),
            );
            solved.push((
                index,
                match outcome {
                    Ok(mut done) => Ok(done.answers.remove(0)),
                    Err(stop @ Stop::OutOfStack(_)) if test.case.is_tiny() => Err(stop),
                    Err(stop @ Stop::Crash(_)) if may_crash && test.expected.is_none() => Err(stop),
                    Err(stop) => self
                        .require_too_large(reference, load, stop)
                        .map(|()| Err(Stop::Declined))?,
                },
            ));
        }
        Ok(solved)
    }
}
