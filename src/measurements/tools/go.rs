//! The output of `go test -bench`.

use std::collections::HashSet;

use crate::measurements::{
    name,
    number::Value,
    row::{Part, Row, Rows},
};

/// A larger number at the end of a name is a size, and no count of processors.
const MOST_PROCESSORS: u32 = 256;

/// The name that a line gives. What a benchmark prints may come before it, and a tab then follows it.
pub(crate) fn benchmark_in(line: &str) -> Option<&str> {
    let rest = &line[line.find("Benchmark")?..];
    let (name, after) = rest.split_at(rest.find(char::is_whitespace).unwrap_or(rest.len()));
    let has_tab = after.trim_start_matches(' ').starts_with('\t');
    (has_tab || (line.trim_start().len() == rest.len() && name != "Benchmark")).then_some(name)
}

/// A result is a name, a number of iterations, and pairs of value and unit. People who paste one
/// often cut the iterations out.
pub(super) fn console(content: &str) -> Rows {
    let (mut package, mut pending, mut results, mut memory) = ("", None, Vec::new(), Vec::new());
    let mut unread = None;
    for (number, line) in (1..).zip(content.lines()) {
        package = line.strip_prefix("pkg: ").unwrap_or(package);
        // What a benchmark prints may also come between its name and its figures.
        let own = benchmark_in(line);
        pending = own.or(pending);
        let words: Vec<&str> = own
            .and_then(|name| line.split_once(name))
            .map_or(line, |own| own.1)
            .split_whitespace()
            .collect();
        let figure =
            |unit: &str| words.windows(2).rfind(|pair| pair[1] == unit).map(|pair| pair[0]);
        let has_tabs = line.split('\t').skip(1).any(|cell| cell.trim_end().ends_with(" ns/op"));
        let is_result =
            has_tabs || words.first().is_some_and(|word| word.starts_with(char::is_numeric));
        let Some(time) = figure("ns/op").filter(|_| is_result) else { continue };
        match pending.take() {
            Some(name) => {
                // Go groups no digits, so a comma has been added by hand and could mean either.
                let time = if time.contains(',') { "" } else { time };
                results.push((number, package, name, Value::printed(time, "ns")));
                memory.push(["B/op", "allocs/op"].map(|unit| figure(unit)?.parse().ok()));
            }
            None if has_tabs => unread = Some(line.into()),
            None => {}
        }
    }
    let suffix =
        |name: &str| name.rsplit_once('-').and_then(|(_, count)| count.parse::<u32>().ok());
    let suffixes: HashSet<Option<u32>> = results.iter().map(|result| suffix(result.2)).collect();
    let are_processors = suffixes.iter().flatten().all(|&count| count <= MOST_PROCESSORS);
    let has_packages = results.iter().any(|result| result.1 != results[0].1);
    let rows = results.iter().map(|(number, package, name, value)| {
        let processors = suffix(name).filter(|_| are_processors);
        let bare =
            name.rsplit_once('-').filter(|_| processors.is_some()).map_or(*name, |(bare, _)| bare);
        let mut parts = Vec::from_iter(has_packages.then(|| Part::text(&format!("{package}."))));
        parts.extend(name::parts(bare));
        parts.extend(
            processors.filter(|_| suffixes.len() > 1).map(|count| Part::text(&format!("-{count}"))),
        );
        Row { place: format!("line {number}"), parts, value: value.clone() }
    });
    Rows { memory, unread, ..Rows::new("Go's ns/op", rows) }
}
