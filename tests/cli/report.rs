use serde_json::{Value, json};

use crate::{PROGRAM, lab};

/// Never change this file: it stands for what users have stored.
const FORMAT_1: &str = include_str!("../fixtures/results-format-1.json");

#[test]
fn a_format_1_file_becomes_a_whole_report() {
    let lab = lab();
    lab.write("old.json", FORMAT_1);
    lab.run("report old.json").exits(0).says("plots are not beside the file");
    let read = |file: &str| lab.read(&format!("reports/latest/rebuilt/{file}"));
    assert_eq!(read("results.json"), FORMAT_1);
    let page = read("README.md");
    for words in [
        "astar. The next, array-bfs, takes",
        "time grows exponentially",
        "The check caught the known-wrong count-all",
        "charts/2-picture-1-1.svg",
    ] {
        assert!(page.contains(words), "{words}");
    }
    let opening = &page[..page.find("\n## ").unwrap()];
    assert_eq!(opening.matches("-overall.svg").count(), 2, "{opening}");
    assert_eq!(opening.matches(": which is fastest?").count(), 2, "{opening}");
    let record: Value = serde_json::from_str(FORMAT_1).unwrap();
    let row = &record["problems"][0]["race"]["rows"][0];
    let (solver, ns) = (row["solver"].as_str().unwrap(), row["ns"].as_f64().unwrap());
    assert!(read("races.csv").contains(&format!("lock,sparse,{solver},timed,{ns:.1},")));
}

#[test]
fn a_damaged_or_foreign_file_is_refused_and_nothing_is_written() {
    let changed = |pointer: &str, value: Value| {
        let mut record: Value = serde_json::from_str(FORMAT_1).unwrap();
        *record.pointer_mut(pointer).unwrap() = value;
        record.to_string()
    };
    for (content, cause) in [
        (FORMAT_1[..2000].to_string(), "line 1: the file ends too early"),
        (String::new(), "not the results.json"),
        (r#"{"rows": []}"#.into(), "it states no format"),
        (r#"{"format": 2, "all": "new"}"#.into(), "Use a newer solverlab"),
        (changed("/problems/0/race/rows/0/ns", json!("fast")), "problems[0].race.rows[0].ns"),
        (changed("/problems/0/race/rows/0/ns", json!(-1)), "a time is negative"),
        (changed("/problems/0/sweeps/0/series/0/points/0/samples", json!([])), "no samples"),
        (changed("/problems/0/criterion/0/path", json!("criterion/../../x.svg")), "a plot's path"),
        (changed("/problems/1/pictures/0/map/cells/0", json!("")), "not a grid"),
    ] {
        let lab = lab();
        lab.write("bad.json", &content);
        lab.run("report bad.json").exits(2).says("bad.json").says(cause);
        assert!(!lab.path("reports").exists());
    }
}

#[test]
fn a_full_disk_and_runs_at_once_leave_a_whole_report() {
    let lab = lab();
    lab.write("a.json", FORMAT_1);
    lab.write("b.json", &FORMAT_1.replace("Open the Lock", "Another title"));
    let snapshot = || lab.shell("cd out && find . -type f | sort | xargs cksum").stdout;
    let wholes = ["b", "a"].map(|file| {
        lab.run(&format!("report {file}.json --out out")).exits(0);
        snapshot()
    });
    assert_ne!(wholes[0], wholes[1]);

    // Writes fail beyond this size of file, as they do on a full disk.
    let cramped = format!("trap '' XFSZ; ulimit -f 40; '{PROGRAM}' report b.json --out out");
    lab.shell(&cramped).exits(2).says("cannot write");
    assert_eq!(snapshot(), wholes[1]);

    let together =
        format!("for f in a b a b; do '{PROGRAM}' report $f.json --out out & done; wait");
    assert_eq!(lab.shell(&together).stdout.lines().count(), 4);
    assert!(wholes.contains(&snapshot()));
}
