//! `compare` on the benchmarks that a project already has. A verdict on time is looked at only where
//! the times are read from a file, or differ a hundredfold.

use serde_json::{Value, json};

use crate::{
    PROGRAM,
    compare::{QUICKLY, commit},
    has, lab,
    support::{Lab, find},
};

fn go_results(sort: u32, scan: u32) -> String {
    format!("BenchmarkSort-2 \t9\t {sort} ns/op\nBenchmarkScan/n=8-2 \t9\t {scan} ns/op\n")
}

fn names(result: &Value) -> Vec<&str> {
    result["rows"].as_array().unwrap().iter().map(|row| row["workload"].as_str().unwrap()).collect()
}

#[test]
fn each_benchmark_that_a_command_prints_is_a_row() {
    let lab = lab();
    lab.write("sub/times.txt", &(go_results(100, 50) + "BenchmarkOld-2 \t9\t 1 ns/op\n"));
    lab.write(".gitignore", "reports\nbuilt.txt\n");
    commit(&lab);
    lab.write("sub/times.txt", &(go_results(120, 50) + "BenchmarkNew-2 \t9\t 1 ns/op\n"));
    lab.write("sub/built.txt", "an earlier build");
    let compare = |flags: &str| {
        let commands = "--build 'cp -n times.txt built.txt' --run 'cat built.txt'";
        lab.shell(&format!("cd sub && '{PROGRAM}' compare {commands} {flags}"))
    };

    let result = compare("--json").exits(1).json();
    find(&result["rows"], &[("workload", "BenchmarkSort"), ("verdict", "slower")]);
    find(&result["rows"], &[("workload", "BenchmarkScan/n=8"), ("verdict", "same")]);
    assert_eq!(
        [&result["added"], &result["removed"]],
        [&json!(["run/BenchmarkNew"]), &json!(["run/BenchmarkOld"])]
    );
    assert_eq!(lab.read("sub/built.txt"), "an earlier build");

    compare("--markdown").exits(1).says("| BenchmarkSort |").says("Answers were not compared");
    assert_eq!(compare("--format bencher").json()["run/BenchmarkSort"]["latency"]["value"], 120.0);
    assert_eq!(
        names(&compare("--workload BenchmarkScan --json").exits(0).json()),
        ["BenchmarkScan/n=8"]
    );
    compare("--workload BenchmarkSrot").exits(2).says("Did you mean `BenchmarkSort`?");
    assert!(lab.read("sub/reports/latest/compare/index.html").contains("<svg"));
    assert!(lab.read("sub/reports/latest/compare/bencher.json").contains("time-over-baseline"));
}

#[test]
fn the_table_opens_with_what_changed_most_and_folds_the_rest() {
    let lab = lab();
    let times = |[a, b]: [u32; 2], bytes| {
        format!(
            "BenchmarkSame 9 500 ns/op\nBenchmarkA 9 {a} ns/op\nBenchmarkB 9 {b} ns/op {bytes} B/op 1 allocs/op\n"
        )
    };
    lab.write("times.txt", &times([1000, 4000], 64));
    commit(&lab);
    lab.write("times.txt", &times([1200, 1000], 16));
    let table = lab.run("compare --run 'cat times.txt' --markdown").exits(1).stdout;
    let places = [
        "| BenchmarkB | 4.00 µs | 1.00 µs | \\-75.0% |",
        "| 64 B to 16 B | 1 |",
        "BenchmarkA",
        "<details>",
        "BenchmarkSame",
        "Measured on",
    ]
    .map(|words| table.find(words));
    assert!(places[0].is_some() && places.is_sorted(), "{table}");
    assert_eq!(lab.read("reports/latest/compare/summary.md").trim(), table.trim());
}

#[test]
fn a_benchmark_is_still_compared_when_its_tool_begins_to_name_packages() {
    let lab = lab();
    lab.write("times.txt", "pkg: a\nBenchmarkA 9 100 ns/op\nBenchmarkB 9 100 ns/op\n");
    commit(&lab);
    lab.write(
        "times.txt",
        "pkg: a\nBenchmarkA 9 400 ns/op\nBenchmarkB 9 100 ns/op\npkg: b\nBenchmarkC 9 100 ns/op\n",
    );
    lab.run("compare --run 'cat times.txt'")
        .exits(1)
        .says("run/b.BenchmarkC: only the new side has it");
}

