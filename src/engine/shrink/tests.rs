//! Failures that are known to be hard to shrink, after the list in jlink/shrinking-challenge. Each must
//! reach its least input from its random choices alone.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::*;
use crate::{
    api::{Generator, Problem, case},
    catalog::Drawn,
    engine::settings::Settings,
    progress::Silent,
};

type Lists = Vec<Vec<i64>>;

/// A generator, what is wrongly claimed of its inputs, and the least inputs that show that.
struct Challenge(fn(&mut Rng) -> Lists, fn(&Lists) -> bool, &'static [&'static str]);

fn list(rng: &mut Rng, longest: i64, [low, high]: [i64; 2]) -> Vec<i64> {
    (0..rng.between(0..=longest)).map(|_| rng.between(low..=high)).collect()
}

fn lists(rng: &mut Rng) -> Lists {
    (0..rng.between(0..=8)).map(|_| list(rng, 12, [-999_999, 999_999])).collect()
}

/// Two large numbers that are often near each other.
fn pair(rng: &mut Rng) -> Lists {
    let (first, offset) = (rng.between(1..=1 << 30), rng.unrecorded().between(-6..=6));
    vec![vec![first, rng.choose(1, 1 << 30, |_| (first + offset).into()) as i64]]
}

fn distinct(lists: &Lists) -> usize {
    lists.concat().into_iter().collect::<std::collections::HashSet<_>>().len()
}

fn wrapped_sum(list: &[i64]) -> i16 {
    list.iter().sum::<i64>() as i16
}

static CHALLENGES: [Challenge; 11] = [
    Challenge(
        |rng| (0..5).map(|_| list(rng, 3, [-32768, 32767])).collect(),
        |all| all.iter().any(|own| wrapped_sum(own) >= 256) || wrapped_sum(&all.concat()) < 5 * 256,
        &["[-1],[-32768]", "[-32768],[-1]"],
    ),
    Challenge(
        |rng| vec![list(rng, 6, [0, 5])],
        |all| {
            let places: Vec<usize> = all[0].iter().map(|&own| own as usize).collect();
            places.iter().any(|&own| own >= places.len())
                || places.iter().enumerate().all(|(at, &other)| at == other || places[other] != at)
        },
        &["[1,0]"],
    ),
    Challenge(
        |rng| vec![list(rng, 30, [-99, 99]), vec![rng.between(-99..=99)]],
        |all| all[0].iter().filter(|&&own| own == all[1][0]).count() < 2,
        &["[0,0],[0]"],
    ),
    Challenge(pair, |all| all[0][0] < 10 || all[0][0] != all[0][1], &["[10,10]"]),
    Challenge(
        pair,
        |all| all[0][0] < 10 || !(1..=4).contains(&all[0][0].abs_diff(all[0][1])),
        &["[10,6]"],
    ),
    Challenge(pair, |all| all[0][0] < 10 || all[0][0].abs_diff(all[0][1]) != 1, &["[10,9]"]),
    Challenge(
        |rng| vec![list(rng, 30, [-999_999, 999_999])],
        |all| distinct(all) < 3,
        &["[0,1,2]"],
    ),
    Challenge(lists, |all| distinct(all) < 5, &["[0,1,2,3,4]"]),
    Challenge(
        |rng| vec![(0..rng.between(1..=100)).map(|_| rng.between(0..=1000)).collect()],
        |all| all[0].iter().all(|&own| own < 900),
        &["[900]"],
    ),
    Challenge(lists, |all| all.concat().len() <= 10, &["[0,0,0,0,0,0,0,0,0,0,0]"]),
    Challenge(
        |rng| vec![list(rng, 30, [-999_999, 999_999])],
        |all| all[0].iter().eq(all[0].iter().rev()),
        &["[0,1]"],
    ),
];

#[derive(Serialize, Deserialize)]
struct Input(Lists);

impl Problem for Input {
    type Answer = bool;
    const NAME: &'static str = "challenge";
}

/// What the first failing input of a seed shrinks to, without its empty lists.
fn shrunk(Challenge(generate, holds, _): &'static Challenge, seed: u64) -> String {
    let generate: Generator<(), Drawn> = Arc::new(|(), rng| Ok(case::erase(Input(generate(rng)))));
    let fails = |case: &Case| !holds(&case::restore::<Input>(case).0);
    let drawn =
        |index| TestCase::drawn(&generate, (), &mut Rng::new(seed, "", index), String::new());
    let found = (0..).flat_map(drawn).find(|test| fails(&test.case)).unwrap();
    let (settings, ledger) = (Settings::new(Vec::new(), Default::default()), Default::default());
    let mut shrinker = Shrinker {
        size: InputSize::of(&found.case),
        best: found,
        choices: Vec::new(),
        fails: &mut |case| Ok(fails(case)),
        passing: HashSet::new(),
        edits_left: MOST_EDITS,
        lab: Lab::new(&settings, &ledger, &Silent),
    };
    assert!(shrinker.has_record().unwrap());
    shrinker.edit_choices().unwrap();
    let lists =
        case::restore::<Input>(&shrinker.best.case).0.iter().filter(|list| !list.is_empty());
    lists.map(|list| format!("{list:?}").replace(' ', "")).collect::<Vec<_>>().join(",")
}

#[test]
fn each_challenge_reaches_its_least_input_at_ten_seeds() {
    let missed = CHALLENGES.iter().flat_map(|challenge| {
        let all = (1..=10).map(|seed| shrunk(challenge, seed));
        all.filter(|lists| !challenge.2.contains(&&**lists)).map(|lists| (challenge.2[0], lists))
    });
    assert_eq!(missed.collect::<Vec<_>>(), []);
}
