//! Which cases a check runs.

use std::{
    str::FromStr,
    sync::{Mutex, PoisonError},
    time::Duration,
};

use crate::{
    api::{Rng, Size},
    catalog::{Extreme, ProblemEntry, TestCase},
    error::{Error, Result},
    results::TurnedAway,
};

/// The random cases of a default check, for each problem.
pub(crate) const DEFAULT_CASES: u64 = 1000;
/// The fewest for a source, which may be a hundred times slower than our solvers.
const DEFAULT_JUDGE_CASES: u64 = 500;

/// A case that may not be posed is drawn again this often.
const MOST_TRIES: u64 = 1000;

/// After the small cases, one in this many is an extreme input, until each has had its turn.
const EXTREME_EVERY: u64 = 4;

/// How long a default check of a source or a folder goes on, and how long if that lets it run every valid input.
const USUAL_TIME: Duration = Duration::from_secs(9);
/// A check that is only the first step of a command ends after this long, once it has run the common cases.
const BRIEF_TIME: Duration = Duration::from_secs(3);
const TIME_FOR_PROOF: Duration = Duration::from_secs(30);

/// A numbered list of cases. Random ones are made on demand, each from its own generator, so case
/// `i` of a seed is the same whichever thread or shard asks for it.
pub(crate) struct Plan<'a> {
    pub problem: &'a ProblemEntry,
    fixed: Vec<TestCase>,
    random: u64,
    /// Every valid input. These take the place of all random cases but the first.
    every: Vec<TestCase>,
    seed: u64,
    shard: Shard,
    /// How many of the random cases are small.
    small: u64,
    /// Whether the cases are the problem's own, and not the user's.
    pub is_generated: bool,
    /// Whether the clock ends it.
    is_timed: bool,
    /// Whether it then ends sooner, if it has run enough cases.
    is_brief: bool,
    turned_away: Mutex<Option<TurnedAway>>,
}

/// One of `count` equal parts of a plan, numbered from 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shard {
    number: u64,
    count: u64,
}

impl<'a> Plan<'a> {
    /// The problem's fixed cases, then `random` more. With `None`, as many as is usual.
    pub fn generated(problem: &'a ProblemEntry, seed: u64, random: Option<u64>) -> Result<Self> {
        let mut plan = Self {
            is_generated: true,
            fixed: problem.inputs.fixed()?,
            ..Self::random(problem, seed, random.unwrap_or(DEFAULT_CASES))
        };
        plan.fixed.retain(|test| problem.may_pose(&test.case));
        if problem.has_sources() {
            // With nothing to generate, the files keep their order, as they do at a judge.
            if !problem.inputs.families.is_empty() {
                plan.fixed.sort_by_cached_key(|test| test.case.to_json().text().len());
            }
            (plan.is_timed, plan.random) = (random.is_none(), random.unwrap_or(u64::MAX / 4));
        }
        if let Some(every) = &problem.inputs.every
            && plan.random > DEFAULT_JUDGE_CASES
            && problem.has_sources()
        {
            plan.every = every()?;
            // In this order, a run that is cut short has still seen all parts.
            Rng::new(seed, "every", 0).shuffle(&mut plan.every);
        }
        if problem.inputs.families.is_empty() {
            (plan.is_timed, plan.random) = (false, 0);
        } else if !plan.every.is_empty() {
            plan.random = plan.random.min(DEFAULT_JUDGE_CASES + plan.every.len() as u64);
        }
        Ok(plan)
    }

    pub fn random(problem: &'a ProblemEntry, seed: u64, random: u64) -> Self {
        let (random, small) = (
            if problem.inputs.families.is_empty() { 0 } else { random },
            problem.inputs.small_first,
        );
        Self { random, seed, small, ..Self::given(problem, Vec::new()) }
    }

    /// Small cases without end, and other ones than any usual seed has.
    pub fn small(problem: &'a ProblemEntry) -> Self {
        Self { small: u64::MAX, ..Self::random(problem, 999, u64::MAX) }
    }

    pub fn given(problem: &'a ProblemEntry, fixed: Vec<TestCase>) -> Self {
        let shard = Shard { number: 1, count: 1 };
        Self {
            problem,
            fixed,
            random: 0,
            every: Vec::new(),
            seed: 0,
            shard,
            small: 0,
            is_generated: false,
            is_timed: false,
            is_brief: false,
            turned_away: Mutex::default(),
        }
    }

    /// For a check that is only the first step of a command.
    pub fn brief(self) -> Self {
        Self { is_brief: true, ..self }
    }

