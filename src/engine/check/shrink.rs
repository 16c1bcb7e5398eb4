//! Makes a failing case small.

use std::time::{Duration, Instant};

use super::examine::{Examiner, Fault};
use crate::{
    catalog::Case,
    error::Result,
    import::cases::TestCase,
    results::{Kind, Shrinking},
};

/// Shrinking a hang means waiting out the limit at every successful step, so it runs under this
/// one. The result is then confirmed under the full limit.
const HANG_LIMIT: Duration = Duration::from_millis(100);
const PATIENCE: Duration = Duration::from_secs(60);

pub(super) struct Shrunk {
    pub case: Case,
    pub fault: Fault,
    pub shrinking: Shrinking,
}

/// Replaces the case by a simpler one that still fails, for as long as there is one.
///
/// What is reported has failed in a fresh process, or says that it has not.
pub(super) fn shrink(
    examiner: &mut Examiner,
    solver: &str,
    found: &TestCase,
    fault: Fault,
    judge_limits: bool,
) -> Result<Shrunk> {
    let as_found = |fault, shrinking| Shrunk { case: found.case.clone(), fault, shrinking };
    // A timeout has been repeated in a fresh process already.
    let is_repeatable = fault.kind == Kind::Timeout
        || examiner.fault(&found.case, found.expected.as_ref(), solver)?.is_some();
    if !is_repeatable {
        return Ok(as_found(fault, Shrinking::NotRepeatable));
    }
    let is_wrong_answer = fault.kind == Kind::WrongAnswer;
    // Only the reference can judge smaller cases, so it must see the fault too.
    if is_wrong_answer
        && found.expected.is_some()
        && examiner.fault(&found.case, None, solver)?.is_none()
    {
        return Ok(as_found(fault, Shrinking::Unfinished));
    }

    let full_limit = examiner.limit;
    if !is_wrong_answer {
        examiner.limit = full_limit.min(HANG_LIMIT);
    }
    let (smallest, shrinking) = descend(&found.case, |candidate| {
        if judge_limits && !candidate.suits_judge() {
            return Ok(false);
        }
        let fault = examiner.fault(candidate, None, solver)?;
        // Runaway allocation is a crash or a timeout, whichever limit it meets first.
        Ok(fault.is_some_and(|fault| (fault.kind == Kind::WrongAnswer) == is_wrong_answer))
    })?;
    examiner.limit = full_limit;

    let Some(case) = smallest else { return Ok(as_found(fault, shrinking)) };
    examiner.worker.restart();
    Ok(match examiner.fault(&case, None, solver)? {
        Some(fault) => Shrunk { case, fault, shrinking },
        None => as_found(fault, Shrinking::Unfinished),
    })
}

/// The simplest failing case that greedy descent finds, unless that is `start` itself.
///
/// After a success it goes on from the same place in the new list of candidates, as those before
/// have mostly just been tried. It ends when a whole list from the top brings nothing.
fn descend(
    start: &Case,
    mut fails: impl FnMut(&Case) -> Result<bool>,
) -> Result<(Option<Case>, Shrinking)> {
    let give_up = Instant::now() + PATIENCE;
    let (mut smallest, mut resume) = (None, 0);
    'descent: loop {
        let current = smallest.as_ref().unwrap_or(start).clone();
        for (place, candidate) in current.smaller().enumerate().skip(resume) {
            if Instant::now() > give_up {
                return Ok((smallest, Shrinking::Unfinished));
            }
            if fails(&candidate)? {
                (smallest, resume) = (Some(candidate), place);
                continue 'descent;
            }
        }
        if std::mem::take(&mut resume) == 0 {
            return Ok((smallest, Shrinking::Minimal));
        }
    }
}
