use super::*;
use crate::Rng;

fn series(content: &str, hints: &Hints) -> Result<Vec<Named>, String> {
    read(&Text::new("f.csv", content), hints)
        .map(|found| found.series)
        .map_err(|error| error.to_string())
}

/// Each series as `name: size=value size=value`.
fn outline(content: &str) -> String {
    let all =
        series(content, &Hints::default()).unwrap_or_else(|error| panic!("{content}: {error}"));
    let lines = all.iter().map(|Named { name, points, .. }| {
        let points: Vec<String> =
            points.iter().map(|(size, value)| format!("{size}={value}")).collect();
        format!("{name}: {}", points.join(" "))
    });
    lines.collect::<Vec<_>>().join("; ")
}

#[test]
fn digits_are_grouped_only_where_they_are_one_number() {
    let names = |names: [&str; 2]| outline(&format!("name;time\n{};1\n{};2", names[0], names[1]));
    assert_eq!(names(["mul<100,100>", "mul<200,200>"]), "mul<>: 100=1 200=2");
    assert_eq!(names(["u32_50", "u32_100"]), "u32: 50=1 100=2");
    assert_eq!(names(["sort_1_000", "sort_16_384"]), "sort: 1000=1 16384=2");
}

#[test]
fn every_layout_gives_the_same_series() {
    for content in [
        "n,a,b\n10,1.5,3\n20,2.5,4\n40,3.5,5",
        "| n | a | b |\n|--:|---|---|\n| 10 | **1.5** | 3 |\n| 20 | 2.5 | 4 |\n| 40 | 3.5 | 5 |\n\nProse, with 2, 3 numbers.",
        "algorithm,10,20,40\na,1.5,2.5,3.5\nb,3,4,5",
        "case,n,run,time,stddev\na,10,1,1.5,0.1\na,20,1,2.5,0.1\na,40,1,3.5,0.2\nb,10,1,3,0.1\nb,20,1,4,0.3\nb,40,1,5,0.1",
        "name,n,time\na,10,1.5\n,20,2.5\n,40,3.5\nb,10,3\n,20,4\n,40,5",
        "n,time\na\n10,1.5\n20,2.5\n40,3.5\nb\n10,3\n20,4\n40,5",
        "benchmark,time\na/10,1.5\na/20,2.5\na/40,3.5\nb/10,3\nb/20,4\nb/40,5",
        "n,file,time\n10,a_10,1.5\n20,a_20,2.5\n40,a_40,3.5\n10,b_10,3\n20,b_20,4\n40,b_40,5",
        "# n a b\n10 1.5 3\n20 2.5 4\n40 3.5 5",
        r#"[{"n": 10, "a": 1.5, "b": 3}, {"n": 20, "a": 2.5, "b": 4}, {"n": 40, "a": 3.5, "b": 5}]"#,
    ] {
        assert_eq!(outline(content), "a: 10=1.5 20=2.5 40=3.5; b: 10=3 20=4 40=5", "{content}");
    }
}

#[test]
fn only_repeats_are_merged() {
    for (content, expected) in [
        ("n,k,time\n1,8,1\n1,9,2\n2,8,3\n2,9,4", "k=8: 1=1 2=3; k=9: 1=2 2=4"),
        ("n,trial,time\n1,8,1\n1,9,2\n2,8,3\n2,9,4", "f: 1=1 1=2 2=3 2=4"),
        ("n,a,b,std\n1,5,6,7", "a: 1=5; b: 1=6; std: 1=7"),
        ("n,Run 1,Run 2\n1,5,6\n2,7,8", "f: 1=5 2=7 1=6 2=8"),
        (
            "n,time\n1,1\n2,2\n4,4\n1,1\n2,40\n4,160",
            "f (pass 1): 1=1 2=2 4=4; f (pass 2): 1=1 2=40 4=160",
        ),
        (
            "n,best,average,worst\n1,1,2,3\n2,4,5,6",
            "best: 1=1 2=4; average: 1=2 2=5; worst: 1=3 2=6",
        ),
        ("n,mean,median,min,stddev\n1,1,2,3,1\n2,4,5,6,1", "f: 1=2 2=5"),
    ] {
        assert_eq!(outline(content), expected, "{content}");
    }
}

#[test]
fn units_are_applied_and_a_throughput_is_inverted() {
    for content in [
        "n,time\n1K,2 us\n10^4,0.5ms",
        "n,time\n1000,2 ± 0.1 µs\n1e4,500000 ns/op",
        "n,score,unit\n1000,2,us\n10000,2000,ops/s",
        "n,speed (ops/ms)\n1000,500\n10000,2",
    ] {
        assert_eq!(outline(content), "f: 1000=2000 10000=500000", "{content}");
    }
}

