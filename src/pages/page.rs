//! The whole report of a run, and the files that it is saved as.

use super::{answers, chart, findings, html, listing, picture, tables_csv};
use crate::{
    api::Metric,
    report::{
        Block, check, complexity, conclusion,
        document::{Card, Chart},
        growth, markdown, quality, race, surface, units, winners,
    },
    results::{ProblemRecord, Record, Sweep},
    thresholds::timing::{DEFAULT_THRESHOLD, LEAST_LEAD},
};

pub(crate) fn of_record(record: &Record) -> Vec<(String, String)> {
    of_record_as(record, serde_json::to_string(record).expect("a record is plain data") + "\n")
}

/// The same, with `results` as the text of `results.json`.
pub(crate) fn of_record_as(record: &Record, results: String) -> Vec<(String, String)> {
    let blocks = blocks(record);
    let files = [
        ("results.json", results),
        ("races.csv", tables_csv::races(record)),
        ("points.csv", tables_csv::points(record)),
        ("README.md", markdown::render(&blocks)),
    ];
    let listings =
        (1..).zip(&record.problems).flat_map(|(number, own)| listing::files(own, number));
    let files = files.into_iter().map(|(path, content)| (path.into(), content));
    html::files(&blocks, files.chain(listings).collect())
}

fn blocks(record: &Record) -> Vec<Block> {
    let mut blocks = vec![Block::heading(1, "solverlab report")];
    if record.run.debug_build {
        blocks.push(Block::Paragraph(
            "This is a debug build, so its times say little about a release build.".into(),
        ));
    }
    blocks.extend(conclusion::not_judged(&record.conclusion));
    let problems =
        || (1..).zip(&record.problems).map(|(number, own)| (own, format!("charts/{number}")));
    // With several problems, the page opens with the ranking of each.
    let is_alone = record.problems.len() == 1;
    let rankings = problems().filter(|_| !is_alone).filter_map(|(problem, stem)| {
        let title = format!("{}: which is fastest?", problem.title);
        let card = fastest_card(problem, &stem)?;
        let text =
            Vec::from_iter(findings::alarms(problem).into_iter().chain([card.text])).join(" ");
        Some(Card { title, text, ..card })
    });
    blocks.push(Block::Cards(rankings.collect()));
    for (number, (problem, stem)) in (1..).zip(problems()) {
        blocks.extend(section(problem, (number, &stem), is_alone));
    }
    blocks.extend(method(record));
    blocks
}

fn fastest_card(problem: &ProblemRecord, stem: &str) -> Option<Card> {
    let unranked =
        || "No solver could be ranked on all workloads. The tables below say why.".into();
    let answer = findings::overall(&problem.race).unwrap_or_else(unranked);
    (!problem.race.workloads.is_empty()).then(|| Card {
        title: "Which is fastest?".into(),
        text: answer,
        chart: chart::overall::chart(problem, stem),
    })
}

/// What went wrong, then the answers, then the other solvers. The full tables are folded away.
fn section(problem: &ProblemRecord, (number, stem): (usize, &str), is_alone: bool) -> Vec<Block> {
    let race = &problem.race;
    let mut blocks =
        vec![Block::heading(2, &problem.title), Block::List(findings::alarms(problem))];
    blocks.extend(complexity::blocks(problem));
    blocks.push(listing::links(problem, number));
    blocks.extend(findings::soundness(problem).map(Block::Paragraph));
    blocks.extend(check::findings(&problem.check.failures, &problem.check.disputes));
    blocks.extend(check::findings(&race.failures, &race.disputes));
    blocks.extend(
        problem.winners.iter().flat_map(|map| check::findings(&map.failures, &map.disputes)),
    );

    let times = |(index, sweep): (usize, &Sweep)| {
        chart::growth::charts(problem, sweep, Metric::Time, &format!("{stem}-axis-{}", index + 1))
    };
    let mut times: Vec<Vec<Chart>> = problem.sweeps.iter().enumerate().map(times).collect();
    let mut qualities = chart::quality::charts(problem, stem);
    let mut cards = Vec::from_iter(fastest_card(problem, stem).filter(|_| is_alone));
    cards.extend(quality::summary(race).map(|text| Card {
        title: "What does speed cost in quality?".into(),
        text,
        chart: qualities.pop(),
    }));
    cards.extend(answers::cards(problem, stem));
    cards.extend(chart::featured::chart(problem, stem).map(|chart| Card {
        title: "How do they compare?".into(),
        text: findings::featured(problem),
        chart: Some(chart),
    }));
    if let Some((sweep, charts)) = problem
        .sweeps
        .first()
        .zip(times.first_mut())
        .filter(|(_, charts)| !charts.is_empty() && !race.workloads.is_empty())
    {
        cards.push(Card {
            title: "How do they grow?".into(),
            text: findings::growth(problem, sweep),
            chart: Some(charts.remove(0)),
        });
    }
    cards.extend(winners_card(problem, stem));
    blocks.push(Block::Cards(cards));

    if !race.workloads.is_empty() {
        blocks.push(Block::heading(3, "The times on each workload"));
        blocks.extend(findings::winners(race).map(Block::Paragraph));
        blocks.extend(race::remarks(race));
        blocks
            .extend([Block::Charts(chart::race::charts(problem, stem)), Block::Charts(qualities)]);
        blocks.push(folded(
            "The ranking, and the times and counts on each workload",
            [vec![race::overall(race)], race::workloads(race)],
        ));
    }

    blocks.push(Block::heading(3, "The solvers"));
    blocks.extend(problem.solvers.iter().map(|solver| {
        let remarks = [
            (solver.known_wrong, "known wrong".to_string()),
            (solver.heuristic, "a heuristic".into()),
            (solver.threads > 1, format!("up to {} threads", solver.threads)),
        ];
        let remarks: String = remarks
            .into_iter()
            .filter(|(applies, _)| *applies)
            .map(|(_, remark)| format!(" ({remark})"))
            .collect();
        Block::Source {
            name: solver.name.clone(),
            idea: format!("{}{remarks}", solver.idea).trim().into(),
            code: solver.source.clone(),
        }
    }));
    if problem.check.cases > 0 {
        blocks.push(folded(
            &format!("The check, on {}", units::some(problem.check.cases, "case")),
            [check::blocks(&problem.check)],
        ));
    }

    if !problem.sweeps.is_empty() || !problem.surfaces.is_empty() {
        blocks.push(Block::heading(3, "Growth in detail"));
        blocks.extend(
            growth::claims_summary(problem)
                .into_iter()
                .chain([GROWTH_KEY.into()])
                .map(Block::Paragraph),
        );
    }
    let growth = problem.sweeps.iter().zip(times).enumerate().map(|(index, (sweep, times))| {
        let charts = |metric| {
            Block::Charts(chart::growth::charts(
                problem,
                sweep,
                metric,
                &format!("{stem}-axis-{}", index + 1),
            ))
        };
        let more = [Metric::States, Metric::Steps, Metric::Heap, Metric::Memory].map(charts).into();
        growth::sweep(
            sweep,
            vec![
                Block::Charts(times),
                folded(
                    "States, heap, and every fitted exponent",
                    [more, vec![growth::details(sweep)]],
                ),
            ],
        )
    });
    let pictures = problem.pictures.iter().enumerate().map(|(index, explanation)| {
        picture::blocks(explanation, &format!("{stem}-picture-{}", index + 1))
    });
    // Where there is nothing else to read, nothing is folded.
    let shown =
        |part: Vec<Block>| if race.workloads.is_empty() { part } else { under_its_heading(part) };
    blocks.extend(growth.chain(problem.surfaces.iter().map(surface::blocks)).flat_map(shown));
    blocks.extend(
        problem.pictures.first().map(|_| Block::heading(3, "What does a search look like?")),
    );
    blocks.extend(pictures.flat_map(shown));

    if !problem.criterion.is_empty() {
        let links = problem.criterion.iter().map(|plot| (plot.title.clone(), plot.path.clone()));
        blocks.extend([Block::heading(3, "criterion's plots"), Block::Links(links.collect())]);
    }
    blocks
}

