//! Every reader of users' files and workers' messages, as a function of bytes that panics if the reader misbehaves.
//!
//! The tests beside it feed these seeded mutations, and `scripts/fuzz.sh` hands them to libFuzzer.

#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use crate::{
    catalog::{self, Registry, TestCase},
    commands::race,
    import::{json_cases, text::Text},
    judge::{Conventions, fuzzing},
    measurements::{self, Hints, Named},
    pages, problems,
    results::Record,
    worker,
};

static REGISTRY: LazyLock<Registry> = LazyLock::new(problems::registry);

/// Gives `bytes` to the named reader, and returns whether it took them. What it takes must come
/// back the same when it is printed and read again.
pub fn read(reader: &str, bytes: &[u8]) -> bool {
    let Ok(text) = Text::decode("file", bytes) else { return false };
    match reader {
        "cases" => cases(&text),
        "manifests" => fuzzing::try_manifest(&text),
        "measurements" => measurements(&text),
        "messages" => text.content.lines().all(worker::try_message),
        "results" => results(&text),
        "sources" => fuzzing::try_source(
            &text,
            &["openLock", "open_lock", "wardrobeFinishing", "moving_count"].map(String::from),
        ),
        "statements" => fuzzing::try_statement(&text),
        other => panic!("there is no reader called {other}"),
    }
}

fn cases(text: &Text) -> bool {
    let print = |all: Vec<TestCase>| -> String {
        all.iter()
            .map(|test| json_cases::line(&test.case.to_json(), test.expected.as_ref()) + "\n")
            .collect()
    };
    fuzzing::try_bundle(text);
    let taken = REGISTRY.problems.iter().filter_map(|problem| {
        let form = Conventions::of_registered(&REGISTRY, &problem.name, &catalog::Hints::default());
        let printed = print(form.read_cases(&problem.schema, text).ok()?.cases);
        let again =
            form.read_cases(&problem.schema, &Text::new("print", &printed)).expect("our own print");
        assert_eq!(print(again.cases), printed);
        Some(())
    });
    taken.count() > 0
}

fn measurements(text: &Text) -> bool {
    for name in measurements::divan_functions(&text.content).iter().take(100) {
        for parameter in [None, Some(3)] {
            let (workload, member) = race::benchmarks::split_name(name, parameter);
            assert!(name.contains(&member) && workload.len() + member.len() <= name.len() + 1);
        }
    }
    let times = measurements::Times::read(text).by_name.into_values().flatten();
    assert!(times.map(|time| time.value).all(|value| value >= 0.0 && value.is_finite()));
    let read = |text: &Text| measurements::read(text, &Hints::default()).map(|found| found.series);
    let print = |all: Vec<Named>| -> String {
        let rows = all.iter().enumerate().flat_map(|(index, Named { points, .. })| {
            let mut points = points.clone();
            points.sort_by(|a, b| a.0.total_cmp(&b.0));
            // A number in the name of a series of one size would be read as a label of that size.
            let name: String =
                index.to_string().bytes().map(|digit| char::from(digit - b'0' + b'a')).collect();
            points.into_iter().map(move |(size, time)| format!("series {name},{size:e},{time:e}\n"))
        });
        format!("name,n,time\n{}", rows.collect::<String>())
    };
    let Ok(printed) = read(text).map(print) else { return false };
    assert_eq!(print(read(&Text::new("print", &printed)).expect("our own print")), printed);
    true
}

fn results(text: &Text) -> bool {
    let Ok(record) = Record::read(text) else { return false };
    let files = pages::of_record(&record);
    let (_, printed) = files.iter().find(|(path, _)| path == "results.json").expect("the results");
    let again = Record::read(&Text::new("print", printed)).expect("our own print");
    assert_eq!(serde_json::to_string(&again).expect("plain data"), printed.trim_end());
    true
}
