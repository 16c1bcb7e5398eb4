//! Only classes from counts are tested here: they do not depend on the clock.

use serde_json::json;

use crate::{PROGRAM, lab, support::find};

#[test]
fn states_on_the_wheels_axis_grow_by_the_number_of_positions() {
    let result = lab()
        .run("scale lock --axis wheels --sizes 2,3,4,5,6,7,8 --solver array-bfs --json")
        .exits(0)
        .json();
    let fit = find(&result["fits"], &[("axis", "wheels"), ("metric", "states"), ("class", "b^n")]);
    assert!((fit["base"]["value"].as_f64().unwrap() - 4.0).abs() < 0.1, "{fit}");
    assert_eq!(result["sweeps"][0]["claims"][0]["verdict"], "agrees");
}

#[test]
fn a_flood_fill_levels_off_where_the_table_keeps_growing() {
    let lab = lab();
    let sweep = "--axis side --axis side-fixed-k --sizes 8,16,32,64,128,256,512,1024";
    let result = lab
        .run(&format!("scale robot {sweep} --solver bfs --solver dp --budget 200 --json"))
        .exits(0)
        .json();
    let states = |solver, axis| {
        find(&result["fits"], &[("solver", solver), ("axis", axis), ("metric", "states")])
    };
    for (solver, axis) in [("bfs", "side"), ("dp", "side"), ("dp", "side-fixed-k")] {
        assert_eq!(
            (&states(solver, axis)["class"], &states(solver, axis)["also"]),
            (&json!("n^2"), &json!([]))
        );
    }
    let plateau = states("bfs", "side-fixed-k");
    assert_eq!((&plateau["class"], &plateau["from"]), (&json!("1"), &json!(128.0)));

    let points = lab.read("reports/latest/scale/points.csv");
    let row = points.lines().find(|line| line.starts_with("robot,side,dp,64,")).unwrap();
    assert!(row.ends_with(",4096,,4416,2"), "{row}");
}

#[test]
fn a_solver_is_cut_off_before_it_runs_out_of_memory() {
    let sweep = "--axis side-fixed-k --sizes 1000,2000,4000,16000 --memory 128 --budget 1000";
    let result = lab().run(&format!("scale robot {sweep} --solver bfs --json")).exits(0).json();
    assert_eq!(
        result["sweeps"][0]["series"][0]["cut_off"],
        json!({"size": 16000, "reason": "memory"})
    );
}

#[test]
fn results_outlive_a_disk_that_fills_up() {
    let lab = lab();
    let sweep = "scale robot --axis side --sizes 8,16 --solver dp --budget 0.1";
    lab.run(&format!("{sweep} --out roomy")).exits(0);
    let enough_for_results = lab.read("roomy/scale/results.json").len() / 512 + 2;
    let cramped = |blocks: usize| {
        lab.shell(&format!("trap '' XFSZ; ulimit -f {blocks}; '{PROGRAM}' {sweep}")).exits(2)
    };
    let said = cramped(enough_for_results).says("cannot write").stderr;
    let (_, path) = said.split_once("The results are safe in ").unwrap();
    lab.run(&format!("report '{}' --out again", path.trim())).exits(0);
    cramped(0).says("here they are:\n{\"format\":1,");
}

#[test]
fn the_robots_cost_is_a_product_of_its_sides() {
    let result =
        lab().run("scale robot --grid m,n --solver bfs --solver digit-dp --json").exits(0).json();
    let surface = &result["surfaces"][0];
    let states = |solver| find(&surface["fits"], &[("solver", solver), ("metric", "states")]);
    assert_eq!(
        (&states("bfs")["form"], &surface["claims"][0]["verdict"]),
        (&json!("m*n"), &json!("agrees"))
    );
    let by_k =
        lab().run("scale robot --grid side,k --solver dp --budget 0.2 --json").exits(0).json();
    assert_eq!(
        by_k["surfaces"][0]["claims"],
        json!([]),
        "a claim about an axis is none about a form"
    );
    assert_ne!(states("digit-dp")["form"], "m*n");
    lab().run("scale robot --grid m,k").exits(2).says("only these together: side and k; m and n");
}
