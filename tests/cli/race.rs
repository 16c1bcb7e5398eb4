use crate::{lab, solvers, support::find, verdicts::folder};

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

/// The solvers sleep, so the speed of the machine does not change which of them are close.
#[test]
fn close_compiled_sources_are_timed_in_four_layouts() {
    let toml = "--- problem.toml\nsignature = 'f(n: int) -> int'\nconstraints = '1 <= n <= 9'\n";
    let c = "#include <unistd.h>\nint f(int n) { usleep(5000); return n; }\n";
    let rust =
        "fn f(n: i32) -> i32 { std::thread::sleep(std::time::Duration::from_millis(5)); n }\n";
    let slow = "import time\ndef f(n):\n    time.sleep(0.03)\n    return n";
    let files = format!("{toml}--- a.c\n{c}--- b.rs\n{rust}--- slow.py\n{slow}");
    let Some(lab) = folder(&files) else { return };
    let race = lab.run("race . --heats 6 --batch 1 --json").exits(0).json();
    let layouts = |solver| &find(&race["rows"], &[("solver", solver)])["layouts"];
    if cfg!(all(target_os = "linux", target_arch = "x86_64")) {
        assert_eq!(
            [layouts("a.c"), layouts("b.rs"), &race["pairs"][0]["layouts"]],
            [4; 3],
            "{race}"
        );
    }
    assert!(layouts("slow.py").is_null() && race["pairs"][1]["b"] == "slow.py", "{race}");
}

#[test]
fn loading_classes_is_not_remembering() {
    let toml = "--- problem.toml\nsignature = 'f(a: int[]) -> int'\nconstraints = \"1 <= a.length <= 300\\n0 <= a[i] <= 9\"\n--- brute.py\ndef f(a): return sum(a)\n";
    let java = "--- A.java\nclass Solution { static final int MANY = 99; public int f(int[] a) { if (a.length > MANY) return Arrays.stream(a).boxed().reduce(0, (x, y) -> x + y); int t = 0; for (int x : a) t += x; return t; } }";
    let Some(lab) = folder(&[toml, java].concat()) else { return };
    let race = lab.run("race . --workload largest --heats 6 --batch 1 --json").exits(0).json();
    assert!(find(&race["rows"], &[("solver", "A.java")])["keeps_answers"].is_null(), "{race}");
}