#[test]
fn a_link_into_the_working_tree_leads_to_each_sides_own_files() {
    let lab = lab();
    lab.write("conf/times.txt", &go_results(100, 50));
    lab.write("conf/settings.txt", "committed");
    lab.shell("ln -s \"$PWD/conf\" active").exits(0);
    commit(&lab);
    lab.write("conf/times.txt", &go_results(400, 50));
    lab.write("conf/settings.txt", "an edit");
    lab.run("compare --build 'echo built > active/settings.txt' --run 'cat active/times.txt'")
        .exits(1);
    assert_eq!(lab.read("conf/settings.txt"), "an edit");
}

#[test]
fn a_bisection_takes_a_command() {
    let lab = lab();
    for (number, sort) in [100, 100, 0, 100, 130, 130, 130].into_iter().enumerate() {
        lab.write(
            "bench.sh",
            &format!("echo '{}'; test {sort} != 0 # {number}", go_results(sort, 50)),
        );
        commit(&lab);
    }
    let found =
        &lab.run("compare --bisect HEAD~6 --run 'sh bench.sh' --json").exits(1).json()["bisection"];
    assert_eq!(found["commit"], lab.shell("git rev-parse HEAD~2").stdout.trim());
    assert_eq!(found["row"], "run/BenchmarkSort");
}

#[test]
fn a_command_that_reports_no_benchmark_is_timed_whole() {
    let lab = lab();
    lab.write("job.sh", "echo 42");
    lab.write("data.csv", "n,time (ms)\n1,5\n2,7\n");
    commit(&lab);
    let rows = |command: &str| {
        lab.run(&format!("compare --run '{command}' --json {QUICKLY}")).exits(0).json()
    };
    assert_eq!(names(&rows("sh job.sh")), ["whole run"]);
    assert_eq!(names(&rows("cat data.csv")), ["whole run"]);
    if cfg!(target_os = "linux") {
        lab.run("compare --run 'sleep 9 &'").exits(2).says("in the background");
    }
    lab.write("job.sh", "sleep 0.4; echo 42");
    lab.run("compare --run 'sh job.sh'").exits(1).says("whole run");
}

#[test]
fn a_command_that_cannot_be_trusted_gives_no_verdict() {
    let lab = lab();
    lab.write("job.sh", "true");
    commit(&lab);
    lab.write("job.sh", "echo half done; echo out of cheese >&2; exit 3");
    lab.run("compare --run 'sh job.sh'")
        .exits(2)
        .says("the working tree")
        .says("half done")
        .says("out of cheese");

    for (flags, cause) in [
        ("--run true --build 'exit 4'", "exit status: 4"),
        ("--run 'echo >>runs; test $(wc -l <runs) -lt 3'", "exit status: 1"),
        (
            "--run 'test -e ran || echo BenchmarkA 9 5 ns/op; touch ran'",
            "gave no time for BenchmarkA",
        ),
        ("--run 'echo 500 loops, best of 5: 41 usec per loop'", "a form that cannot be read"),
        ("--run 'echo BenchmarkA 9 0 ns/op'", "it reported a time of zero"),
        ("--run ' '", "--run needs a command"),
        ("--run true --solver dp", "cannot be used with"),
        ("--run true --bench sorts", "cannot be used with"),
        ("--build true", "--run"),
        ("--run 'echo BenchmarkA 9 0.001 ns/op'", "printed with too few digits"),
        (
            "--run 'echo BenchmarkA 9 500 ns/op; echo 9 loops, best of 5: 4 usec per loop'",
            "a form that cannot be read",
        ),
        ("", "pass --run COMMAND"),
    ] {
        lab.run(&format!("compare {flags}")).exits(2).says(cause);
    }
}

#[test]
fn the_sides_of_a_command_never_share_a_target_folder() {
    let elsewhere = lab();
    let shared = elsewhere.path("target").display().to_string();
    let lab =
        Lab::new(PROGRAM, &[("CARGO_TARGET_DIR", &shared), ("CARGO_BUILD_TARGET_DIR", &shared)]);
    let code = |sort| format!("fn main() {{ print!({:?}) }}", go_results(sort, 50));
    lab.write("Cargo.toml", "[package]\nname = 'sorts'\nedition = '2021'\n");
    lab.write("src/main.rs", &code(100));
    commit(&lab);
    lab.write("src/main.rs", &code(150));
    lab.run("compare --run 'cargo run -q'").exits(1).says("+50.0%");
}

