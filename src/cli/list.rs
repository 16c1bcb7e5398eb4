//! `list`

use serde_json::json;

use super::{
    context::Context,
    problem_flags::{ModuleFlags, SourceFlags},
    shared_flags::RunFlags,
};
use crate::{catalog::Build, error::Result, report::Block};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Only this problem, or a folder
    problem: Option<String>,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    module: ModuleFlags,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<()> {
    let (mut rows, mut blocks) = (Vec::new(), Vec::new());
    let open = |name: &String| {
        SourceFlags::from(&args.module).request(&RunFlags::default(), context).open(
            Some(name),
            &[],
            Build::Plain,
        )
    };
    let named = args.problem.as_ref().map(open).transpose()?.map(|opened| vec![opened.problem]);
    for problem in named.as_ref().unwrap_or(&context.registry.problems) {
        rows.extend(problem.listed().map(|solver| {
            let known_wrong = solver.is_known_wrong();
            json!({"problem": problem.name, "solver": solver.name, "known_wrong": known_wrong, "idea": solver.about.idea})
        }));
        let solvers = problem.listed().map(|solver| {
            let warning = if solver.is_known_wrong() { "known wrong: " } else { "" };
            vec![solver.name.clone(), format!("{warning}{}", solver.about.idea)]
        });
        let workloads = problem.inputs.workloads.iter().map(|workload| {
            let remark = if workload.is_heavy { " (only with --workload)" } else { "" };
            vec![workload.name.clone(), format!("{}{remark}", workload.about)]
        });
        let axes =
            problem.inputs.axes.iter().map(|axis| vec![axis.name.clone(), axis.about.clone()]);
        let grids =
            problem.inputs.grids.iter().filter(|grid| grid.parameters.len() > 1).map(|grid| {
                let names: Vec<&str> =
                    grid.parameters.iter().map(|parameter| parameter.name.as_str()).collect();
                vec![names.join(","), grid.about.clone()]
            });
        blocks.extend([
            Block::heading(2, format!("{}: {}", problem.name, problem.title)),
            Block::table(&["solver", ""], solvers),
            Block::table(&["workload", ""], workloads),
            Block::table(&["axis", ""], axes),
            Block::table(&["grid", ""], grids),
        ]);
    }
    if args.json { context.console.json(&rows) } else { context.console.blocks(&blocks) }?;
    Ok(())
}
