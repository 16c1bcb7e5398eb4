use serde_json::{Value, json};
use solverlab::problems::Shape;

use crate::{lab, solvers, support::find};

fn count(rows: &Value, is_counted: impl Fn(char) -> bool) -> usize {
    let rows = rows.as_array().unwrap().iter();
    rows.flat_map(|row| row.as_str().unwrap().chars()).filter(|&cell| is_counted(cell)).count()
}

#[test]
fn the_cells_that_are_cut_off_are_what_count_all_gets_wrong() {
    let lab = lab();
    let drawn = lab.run("explain robot m=20 n=15 k=9 --json").exits(0).json();
    let cells = ['o', '!', '#'].map(|tone| count(&drawn["map"]["cells"], |cell| cell == tone));
    let wrong = find(&drawn["searches"], &[("solver", "count-all"), ("ending", "wrong")]);
    assert_eq!(cells, [135, 30, 135]);
    assert_eq!((&drawn["expected"], &wrong["answer"]), (&json!(135), &json!(165)));
    assert!(lab.read("reports/latest/explain/explain.svg").contains("allowed but cut off: 30"));

    let run =
        lab.run("explain robot 'm = 1, n = 11, k = 1'").exits(0).says(" o o # # # # # # # # !\n");
    assert!(!run.stdout.contains('\x1b'));
}

#[test]
fn every_lock_solver_gets_a_panel_from_its_own_run() {
    let lab = lab();
    let drawn =
        lab.run(r#"explain lock '{"deadends":["0001"],"target":"0203"}' --json"#).exits(0).json();
    let map = &drawn["map"];
    assert_eq!((&map["start"], &map["target"]), (&json!([55, 55]), &json!([57, 58])));
    assert_eq!(map["path"].as_array().unwrap().len(), 6);
    assert_eq!(&map["cells"][55].as_str().unwrap()[55..58], ".#.");

    let sheet = lab.read("reports/latest/explain/explain.svg");
    for solver in solvers("lock") {
        let search = find(&drawn["searches"], &[("solver", &solver), ("ending", "right")]);
        let (cells, states) = (count(&search["shades"], |cell| cell != '.'), &search["states"]);
        // `auto` may try the same state in two of its steps.
        let repeats = if solver == "auto" { 2 } else { 0 };
        assert_eq!(cells + repeats, *states, "{solver}");
        assert_eq!(&search["shades"][55].as_str().unwrap()[55..56], "1", "{solver}");
        assert!(sheet.contains(&format!("\n{solver}\n")));
    }
}

#[test]
fn the_levels_of_a_plain_search_are_the_states_at_each_distance() {
    let drawn =
        lab().run(r#"explain lock '{"deadends":[],"target":"555"}' --json"#).exits(0).json();
    let shape = Shape::new(3, 10).unwrap();
    let at = |level| (0..1000).filter(|&state| shape.distance(0, state) == level).count();
    for solver in ["level-count-bfs", "array-bfs", "bitset-bfs"] {
        let search = find(&drawn["searches"], &[("solver", solver)]);
        assert_eq!(search["levels"], json!((0..15).map(at).collect::<Vec<_>>()), "{solver}");
    }
}

#[test]
fn odd_instances_are_drawn_and_a_wrong_answer_is_a_finding() {
    let lab = lab();
    for case in [
        r#"lock '{"deadends":["0"],"target":"1"}'"#,
        r#"lock '{"deadends":[],"target":"z","start":"z","positions":36}'"#,
        "robot m=1 n=262144 k=30",
        "robot m=3 n=3 k=-1",
        "lock --workload tunnel",
    ] {
        lab.run(&format!("explain {case}")).exits(0);
    }
    lab.run(r#"explain robot '{"m":2,"n":2,"k":2,"expected":3}'"#)
        .exits(1)
        .says("WRONG: it should be 3");
}
