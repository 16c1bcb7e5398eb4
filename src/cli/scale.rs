//! `scale`

use std::{env, fs::File, path::PathBuf, sync::Arc, time::Duration};

use serde::Serialize;

use super::{
    context::Context,
    problem_flags::SourceFlags,
    shared_flags::{RunFlags, SolverFlag, pair, seconds},
};
use crate::pages;
use crate::{
    api::Axis,
    catalog::{Build, Drawn},
    commands::scale,
    error::{Error, Result},
    progress::Progress,
    report::{self, Backup, folder},
    results::{Complexity, FitRow, Record, Run, Surface, Sweep},
    toolchain::cargo::{Choice, Project},
    worker::Launch,
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A problem, a folder, or a Python module [default: the only problem]
    problem: Option<String>,
    /// Only this axis; may be repeated
    #[arg(long = "axis", value_name = "NAME")]
    axes: Vec<String>,
    /// The sizes to measure, such as 10,20,40,80,160
    #[arg(long, value_name = "LIST", value_delimiter = ',', requires = "axes")]
    sizes: Vec<u64>,
    /// Fit a cost in these two variables, such as m,n, over a grid of both
    #[arg(long, value_name = "X,Y", value_parser = pair, conflicts_with = "sizes")]
    grid: Option<(String, String)>,
    /// The time for the whole command, not counting builds [default: 3 for each solver and axis, or about 10 for each solver of a folder]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    budget: Option<Duration>,
    /// Print every fitted exponent and base with its interval
    #[arg(long)]
    details: bool,
    /// Build the Cargo workspace again to count the work at each line, even if that takes minutes
    #[arg(long)]
    lines: bool,
    #[command(flatten)]
    solvers: SolverFlag,
    #[command(flatten)]
    sources: SourceFlags,
    #[command(flatten)]
    run: RunFlags,
}

#[derive(Serialize)]
struct Summary<'a> {
    summary: &'a [Complexity],
    fits: Vec<&'a FitRow>,
    problem: &'a str,
    sweeps: &'a [Sweep],
    surfaces: &'a [Surface],
}

pub(super) fn run(args: &Args, context: &Context) -> Result<()> {
    let mut opened = args.sources.request(&args.run, context).open(
        args.problem.as_deref(),
        &args.solvers.names,
        Build::Plain,
    )?;
    let is_whole = args.axes.is_empty() && args.grid.is_none();
    let builds = if is_whole { &[Build::Counting, Build::Space][..] } else { &[Build::Counting] };
    opened.build_to_time(builds);
    args.axes.iter().try_for_each(|name| opened.problem.axis(name).map(drop))?;
    let is_compiled_in = opened.to_time()?.iter().any(|solver| solver.runner().is_some());
    let workspace = is_compiled_in.then(|| counted_build(args, context)).transpose()?.flatten();
    if let Some((launch, ..)) = &workspace {
        let own = opened.problem.solvers.iter_mut().filter(|solver| solver.runner().is_some());
        own.for_each(|solver| *solver = solver.counted_by(launch));
    }
    let (problem, settings) = (&opened.problem, &opened.settings);
    let solvers = &opened.to_time()?;
    let axes = problem.inputs.axes.iter().filter(|axis| match args.axes.is_empty() {
        true => args.grid.is_none() && (!axis.is_for_sources || problem.has_sources()),
        false => args.axes.contains(&axis.name),
    });
    let axes =
        axes.map(|axis| Ok((axis, sizes(axis, &args.sizes)?))).collect::<Result<Vec<_>>>()?;
    let plane = args.grid.as_ref().map(|(x, y)| problem.plane(Some(x), Some(y))).transpose()?;
    if axes.is_empty() && plane.is_none() {
        return Err(Error::Usage(format!(
            "{} has no axis to grow along. {}",
            problem.name, problem.inputs.advice
        )));
    }
    // A folder of its own, so that the report of `bench` stays.
    let out = settings.replays.out.join("scale");
    folder::ensure_usable(&out)?;

    context.console.warn_if_debug();

    let (run, seed) = (Run::starting_now("scale", None, args.run.seed), args.run.seed);
    let lab = context.lab(settings).budgeted(args.budget, Duration::MAX);
    let mut results =
        scale::run(lab, problem, solvers, scale::Request { axes, plane, is_whole, seed })?;
    problem.add_counted_files(&mut results, workspace.as_ref().map(|(_, root, _)| &**root));
    let record = Record::new(run, vec![results], context.ledger.conclusion());
    let published = Backup::save(&out, &record).publish(&out, pages::of_record(&record));
    let results = &record.problems[0];
    let printed = if args.run.json {
        let fits = results.sweeps.iter().flat_map(|sweep| &sweep.fits).collect();
        context.json(&Summary {
            summary: &results.summary,
            fits,
            problem: &problem.name,
            sweeps: &results.sweeps,
            surfaces: &results.surfaces,
        })
    } else {
        let blocks = results.sweeps.iter().flat_map(|sweep| {
            report::growth::sweep(
                sweep,
                args.details.then(|| report::growth::details(sweep)).into_iter().collect(),
            )
        });
        context.console.blocks(
            &report::complexity::blocks(results)
                .into_iter()
                .chain(blocks)
                .chain(results.surfaces.iter().flat_map(report::surface::blocks))
                .collect::<Vec<_>>(),
        )
    };
    published.and(printed)?;
    context.console.note(&format!("report: {}", pages::front(&out).display()));
    Ok(())
}

/// The build of this executable that counts its lines, the root of its workspace, and the lock on that build.
/// Unless the user asks for it, it is made only where Cargo has just built this executable, and will be quick.
fn counted_build(args: &Args, context: &Context) -> Result<Option<(Arc<Launch>, PathBuf, File)>> {
    let is_likely = env::var_os("CARGO_MANIFEST_DIR").is_some() && !cfg!(debug_assertions);
    let build = || {
        let project = Project::find(&context.name, context.is_bench, &Choice::default())?;
        let Some(project) = project.filter(Project::is_fresh) else {
            return Err(Error::Usage(
                "--lines builds this executable again, so start it with `cargo run --release` or `cargo bench`".into(),
            ));
        };
        if !args.lines && !project.is_quick_to_build() {
            context
                .console
                .note("pass --lines to count the work at each line, which takes another build");
            return Ok(None);
        }
        let turn = project.lock()?;
        let built = project.counting().build_working_tree(None, context.console)?;
        Ok(Some((Launch::solverlab(&built.program), project.root, turn)))
    };
    match args.lines {
        true => build(),
        false if is_likely && cfg!(feature = "lines") => Ok(build().unwrap_or(None)),
        false => Ok(None),
    }
}

fn sizes(axis: &Axis<Drawn>, asked: &[u64]) -> Result<Vec<u64>> {
    let (least, most) = (axis.limits.0.max(1), axis.limits.1);
    if let Some(size) = asked.iter().find(|size| !(least..=most).contains(size)) {
        return Err(Error::Usage(format!(
            "--sizes: {} runs from {least} to {most}, so {size} is out of range",
            axis.name
        )));
    }
    let mut sizes = if asked.is_empty() { axis.sizes.clone() } else { asked.to_vec() };
    sizes.sort_unstable();
    sizes.dedup();
    Ok(sizes)
}
