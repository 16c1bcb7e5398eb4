//! What is its complexity, will it time out, and on which line? Each solver of a folder is swept on
//! the shape of input that is hardest for it.

mod limit;
mod profiles;
mod study;
mod variables;

use std::time::{Duration, Instant};

use limit::Extended;
use study::Study;
use variables::Variables;

use super::{budget::note_no_time_for, scale};
use crate::{
    catalog::{ProblemEntry, Shape, Shapes, SolverEntry, sizes},
    engine::{batch::Batch, examiner::Examiner, hardest::Gauge, settings::Settings, walk::Walk},
    error::Result,
    progress::Progress,
    results::{Complexity, Fit, Kind, ProblemRecord, Reason, Series, Sweep},
    stats::{complexity, fit::FEWEST_SIZES},
};

pub(crate) const TIMES: u32 = 5;

/// Up to this size, a shape may have no input although larger ones exist.
const TIGHT_SIZE: u64 = 64;

/// A solver with its hardest shape, and the sizes that its cost depends on.
struct Subject<'a> {
    solver: &'a SolverEntry,
    shape: Shape,
    variables: Variables,
}

/// Adds the sweeps and the summary to `results`. Each solver takes up to [`TIMES`] times `time`.
/// Returns the solvers that a deadline has left no time for.
pub(crate) fn run(
    problem: &ProblemEntry,
    solvers: &[&SolverEntry],
    (time, seed): (Duration, u64),
    (settings, progress): (&Settings, &dyn Progress),
    results: &mut ProblemRecord,
) -> Result<Vec<String>> {
    let Some(shapes) = &problem.inputs.shapes else { return Ok(Vec::new()) };
    let study = Study { problem, shapes, time, seed, settings, progress };
    progress.begin(&format!("seek the hardest inputs of {}", problem.name), solvers.len() as u64);
    let (mut subjects, mut left_out, began) = (Vec::new(), Vec::new(), Instant::now());
    let mut solvers = solvers.to_vec();
    // If some must be left out, the brute force matters least.
    solvers.sort_by_key(|solver| settings.deadline.is_some() && problem.is_brute_force(solver));
    for (place, &solver) in solvers.iter().enumerate() {
        // What follows the search takes several times as long.
        if place > 0 && settings.is_too_late_after(began.elapsed() * (TIMES - 1)) {
            left_out.extend(solvers[place..].iter().map(|solver| solver.name.clone()));
            break;
        }
        let mut examiner = Examiner::new(settings);
        examiner.workers.may_fork = true;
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
            (!series.points.is_empty()).then_some((*shape, series))
        });
        let measured: Vec<_> = measured.collect();
        // Typical inputs must not pass for the hardest.
        let is_cut_short = settings.is_late_after(Duration::ZERO)
            && measured.iter().all(|own| *own.0 != subject.shape);
        if is_cut_short && !is_wrong {
            left_out.push(name.clone());
        } else if !is_wrong {
            results.summary.extend(summarize(&study, subject, measured)?);
        }
    }
    note_no_time_for(&left_out, progress);
    results.sweeps.extend(sweeps.into_iter().filter_map(|(_, sweep)| sweep));
    Ok(left_out)
}

/// Whether [`run`] sweeps uniform inputs along the very axis that has this name.
pub(crate) fn sweeps_axis(shapes: &Shapes, name: &str) -> bool {
    matches!(&shapes.sizes[..], [only] if only.name == name)
}

/// `None` if there is no input of this shape.
fn sweep(study: &Study, shape: &Shape, subjects: &[&Subject]) -> Result<Option<Sweep>> {
    let Study { problem, shapes, seed, settings, progress, .. } = *study;
    let most = subjects.iter().map(|subject| subject.variables.largest).max();
    let Some(most) = most.filter(|_| !settings.is_too_late_after(Duration::ZERO)) else {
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
        sizes.retain(|&size| {
            size > TIGHT_SIZE || Batch::at_size(problem, axis, (size, 1), seed).is_ok()
        });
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
    if settings.is_late_after(Duration::ZERO) {
        return Ok(first);
    }
    let cut_offs = || first.iter().flat_map(|sweep| &sweep.series).filter_map(|own| own.cut_off);
    // A promise that was not understood, such as that some value repeats, often holds by itself in longer inputs.
    let doubted =
        cut_offs().filter(|own| own.reason == Reason::Unverified && own.size < TIGHT_SIZE / 2);
    if doubted.count() > 0 && !problem.doubts.unread.is_empty() {
        return along(axis.sizes.iter().copied().filter(|&size| size >= TIGHT_SIZE / 2).collect());
    }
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

/// Whether `one` is the slower at the last two sizes at which both were timed.
fn ends_above(one: &Series, other: &Series) -> bool {
    let ratios = one.points.iter().rev().filter_map(|point| {
        Some(point.ns? / other.points.iter().find(|own| own.size == point.size)?.ns?)
    });
    ratios.take(2).all(|ratio| ratio > 1.0)
}

/// `measured` has the series of typical inputs first, if there is one.
fn summarize(
    study: &Study,
    Subject { solver, variables, .. }: &Subject,
    measured: Vec<(&Shape, &Series)>,
) -> Result<Option<Complexity>> {
    let shapes = study.shapes;
    let fitted = measured.into_iter().map(|(shape, series)| {
        (shape, series, complexity::time(variables.window(shapes, &series.points)).0)
    });
    let mut fitted: Vec<_> = fitted.collect();
    let is_above = |one: &Fit, other: &Fit| {
        let spans = one.span().zip(other.span());
        spans.is_some_and(|([least, _], [_, most])| least.order() > most.order())
    };
    // A shape that costs more at a small size may still grow more slowly.
    if let [(_, usual, typical), (_, hard, hardest)] = &fitted[..]
        && is_above(typical, hardest)
        && ends_above(usual, hard)
    {
        fitted.pop();
    }
    let Some((shape, series, _)) = fitted.pop() else { return Ok(None) };
    let extended = Extended::new(study, (solver, shape), series, variables.largest)?;
    let points = &extended.points[..];
    let (time, rests_on) = complexity::time(variables.window(shapes, points));
    let typical = fitted.pop().map(|(.., fit)| fit).filter(|fit| is_above(&time, fit));
    let (space, space_includes_input) =
        profiles::space(study, (solver, shape), variables.window(shapes, points))?;
    Ok(Some(Complexity {
        solver: solver.name.clone(),
        axis: variables.name(shapes),
        constants: variables.constants(shapes),
        form: variables.form(shapes, &time, rests_on),
        at_limit: extended.at_limit(study, variables, &time, series.start_up_ns.unwrap_or(0.0)),
        hot_line: profiles::hot_line(study, (solver, shape), points)?,
        hardest: shapes.describe(shape),
        time,
        rests_on,
        typical,
        space,
        space_includes_input,
    }))
}
