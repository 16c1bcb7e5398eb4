//! Why does it win, or go wrong? Runs solvers on one instance, and lays their work on its picture.

use super::{
    account::Account,
    replay::{on, settle},
};
use crate::{
    api::Picture,
    catalog::{Build, ProblemEntry, SolverEntry, TestCase},
    engine::{
        batch::Batch,
        examiner::Examiner,
        lab::Lab,
        oracle::{Mark, Oracle},
    },
    error::{Error, Result},
    results::{Ending, Explanation, Map, PLAIN, SHADES, Search},
    worker::{Stop, Task, trace::Trace},
};

pub(crate) fn run(
    lab: Lab,
    problem: &ProblemEntry,
    test: &TestCase,
    solvers: &[&SolverEntry],
) -> Result<Explanation> {
    let picture = test.case.drawn().map_err(|cause| Error::in_file(&test.origin, cause))?;
    let mut examiner = Examiner::new(lab, Build::Plain);
    let account = Account::open(lab, problem);
    account.owe(solvers, &on(test));
    let oracle = &mut Oracle::new(problem, Batch::new(problem, vec![test.clone()]));
    examiner.consult(oracle, lab.settings.limit.for_reference())?;

    let mut searches = Vec::new();
    for solver in solvers {
        let outcome =
            examiner.run(solver, &oracle.batch.load, Task::TRACE, examiner.limit_on(oracle))?;
        let (ending, answer, detail, trace) = match outcome {
            Ok(mut done) => {
                let ending = match oracle.mark(0, solver, &done.answers[0])? {
                    Mark::Agreed => Ending::Right,
                    Mark::Fault(_) => Ending::Wrong,
                    Mark::Unjudged | Mark::Declined => Ending::Unjudged,
                };
                (ending, done.answers.pop(), String::new(), done.traces.pop().unwrap_or_default())
            }
            Err(Stop::Declined) => (Ending::Skipped, None, String::new(), Trace::default()),
            Err(stop) => (Ending::Failed, None, stop.to_string(), Trace::default()),
        };
        settle(account, solver, test, ending, None);
        let is_drawn = picture.shows_searches && trace.states > 0;
        searches.push(Search {
            solver: solver.name.clone(),
            known_wrong: solver.is_known_wrong(),
            ending,
            answer,
            detail,
            states: (trace.states > 0).then_some(trace.states),
            shades: if is_drawn { shades(&picture, &trace.order) } else { Vec::new() },
            levels: if is_drawn { trace.levels } else { Vec::new() },
        });
    }
    let (title, map) = (test.origin.clone(), map(&picture));
    let (input, expected) = (test.case.to_json(), oracle.expected(0).cloned());
    Ok(Explanation { title, caption: picture.caption, input, expected, map, searches })
}

fn map(picture: &Picture) -> Map {
    let regions = picture.regions.iter();
    let painted = regions
        .clone()
        .flat_map(|(tone, _, states)| states.iter().map(|&state| (state, tone.symbol())));
    let [row_labels, column_labels] = picture.labels.clone();
    let end = |index: usize| picture.cell(picture.ends?[index]);
    Map {
        cells: grid(picture, painted),
        key: regions.map(|(tone, name, _)| (*tone, name.clone())).collect(),
        row_labels,
        column_labels,
        start: end(0),
        target: end(1),
        path: picture.path.iter().filter_map(|&state| picture.cell(state)).collect(),
    }
}

/// Each shade gets an equal share of the states.
fn shades(picture: &Picture, order: &[u64]) -> Vec<String> {
    let shade = |(turn, &state)| (state, b'1' + (turn * SHADES / order.len()) as u8);
    let rows = grid(picture, (0_usize..).zip(order).map(shade));
    rows.iter().map(|row| row.trim_end_matches(char::from(PLAIN)).into()).collect()
}

fn grid(picture: &Picture, symbols: impl Iterator<Item = (u64, u8)>) -> Vec<String> {
    let mut rows = vec![vec![PLAIN; picture.columns]; picture.rows];
    for (state, symbol) in symbols {
        if let Some((row, column)) = picture.cell(state) {
            rows[row][column] = symbol;
        }
    }
    rows.into_iter().map(|row| row.into_iter().map(char::from).collect()).collect()
}
