//! `list`

use serde_json::json;

use super::context::{Context, Found};
use crate::{catalog::Role, error::Result, report::Block};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Only this problem
    problem: Option<String>,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Found> {
    let (mut rows, mut blocks) = (Vec::new(), Vec::new());
    for problem in context.registry.select(args.problem.as_deref())? {
        rows.extend(problem.listed().map(|solver| {
            let known_wrong = solver.role == Role::KnownWrong;
            json!({"problem": problem.name, "solver": solver.name, "known_wrong": known_wrong, "idea": solver.idea})
        }));
        let solvers = problem.listed().map(|solver| {
            let warning = if solver.role == Role::KnownWrong { "known wrong: " } else { "" };
            vec![solver.name.clone(), format!("{warning}{}", solver.idea)]
        });
        let workloads = problem.workloads.iter().map(|workload| {
            let remark =
                if workload.heavy_batch.is_some() { " (only with --workload)" } else { "" };
            vec![workload.name.clone(), format!("{}{remark}", workload.about)]
        });
        let axes = problem.axes.iter().map(|axis| vec![axis.name.clone(), axis.about.clone()]);
        blocks.extend([
            Block::heading(2, format!("{}: {}", problem.name, problem.title)),
            Block::table(&["solver", ""], solvers),
            Block::table(&["workload", ""], workloads),
            Block::table(&["axis", ""], axes),
        ]);
    }
    if args.json { context.console.json(&rows) } else { context.console.blocks(&blocks) }?;
    Ok(Found::Nothing)
}
