//! A page for each solver: its source, with the work of each line and how that grows beside it.

use minijinja::{Environment, context, value::Serde};
use serde::Serialize;

use crate::{
    report::{Block, class::brief, lines, units},
    results::{LineGrowth, ProblemRecord, SolverRecord},
};

/// So many lines are shown before and after each that has work.
const CONTEXT: usize = 6;

/// One sweep.
#[derive(Serialize)]
struct Part<'a> {
    about: String,
    leading: Vec<String>,
    files: Vec<(&'a str, Vec<Row<'a>>)>,
}

#[derive(Default, Serialize)]
struct Row<'a> {
    /// `None` stands for lines that are left out.
    number: Option<usize>,
    code: &'a str,
    work: String,
    share: String,
    percent: f64,
    growth: String,
}

/// The solvers that have a page, each with its path.
fn pages(problem: &ProblemRecord, number: usize) -> impl Iterator<Item = (&SolverRecord, String)> {
    let all = (1..).zip(&problem.solvers);
    let counted = all.filter(|(_, solver)| !problem.counted_lines(&solver.name).is_empty());
    counted.map(move |(place, solver)| (solver, format!("lines/{number}-{place}.html")))
}

/// For the problem that has this `number` in the report.
pub(super) fn links(problem: &ProblemRecord, number: usize) -> Block {
    let link =
        |(solver, path): (&SolverRecord, _)| (format!("{}, line by line", solver.name), path);
    Block::Links(pages(problem, number).map(link).collect())
}

pub(super) fn files(problem: &ProblemRecord, number: usize) -> Vec<(String, String)> {
    pages(problem, number).map(|(solver, path)| (path, render(problem, solver))).collect()
}

fn render(problem: &ProblemRecord, solver: &SolverRecord) -> String {
    let parts = problem.counted_lines(&solver.name).into_iter().map(|([axis, inputs], counted)| {
        // The file with most work comes first.
        let mut names: Vec<Option<&str>> = Vec::new();
        for name in counted.iter().map(|line| line.place.file.as_deref()) {
            names.extend((!names.contains(&name)).then_some(name));
        }
        let files = names.into_iter().map(|name| {
            let text = name.map_or(solver.source.as_ref(), |name| solver.files.get(name));
            let own: Vec<_> =
                counted.iter().filter(|line| line.place.file.as_deref() == name).collect();
            (name.unwrap_or(&solver.name), rows(text.map_or("", String::as_str), &own))
        });
        Part {
            about: format!(
                "n is {axis}. The steps are those at n = {}, on {inputs}.",
                units::whole(counted[0].size)
            ),
            leading: lines::leading(counted),
            files: files.collect(),
        }
    });
    let summary = problem.summary.iter().find(|own| own.solver == solver.name);
    let page = context! {
        name => &solver.name,
        time => summary.filter(|own| own.time.is_telling()).map(|own| own.form.clone().unwrap_or(brief(&own.time))),
        misses_work => summary.is_some_and(|own| own.hot_line.is_none() && own.time.is_telling()),
        parts => Serde(parts.collect::<Vec<_>>()),
        style => include_str!("page.css"),
    };
    // The name ends in `.html`, which turns on escaping.
    let page =
        Environment::new().render_named_str("listing.html", include_str!("listing.html"), page);
    page.expect("the template is valid")
}

fn rows<'a>(text: &'a str, counted: &[&LineGrowth]) -> Vec<Row<'a>> {
    let code: Vec<&str> = text.lines().collect();
    let last = counted.iter().map(|own| own.place.line as usize).fold(code.len(), usize::max);
    let mut rows: Vec<Row> = Vec::new();
    for number in 1..=last {
        let distance = |own: &LineGrowth| number.abs_diff(own.place.line as usize);
        let nearest =
            counted.iter().min_by_key(|own| distance(own)).filter(|own| distance(own) <= CONTEXT);
        let plain = Row {
            number: Some(number),
            code: code.get(number - 1).unwrap_or(&""),
            ..Row::default()
        };
        match nearest {
            Some(own) if distance(own) == 0 => rows.push(Row {
                work: units::whole(own.work),
                share: lines::share(own.share),
                percent: (100.0 * own.share).round(),
                growth: lines::growth(own).unwrap_or_default(),
                ..plain
            }),
            Some(_) => rows.push(plain),
            None if rows.last().is_some_and(|row| row.number.is_none()) => {}
            None => rows.push(Row::default()),
        }
    }
    rows
}