#[test]
fn go_benchmarks_run_one_by_one() {
    if !has("go") {
        return;
    }
    let lab = lab();
    let code = |count: u32| {
        format!(
            "package sums\nimport \"testing\"\nvar total int\n\
             func sum(b *testing.B, n int) {{ for i := 0; i < b.N*n; i++ {{ total += i }} }}\n\
             func BenchmarkSum(b *testing.B) {{\n\
             b.Run(\"a+b\", func(b *testing.B) {{ sum(b, {count}) }})\n\
             b.Run(\"a+b-2\", func(b *testing.B) {{ sum(b, 100) }})\n}}\n"
        )
    };
    lab.write("go.mod", "module example.com/sums\ngo 1.18\n");
    lab.write("inner/sums_test.go", &code(100));
    commit(&lab);
    lab.write("inner/sums_test.go", &code(100_000));
    let result = lab
        .run(&format!("compare --run 'go test -bench . ./...' --json {QUICKLY}"))
        .exits(1)
        .json();
    find(&result["rows"], &[("workload", "inner.BenchmarkSum/a+b"), ("verdict", "slower")]);
    find(&result["rows"], &[("workload", "inner.BenchmarkSum/a+b-2"), ("verdict", "same")]);
    lab.write("inner/sums_test.go", "package sums\nbroken");
    lab.run("compare --run 'go test -bench . ./...'").exits(2).says("sums_test.go");
}

