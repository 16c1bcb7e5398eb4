//! What is its complexity, will it time out, and on which line? Each solver of a folder is swept on
//! the shape of input that is hardest for it.

mod limit;
mod profiles;
mod study;
mod variables;

use std::time::Duration;

use study::Study;
use variables::Variables;

use super::scale;
use crate::{
    catalog::{ProblemEntry, Shape, Shapes, SolverEntry, sizes},
    engine::{batch::Batch, examiner::Examiner, hardest::Gauge, settings::Settings, walk::Walk},
    error::Result,
    progress::Progress,
    results::{Complexity, Fit, Kind, Point, ProblemRecord, Reason, Sweep},
    stats::{complexity, fit::FEWEST_SIZES},
};

/// Up to this size, a shape may have no input although larger ones exist.
const TIGHT_SIZE: u64 = 64;

/// A solver with its hardest shape, and the sizes that its cost depends on.
struct Subject<'a> {
    solver: &'a SolverEntry,
    shape: Shape,
    variables: Variables,
}

/// Adds the sweeps and the summary to `results`. `time` is about a fifth of what each solver gets.
pub(crate) fn run(
    problem: &ProblemEntry,
    solvers: &[&SolverEntry],
    (time, seed): (Duration, u64),
    (settings, progress): (&Settings, &dyn Progress),
    results: &mut ProblemRecord,
) -> Result<()> {
    let Some(shapes) = &problem.inputs.shapes else { return Ok(()) };
    let study = Study { problem, shapes, time, seed, settings, progress };
    progress.begin(&format!("seek the hardest inputs of {}", problem.name), solvers.len() as u64);
    let mut subjects = Vec::new();
    for &solver in solvers {
        let examiner = Examiner::new(settings);
        let gauge = &mut Gauge { problem, shapes, solver, examiner, counts: true, seed };
        if let Some(hardest) = gauge.hardest(time / 2)? {
            let variables = Variables::find(gauge, &hardest, time / 2)?;
            subjects.push(Subject { solver, shape: hardest.shape, variables });
        }
        progress.step();
    }

    let typical_shape = shapes.typical_shape();
    let all: Vec<&Subject> = subjects.iter().collect();
    let mut sweeps = vec![(&typical_shape, sweep(&study, &typical_shape, &all)?)];
    for Subject { shape, .. } in &subjects {
        if sweeps.iter().all(|(swept, _)| *swept != shape) {
            let alike: Vec<&Subject> = subjects.iter().filter(|own| own.shape == *shape).collect();
            sweeps.push((shape, sweep(&study, shape, &alike)?));
        }
    }
    for subject in &subjects {
        let name = &subject.solver.name;
        let is_wrong = (results
            .failures()
            .chain(sweeps.iter().flat_map(|(_, all)| all).flat_map(|own| &own.failures)))
        .any(|failure| failure.solver == *name && failure.kind != Kind::Timeout);
        let measured = sweeps.iter().filter_map(|(shape, sweep)| {
            let series = sweep.as_ref()?.series.iter().find(|series| series.solver == *name)?;
            (!series.points.is_empty()).then_some((*shape, &series.points[..]))
        });
        if !is_wrong {
            results.summary.extend(summarize(&study, subject, measured.collect())?);
        }
    }
    results.sweeps.extend(sweeps.into_iter().filter_map(|(_, sweep)| sweep));
    Ok(())
}

/// Whether [`run`] sweeps uniform inputs along the very axis that has this name.
pub(crate) fn sweeps_axis(shapes: &Shapes, name: &str) -> bool {
    matches!(&shapes.sizes[..], [only] if only.name == name)
}

/// `None` if there is no input of this shape.
fn sweep(study: &Study, shape: &Shape, subjects: &[&Subject]) -> Result<Option<Sweep>> {
    let Study { problem, shapes, seed, settings, progress, .. } = *study;
    let Some(most) = subjects.iter().map(|subject| subject.variables.largest).max() else {
        return Ok(None);
    };
    let is_typical = *shape == shapes.typical_shape();
    let sizes_grown = if let [only] = &shapes.sizes[..] { &only.name } else { "all sizes" };
    let name = if is_typical { sizes_grown.into() } else { format!("{sizes_grown}, hardest") };
    let axis = &shapes.axis(&name, shape, most);
    let solvers = &subjects.iter().map(|subject| subject.solver).collect::<Vec<_>>();
    let is_decisive = subjects.iter().any(|subject| subject.shape == *shape);
    let budget = scale::brief_budget(study.time / if is_decisive { 2 } else { 4 }, settings);
    let along = |mut sizes: Vec<u64>| {
        sizes
            .retain(|&size| size > TIGHT_SIZE || Batch::at_size(problem, axis, size, seed).is_ok());
        match scale::run(
            &Walk { problem, axis, sizes: &sizes, solvers, budget, seed },
            settings,
            progress,
        ) {
            Err(error) if error.is_refused_input() => Ok(None),
            sweep => sweep.map(Some),
        }
    };
    let first = along(axis.sizes.clone())?;
    // An exponential cost leaves few of the usual sizes, so those below where it ended are filled in.
    let ends = first.iter().flat_map(|sweep| &sweep.series).filter_map(|series| {
        let cut_off = series.cut_off.filter(|cut_off| cut_off.reason == Reason::Time)?;
        let timed = series.points.iter().filter(|point| point.ns.is_some()).count();
        (timed <= FEWEST_SIZES && cut_off.size <= TIGHT_SIZE).then_some(cut_off.size)
    });
    match ends.min() {
        Some(end) => {
            let later = axis.sizes.iter().copied().filter(|&size| size > end);
            along(sizes(2, end).into_iter().chain(later).collect())
        }
        None => Ok(first),
    }
}

/// `measured` has the points on typical inputs first, if there are any.
fn summarize(
    study: &Study,
    Subject { solver, variables, .. }: &Subject,
    measured: Vec<(&Shape, &[Point])>,
) -> Result<Option<Complexity>> {
    let shapes = study.shapes;
    let fitted = measured
        .into_iter()
        .map(|(shape, points)| (shape, points, complexity::time(variables.window(shapes, points))));
    let mut fitted: Vec<_> = fitted.collect();
    let is_above = |one: &Fit, other: &Fit| {
        let spans = one.span().zip(other.span());
        spans.is_some_and(|([least, _], [_, most])| least.order() > most.order())
    };
    // A shape that costs more at a small size may still grow more slowly.
    if let [(.., (typical, _)), (.., (hardest, _))] = &fitted[..]
        && is_above(typical, hardest)
    {
        fitted.pop();
    }
    let Some((shape, points, (time, rests_on))) = fitted.pop() else { return Ok(None) };
    let typical = fitted.pop().map(|(.., (fit, _))| fit).filter(|fit| is_above(&time, fit));
    let (space, space_includes_input) =
        profiles::space(study, (solver, shape), variables.window(shapes, points))?;
    Ok(Some(Complexity {
        solver: solver.name.clone(),
        axis: variables.name(shapes),
        form: variables.form(shapes, &time, rests_on),
        at_limit: limit::at_limit(study, (solver, shape), variables, (points, &time))?,
        hot_line: profiles::hot_line(study, (solver, shape), points)?,
        hardest: shapes.describe(shape),
        time,
        rests_on,
        typical,
        space,
        space_includes_input,
    }))
}
