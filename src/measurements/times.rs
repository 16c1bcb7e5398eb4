//! One time for each benchmark that a run has reported, for `compare`.

use std::path::Path;

use indexmap::IndexMap;

use super::{
    of_tables,
    row::{Hints, Part, Rows},
    tools, words,
};
use crate::{import::text::Text, stats::median::median};

/// What shows that a text holds the results of benchmarks, each with the tools that we know to print it.
const SIGNS: [(&str, &[&str]); 11] = [
    ("s/op", &["Go", "JMH"]),
    ("s/iter", &["libtest", "criterion"]),
    ("ops/s", &["JMH", "pytest"]),
    ("Name (time in ", &["pytest"]),
    (" per loop", &[]),
    (" per iteration", &[]),
    ("mean ± ", &[]),
    ("Mean +- std dev", &[]),
    ("\"real_time\"", &[]),
    ("\"primaryMetric\"", &[]),
    ("\"machine_info\"", &[]),
];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Time {
    /// It is finite, and not negative.
    pub value: f64,
    /// Whether it is in nanoseconds, and not in some unit that the table leaves out.
    pub is_ns: bool,
    /// The share by which it may be off because it was printed with few digits.
    pub rounding: f64,
    /// The bytes and the allocations of one iteration.
    pub memory: [Option<f64>; 2],
    /// The length of the parameter at the end of its name, if the tool tells that apart.
    pub parameter: Option<usize>,
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Times {
    /// Each has a time, or the reason why not. Repeats of one name count by their median.
    pub by_name: IndexMap<String, Result<Time, String>>,
    /// Whether a known tool has reported them. A plain table may be data, and no measurement.
    pub is_of_a_tool: bool,
    /// A line that looks like the result of a benchmark, and is none of these.
    pub unread: Option<String>,
}

impl Times {
    /// There are none in a text that reports no benchmark.
    pub fn read(text: &Text) -> Self {
        let hints = &Hints::default();
        if let Ok(Some(rows)) = tools::of_json(text, hints) {
            // Plain records are a table of no known tool.
            return Self { is_of_a_tool: rows.sizes.is_empty(), ..Self::of_rows(vec![rows]) };
        }
        let known = tools::of_console(&text.content);
        let is_read = |tools: &[&str]| {
            known.iter().any(|own| tools.iter().any(|tool| own.source.starts_with(tool)))
        };
        let signs: Vec<&str> =
            SIGNS.iter().filter(|(_, tools)| !is_read(tools)).map(|own| own.0).collect();
        let sign = text.content.lines().find(|line| signs.iter().any(|sign| line.contains(sign)));
        let unread = known.iter().find_map(|own| own.unread.clone()).or(sign.map(String::from));
        if !known.is_empty() {
            return Self { is_of_a_tool: true, unread, ..Self::of_rows(known) };
        }
        let tables = || {
            let is_small = text.limit_size(1, "a table").is_ok();
            is_small
                .then(|| of_tables(text, hints, &mut Vec::new()).ok())
                .flatten()
                .unwrap_or_default()
        };
        // One line is a remark, and no table.
        let times =
            Self::of_rows(tables().into_iter().filter(|table| table.rows.len() > 1).collect());
        Self { unread: unread.filter(|_| times.by_name.is_empty()), ..times }
    }

    pub fn of_criterion_folder(path: &Path) -> Self {
        let stored = tools::criterion_folder(path).ok();
        Self { is_of_a_tool: stored.is_some(), ..Self::of_rows(Vec::from_iter(stored)) }
    }

    /// With the benchmarks of `other` that it lacks.
    pub fn merged(mut self, other: Self) -> Self {
        // Beside a tool's results, a plain table is the program's own output.
        if self.is_of_a_tool != other.is_of_a_tool {
            let (tool, plain) = if other.is_of_a_tool { (other, self) } else { (self, other) };
            return Self { unread: tool.unread.or(plain.unread), ..tool };
        }
        other
            .by_name
            .into_iter()
            .for_each(|(name, time)| _ = self.by_name.entry(name).or_insert(time));
        Self { unread: self.unread.or(other.unread), ..self }
    }

    fn of_rows(all: Vec<Rows>) -> Self {
        let mut repeats: IndexMap<String, Vec<Result<Time, String>>> = IndexMap::new();
        for Rows { rows, source, memory, parameters, .. } in all {
            let is_titled_time = words::is_time(source.split(';').next().unwrap_or_default());
            if !is_titled_time
                && !rows.iter().flat_map(|row| &row.value).any(|value| value.ns.is_some())
            {
                continue;
            }
            for (place, row) in rows.into_iter().enumerate() {
                let time = row.value.and_then(|read| {
                    let time = Time {
                        value: read.number * read.ns.unwrap_or(1.0),
                        is_ns: read.ns.is_some(),
                        rounding: read.rounding,
                        memory: memory.get(place).copied().unwrap_or_default(),
                        parameter: parameters.get(place).copied().flatten(),
                    };
                    let is_usable = (0.0..1e30).contains(&time.value);
                    is_usable.then_some(time).ok_or("its time is out of range".into())
                });
                repeats.entry(name(&row.parts)).or_default().push(time);
            }
        }
        let by_name = repeats.into_iter().map(|(name, times)| {
            let time = times.into_iter().collect::<Result<Vec<Time>, _>>().map(|times| Time {
                value: median(&times.iter().map(|time| time.value).collect::<Vec<_>>()),
                ..times[0]
            });
            (name, time)
        });
        Self { by_name: by_name.collect(), ..Self::default() }
    }
}

/// A size from a column of its own has no text.
fn name(parts: &[Part]) -> String {
    let texts = parts.iter().map(|part| match part.number {
        Some(size) if part.text.is_empty() => format!("/{size}"),
        _ => part.text.clone(),
    });
    texts.collect::<String>().trim_start_matches('/').into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn times(text: &str) -> Vec<(String, f64)> {
        let all = Times::read(&Text::new("output", text)).by_name.into_iter();
        all.map(|(name, time)| (name, time.unwrap().value)).collect()
    }

    #[test]
    fn each_benchmark_has_its_whole_name_and_one_time() {
        let go = "BenchmarkA/n=8-2 \t9\t 5 ns/op\nBenchmarkA/n=8-2 \t9\t 7 ns/op\nBenchmarkB-2 \t9\t 0 ns/op\n";
        let table = "name,n,time (ms)\nquick,10,2\nquick,20,3\n";
        for (text, expected) in [
            (go, vec![("BenchmarkA/n=8", 6.0), ("BenchmarkB", 0.0)]),
            (table, vec![("quick/10", 2e6), ("quick/20", 3e6)]),
            ("n,seconds\n10,2\n20,3\n", vec![("10", 2e9), ("20", 3e9)]),
            (
                include_str!("../../tests/measurements/divan.txt"),
                vec![
                    ("sorts::insertion::10", 52.5),
                    ("sorts::insertion::100", 2210.0),
                    ("sorts::insertion::1000", 190_500.0),
                    ("sorts::whole file", 1.5e6),
                ],
            ),
            (
                include_str!("../../tests/measurements/pytest.txt"),
                vec![
                    ("test_sum[10]", 250.0),
                    ("test_sum[100]", 1500.0),
                    ("test_sum[1000]", 14_250.5),
                    ("test_join[a b]", 2.5e6),
                ],
            ),
        ] {
            let expected: Vec<_> =
                expected.into_iter().map(|(name, ns)| (name.to_string(), ns)).collect();
            assert_eq!(times(text), expected);
        }
    }

    #[test]
    fn what_a_plain_program_prints_holds_no_times() {
        for text in
            ["", "42\n", "1 2\n3 4\n5 6\n", "{\"a\": [1, 2]}", "city,people\nA,5\nB,7\n", "{broken"]
        {
            assert_eq!(times(text), [], "{text}");
            assert_eq!(read(text).unread, None);
        }
    }

    fn read(text: &str) -> Times {
        Times::read(&Text::new("output", text))
    }

    #[test]
    fn no_result_is_dropped_or_merged_with_another() {
        let google = "Benchmark Time CPU Iterations\n";
        let jmh = "Benchmark     (a)        (b)  Mode  Cnt  Score  Units\n";
        for (text, names) in [
            (
                format!(
                    "{google}BM_mean 5 ns 5 ns 9\nBM_rolling_mean 5 ns 5 ns 9\nBM_rolling 5 ns 5 ns 9"
                ),
                "BM_mean BM_rolling_mean BM_rolling",
            ),
            (
                format!(
                    "{google}BM_a_mean 5 ns 5 ns 9\nBM_a_median 5 ns 5 ns 9\nBM_a_stddev 1 ns 1 ns 9"
                ),
                "BM_a",
            ),
            (
                format!("{jmh}A.f           x y  two words  avgt    5  5.000  ns/op"),
                "A.f/x y/two words",
            ),
            (
                format!("{jmh}p.A.f x y avgt 5 5.0 ns/op\nq.A.f x y avgt 5 5.0 ns/op"),
                "p.A.f/x/y q.A.f/x/y",
            ),
            (
                "one... BenchmarkA-2 \tagain... 9\t 5 ns/op\nBenchmarkB-2 \tlog\n 9\t 5 ns/op"
                    .into(),
                "BenchmarkA BenchmarkB",
            ),
            (
                "BenchmarkA 9 5 ns/op\nName (time in us) Min Max\ntest_b 1.0 2.0".into(),
                "BenchmarkA test_b",
            ),
        ] {
            assert_eq!(Vec::from_iter(read(&text).by_name.into_keys()).join(" "), names);
            assert_eq!(read(&text).unread, None);
        }
        for other in
            ["5000 loops, best of 5: 41 usec per loop", "{\"real_time\": 5}", " 9\t 7 ns/op"]
        {
            assert_eq!(
                read(&format!("BenchmarkA 9 5 ns/op\n{other}")).unread.as_deref(),
                Some(other)
            );
        }
    }

    #[test]
    fn a_time_is_known_only_to_its_digits_and_may_come_with_memory() {
        let time =
            |figures: &str| read(&format!("BenchmarkA 9 {figures}")).by_name[0].clone().unwrap();
        let rounding = |figure| time(&format!("{figure} ns/op")).rounding;
        assert_eq!(["0.001", "50", "50.00", "1e3"].map(rounding), [0.5, 0.01, 0.0001, 0.5]);
        assert_eq!(time("5 ns/op 48 B/op 2 allocs/op").memory, [Some(48.0), Some(2.0)]);
    }
}
