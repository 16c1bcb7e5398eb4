//! Times in the formats of two services that keep the history of benchmarks.

use serde_json::{Map, Value, json};

use crate::results::{Comparison, Estimate, Race};

#[derive(Clone, Copy)]
pub(crate) enum Tracker {
    Bencher,
    GithubActionBenchmark,
}

/// One figure of one benchmark. Smaller is always better.
struct Figure {
    name: String,
    measure: &'static str,
    unit: &'static str,
    value: f64,
    range: Option<(f64, f64)>,
}

impl Tracker {
    /// Only rows that were timed, and so were not found wrong. A range reaches from the fastest heat to the slowest.
    pub fn race(self, race: &Race) -> Value {
        let mut figures = Vec::new();
        for (row, ns) in race.rows.iter().filter_map(|row| Some((row, row.ns?))) {
            let name = format!("{}/{}/{}", race.problem, row.workload, row.solver);
            let range = row
                .samples
                .iter()
                .fold((ns, ns), |(low, high), &sample| (low.min(sample), high.max(sample)));
            figures.push(Figure {
                name: name.clone(),
                measure: "latency",
                unit: "ns",
                value: ns,
                range: Some(range),
            });
            for (measure, unit, count) in
                [("states", "states", row.counts.states), ("heap", "bytes", row.counts.heap)]
            {
                figures.extend(count.map(|value| Figure {
                    name: name.clone(),
                    measure,
                    unit,
                    value,
                    range: None,
                }));
            }
        }
        self.write(figures)
    }

    /// The new side's times, and their ratios to the baseline's, which hold from one machine to the next.
    pub fn comparison(self, comparison: &Comparison) -> Value {
        let mut figures = Vec::new();
        for row in &comparison.rows {
            figures.extend(row.ns.map(|value| Figure {
                name: row.id(),
                measure: "latency",
                unit: "ns",
                value,
                range: None,
            }));
            figures.extend(row.estimate().map(|Estimate { value, low, high }| Figure {
                name: row.id(),
                measure: "time-over-baseline",
                unit: "ratio",
                value: 1.0 + value,
                range: Some((1.0 + low, 1.0 + high)),
            }));
        }
        self.write(figures)
    }

    fn write(self, figures: Vec<Figure>) -> Value {
        let (mut by_name, mut list) = (Value::Object(Map::new()), Vec::new());
        for Figure { name, measure, unit, value, range } in figures {
            by_name[&name][measure] = match range {
                Some((low, high)) => {
                    json!({"value": value, "lower_value": low, "upper_value": high})
                }
                None => json!({"value": value}),
            };
            let name = if measure == "latency" { name } else { format!("{name} ({measure})") };
            let mut entry = json!({"name": name, "unit": unit, "value": value});
            if let Some((low, high)) = range {
                entry["range"] = format!("± {:.3}", (high - low) / 2.0).into();
            }
            list.push(entry);
        }
        match self {
            Self::Bencher => by_name,
            Self::GithubActionBenchmark => list.into(),
        }
    }
}
