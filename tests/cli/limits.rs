use std::fs::File;

use crate::{PROGRAM, lab};

#[test]
fn input_past_a_limit_is_refused_within_2_gib() {
    let lab = lab();
    File::create(lab.path("huge.json")).unwrap().set_len(1 << 33).unwrap();
    lab.write("long.txt", &"1 ".repeat(9 << 20));
    lab.write("long.py", &"pass\n".repeat(1 << 18));
    lab.write("deep.json", &format!(r#"{{"m":1,"n":1,"k":1,"x":{}"#, "[".repeat(100_000)));
    for (args, cause) in [
        ("solve robot huge.json", "limit of 64 MiB"),
        ("fit /dev/zero", "limit of 64 MiB"),
        ("report huge.json", "limit of 64 MiB"),
        ("solve robot long.txt", "limit of 16 MiB"),
        ("fit long.txt", "limit of 16 MiB"),
        ("check robot --source long.py", "limit of 1 MiB"),
        ("solve robot deep.json", "limit of 64"),
        ("fit deep.json", "limit of 64"),
        ("report deep.json", "limit of 64"),
        ("solve lock deadends=[] target=5555555555", "limit of 2^32"),
        ("explain lock deadends=[] target=555555555", "more than the 262144"),
        ("explain robot m=1000000000000 n=1000000000000 k=9", "more than the 262144"),
        ("explain robot m=0 n=5 k=9", "no cell to draw"),
    ] {
        lab.shell(&format!("set -f; ulimit -v 2097152; '{PROGRAM}' {args}")).exits(2).says(cause);
    }
}
