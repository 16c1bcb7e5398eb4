//! The fixtures were written by hyperfine 1.15 and by Google Benchmark 1.7, from `scripts/known_growth.cpp`.

use crate::{lab, support::find};

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

#[test]
fn a_hyperfine_scan_gives_one_series_for_each_command() {
    let fits = lab().feed("fit - --json", &fixture("hyperfine.json")).exits(0).json();
    assert_eq!(fits.as_array().unwrap().len(), 2);
    find(
        &fits,
        &[
            ("name", "awk 'BEGIN { for (i = 0; i < {n}; i++) for (j = 0; j < {n}; j++) s++ }'"),
            ("class", "n^2"),
        ],
    );
    // These six noisy timings rise by less than 2 per doubling, so they cannot single out `n`.
    let linear = find(&fits, &[("name", "awk 'BEGIN { for (i = 0; i < {n} * 1000; i++) s++ }'")]);
    assert!(linear["class"] == "n" || linear["also"].as_array().unwrap().contains(&"n".into()));
}

#[test]
fn a_command_that_failed_under_hyperfine_is_refused() {
    let failed = r#"{"results": [
        {"command": "f 1", "median": 1, "exit_codes": [0], "parameters": {"n": "1"}},
        {"command": "f 2", "median": 1, "exit_codes": [0, 139], "parameters": {"n": "2"}}]}"#;
    lab().feed("fit -", failed).exits(2).says("`f 2` failed");
}

#[test]
fn google_benchmark_gives_one_series_for_each_family() {
    let fits = lab().feed("fit - --json", &fixture("google-benchmark.json")).exits(0).json();
    assert_eq!(fits.as_array().unwrap().len(), 2);
    find(&fits, &[("name", "insertion_sort is n^2"), ("class", "n^2")]);
    let base = &find(&fits, &[("name", "fibonacci is b^n"), ("class", "b^n")])["base"];
    assert!((base["value"].as_f64().unwrap() / 1.618 - 1.0).abs() < 0.05, "{base}");
}

#[test]
fn of_two_varying_arguments_the_size_must_be_named() {
    let runs = (1..=6).flat_map(|rows| [1, 2].map(|k| (8 << rows, k))).map(|(rows, k)| {
        format!(
            r#"{{"name": "grid/rows:{rows}/k:{k}", "real_time": {}, "time_unit": "us"}}"#,
            rows * rows * k
        )
    });
    let export = format!(r#"{{"benchmarks": [{}]}}"#, runs.collect::<Vec<_>>().join(","));
    lab().feed("fit -", &export).exits(2).says("rows, k all vary");
    find(
        &lab().feed("fit - --size rows --json", &export).exits(0).json(),
        &[("name", "grid/k:2"), ("class", "n^2")],
    );
}

#[test]
fn too_few_sizes_get_no_class() {
    let fits = lab().feed("fit - --json", "name,n,time\na,1,1\na,2,4\na,4,16").exits(0).json();
    assert!(fits[0]["class"].is_null());
    assert!(fits[0]["note"].as_str().unwrap().starts_with("too few sizes"));
}