    /// These cases come before the random ones, unless it has them already.
    pub fn with(mut self, mut cases: Vec<TestCase>) -> Self {
        cases.retain(|new| self.fixed.iter().all(|own| own.case.to_json() != new.case.to_json()));
        self.fixed.append(&mut cases);
        self
    }

    fn index(&self, position: u64) -> u64 {
        position * self.shard.count + (self.shard.number - 1)
    }

    /// The positions before this are for all solvers and the laws. The rest are for sources alone.
    pub fn common(&self) -> u64 {
        match self.is_generated && self.problem.has_sources() {
            true => (self.fixed.len() as u64 + DEFAULT_JUDGE_CASES)
                .saturating_sub(self.shard.number - 1)
                .div_ceil(self.shard.count),
            false => u64::MAX,
        }
    }

    /// Whether a check that has got to `position` should stop there.
    pub fn is_over(&self, position: u64, elapsed: Duration, have_all_failed: bool) -> bool {
        let fewest = match self.problem.inputs.fewest {
            Some(_) if have_all_failed => 0,
            Some(fewest) => self.fixed.len() as u64 + fewest,
            None => self.common(),
        };
        let is_proof_in_reach = !self.every.is_empty()
            && elapsed.as_secs_f64() * self.len() as f64
                <= TIME_FOR_PROOF.as_secs_f64() * position as f64;
        let time = if self.is_brief && position >= self.common() { BRIEF_TIME } else { USUAL_TIME };
        self.is_timed
            && position >= fewest
            && (have_all_failed || (elapsed > time && !is_proof_in_reach))
    }

    /// The seed with which to seek each solver's hardest input, if the plan goes as far as the large cases.
    pub fn seed_of_hardest(&self) -> Option<u64> {
        (self.is_generated && self.shard.number == 1 && self.random > self.small)
            .then_some(self.seed)
    }

    pub fn has_answers(&self) -> bool {
        self.fixed.iter().any(|test| test.expected.is_some())
    }

