//! Which cases a check runs.

use std::{
    path::Path,
    str::FromStr,
    sync::{Mutex, PoisonError},
    time::Duration,
};

use crate::{
    api::{Family, Rng, Size},
    catalog::{Drawn, Extreme, ProblemEntry, TestCase},
    error::{Error, Result},
    results::{Part, TurnedAway},
    thresholds::check::{
        BRIEF_CHECK_TIME, CASES_OF_EACH_SIZE, CHECK_TIME, COMMON_CASES, DEFAULT_CASES,
    },
};

/// A case that may not be posed is drawn again this often.
const MOST_TRIES: u64 = 1000;

/// After the small cases, one in this many is an extreme input, until each has had its turn.
const EXTREME_EVERY: u64 = 4;

/// A numbered list of cases. Random ones are made on demand, each from its own generator, so case
/// `i` of a seed is the same whichever thread or shard asks for it.
pub(crate) struct Plan<'a> {
    pub problem: &'a ProblemEntry,
    fixed: Vec<TestCase>,
    random: u64,
    /// Every valid input. These take the place of all random cases but the first.
    every: Vec<TestCase>,
    /// How many random cases come before them.
    before_every: u64,
    seed: u64,
    shard: Shard,
    /// How many of the random cases are small.
    small: u64,
    /// Whether the cases are the problem's own, and not the user's.
    pub is_generated: bool,
    /// How long it goes on, if the clock ends it.
    pub time: Option<Duration>,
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
            (plan.time, plan.random) =
                (random.is_none().then_some(CHECK_TIME), random.unwrap_or(u64::MAX / 4));
        }
        if let Some(every) = &problem.inputs.every
            && plan.random > COMMON_CASES
            && problem.has_sources()
        {
            plan.every = every()?;
            // Random cases would only repeat so few.
            plan.before_every =
                if plan.every.len() as u64 <= COMMON_CASES { 0 } else { COMMON_CASES };
            // In this order, a run that is cut short has still seen all parts.
            Rng::new(seed, "every", 0).shuffle(&mut plan.every);
        }
        if problem.inputs.families.is_empty() {
            (plan.time, plan.random) = (None, 0);
        } else if !plan.every.is_empty() {
            plan.random = plan.random.min(plan.before_every + plan.every.len() as u64);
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
            before_every: 0,
            seed: 0,
            shard,
            small: 0,
            is_generated: false,
            time: None,
            turned_away: Mutex::default(),
        }
    }

    /// For a check that is only the first step of a command.
    pub fn brief(self) -> Self {
        Self { time: self.time.and(Some(BRIEF_CHECK_TIME)), ..self }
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

    /// How many of this shard's cases come before the one with this index.
    fn positions_before(&self, index: u64) -> u64 {
        index.saturating_sub(self.shard.number - 1).div_ceil(self.shard.count)
    }

    /// The number of given cases, which come first.
    pub fn given_cases(&self) -> u64 {
        self.positions_before(self.fixed.len() as u64)
    }

    /// The positions before this are for all solvers and the laws. The rest are for sources alone.
    pub fn common(&self) -> u64 {
        match self.is_generated && self.problem.has_sources() {
            true => self.positions_before(self.fixed.len() as u64 + COMMON_CASES),
            false => u64::MAX,
        }
    }

    /// Whether it has every valid input, and no random ones.
    pub fn lists_few_inputs(&self) -> bool {
        self.lists_every_input() && self.before_every == 0
    }

    pub fn lists_every_input(&self) -> bool {
        !self.every.is_empty()
    }

    /// The positions of a few cases of each size beyond the small ones, and of the extreme inputs, in that
    /// order. They are run however slow the solvers are.
    pub fn of_every_size(&self) -> Vec<u64> {
        let end = self.positions_before(self.fixed.len() as u64 + self.random.min(COMMON_CASES));
        let (extreme, random): (Vec<u64>, Vec<u64>) =
            (self.given_cases()..end).partition(|&position| self.extreme(position).is_some());
        let of_size = |size: Size| {
            let is_it = move |&position: &u64| {
                let index = self.index(position) - self.fixed.len() as u64;
                self.choose_kind(index, &mut self.rng(index)).1 == size
            };
            random.iter().copied().filter(is_it).take(CASES_OF_EACH_SIZE)
        };
        of_size(Size::Judge).chain(of_size(Size::Large)).chain(extreme).collect()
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

    pub fn is_empty_shard(&self) -> bool {
        self.len() == 0 && self.random + self.fixed.len() as u64 > 0
    }

    /// Whether the user has said how many cases to run, or which share of them.
    pub fn is_limited_by_flags(&self) -> bool {
        self.shard.count > 1 || (self.time.is_none() && self.random < DEFAULT_CASES)
    }

    /// For a check that got up to this position: the `--cases` that repeats it, and the number of valid
    /// inputs if it ran them all.
    pub fn extent(&self, cases: u64) -> (Option<u64>, Option<u64>) {
        let (random, all) =
            (cases.saturating_sub(self.fixed.len() as u64), self.every.len() as u64);
        (
            self.time.and(Some(if all > 0 { random.max(COMMON_CASES + 1) } else { random })),
            (all > 0 && self.shard.count == 1 && random == self.before_every + all).then_some(all),
        )
    }

    pub fn shard(self, shard: Option<Shard>) -> Self {
        // Shards make up a whole only if they agree on its length.
        let random = if shard.is_some() && self.time.is_some() {
            self.random.min(COMMON_CASES)
        } else {
            self.random
        };
        Self {
            shard: shard.unwrap_or(self.shard),
            random,
            time: self.time.filter(|_| shard.is_none()),
            ..self
        }
    }

    /// Whether it holds all that a default check would run, so that a known mistake must show. Within
    /// the judge's limits it need not.
    pub fn is_whole(&self) -> bool {
        self.is_generated
            && (self.random >= DEFAULT_CASES
                || self.lists_few_inputs()
                || self.problem.inputs.families.is_empty())
            && self.shard.count == 1
            && !self.problem.keeps_to_judge
    }

    pub fn needs_reference(&self) -> bool {
        self.random > 0 || self.fixed.iter().any(|test| test.expected.is_none())
    }

    pub fn len(&self) -> u64 {
        self.positions_before(self.random.saturating_add(self.fixed.len() as u64))
    }

    pub fn case(&self, position: u64) -> Result<TestCase> {
        Ok(self.case_in_part(position)?.0)
    }

    pub fn case_in_part(&self, position: u64) -> Result<(TestCase, Part)> {
        let index = self.index(position);
        match index.checked_sub(self.fixed.len() as u64) {
            None => Ok((self.fixed[index as usize].clone(), Part::Given)),
            Some(index) if self.lists_every_input() && index >= self.before_every => {
                // With no random cases before them, they are the largest too.
                let part = if self.lists_few_inputs() { Part::Largest } else { Part::Generated };
                Ok((self.every[(index - self.before_every) as usize].clone(), part))
            }
            Some(index) => {
                let (test, size) = self.random_case(index)?;
                let has_larger =
                    self.problem.inputs.extremes.iter().any(|extreme| !extreme.is_trial);
                let is_largest =
                    !has_larger && (size == Size::Large || self.problem.keeps_to_judge);
                Ok((test, if is_largest { Part::Largest } else { Part::Generated }))
            }
        }
    }

    /// Whether the case is a file of its own.
    pub fn is_file(&self, position: u64) -> bool {
        let test = self.fixed.get(self.index(position) as usize);
        test.is_some_and(|test| Path::new(&test.origin).is_file())
    }

    /// The extreme input that may take the place of this case, with the index of that case.
    pub fn extreme(&self, position: u64) -> Option<(&'a Extreme, u64)> {
        let index = self.index(position).checked_sub(self.fixed.len() as u64)?;
        (!self.lists_few_inputs()).then_some(())?;
        let turn = index.checked_sub(self.small).filter(|past| past % EXTREME_EVERY == 0)?;
        let place = usize::try_from(turn / EXTREME_EVERY).ok()?.checked_sub(1)?;
        self.problem.inputs.extremes.get(place).map(|extreme| (extreme, index))
    }

    /// `None` if it is no valid input.
    pub fn extreme_case(&self, (extreme, index): (&Extreme, u64)) -> Result<Option<TestCase>> {
        let rng = &mut self.rng(index);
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

    fn rng(&self, index: u64) -> Rng {
        Rng::new(self.seed, &self.problem.inputs.stream, index)
    }

    /// Families are drawn, not taken in turn, so that no shard gets only the slow ones.
    fn choose_kind(&self, index: u64, rng: &mut Rng) -> (&Family<Drawn>, Size) {
        let families = &self.problem.inputs.families;
        let family = &families[rng.below(families.len() as u64) as usize];
        let size = match rng.below(16) {
            _ if self.problem.keeps_to_judge => Size::Judge,
            _ if index < self.small => Size::Small,
            0 => Size::Large,
            1..=7 => Size::Judge,
            _ => Size::Small,
        };
        (family, size)
    }

    fn random_case(&self, index: u64) -> Result<(TestCase, Size)> {
        let (seed, rng, mut tries) = (self.seed, &mut self.rng(index), 0);
        loop {
            let (family, size) = self.choose_kind(index, rng);
            let origin = match family.is_program {
                true => format!("{} with the seed {}", family.name, rng.program_seed()),
                false => format!("random case {} of seed {seed} ({})", index + 1, family.name),
            };
            // Families that cannot keep to the limits are drawn again, though not for ever.
            match TestCase::drawn(&family.generate, size, rng, origin) {
                Ok(test) if self.admits(&test) || tries == MOST_TRIES => return Ok((test, size)),
                Err(error) if !error.is_refused_input() || tries == MOST_TRIES => {
                    return Err(error);
                }
                Err(Error::TurnedAway) => self.count_screened(1, 0),
                _ => {}
            }
            // A program draws from its seed alone.
            if family.is_program {
                *rng = self.rng(index + (tries + 1) * 1_000_000);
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
