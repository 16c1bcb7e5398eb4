use super::*;
use crate::Rng;

fn series(content: &str, hints: &Hints) -> Result<Vec<Named>, String> {
    read(&Text::new("f.csv", content), hints).map(|(all, _)| all).map_err(|error| error.to_string())
}

#[test]
fn every_dialect_gives_the_same_numbers() {
    for content in [
        "name,n,time\nsort,1000,0.5\nsort,20000,1234.5\n",
        "sort,1000,0.5\nsort,20000,1234.5",
        "name\tn\ttime\r\nsort\t1000\t0.5\r\nsort\t20000\t1234.5\r\n",
        "name;n;time\nsort;1000;0,5\nsort;20000;1234,5\n",
        "sep=;\nname;n;time\nsort;1.000;0,5\nsort;20.000;1.234,5\n",
        "name;n;time\nsort;1\u{a0}000;5,0E-01\nsort;20 000;1 234,5\n",
        "name,n,time\nsort,\"1,000\",0.5\nsort,\"20,000\",\"1,234.5\"\n",
        "Timings, lab 3,,\nyear,2024,12\n,,\nName,Input size,Time (ms)\n\nsort,1000,0.5\n,,\nsort,20000,1234.5\nSource: me,,",
        "\u{feff},run,time,algorithm,n,\n,1,0.5,sort,1000,\n,2,1234.5,sort,20000,\n",
        "name  n      time\nsort  1000   0.5\nsort  20000  1234.5\n",
        "name,n,time\nsort,1000,0.5 ns\nname,n,time\nsort,20000,1.2345us\n",
        "算法,规模,耗时\nsort,1000,0.5\nsort,20000,1234.5\n",
    ] {
        let expected =
            Named { name: "sort".into(), points: vec![(1000.0, 0.5), (20000.0, 1234.5)] };
        assert_eq!(series(content, &Hints::default()), Ok(vec![expected]), "{content}");
    }
}

#[test]
fn doubt_is_a_message_with_the_line() {
    for (content, message) in [
        ("", "holds no measurement"),
        ("n;time\n10;1,234\n20;2,468", "line 2: time: `1,234` could be 1234 or 1.234"),
        ("n,time\n10,0,5\n20,1,5", "line 2: it has more cells than line 1"),
        ("n,time\n10,1\n\n20,n/a\n30,3", "line 4: time: `n/a` is not a number"),
        ("n,time\n10,1\n20,\n30,3", "line 3: time: the cell is empty"),
        ("n,time\n10,1\n20,0", "line 3: a time of 0"),
        ("n,time\n-10,1\n20,2", "line 2: a size must be above 0"),
        ("n,time\n10,1\n20,NaN", "`NaN` is not a number"),
        ("n,time\n10,900 ms\n20,2", "must both have a unit"),
        ("n,quick,merge\n10,1,2\n20,2,4", "Name them with --size and --time"),
        ("name,n,time\na,10,1\n,20,2", "line 3: the name is empty"),
        ("1,10,1\n1,20,2", "without a header"),
        ("{\"results\": [", "line 1: EOF"),
        ("{\"other\": 1}", "neither hyperfine's"),
        (r#"{"results": [{"command": "ls", "median": 1}]}"#, "--parameter-scan"),
    ] {
        let error = series(content, &Hints::default()).unwrap_err();
        assert!(error.contains(message), "{content} gave: {error}");
    }
}

#[test]
fn names_that_differ_by_a_slip_get_a_note() {
    let (all, notes) =
        read(&Text::new("f", "name,n,time\nsort,1,1\nSort.,2,2"), &Hints::default()).unwrap();
    assert_eq!((all.len(), notes.len()), (2, 1));
}

#[test]
fn hints_settle_the_doubt() {
    let hints = Hints { value: Some("merge".into()), decimal: Some(','), ..Hints::default() };
    assert_eq!(series("n;quick;merge\n10;1;2,500", &hints).unwrap()[0].points, [(10.0, 2.5)]);
}

#[test]
fn no_jumble_of_fragments_makes_the_reader_panic() {
    let fragments = [
        "n", "time", "name", ",", ";", "\t", " ", "\n", "\n", "\"", "1", "2", "0", "000", ".", "e",
        "µs", "é", "-", "#",
    ];
    for index in 0..20_000 {
        let rng = &mut Rng::new(4, "jumble", index);
        let content: String = (0..rng.below(24)).map(|_| rng.pick(&fragments)).collect();
        for named in series(&content, &Hints::default()).unwrap_or_default() {
            assert!(
                named
                    .points
                    .iter()
                    .all(|&(size, value)| size > 0.0 && value > 0.0 && (size + value).is_finite())
            );
        }
    }
}