#[test]
fn each_tool_gives_the_same_series() {
    for content in [
        "s/10  time:   [1 µs 2 µs 3 µs]\n  change: time: [-1% +0% +1%]\ns/20\n    time:   [3 µs 4 µs 5 µs]",
        "test s_10 ... bench:  2,000 ns/iter (+/- 5)\ntest s_20 ... bench:  4,000 ns/iter (+/- 5)",
        "Benchmark  Time  CPU  Iterations\ns/10_mean 9 us 9 us 3\ns/10_median 2 us 9 us 3\ns/10_stddev 1 us 1 us 3\ns/20 4 us 9 us 3\ns_BigO 0.2 N 0.2 N\ns_RMS 1 % 1 %",
        "Run on (2 X 2000 MHz CPU s)\nname,iterations,real_time,cpu_time,time_unit\n\"s/10\",5,2,9,us\n\"s/20\",5,4,9,us\n\"s_RMS\",,0.1,0.1,",
        "Benchmark (n) Mode Cnt Score Error Units\ns 10 avgt 5 2,000 ± 0,1 us/op\ns 20 avgt 4,000 us/op\ns:gc.count 20 avgt 5 1 counts",
        "Benchmark,Mode,Threads,Samples,Score,Error,Unit,Param: n\ns,thrpt,1,5,500,NaN,ops/ms,10\ns,thrpt,1,5,250,NaN,ops/ms,20",
        "| Method | N | Mean | Error | Ratio |\n|---|---|---|---|---|\n| **s** | **10** | **2.0 μs** | 0.1 μs | 1 |\n| | | | | |\n| s | 20 | 4,000.0 ns | NA | 1 |",
    ] {
        assert_eq!(outline(content), "s: 10=2000 20=4000", "{content}");
    }
    assert_eq!(
        outline("BenchmarkFib10-8 9 2 ns/op 5 B/op\nBenchmarkFib20-8 said\n 9 4 ns/op"),
        "BenchmarkFib: 10=2 20=4"
    );
}

#[test]
fn every_row_that_is_left_out_is_named() {
    for gap in ["", "n/a", "#DIV/0!", "> 60", "0", "-1", "NaN"] {
        let found =
            read(&Text::new("f", &format!("n,time\n10,1\n\n20,{gap}\n30,3")), &Hints::default())
                .unwrap();
        assert_eq!(found.series[0].points, [(10.0, 1.0), (30.0, 3.0)], "{gap}");
        assert_eq!(found.notes[0], "sizes from `n`, values from `time`");
        assert!(found.notes[1].starts_with("left out line 4: "), "{:?}", found.notes);
    }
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
        assert_eq!(outline(content), "sort: 1000=0.5 20000=1234.5", "{content}");
    }
}

#[test]
fn doubt_is_a_message_with_the_line() {
    for (content, message) in [
        ("", "holds no measurement"),
        ("n;time\n10;1,234\n20;2,468", "line 2: column 2: `1,234` could be 1234 or 1.234"),
        ("n,time\n10,0,5\n20,1,5", "line 2: it has more cells than line 1"),
        ("n,time\n10,1\n\n20,1.2.3\n30,3", "line 4: column 2: `1.2.3` is not a number"),
        ("n,time\n10,0\n20,0", "a value of 0"),
        ("n,time\n10,900 ms\n20,2", "must both have a unit"),
        ("p,q\n1,1000\n4,2000\n16,4000", "Name it with --size"),
        ("nodes,rows,time\n10,1,1\n20,4,2\n30,9,3", "Name it with --size"),
        ("n,k,time\n10,1,1\n10,5,9\n20,2,2\n20,10,30", "Pass it as --name"),
        ("name,n,time\na,10,1\n,20,2\nb,30,3", "line 3: the name is empty"),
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
    for (one, other) in [("sort", "Sort."), ("tri\u{e9}", "trie\u{301}"), ("a1", "\u{ff41}1")] {
        let text = Text::new("f", &format!("name,n,time\n{one},1,1\n{other},2,2"));
        let Measurements { series: all, notes } = read(&text, &Hints::default()).unwrap();
        assert_eq!((all.len(), notes.len()), (2, 2), "{other}");
    }
}

#[test]
fn a_row_of_units_belongs_to_the_header() {
    let rows = "10,1.5,3\n20,2.5,4\n40,3.5,5";
    let read = |header: &str| series(&format!("{header}\n{rows}"), &Hints::default()).unwrap();
    for header in ["n,a,b\n,(s),(ms)", "n,a,b\n-,(s),(ms)", "n,a (s),b (ms)\n[items],s,ms"] {
        assert_eq!(read(header), read("n,a (s),b (ms)"), "{header}");
    }
}

#[test]
fn hints_settle_the_doubt() {
    let hints = Hints { values: vec!["3".into()], decimal: Some(','), ..Hints::default() };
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
