//! Which cases a check runs.

use std::str::FromStr;

use crate::{
    api::{Rng, Size},
    catalog::{Case, ProblemEntry},
    import::cases::TestCase,
};

/// A numbered list of cases. Random ones are made on demand, each from its own generator, so case
/// `i` of a seed is the same whichever thread or shard asks for it.
pub(crate) struct Plan<'a> {
    problem: &'a ProblemEntry,
    fixed: Vec<TestCase>,
    random: u64,
    seed: u64,
    shard: Shard,
    judge_limits: bool,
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
        let numbered = |kind: &'static str, cases: Vec<Case>| {
            cases.into_iter().enumerate().map(move |(index, case)| TestCase {
                case,
                expected: None,
                origin: format!("{kind} case {}", index + 1),
            })
        };
        let fixed = numbered("edge", (problem.edge_cases)())
            .chain(numbered("tiny", (problem.tiny_cases)()))
            .chain(numbered(
                "example",
                (problem.examples)().into_iter().map(|(_, case)| case).collect(),
            ));
        Self { random, seed, ..Self::given(problem, fixed.collect()) }
    }

    pub fn given(problem: &'a ProblemEntry, cases: Vec<TestCase>) -> Self {
        Self {
            problem,
            fixed: cases,
            random: 0,
            seed: 0,
            shard: Shard { number: 1, count: 1 },
            judge_limits: false,
        }
    }

    pub fn shard(self, shard: Option<Shard>) -> Self {
        Self { shard: shard.unwrap_or(self.shard), ..self }
    }

    /// Keeps to the cases that a judge could pose.
    pub fn within_judge_limits(mut self) -> Self {
        self.fixed.retain(|test| test.case.suits_judge());
        Self { judge_limits: true, ..self }
    }

    pub fn problem(&self) -> &'a ProblemEntry {
        self.problem
    }

    pub fn len(&self) -> u64 {
        let all = self.random.saturating_add(self.fixed.len() as u64);
        all.saturating_sub(self.shard.number - 1).div_ceil(self.shard.count)
    }

    pub fn case(&self, position: u64) -> TestCase {
        let index = position * self.shard.count + (self.shard.number - 1);
        match index.checked_sub(self.fixed.len() as u64) {
            None => self.fixed[index as usize].clone(),
            Some(index) => self.random_case(index),
        }
    }

    /// Families are drawn, not taken in turn, so that no shard gets only the slow ones.
    fn random_case(&self, index: u64) -> TestCase {
        let rng = &mut Rng::new(self.seed, self.problem.name, index);
        // Families that cannot keep to the limits are drawn again, though not for ever.
        let mut draws = std::iter::repeat_with(|| self.draw(index, rng)).enumerate();
        let found = draws
            .find(|(tries, test)| !self.judge_limits || test.case.suits_judge() || *tries == 1000);
        found.expect("the draws never end").1
    }

    fn draw(&self, index: u64, rng: &mut Rng) -> TestCase {
        let families = &self.problem.families;
        let family = &families[rng.below(families.len() as u64) as usize];
        let size = match rng.below(16) {
            _ if self.judge_limits => Size::Judge,
            0 => Size::Large,
            1..=7 => Size::Judge,
            _ => Size::Small,
        };
        TestCase {
            case: (family.generate)(size, rng),
            expected: None,
            origin: format!("random case {} of seed {} ({})", index + 1, self.seed, family.name),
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
        (0..plan.len()).map(|position| plan.case(position).case.to_json().to_string()).collect()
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
