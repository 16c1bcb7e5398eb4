use crate::{lab, solvers, support::find};

#[test]
fn a_file_is_one_workload_with_a_row_for_every_solver() {
    let lab = lab();
    lab.write("grids.txt", "m = 100, n = 100, k = 20\nm = 2, n = 3, k = 1");
    let race = lab.run("race robot --file grids.txt --heats 6 --json").exits(0).json();
    for solver in solvers("robot") {
        let row = find(&race["rows"], &[("workload", "grids.txt"), ("solver", &solver)]);
        assert!(row["ns"].as_f64().unwrap() > 0.0);
        assert_eq!(row["samples"].as_array().unwrap().len(), 6);
    }
    let (bfs, dp) =
        (find(&race["rows"], &[("solver", "bfs")]), find(&race["rows"], &[("solver", "dp")]));
    assert_eq!(bfs["states"], (6117.0 + 3.0) / 2.0);
    assert_eq!(dp["states"], (10_000.0 + 6.0) / 2.0);
    // The column sums at 4 bytes each, and the table with its extra row.
    assert_eq!(dp["heap"], (400.0 + 10_100.0 + 12.0 + 9.0) / 2.0);
    assert_eq!(dp["allocations"], 2.0);
}

#[test]
fn a_race_is_written_for_the_trackers() {
    let race = |format| {
        lab()
            .run(&format!(
                "race robot --solver dp --workload judge-max --heats 6 --format {format}"
            ))
            .exits(0)
            .json()
    };
    let row = &race("bencher")["robot/judge-max/dp"];
    let [low, value, high] =
        ["lower_value", "value", "upper_value"].map(|key| row["latency"][key].as_f64().unwrap());
    assert!(low <= value && value <= high && row["states"]["value"] == 10_000.0, "{row}");
    let list = race("github-action-benchmark");
    assert!(find(&list, &[("name", "robot/judge-max/dp"), ("unit", "ns")])["value"].is_f64());
}