fn folded<const N: usize>(summary: &str, parts: [Vec<Block>; N]) -> Block {
    Block::Folded { summary: summary.into(), blocks: parts.into_iter().flatten().collect() }
}

fn under_its_heading(mut part: Vec<Block>) -> Vec<Block> {
    let Some(Block::Heading { text, .. }) = part.first() else { return part };
    vec![Block::Folded { summary: text.clone(), blocks: part.split_off(1) }]
}

const GROWTH_KEY: &str = "Below, n is the size that is being varied, and \"between\" spans the classes that the data cannot \
    rule out. In a chart, markers are measurements (for time, the fastest run), the band reaches to the slowest run, and the line is \
    the fitted class. A bar after the last marker shows where a solver was cut off, and a ring where two solvers swap places.";

fn method(Record { run, problems, .. }: &Record) -> Vec<Block> {
    let raced = problems.iter().map(|problem| &problem.race).find(|race| !race.rows.is_empty());
    let percent = 100.0 * raced.map_or(DEFAULT_THRESHOLD, |race| race.tie_margin - 1.0);
    let rule = match raced
        .is_some_and(|race| race.rows.iter().all(|row| row.sample_heats.is_empty()))
    {
        true => format!(
            "Two solvers tie unless the whole interval of their ratio lies beyond {percent:.0}%."
        ),
        false => format!(
            "A solver is ahead of another if the whole interval of their ratio lies beyond {:.0}%, and else equal \
             to it if that lies within {percent:.0}%. Pairs that are neither get more heats while time lasts.",
            100.0 * LEAST_LEAD
        ),
    };
    let facts = [
        ("started", Some(run.started.clone())),
        (
            "machine",
            Some(format!("{}, {}, {}", run.cpu, units::some(run.cores as u64, "core"), run.system)),
        ),
        ("compiler", Some(run.compiler.clone())),
        ("solverlab", Some(run.solverlab.clone())),
        ("revision", run.revision.clone()),
        ("mode", Some(run.mode.clone())),
        ("filter", run.filter.clone()),
        ("seed", Some(run.seed.to_string())),
    ];
    let facts = facts.into_iter().filter_map(|(name, value)| Some(vec![name.into(), value?]));
    vec![
        Block::heading(2, "Method"),
        Block::Paragraph(format!(
            "A race is run in heats. Each heat has fresh processes and fresh inputs, on which the solvers take \
             turns. A time covers one solve with its set-up and allocation, and every timed answer is checked. \
             {rule} Counts come from separate, untimed runs on the inputs of the first heat. criterion takes \
             its own timings, which appear only in its plots."
        )),
        Block::table(&["run", ""], facts),
        Block::Links(vec![
            ("All results as JSON".into(), "results.json".into()),
            ("All rows of the races as CSV".into(), "races.csv".into()),
            ("All measurements of growth as CSV".into(), "points.csv".into()),
        ]),
    ]
}

fn winners_card(problem: &ProblemRecord, stem: &str) -> Option<Card> {
    let map = problem.winners.as_ref()?;
    let chart = chart::winners::chart(map, &problem.solver_names(), &format!("{stem}-winners.svg"));
    Some(Card {
        title: "Which one should I use for my sizes?".into(),
        text: winners::summary(map),
        chart: Some(chart),
    })
}
