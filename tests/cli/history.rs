//! `history`, on times that are printed and not measured.

use serde_json::json;

use crate::{
    PROGRAM,
    compare::commit,
    lab,
    support::{Lab, find},
};

fn commit_times(lab: &Lab, [creeping, jumping]: [u32; 2]) {
    let times = format!(
        "BenchmarkCreep 9 {creeping} ns/op\\nBenchmarkJump 9 {jumping} ns/op\\nBenchmarkFlat 9 5000 ns/op"
    );
    lab.write(
        "bench.sh",
        &format!("echo {creeping} >>\"$LOG\"; test {jumping} != 0 && printf '{times}\\n'"),
    );
    commit(lab);
}

#[test]
fn steps_are_named_creep_is_told_and_nothing_is_measured_twice() {
    let (lab, elsewhere) = (lab(), lab());
    let (log, cache) = (elsewhere.path("log"), elsewhere.path("cache"));
    let history = |range: &str| {
        elsewhere.write("log", "");
        let variables = format!("LOG='{}' SOLVERLAB_CACHE='{}'", log.display(), cache.display());
        lab.shell(&format!("{variables} '{PROGRAM}' history {range} --run 'sh bench.sh' --json"))
    };
    lab.write(".gitignore", "reports");
    for times in [[1000, 1000], [1020, 1000], [1040, 1200], [1061, 0], [1082, 1200], [1104, 1200]] {
        commit_times(&lab, times);
    }
    let result = history("HEAD~5..HEAD").exits(1).json();
    let row = |name| find(&result["rows"], &[("workload", name)]);
    let found = ["BenchmarkCreep", "BenchmarkJump", "BenchmarkFlat"]
        .map(|name| (row(name)["steps"].as_array().unwrap().len(), &row(name)["gradual"]));
    assert_eq!(found, [(0, &json!(true)), (1, &json!(false)), (0, &json!(false))]);
    assert_eq!(
        row("BenchmarkJump")["steps"][0]["commit"],
        lab.shell("git rev-parse HEAD~3").stdout.trim()
    );
    assert_eq!(
        [row("BenchmarkJump")["points"].as_array(), result["skipped"].as_array()]
            .map(|own| own.unwrap().len()),
        [4, 1]
    );
    assert!(lab.read("reports/latest/history/index.html").contains("<svg"));

    commit_times(&lab, [1105, 1200]);
    history("HEAD~6").exits(1);
    let measured = elsewhere.read("log");
    assert!(measured.contains("1105") && !measured.contains("1020") && !measured.contains("1104"));
    history("HEAD~1..HEAD").exits(0);
    history("HEAD...HEAD~1").exits(2).says("two dots");
}
