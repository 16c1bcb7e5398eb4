//! What a check has seen of each solver so far.

use std::{
    collections::{BTreeMap, HashSet},
    time::Duration,
};

use crate::{
    catalog::{ProblemEntry, SolverEntry, TestCase},
    engine::oracle::{Fault, Mark},
    json::Json,
    results::{Coverage, Part},
};

/// A fault, with all that it may take to see it again.
#[derive(Clone)]
pub(super) struct Sighting {
    /// Of two faults, the one with the lower position is reported.
    pub position: u64,
    pub test: TestCase,
    pub fault: Fault,
    /// The last cases that its process had solved before.
    pub earlier: Vec<TestCase>,
    pub hash_seed: u64,
}

impl Sighting {
    pub fn new(position: u64, test: TestCase, fault: Fault) -> Self {
        Self { position, test, fault, earlier: Vec::new(), hash_seed: 0 }
    }
}

#[derive(Clone, Default)]
pub(super) struct Tally {
    pub parts: [Coverage; 3],
    pub first_fault: Option<Sighting>,
    /// For a solver with expectations, `first_fault` is one that they forbid. This is the first that they allow.
    pub allowed_fault: Option<Sighting>,
    /// The first fault that another reading of the statement excuses. The check goes on, in search of one that none does.
    pub open_fault: Option<Sighting>,
    /// Its longest solve, with the origin of the case.
    pub slowest: Option<(Duration, String)>,
    /// The places of the expectations for which a required verdict has come.
    met: HashSet<usize>,
    /// Whether it has passed a case that it must fail.
    has_passed_wrongly: bool,
}

#[derive(Default)]
pub(super) struct Tallies {
    /// One for each solver.
    pub solvers: Vec<Tally>,
    /// By position in the plan, the cases on which solvers differ with no expected answer.
    pub disputed: BTreeMap<u64, TestCase>,
    /// The first cases, each with the answer that was expected.
    pub first_cases: BTreeMap<u64, (TestCase, Option<Json>)>,
    /// How many cases were run, and the position after the last.
    pub cases: u64,
    pub end: u64,
    /// The fingerprints of the given inputs and of the generated ones.
    pub inputs: [HashSet<u64>; 2],
    pub tried_every_size: bool,
}

impl Tally {
    pub fn total(&self) -> Coverage {
        self.parts.into_iter().fold(Coverage::default(), Coverage::plus)
    }

    /// `seen` makes the record of a fault.
    pub fn add(
        &mut self,
        mark: Mark,
        (test, part): (&TestCase, Part),
        (problem, solver): (&ProblemEntry, &SolverEntry),
        seen: impl FnOnce(Fault) -> Sighting,
    ) {
        let verdict = match &mark {
            Mark::Agreed => Some(None),
            Mark::Fault(fault) if !fault.is_excused() => Some(Some(fault.kind)),
            _ => None,
        };
        let rules = solver.expectations();
        let (mut is_permitted, mut is_required) = (verdict.is_some() && !rules.is_empty(), false);
        for (place, rule) in rules.iter().enumerate() {
            let applies = rule.cases.as_ref().is_none_or(|own| own.contains(&test.origin));
            let Some(verdict) = verdict.filter(|_| applies) else { continue };
            is_permitted &= rule.permitted.contains(&verdict);
            is_required |= rule.required.contains(&verdict);
            self.met.extend(rule.required.contains(&verdict).then_some(place));
        }
        let counts = &mut self.parts[part as usize];
        match mark {
            Mark::Agreed => {
                counts.agreed += 1;
                self.has_passed_wrongly |= !is_permitted && !rules.is_empty();
            }
            Mark::Declined => counts.declined += 1,
            Mark::Unjudged => counts.unjudged += 1,
            Mark::Fault(fault) => {
                counts.failed += 1;
                // To go on after a timeout would cost a whole time limit for each large case.
                let is_open = !fault.is_runaway() && fault.depends_on_reading(problem, test);
                let mut seen = seen(fault);
                // One that is required shows best what the solver is for, so the others come after all of those.
                seen.position += u64::from(is_permitted && !is_required) << 62;
                let place = match (is_permitted, is_open) {
                    (true, _) => &mut self.allowed_fault,
                    (_, true) => &mut self.open_fault,
                    _ => &mut self.first_fault,
                };
                keep_first(place, Some(seen));
            }
        }
    }

    pub fn add_time(&mut self, time: Duration, origin: &str) {
        if time > self.slowest.as_ref().map_or(Duration::ZERO, |own| own.0) {
            self.slowest = Some((time, origin.into()));
        }
    }

    pub fn meets_expectations(&self, solver: &SolverEntry) -> bool {
        !solver.expectations().is_empty()
            && self.met.len() == solver.expectations().len()
            && !self.has_passed_wrongly
    }
}

fn keep_first(ours: &mut Option<Sighting>, theirs: Option<Sighting>) {
    *ours = ours.take().into_iter().chain(theirs).min_by_key(|seen| seen.position);
}

impl Tallies {
    pub fn merge(mut self, other: Self) -> Self {
        for (ours, theirs) in self.solvers.iter_mut().zip(other.solvers) {
            ours.parts = std::array::from_fn(|part| ours.parts[part].plus(theirs.parts[part]));
            ours.slowest = ours.slowest.take().max(theirs.slowest);
            ours.met.extend(theirs.met);
            ours.has_passed_wrongly |= theirs.has_passed_wrongly;
            keep_first(&mut ours.first_fault, theirs.first_fault);
            keep_first(&mut ours.open_fault, theirs.open_fault);
            keep_first(&mut ours.allowed_fault, theirs.allowed_fault);
        }
        (self.cases, self.end) = (self.cases + other.cases, self.end.max(other.end));
        self.tried_every_size |= other.tried_every_size;
        self.disputed.extend(other.disputed);
        self.first_cases.extend(other.first_cases);
        self.inputs.iter_mut().zip(other.inputs).for_each(|(ours, theirs)| ours.extend(theirs));
        self
    }
}