/// A crate that knows nothing of solverlab. It is built without optimization, which is quicker.
fn crate_with_benches() -> Lab {
    let lab = Lab::new(PROGRAM, &[("RUSTC_BOOTSTRAP", "1"), ("CARGO_TARGET_DIR", "target")]);
    let custom = ["measured", "plain", "broken"]
        .map(|name| format!("[[bench]]\nname = '{name}'\nharness = false\n"));
    lab.write(
        "Cargo.toml",
        &format!(
            "[package]\nname = 'sums'\nedition = '2021'\n[profile.release]\nopt-level = 0\n\
             [dev-dependencies]\ncriterion = {{ version = '0.8', default-features = false, features = ['cargo_bench_support'] }}\n{}",
            custom.concat()
        ),
    );
    lab.write("Cargo.lock", include_str!("../../Cargo.lock"));
    lab.write(".gitignore", "target\nreports\n");
    lab.write("src/lib.rs", "pub fn sum(n: u64) -> u64 { (0..n).map(std::hint::black_box).sum() }\npub const N: u64 = 10;");
    lab.write("benches/broken.rs", "fn main() { oops }");
    lab.write("benches/plain.rs", "fn main() { std::fs::read(\"Cargo.toml\").unwrap(); }");
    lab.write(
        "benches/builtin.rs",
        "#![feature(test)]\nextern crate test;\n#[test] fn no_benchmark() {}\n\
         #[bench] fn small(b: &mut test::Bencher) { b.iter(|| sums::sum(10)) }",
    );
    lab.write(
        "benches/measured.rs",
        "fn all(c: &mut criterion::Criterion) {
             c.bench_function(\"sum (n)\", |b| b.iter(|| sums::sum(sums::N)));
             let mut group = c.benchmark_group(\"patient\");
             group.measurement_time(std::time::Duration::from_secs(2));
             group.bench_function(\"sum\", |b| b.iter(|| sums::sum(10)));
         }
         criterion::criterion_group!(group, all);
         criterion::criterion_main!(group);",
    );
    lab.shell("cargo metadata --offline --format-version=1 --filter-platform \"$(rustc --print host-tuple)\"").exits(0);
    commit(&lab);
    lab
}

#[test]
fn the_bench_targets_of_any_crate_are_compared() {
    let lab = crate_with_benches();
    lab.write("src/lib.rs", &lab.read("src/lib.rs").replace("= 10;", "= 10000;"));
    let result = lab.run("compare --json --budget 0.001").exits(2).json();
    assert_eq!(names(&result), ["small", "sum (n)", "patient/sum", "whole run"]);
    let two = "--workload 'sum (n)' --workload patient";
    let result = lab.run(&format!("compare {two} --json {QUICKLY}")).exits(1).json();
    let slower = find(
        &result["rows"],
        &[("problem", "measured"), ("workload", "sum (n)"), ("verdict", "slower")],
    );
    let why = find(&slower["why"], &[("file", "src/lib.rs")]);
    assert!(why["line"] == 1 && why["edited"] == false, "{slower}");
    assert!(why["new"].as_u64() >= Some(10_000) && why["old"].as_u64() < Some(100), "{slower}");
    find(&result["rows"], &[("workload", "patient/sum"), ("verdict", "same")]);
    assert!(result["skipped"][0].as_str().unwrap().starts_with("broken: "), "{result}");
    assert!(!lab.path("target/criterion").exists());

    lab.write(
        "benches/plain.rs",
        "fn all(c: &mut criterion::Criterion) {
             let mut group = c.benchmark_group(\"sums/u64\");
             for (name, n) in [(\"long\", 100_000), (\"short\", 100)] {
                 group.bench_function(criterion::BenchmarkId::new(name, \"rising\"), |b| b.iter(|| sums::sum(n)));
             }
         }
         criterion::criterion_group!(group, all);
         criterion::criterion_main!(group);",
    );
    let race = lab.run("race --bench plain --heats 6 --json").exits(0).json();
    find(&race["pairs"], &[("workload", "sums/u64/rising"), ("a", "short"), ("b", "long")]);

    lab.run("compare --bench broken").exits(2).says("cannot find value `oops`");
    lab.run("compare --bench mesured").exits(2).says("Did you mean `measured`?");
    lab.write("benches/plain.rs", "fn main() { panic!(\"no input\") }");
    lab.run("compare --bench plain").exits(2).says("no input");
    lab.write("benches/plain.rs", "fn main() { typo }");
    lab.run("compare --workload 'whole run'").exits(2).says("cannot find value `typo`");
}

#[test]
fn a_race_ranks_the_members_of_each_group_that_a_command_prints() {
    let lab = lab();
    let lines = [
        ("merge/n=8", "1040"),
        ("quick/n=8", "1000"),
        ("heap/n=8", "1120"),
        ("merge/n=99", "5000"),
        ("quick/n=99", "5001"),
    ];
    let lines = lines.map(|(name, ns)| format!("BenchmarkSort/{name}-2 \t9\t {ns} ns/op\n"));
    lab.write("times.txt", &lines.concat());
    let race = lab.run("race --run 'cat times.txt' --json").exits(0).json();
    assert_eq!(race["times_only"], true);
    for (size, a, b, verdict) in [
        (8, "quick", "merge", "ahead"),
        (8, "merge", "heap", "ahead"),
        (99, "merge", "quick", "equal"),
    ] {
        let workload = &format!("BenchmarkSort/n={size}");
        find(&race["pairs"], &[("workload", workload), ("a", a), ("b", b), ("verdict", verdict)]);
    }
    lab.run("race --run 'cat times.txt'").exits(0).says("answers were not checked");
    lab.run("race --run 'cat times.txt' --solver qiuck").exits(2).says("Did you mean `quick`?");

    // Both 0.6 and 1.4 print as 1.
    lab.write("times.txt", "BenchmarkA 9 1 ns/op\nBenchmarkB 9 1 ns/op\n");
    let race = lab.run("race --run 'cat times.txt' --heats 9 --json").exits(0).json();
    assert_eq!(race["pairs"][0]["verdict"], "unsure");
    lab.write("times.txt", &(lines.concat() + "BenchmarkSort/none/n=8-2 9 0 ns/op\n"));
    lab.run("race --run 'cat times.txt'").exits(2).says("time of zero");
}

#[test]
fn several_commands_are_raced_whole() {
    let lab = lab();
    let race = lab.run("race --run 'sleep 0.3' --run true --heats 6 --json").exits(0).json();
    find(&race["pairs"], &[("workload", "whole run"), ("a", "true"), ("b", "sleep 0.3")]);
    lab.run("race --run true").exits(2).says("give --run once for each");
    lab.run("race --run true --run 'echo broken >&2; false'").exits(2).says("broken");
    lab.run("race --run true --run 'echo BenchmarkA 9 5 ns/op'").exits(2).says("fixed time");
}
