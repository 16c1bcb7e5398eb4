use serde_json::Value;

use crate::{
    folders::{folder, function},
    lab,
};

#[test]
fn a_filtered_run_writes_a_report_whose_links_all_work() {
    let lab = lab();
    let filter = "'robot/(judge|side)/(dp|bfs)$'";
    lab.run(&format!("bench --quick {filter} --save-baseline first"))
        .exits(0)
        .says("reports/latest/index.html");

    let record: Value = serde_json::from_str(&lab.read("reports/latest/results.json")).unwrap();
    assert_eq!(record["format"], 1);
    let [robot] = &record["problems"].as_array().unwrap()[..] else { panic!("{record}") };
    assert_eq!(robot["race"]["rows"].as_array().unwrap().len(), 2);
    assert_eq!(robot["criterion"].as_array().unwrap().len(), 2);

    let page = lab.read("reports/latest/index.html");
    assert!(page.contains("<svg") && !page.contains("<script") && !page.contains("src="));
    for link in page.split("href=\"").skip(1).map(|rest| rest.split('"').next().unwrap()) {
        match link.strip_prefix('#') {
            Some(part) => assert!(page.contains(&format!("id=\"{part}\"")), "{link}"),
            None => assert!(lab.path("reports/latest").join(link).is_file(), "{link}"),
        }
    }
    let violins = lab.read("reports/latest/criterion/robot-on-judge.svg");
    let lines = lab.read("reports/latest/criterion/robot-by-side.svg");
    assert!(
        violins.contains(">\nbfs\n<") && lines.contains(">16</text>"),
        "criterion's plots have changed"
    );

    lab.run("report reports/latest/results.json --out copy").exits(0);
    lab.shell("diff -r reports/latest copy").exits(0);
    lab.shell("rm copy/index.html").exits(0);
    lab.run("report copy/results.json").exits(0);
    assert_eq!(lab.read("copy/index.html"), page);

    // This is how `cargo bench -- FILTER --quick --baseline first` calls the bench target.
    lab.run("robot/judge/dp$ --quick --baseline first --bench").exits(0).says("change:");
}

#[test]
fn a_page_that_is_not_ours_is_left_alone() {
    let lab = lab();
    lab.write("index.html", "my site");
    lab.run("bench --quick --out .").exits(2).says("not written by solverlab");
    assert_eq!(lab.read("index.html"), "my site");
}

#[test]
fn a_solver_that_cannot_be_checked_gets_a_reason_and_no_empty_chart() {
    let manifest = function("twice(n: int) -> int", "1 <= n <= 1000");
    let solution = "def twice(n):\n    return 2 * n";
    let Some(lab) = folder(&[("problem.toml", &manifest), ("only.py", solution)]) else { return };
    lab.run("bench --quick --problem . --out report").exits(2).says("no answer could be checked");
    let page = lab.read("report/README.md");
    assert!(page.contains("cannot tell right from wrong for only.py"), "{page}");
    assert!(page.contains("No solver could be ranked") && !page.contains(".svg"), "{page}");
}
