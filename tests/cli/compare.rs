//! `compare` on a user's own files, with no Cargo project. No test here looks at a verdict on time.

use serde_json::json;

use crate::{
    has, lab,
    support::{Lab, find},
};

/// At this threshold a row gets its verdict from a few samples.
pub const QUICKLY: &str = "--budget 600 --threshold 900";

pub fn commit(lab: &Lab) {
    let commit = "git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm next";
    lab.shell(&format!("git init -q && git add . && {commit}")).exits(0);
}

#[test]
fn a_source_is_held_to_its_committed_version() {
    if !has("python3") || !has("git") {
        return;
    }
    let (lab, right) = (lab(), include_str!("../solutions/robot.py"));
    lab.write("mine/robot.py", right);
    lab.run("compare --source mine/robot.py").exits(2).says("git repository");
    commit(&lab);
    lab.write("mine/robot.py", &format!("{right}\n# An edit.\n"));
    let figures = lab
        .run(&format!("compare --source mine/robot.py --workload judge --format bencher {QUICKLY}"))
        .exits(0)
        .json();
    assert!(
        figures["robot/judge/robot.py"]["latency"]["value"].as_f64().unwrap() > 0.0,
        "{figures}"
    );
}

#[test]
fn a_folder_with_one_solver_is_held_to_its_old_answers() {
    if !has("python3") || !has("git") {
        return;
    }
    let lab = lab();
    let solver =
        |body: &str| format!("class Solution:\n    def top(self, nums):\n        return {body}\n");
    lab.write("p/problem.toml", "signature = 'top(nums: int[]) -> int'\nconstraints = \"1 <= nums.length <= 20\\n-9 <= nums[i] <= 9\"");
    lab.write("p/top.py", &solver("max(nums)"));
    commit(&lab);
    lab.write("p/top.py", &solver("max(nums + [0])"));
    let result = lab.run(&format!("compare --source p/top.py --json {QUICKLY}")).exits(1).json();
    let changed = find(&result["changed_answers"], &[("solver", "top.py")]);
    assert_eq!(
        [&changed["input"], &changed["old"], &changed["new"]],
        [&json!({"nums": [-1]}), &json!(-1), &json!(0)]
    );

    commit(&lab);
    std::fs::rename(lab.path("p/top.py"), lab.path("p/other.py")).unwrap();
    lab.run(&format!("compare --problem p {QUICKLY}")).exits(2).says("nothing was compared");
    std::fs::rename(lab.path("p/other.py"), lab.path("p/top.py")).unwrap();
    lab.run(&format!("compare HEAD~1 HEAD --problem p --accept-answers {QUICKLY}"))
        .exits(0)
        .says("CHANGED")
        .says("largest   top.py");
}
