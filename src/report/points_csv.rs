//! Every point of every sweep, as CSV.

use crate::{analysis::median, record::Record};

pub(super) fn render(record: &Record) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let mut write =
        |cells: &[String]| writer.write_record(cells).expect("writing to memory cannot fail");
    let titles = [
        "problem",
        "axis",
        "solver",
        "n",
        "ns",
        "ns_middle",
        "ns_worst",
        "states",
        "frontier",
        "heap",
        "allocations",
    ];
    write(&titles.map(String::from));
    for problem in &record.problems {
        for (sweep, series) in problem
            .sweeps
            .iter()
            .flat_map(|sweep| sweep.series.iter().map(move |series| (sweep, series)))
        {
            for point in &series.points {
                let time = point.ns.map(|_| median::estimate(&point.samples));
                let times =
                    time.map(|time| [time.low, time.value, time.high].map(|ns| format!("{ns:.1}")));
                let counts = [
                    point.counts.states,
                    point.counts.frontier,
                    point.counts.heap,
                    point.counts.allocations,
                ];
                let mut cells = Vec::from(
                    [&problem.name, &sweep.axis, &series.solver].map(|name| as_text(name)),
                );
                cells.push(point.size.to_string());
                cells.extend(times.unwrap_or_default());
                cells.extend(
                    counts.map(|count| count.map(|count| count.to_string()).unwrap_or_default()),
                );
                write(&cells);
            }
        }
    }
    String::from_utf8(writer.into_inner().expect("writing to memory cannot fail"))
        .expect("every cell is text")
}

/// A spreadsheet runs a cell that looks like a formula, unless an apostrophe comes first.
fn as_text(name: &str) -> String {
    if name.starts_with(['=', '+', '-', '@']) { format!("'{name}") } else { name.into() }
}
