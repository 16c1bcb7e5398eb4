//! Makes a case small while it keeps failing, with no help from the user.
//!
//! An instance is the choices that its generator made. Whatever comes of an edited record is valid,
//! because the generator made it. So shrinking drops and lowers choices, and keeps what still fails.

mod edits;
mod items;
#[cfg(test)]
mod tests;
mod values;

use std::{collections::HashSet, time::Duration};

use super::{lab::Lab, plan::Plan};
use crate::{
    api::{Case, Choice, Rng, Size},
    catalog::{ProblemEntry, TestCase},
    error::Result,
    results::Shrinking,
    thresholds::check::DEFAULT_CASES,
};

/// Fresh small cases are tried first, as many as this and for at most this long.
const SMALL_CASES: u64 = 300;
const SMALL_CASES_TIME: Duration = Duration::from_secs(3);
/// The most edited records to try. A problem with its own shrinker needs only a head start.
const MOST_EDITS: usize = 40_000;
const EDITS_BEFORE_OWN: usize = 300;

/// Fewer values, then less text, then smaller digits.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct InputSize(usize, usize, String);

impl InputSize {
    fn of(case: &Case) -> Self {
        let text = case.pasted().unwrap_or_else(|| case.to_json().to_string()).replace("null", "");
        Self(
            text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).count(),
            text.len(),
            text,
        )
    }
}

struct Shrinker<'a> {
    best: TestCase,
    size: InputSize,
    choices: Vec<Choice>,
    fails: &'a mut dyn FnMut(&Case) -> Result<bool>,
    /// The fingerprints of the cases that have been found not to fail.
    passing: HashSet<u64>,
    edits_left: usize,
    /// With the time for shrinking.
    lab: Lab<'a>,
}

/// The smallest case found that `fails`, and how far that got. `may_swap` allows one that has nothing to do with `found`.
pub(super) fn shrink(
    lab: Lab,
    problem: &ProblemEntry,
    found: &TestCase,
    may_swap: bool,

    fails: &mut dyn FnMut(&Case) -> Result<bool>,
) -> Result<(TestCase, Shrinking)> {
    let has_own = has_own_shrinker(problem, &found.case)?;
    // What a generator makes is valid for certain. The instance's own simpler versions may not be.
    let trusts_own = has_own && !problem.inputs.has_unstated_promises;
    let mut shrinker = Shrinker {
        best: TestCase { expected: None, ..found.clone() },
        size: InputSize::of(&found.case),
        choices: Vec::new(),
        fails,
        passing: HashSet::new(),
        edits_left: if trusts_own { EDITS_BEFORE_OWN } else { MOST_EDITS },
        lab,
    };
    let mut shrinking = Shrinking::NotShrunk;
    let may_swap = may_swap && !problem.inputs.families.is_empty();
    if may_swap {
        if !trusts_own {
            shrinker.try_generated_cases(problem)?;
        }
        shrinking = Shrinking::Searched;
    }
    let has_record = shrinker.has_record()?;
    if has_record {
        shrinker.edit_choices()?;
        shrinking = if shrinker.is_spent() { Shrinking::Unfinished } else { Shrinking::Minimal };
    }
    if trusts_own {
        shrinking = shrinker.descend()?;
    } else if has_own && !has_record {
        shrinker.descend()?;
        shrinking = Shrinking::ByFormat;
    } else if may_swap && shrinker.try_fixed_cases(problem, found)? {
        shrinking = Shrinking::Searched;
    }
    Ok((shrinker.best, shrinking))
}

