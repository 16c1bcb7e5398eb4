//! Which cases a check runs.

use std::str::FromStr;

use crate::{
    api::{Rng, Size},
    catalog::ProblemEntry,
    error::Result,
    import::cases::TestCase,
};

/// The random cases of a default check, for each problem.
pub(crate) const DEFAULT_CASES: u64 = 1000;
/// Within the judge's limits no case is small, and a solution may be a hundred times slower than ours.
pub(crate) const DEFAULT_JUDGE_CASES: u64 = 500;

/// A numbered list of cases. Random ones are made on demand, each from its own generator, so case
/// `i` of a seed is the same whichever thread or shard asks for it.
pub(crate) struct Plan<'a> {
    pub problem: &'a ProblemEntry,
    fixed: Vec<TestCase>,
    random: u64,
    seed: u64,
    shard: Shard,
}

/// One of `count` equal parts of a plan, numbered from 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shard {
    number: u64,
    count: u64,
}

impl<'a> Plan<'a> {
    /// The edge cases, every tiny instance, the examples, then `random` more.
    pub fn generated(problem: &'a ProblemEntry, seed: u64, random: u64) -> Self {
        let mut fixed = (problem.fixed_cases)();
        fixed.retain(|test| problem.may_pose(&test.case));
        Self { random, seed, ..Self::given(problem, fixed) }
    }

    pub fn random(problem: &'a ProblemEntry, seed: u64, random: u64) -> Self {
        Self { random, seed, ..Self::given(problem, Vec::new()) }
    }

    pub fn given(problem: &'a ProblemEntry, cases: Vec<TestCase>) -> Self {
        Self { problem, fixed: cases, random: 0, seed: 0, shard: Shard { number: 1, count: 1 } }
    }

    pub fn shard(self, shard: Option<Shard>) -> Self {
        Self { shard: shard.unwrap_or(self.shard), ..self }
    }

    /// Whether it holds all that a default check would run, so that a known mistake must show. Within
    /// the judge's limits it need not.
    pub fn is_whole(&self) -> bool {
        self.random >= DEFAULT_CASES && self.shard.count == 1 && !self.problem.keeps_to_judge
    }

    pub fn needs_reference(&self) -> bool {
        self.random > 0 || self.fixed.iter().any(|test| test.expected.is_none())
    }

    pub fn len(&self) -> u64 {
        let all = self.random.saturating_add(self.fixed.len() as u64);
        all.saturating_sub(self.shard.number - 1).div_ceil(self.shard.count)
    }

    pub fn case(&self, position: u64) -> Result<TestCase> {
        let index = position * self.shard.count + (self.shard.number - 1);
        match index.checked_sub(self.fixed.len() as u64) {
            None => Ok(self.fixed[index as usize].clone()),
            Some(index) => self.random_case(index),
        }
    }

    /// Families are drawn, not taken in turn, so that no shard gets only the slow ones.
    fn random_case(&self, index: u64) -> Result<TestCase> {
        let Self { problem, seed, .. } = self;
        let rng = &mut Rng::new(*seed, &problem.name, index);
        let mut tries = 0;
        loop {
            let family = &problem.families[rng.below(problem.families.len() as u64) as usize];
            let size = match rng.below(16) {
                _ if problem.keeps_to_judge => Size::Judge,
                0 => Size::Large,
                1..=7 => Size::Judge,
                _ => Size::Small,
            };
            let case = (family.generate)(size, rng)?;
            // Families that cannot keep to the limits are drawn again, though not for ever.
            if problem.may_pose(&case) || tries == 1000 {
                let origin = format!("random case {} of seed {seed} ({})", index + 1, family.name);
                return Ok(TestCase::new(case, origin));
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
        let plan = || Plan::generated(registry.find("robot").unwrap(), 5, 100);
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
            let mut plan = Plan::generated(registry.find(name).unwrap(), 1, 200);
            // Examples belong to no seed, and are chosen for their looks.
            plan.fixed.retain(|test| !test.origin.starts_with("example"));
            Rng::fingerprint(&inputs(&plan).concat())
        };
        assert_eq!(
            [fingerprint("lock"), fingerprint("robot")],
            [11830086226849611196, 10181418345891403119]
        );
    }
}
