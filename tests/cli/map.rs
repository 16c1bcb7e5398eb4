//! `map`. A winner is asserted only where it leads by a factor of hundreds.

use serde_json::json;

use crate::{has, lab};

#[test]
fn the_winners_agree_with_a_direct_race() {
    let (lab, solvers) = (lab(), "--solver dp --solver digit-dp");
    let map = lab
        .run(&format!("map robot {solvers} --x k=3,0 --y side=1000,100000 --budget 0.1 --json"))
        .exits(0)
        .json();
    assert_eq!(
        (&map["x"], &map["y"], map["cells"].as_array().unwrap().len()),
        (&json!("k"), &json!("side"), 4)
    );
    lab.write("corner.txt", "m = 1000, n = 1000, k = 0");
    let race = lab
        .run(&format!("race robot {solvers} --file corner.txt --heats 6 --json"))
        .exits(0)
        .json();
    assert_eq!(map["cells"][0]["winners"], json!([race["rows"][0]["solver"]]));
    assert_eq!(
        (&map["cells"][3]["y"], &map["cells"][3]["cut_off"]),
        (&json!(100_000), &json!(["dp"]))
    );
    assert!(lab.read("reports/latest/map/index.html").contains("black corner"));
    lab.run("map robot --x side --y m").exits(2).says("only these together");
    lab.run("map robot --x side=1,x").exits(2).says("`x` is not a whole number");
}

#[test]
fn a_folder_maps_two_axes_and_leaves_out_what_its_constraints_do() {
    if !has("python3") {
        return;
    }
    let lab = lab();
    let constraints = "1 <= k <= nums.length <= 500\\n0 <= nums[i] <= 9";
    lab.write(
        "p/problem.toml",
        &format!("signature = 'kth(nums: int[], k: int) -> int'\nconstraints = \"{constraints}\""),
    );
    for name in ["brute", "other"] {
        lab.write(&format!("p/{name}.py"), "def kth(nums, k):\n    return sorted(nums)[k - 1]\n");
    }
    let map = lab.run("map p --x nums.length=5,50 --y k=1,20 --budget 0.1 --json").exits(0).json();
    let is_raced = |cell: usize| map["cells"][cell]["winners"] != json!([]);
    assert_eq!([0, 1, 2, 3].map(is_raced), [true, true, false, true], "{map}");
}