/// An instance with no simpler version may be the smallest there is, so a few others are asked too.
fn has_own_shrinker(problem: &ProblemEntry, case: &Case) -> Result<bool> {
    let families = problem.inputs.families.iter().filter(|family| !family.is_program);
    for case in [Ok(case.clone())]
        .into_iter()
        .chain(families.map(|family| (family.generate)(Size::Judge, &mut Rng::new(0, "", 0))))
    {
        if case.as_ref().is_err_and(|error| error.is_refused_input()) {
            continue;
        }
        if case?.smaller().next().is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}

impl Shrinker<'_> {
    fn is_spent(&self) -> bool {
        self.edits_left == 0 || !self.lab.has_time()
    }

    fn is_failing(&mut self, case: &Case) -> Result<bool> {
        let fingerprint = Rng::fingerprint(case.to_json().text());
        let fails = !self.passing.contains(&fingerprint) && (self.fails)(case)?;
        self.passing.extend((!fails).then_some(fingerprint));
        Ok(fails)
    }

    /// Makes `case` the best so far, if it is smaller and fails.
    fn offer(&mut self, case: Case) -> Result<bool> {
        let size = InputSize::of(&case);
        if size >= self.size || !self.is_failing(&case)? {
            return Ok(false);
        }
        (self.best.case, self.size) = (case, size);
        Ok(true)
    }

    /// A mistake that shows on a large case mostly shows on a small one too. For a generator whose
    /// choices cannot be recorded, this is all that can be done.
    fn try_generated_cases(&mut self, problem: &ProblemEntry) -> Result<()> {
        let lab = self.lab.within(SMALL_CASES_TIME);
        let (small, usual) = (Plan::small(problem), Plan::random(problem, 997, DEFAULT_CASES));
        for position in (0..SMALL_CASES).take_while(|_| lab.has_time()) {
            self.offer_generated(small.case(position)?)?;
        }
        for position in (0..usual.len()).take_while(|_| lab.has_time()) {
            if self.best.redraw.is_some() {
                break;
            }
            self.offer_generated(usual.case(position)?)?;
        }
        Ok(())
    }

    /// A fixed case has no choices to edit, so a generated one that fails is a better start at any size.
    fn offer_generated(&mut self, test: TestCase) -> Result<()> {
        if self.best.redraw.is_none() && (self.fails)(&test.case)? {
            (self.size, self.best.case) = (InputSize::of(&test.case), test.case);
            self.best.redraw = test.redraw;
        } else if self.best.redraw.is_some() && self.offer(test.case)? {
            self.best.redraw = test.redraw;
        }
        Ok(())
    }

    /// Whether `found`, or one of the problem's fixed cases, is smaller still.
    fn try_fixed_cases(&mut self, problem: &ProblemEntry, found: &TestCase) -> Result<bool> {
        let lab = self.lab.at_least(SMALL_CASES_TIME).within(SMALL_CASES_TIME);
        let mut fixed = problem.inputs.fixed()?;
        fixed.sort_by_cached_key(|test| InputSize::of(&test.case));
        let mut is_smaller = self.offer(found.case.clone())?;
        for test in fixed.into_iter().take_while(|_| lab.has_time()) {
            is_smaller |= self.offer(test.case)?;
        }
        Ok(is_smaller)
    }

    /// Runs the generator again to learn its choices. One that ignores its seed makes another case
    /// each time, and is run until that fails too.
    fn has_record(&mut self) -> Result<bool> {
        let Some(redraw) = self.best.redraw.clone() else { return Ok(false) };
        // The first run may have to build the generator, which is no time spent on shrinking.
        let began = self.lab.now();
        let first = redraw(None);
        self.lab = self.lab.extended_by(self.lab.since(began));
        let lab = self.lab.at_least(SMALL_CASES_TIME).within(SMALL_CASES_TIME);
        let again = std::iter::from_fn(|| lab.has_time().then(|| redraw(None)));
        let runs = [first].into_iter().chain(again).map_while(Result::ok);
        for (case, choices) in runs.take_while(|(_, choices)| !choices.is_empty()) {
            if case.to_json() == self.best.case.to_json() || (self.fails)(&case)? {
                (self.size, self.best.case, self.choices) = (InputSize::of(&case), case, choices);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Greedy descent through the problem's own simpler versions.
    ///
    /// After a success it goes on from the same place in the new list of candidates, as those before
    /// have mostly just been tried. It ends when a whole list from the top brings nothing.
    fn descend(&mut self) -> Result<Shrinking> {
        let mut resume = 0;
        'descent: loop {
            let current = self.best.case.clone();
            for (place, candidate) in current.smaller().enumerate().skip(resume) {
                if !self.lab.has_time() {
                    return Ok(Shrinking::Unfinished);
                }
                if self.is_failing(&candidate)? {
                    (self.best.case, resume) = (candidate, place);
                    continue 'descent;
                }
            }
            if std::mem::take(&mut resume) == 0 {
                return Ok(Shrinking::Minimal);
            }
        }
    }
}
