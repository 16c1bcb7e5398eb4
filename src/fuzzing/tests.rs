use std::{fs, path::Path};

use regex::bytes::Regex;

use super::read;
use crate::Rng;

/// What a token may be replaced by.
const ODDITIES: [&str; 20] = [
    "",
    "0",
    "-1",
    "1e308",
    "1e-320",
    "18446744073709551615",
    "0.5",
    "null",
    "[]",
    "{}",
    "\"\"",
    "\"<é>\"",
    ",",
    "\n",
    "\"",
    "(",
    "}",
    "\u{feff}",
    "输出",
    "\\",
];

/// Damages the files under `tests` in a few places each, and returns how many were still taken.
fn taken(reader: &str, files: &[&str], rounds: u64) -> u64 {
    let token = Regex::new(r#"[\w.+-]+|"[^"\n]*"|\[[^\[\]]*\]|."#).unwrap();
    let seeds = files.iter().map(|file| {
        let bytes =
            fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(file)).unwrap();
        assert!(read(reader, &bytes), "{file}");
        (token.find_iter(&bytes).map(|found| found.range()).collect::<Vec<_>>(), bytes)
    });
    let seeds: Vec<_> = seeds.collect();
    let is_taken = |&round: &u64| {
        let rng = &mut Rng::new(5, reader, round);
        let (tokens, seed) = &seeds[round as usize % seeds.len()];
        let mut places: Vec<_> = (0..=rng.below(2)).map(|_| rng.pick(tokens)).collect();
        places.sort_by_key(|place| std::cmp::Reverse(place.start));
        places.dedup();
        let mut bytes = seed.clone();
        for place in places {
            let filling = if rng.chance(0.7) {
                rng.pick(&ODDITIES).as_bytes()
            } else {
                &seed[rng.pick(tokens)]
            };
            bytes.splice(place, filling.iter().copied());
        }
        read(reader, &bytes)
    };
    (0..rounds).filter(is_taken).count() as u64
}

#[test]
fn damaged_cases_are_refused_or_read_for_good() {
    let files = ["fixtures/lock-page.txt", "fixtures/robot-page.txt", "fixtures/locks.jsonl"];
    assert!((300..2700).contains(&taken("cases", &files, 3000)));
}

#[test]
fn damaged_measurements_are_refused_or_read_for_good() {
    let files =
        ["fixtures/timings.csv", "fixtures/hyperfine.json", "fixtures/google-benchmark.json"];
    assert!((150..1350).contains(&taken("measurements", &files, 1500)));
}

#[test]
fn damaged_results_are_refused_or_make_a_report() {
    assert!((30..900).contains(&taken("results", &["fixtures/results-format-1.json"], 1000)));
}

#[test]
fn damaged_sources_are_refused_or_outlined() {
    let files = ["solutions/lock.rs", "solutions/lock.go", "solutions/robot.rs"];
    assert!((30..60).contains(&taken("sources", &files, 60)));
}

#[test]
fn damaged_manifests_are_refused_or_give_valid_inputs() {
    assert!((10..280).contains(&taken("manifests", &["fixtures/problem.toml"], 300)));
    assert!((5..95).contains(&taken("manifests", &["fixtures/format.toml"], 100)));
}

#[test]
fn damaged_statements_are_refused_or_give_a_manifest() {
    let files = ["statements/function.txt", "statements/function.html", "statements/class.txt"];
    assert!((60..150).contains(&taken("statements", &files, 150)));
}

#[test]
fn damaged_messages_are_refused_or_read_for_good() {
    assert!((100..1900).contains(&taken("messages", &["fixtures/messages.jsonl"], 2000)));
}
