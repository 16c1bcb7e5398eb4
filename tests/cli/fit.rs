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
    let runs =
        (1..=6).flat_map(|rows| [1, 2, 4, 8, 16].map(|k| (8 << rows, k))).map(|(rows, k)| {
            format!(
                r#"{{"name": "grid/m:{rows}/k:{k}", "real_time": {}, "time_unit": "us"}}"#,
                rows * rows * k
            )
        });
    let export = format!(r#"{{"benchmarks": [{}]}}"#, runs.collect::<Vec<_>>().join(","));
    lab().feed("fit -", &export).exits(2).says("m, k all vary");
    find(
        &lab().feed("fit - --size m --json", &export).exits(0).json(),
        &[("name", "grid/k:2"), ("class", "n^2")],
    );
    find(
        &lab().feed("fit - --size m --size k --json", &export).exits(0).json(),
        &[("name", "grid"), ("form", "m^2*k")],
    );
}

#[test]
fn files_that_were_once_misread_give_their_classes() {
    let fits = |file: &str| {
        let run = lab()
            .run(&format!("fit --json {}/tests/measurements/{file}", env!("CARGO_MANIFEST_DIR")));
        let run = run.exits(0).says("note: sizes from");
        (run.json().as_array().unwrap().clone(), run.stderr.contains("left out"))
    };
    for (files, classes, leaves_out) in [
        ("merged.csv dotnet-two-params.csv", "n n n^2", false),
        ("wide.csv wide-units.csv stacked.csv hash-name.csv", "n n^2", false),
        ("missing.csv zero.csv zero-count.csv", "n^2", true),
        ("google-from-zero.json hyperfine-reference.json", "n", true),
        ("unit-column.csv criterion-raw.csv google-square.json time-first.csv", "n^2", false),
        (
            "hyperfine-csv.csv criterion.txt gbench-text.txt go.txt jmh.json pytest.json",
            "n^2",
            false,
        ),
        ("hyperfine2.json", "n", false),
        ("falling.csv", "none", false),
    ] {
        for file in files.split(' ') {
            let (fits, left_out) = fits(file);
            let mut found: Vec<&str> =
                fits.iter().map(|fit| fit["class"].as_str().unwrap_or("none")).collect();
            found.sort_unstable();
            assert_eq!((found.join(" ").as_str(), left_out), (classes, leaves_out), "{file}");
        }
    }
    for (file, truth) in [
        ("gbench-nan.json", "n"),
        ("capacity.csv --exact", "n"),
        ("n4.csv --exact", "n^k"),
        ("n2logn.csv", "n^2 log n"),
        ("factorial.csv", "n!"),
        ("late-square.csv", "n^2"),
    ] {
        assert_eq!(fits(file).0[0]["class"], truth, "{file}");
    }
}

#[test]
fn criterions_folder_is_read_and_the_curves_are_drawn() {
    let lab = lab();
    for size in [10, 20, 40, 80, 160, 320] {
        let write = |file: &str, content: String| {
            lab.write(&format!("c/a_b/{size}/new/{file}.json"), &content)
        };
        write("benchmark", format!(r#"{{"full_id": "a<b/{size}"}}"#));
        write("estimates", format!(r#"{{"median": {{"point_estimate": {}}}}}"#, size * size));
    }
    find(
        &lab.run("fit c --out drawn --json").exits(0).json(),
        &[("name", "a<b"), ("class", "n^2")],
    );
    assert!(
        lab.read("drawn/charts/1.svg").contains("a&lt;b")
            && lab.read("drawn/index.html").contains("<polyline")
    );
    lab.run("fit drawn").exits(2).says("holds no new/benchmark.json");
}

#[test]
fn too_few_sizes_get_no_class() {
    let fits = lab().feed("fit - --json", "name,n,time\na,1,1\na,2,4\na,4,16").exits(0).json();
    assert!(fits[0]["class"].is_null());
    assert!(fits[0]["note"].as_str().unwrap().starts_with("too few sizes"));
}

#[test]
fn go_results_need_no_iterations_and_none_is_dropped_without_a_word() {
    let line = |n: u32| format!("BenchmarkSum{n}-8  {}.5 ns/op\n", 3 * n);
    let text = [100, 200, 400, 800, 1600].map(line).concat() + "BenchmarkSum3200-8  9,600 ns/op\n";
    let run = lab().feed("fit - --json", &text).exits(0).says("left out line 6");
    find(&run.json(), &[("class", "n")]);
}

#[test]
fn a_coarse_clock_digits_in_names_and_padded_columns_hide_no_square() {
    for (file, name) in [
        ("coarse-clock.csv", "coarse-clock"),
        ("digits-in-names.csv", "sort_u32"),
        ("divan-padded.txt", "sums::pairs"),
    ] {
        let fit = format!("fit '{}/tests/measurements/{file}'", env!("CARGO_MANIFEST_DIR"));
        let fits = lab().run(&format!("{fit} --json")).exits(0).json();
        assert_eq!(fits.as_array().unwrap().len(), 1, "{fits}");
        find(&fits, &[("name", name), ("class", "n^2")]);
        assert!(!lab().run(&fit).stdout.contains("cannot tell"), "{file}");
    }
}

#[test]
fn what_a_report_is_and_what_it_leaves_out_are_said() {
    let lines =
        [100, 200, 400].map(|n| format!("test mul<{n},{n}> ... bench: {n} ns/iter (+/- 1)\n"));
    lab().feed("fit -", &lines.concat()).says("libtest's");
    let csv = "command,mean,stddev,median,user,system,min,max,parameter_n\nf 1,1,0,1,1,0,1,1,1\nf 2,2,0,2,2,0,2,2,2\n";
    lab().feed("fit -", csv).says("does not say whether a command failed");
}
