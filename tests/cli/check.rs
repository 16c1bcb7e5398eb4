use serde_json::json;

use crate::{lab, solvers, support::find};

#[test]
fn every_solver_passes_and_the_known_wrong_one_is_caught() {
    let result = lab().run("check --json --cases 300").exits(0).json();
    assert_eq!(result["failures"], json!([]));
    for problem in ["lock", "robot"] {
        let check = find(&result["problems"], &[("problem", problem)]);
        for solver in solvers(problem) {
            find(&check["solvers"], &[("solver", &solver), ("status", "passed")]);
        }
    }
    find(
        &result["problems"][1]["solvers"],
        &[("solver", "count-all"), ("status", "wrong-as-expected")],
    );
}

#[test]
fn count_all_fails_on_the_same_strip_for_any_number_of_threads() {
    let lab = lab();
    let outputs = [1, 2, 5].map(|threads| {
        lab.run(&format!("check robot --solver count-all --cases 50 --threads {threads}"))
            .exits(1)
            .stdout
    });
    assert!(outputs.iter().all(|output| *output == outputs[0]), "{outputs:#?}");

    let result = lab.run("check robot --solver count-all --cases 0 --json").exits(1).json();
    let failure = &result["failures"][0];
    assert_eq!(failure["input"], json!({"m": 1, "n": 11, "k": 1}));
    assert_eq!((&failure["expected"], &failure["got"]), (&json!(2), &json!(3)));
    lab.shell(failure["replay"].as_str().unwrap()).exits(1);
    let saved = failure["saved"].as_str().unwrap();
    assert_eq!(lab.read(saved), "{\"m\":1,\"n\":11,\"k\":1,\"expected\":2}\n");
    lab.run(&format!("check robot --file {saved} --solver dp")).exits(0);
}

#[test]
fn solvers_are_held_to_the_answer_in_a_file() {
    let lab = lab();
    lab.write(
        "typo.jsonl",
        "{\"m\":2,\"n\":3,\"k\":1,\"expected\":3}\n{\"m\":3,\"n\":1,\"k\":0,\"expected\":7}",
    );
    let result = lab.run("check robot --file typo.jsonl --solver dp --json").exits(1).json();
    let [failure] = &result["failures"].as_array().unwrap()[..] else { panic!("{result}") };
    assert_eq!((&failure["expected"], &failure["got"]), (&json!(7), &json!(1)));
    assert_eq!(failure["origin"], "typo.jsonl, line 2");
    assert!(failure["detail"].as_str().unwrap().contains("check the expected value"));
}

#[test]
fn a_skip_is_no_agreement() {
    let vast = r#"'{"m": 1000000000, "n": 1000000000, "k": 5}'"#;
    lab()
        .run(&format!("check robot --solver dp --case {vast}"))
        .exits(2)
        .says("declined every case");
}

#[test]
fn shards_add_up() {
    let cases = |shard: &str| {
        lab().run(&format!("check robot --solver dp --cases 9 --json {shard}")).exits(0).json()["cases"].as_u64().unwrap()
    };
    assert_eq!(cases("--shard 1/3") + cases("--shard 2/3") + cases("--shard 3/3"), cases(""));
}