    /// Of the cases that have been drawn so far.
    pub fn turned_away(&self) -> Option<TurnedAway> {
        *self.turned_away.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn count_screened(&self, inputs: u64, values: u64) {
        let mut counts = self.turned_away.lock().unwrap_or_else(PoisonError::into_inner);
        let counts = counts.get_or_insert_default();
        counts.inputs += inputs;
        counts.largest_valid = counts.largest_valid.max(values);
    }

    pub fn is_timed(&self) -> bool {
        self.is_timed
    }

    /// For a check that ran this many cases: the `--cases` that repeats it, and the number of valid
    /// inputs if it ran them all.
    pub fn extent(&self, cases: u64) -> (Option<u64>, Option<u64>) {
        let (random, all) =
            (cases.saturating_sub(self.fixed.len() as u64), self.every.len() as u64);
        (
            self.is_timed.then_some(random),
            (all > 0 && self.shard.count == 1 && random == DEFAULT_JUDGE_CASES + all)
                .then_some(all),
        )
    }

    pub fn shard(self, shard: Option<Shard>) -> Self {
        // Shards make up a whole only if they agree on its length.
        let random = if shard.is_some() && self.is_timed {
            self.random.min(DEFAULT_JUDGE_CASES)
        } else {
            self.random
        };
        Self {
            shard: shard.unwrap_or(self.shard),
            random,
            is_timed: self.is_timed && shard.is_none(),
            ..self
        }
    }

    /// Whether it holds all that a default check would run, so that a known mistake must show. Within
    /// the judge's limits it need not.
    pub fn is_whole(&self) -> bool {
        self.is_generated
            && (self.random >= DEFAULT_CASES || self.problem.inputs.families.is_empty())
            && self.shard.count == 1
            && !self.problem.keeps_to_judge
    }

    pub fn needs_reference(&self) -> bool {
        self.random > 0 || self.fixed.iter().any(|test| test.expected.is_none())
    }

    pub fn len(&self) -> u64 {
        let all = self.random.saturating_add(self.fixed.len() as u64);
        all.saturating_sub(self.shard.number - 1).div_ceil(self.shard.count)
    }

    pub fn case(&self, position: u64) -> Result<TestCase> {
        let index = self.index(position);
        match index.checked_sub(self.fixed.len() as u64) {
            None => Ok(self.fixed[index as usize].clone()),
            Some(index @ DEFAULT_JUDGE_CASES..) if !self.every.is_empty() => {
                Ok(self.every[(index - DEFAULT_JUDGE_CASES) as usize].clone())
            }
            Some(index) => self.random_case(index),
        }
    }

    /// Whether the case is a file `NAME.in`.
    pub fn is_file(&self, position: u64) -> bool {
        let test = self.fixed.get(self.index(position) as usize);
        test.is_some_and(|test| test.origin.ends_with(".in") || test.origin.ends_with(".IN"))
    }

    /// The extreme input that may take the place of this case, with the index of that case.
    pub fn extreme(&self, position: u64) -> Option<(&'a Extreme, u64)> {
        let index = self.index(position).checked_sub(self.fixed.len() as u64)?;
        let turn = index.checked_sub(self.small).filter(|past| past % EXTREME_EVERY == 0)?;
        let place = usize::try_from(turn / EXTREME_EVERY).ok()?.checked_sub(1)?;
        self.problem.inputs.extremes.get(place).map(|extreme| (extreme, index))
    }

    /// `None` if it is no valid input.
    pub fn extreme_case(&self, (extreme, index): (&Extreme, u64)) -> Result<Option<TestCase>> {
        let rng = &mut Rng::new(self.seed, &self.problem.inputs.stream, index);
        let origin = format!("random case {} of seed {} ({})", index + 1, self.seed, extreme.name);
        match TestCase::drawn(&extreme.generate, (), rng, origin) {
            Err(error) if error.is_refused_input() => Ok(None),
            drawn => Ok(Some(drawn?).filter(|test| self.admits(test))),
        }
    }

    fn admits(&self, test: &TestCase) -> bool {
        test.case.screened_values().into_iter().for_each(|values| self.count_screened(0, values));
        self.problem.may_pose(&test.case)
    }

    /// Families are drawn, not taken in turn, so that no shard gets only the slow ones.
    fn random_case(&self, index: u64) -> Result<TestCase> {
        let Self { problem, seed, .. } = self;
        let rng = &mut Rng::new(*seed, &problem.inputs.stream, index);
        let mut tries = 0;
        loop {
            let family =
                &problem.inputs.families[rng.below(problem.inputs.families.len() as u64) as usize];
            let size = match rng.below(16) {
                _ if problem.keeps_to_judge => Size::Judge,
                _ if index < self.small => Size::Small,
                0 => Size::Large,
                1..=7 => Size::Judge,
                _ => Size::Small,
            };
            let origin = match family.is_program {
                true => format!("{} with the seed {}", family.name, rng.program_seed()),
                false => format!("random case {} of seed {seed} ({})", index + 1, family.name),
            };
            // Families that cannot keep to the limits are drawn again, though not for ever.
            match TestCase::drawn(&family.generate, size, rng, origin) {
                Ok(test) if self.admits(&test) || tries == MOST_TRIES => return Ok(test),
                Err(error) if !error.is_refused_input() || tries == MOST_TRIES => {
                    return Err(error);
                }
                Err(Error::TurnedAway) => self.count_screened(1, 0),
                _ => {}
            }
            // A program draws from its seed alone.
            if family.is_program {
                *rng = Rng::new(*seed, &problem.inputs.stream, index + (tries + 1) * 1_000_000);
            }
            tries += 1;
        }
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.split_once('/').map(|(number, count)| (number.parse(), count.parse()));
        match parts {
            Some((Ok(number), Ok(count))) if (1..=count).contains(&number) => {
                Ok(Self { number, count })
            }
            _ => Err("expected I/N with I from 1 to N, such as 2/4"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problems;

    fn inputs(plan: &Plan) -> Vec<String> {
        (0..plan.len())
            .map(|position| plan.case(position).unwrap().case.to_json().to_string())
            .collect()
    }

    #[test]
    fn shards_make_up_the_whole_plan() {
        let registry = problems::registry();
        let plan = || Plan::generated(registry.find("robot").unwrap(), 5, Some(100)).unwrap();
        let shard = |number| inputs(&plan().shard(Some(Shard { number, count: 7 })));
        let (mut parts, mut whole) = ((1..=7).flat_map(shard).collect::<Vec<_>>(), inputs(&plan()));
        parts.sort();
        whole.sort();
        assert_eq!(parts, whole);
    }

    /// A seed in a bug report must name the same cases on another machine or with a newer `rand`.
    #[test]
    fn the_cases_of_a_seed_are_pinned() {
        let registry = problems::registry();
        let fingerprint = |name| {
            let mut plan = Plan::generated(registry.find(name).unwrap(), 1, Some(200)).unwrap();
            // Examples belong to no seed, and are chosen for their looks.
            plan.fixed.retain(|test| !test.origin.starts_with("example"));
            Rng::fingerprint(&inputs(&plan).concat())
        };
        assert_eq!(
            [fingerprint("lock"), fingerprint("robot")],
            [1542330052536315810, 10181418345891403119]
        );
    }
}
