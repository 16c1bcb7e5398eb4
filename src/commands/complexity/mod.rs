//! What is its complexity, will it time out, and on which line? Each solver of a folder is swept on
//! the shape of input that is hardest for it.

mod limit;
mod space;
mod study;
mod variables;

use limit::Extended;
use study::Study;
use variables::Variables;

use super::{
    account::{Account, NO_TIME},
    sweeps,
};
use crate::{
    api::Metric,
    catalog::{Build, ProblemEntry, Shape, Shapes, SolverEntry, sizes},
    engine::{
        batch::Batch,
        hardest::{CostMeter, Hardest},
        lab::Lab,
        ledger::State,
        sweep::{Depth, Effort},
    },
    error::Result,
    results::{Complexity, Fit, HotLine, Kind, ProblemRecord, Reason, Series, Sweep},
    stats::{complexity, lines},
    thresholds::growth::FEWEST_SIZES,
};

/// Its part of the ledger.
pub(super) const PART: &str = "on its hardest inputs";
pub(crate) const TIMES: u32 = 5;

const NO_ANSWER: &str = "it has no answer in time to the smallest inputs, so nothing was measured. `check` may show why";

/// Up to this size, a shape may have no input although larger ones exist.
const TIGHT_SIZE: u64 = 64;

/// A solver with its hardest shape, and the sizes that its cost depends on.
struct Subject<'a> {
    solver: &'a SolverEntry,
    /// With the values as a size, if its cost grows with them.
    shapes: &'a Shapes,
    hardest: Hardest,
    variables: Variables,
}

/// A summary that a solver lacks is not judged, whatever its other sweeps show.
fn leave(account: Account, problem: &ProblemEntry, solver: &SolverEntry, why: &str) {
    match problem.is_brute_force(solver) {
        true => account.waive(solver, PART, why),
        false => account.enter(&solver.name, PART, State::NotJudged(why.into())),
    }
}

/// Adds the sweeps and the summary to `results`. Each solver takes up to [`TIMES`] times the time of the `effort`.
pub(super) fn run(lab: Lab, effort: Effort, results: &mut ProblemRecord) -> Result<()> {
    let Effort { problem, solvers, time, seed, .. } = effort;
    let Some(shapes) = &problem.inputs.shapes else { return Ok(()) };
    let account = Account::open(lab, problem);
    account.owe(solvers, PART);
    lab.progress
        .begin(&format!("seek the hardest inputs of {}", problem.name), solvers.len() as u64);
    let (mut subjects, mut solvers, began) = (Vec::new(), solvers.to_vec(), lab.now());
    // If some must be left out, the brute force matters least.
    solvers.sort_by_key(|solver| lab.budget.is_firm() && problem.is_brute_force(solver));
    for (place, &solver) in solvers.iter().enumerate() {
        // What follows the search takes several times as long.
        if place > 0 && !lab.has_overtime_for(lab.since(began) * (TIMES - 1)) {
            leave(account, problem, solver, NO_TIME);
            continue;
        }
        let meter = &mut CostMeter::new(lab, (problem, shapes), solver, Build::Plain, seed);
        meter.consider_values()?;
        match meter.hardest(time / 2)? {
            Some(hardest) => {
                let variables = Variables::find(lab.within(time), meter, &hardest)?;
                subjects.push(Subject { solver, shapes: meter.shapes, hardest, variables });
            }
            None => leave(account, problem, solver, NO_ANSWER),
        }
        lab.progress.step();
    }
    for shapes in [shapes].into_iter().chain(shapes.with_values.as_deref()) {
        let own: Vec<_> = subjects.iter().filter(|own| std::ptr::eq(own.shapes, shapes)).collect();
        measure(&Study { lab, problem, shapes, time, seed }, &own, results)?;
    }
    Ok(())
}

/// Sweeps the `subjects` on typical inputs and on their hardest, and sums each up.
fn measure(study: &Study, subjects: &[&Subject], results: &mut ProblemRecord) -> Result<()> {
    let Study { lab, problem, shapes, .. } = *study;
    let (account, typical_shape) = (Account::open(lab, problem), shapes.typical_shape());
    let mut sweeps = vec![(&typical_shape, sweep(study, &typical_shape, subjects)?)];
    for shape in subjects.iter().map(|own| &own.hardest.shape) {
        if sweeps.iter().all(|(swept, _)| *swept != shape) {
            let alike = subjects.iter().copied().filter(|own| own.hardest.shape == *shape);
            sweeps.push((shape, sweep(study, shape, &alike.collect::<Vec<_>>())?));
        }
    }
    for subject in subjects {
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
        let is_cut_short =
            !lab.has_time() && measured.iter().all(|own| *own.0 != subject.hardest.shape);
        let summary =
            if is_cut_short || is_wrong { None } else { summarize(study, subject, measured)? };
        match summary {
            Some(_) => account.enter(name, PART, State::Passed),
            None => leave(
                account,
                problem,
                subject.solver,
                if is_cut_short { NO_TIME } else { NO_ANSWER },
            ),
        }
        results.summary.extend(summary);
    }
    sweeps
        .iter()
        .flat_map(|(_, sweep)| sweep)
        .for_each(|sweep| account.record(&sweep.failures, &sweep.disputes));
    results.sweeps.extend(sweeps.into_iter().filter_map(|(_, sweep)| sweep));
    Ok(())
}

/// Whether [`run`] sweeps uniform inputs along the very axis that has this name.
pub(crate) fn sweeps_axis(shapes: &Shapes, name: &str) -> bool {
    matches!(&shapes.sizes[..], [only] if only.name == name)
}

/// `None` if there is no input of this shape.
fn sweep(study: &Study, shape: &Shape, subjects: &[&Subject]) -> Result<Option<Sweep>> {
    let Study { problem, shapes, seed, lab, .. } = *study;
    let most = subjects.iter().map(|subject| subject.variables.largest).max();
    let Some(most) = most.filter(|_| lab.has_overtime()) else {
        return Ok(None);
    };
    let is_typical = *shape == shapes.typical_shape();
    let sizes_grown = if let [only] = &shapes.sizes[..] { &only.name } else { "all sizes" };
    let name = if is_typical { sizes_grown.into() } else { format!("{sizes_grown}, hardest") };
    let axis = &shapes.axis(&name, shape, most);
    let solvers = &subjects.iter().map(|subject| subject.solver).collect::<Vec<_>>();
    let is_decisive = subjects.iter().any(|subject| subject.hardest.shape == *shape);
    let effort = Effort {
        problem,
        solvers,
        time: study.time / if is_decisive { 2 } else { 4 },
        depth: Depth::Brief,
        seed,
    };
    let along = |mut sizes: Vec<u64>| {
        sizes.retain(|&size| {
            size > TIGHT_SIZE || Batch::at_size(problem, axis, (size, 1), seed).is_ok()
        });
        match sweeps::run(lab, &effort.along(axis, &sizes)) {
            Err(error) if error.is_refused_input() => Ok(None),
            sweep => sweep.map(Some),
        }
    };
    let first = along(axis.sizes.clone())?;
    if !lab.has_time() {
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
    Subject { solver, variables, hardest, .. }: &Subject,
    measured: Vec<(&Shape, &Series)>,
) -> Result<Option<Complexity>> {
    let shapes = study.shapes;
    let fitted = measured.into_iter().map(|(shape, series)| {
        (shape, series, complexity::time(variables.window(shapes, &series.points)))
    });
    let mut fitted: Vec<_> = fitted.collect();
    let is_above = |one: &Fit, other: &Fit| {
        let spans = one.span().zip(other.span());
        spans.is_some_and(|([least, _], [_, most])| least.order() > most.order())
    };
    // A shape that costs more at a small size may still grow more slowly.
    if let [(_, usual, (typical, rests_on)), (_, hard, (hardest, _))] = &fitted[..]
        && is_above(typical, hardest)
        && (*rests_on == Metric::Steps || ends_above(usual, hard))
    {
        fitted.pop();
    }
    let Some((shape, series, _)) = fitted.pop() else { return Ok(None) };
    let extended = Extended::new(study, (solver, shape), series, variables.largest)?;
    let points = variables.window(shapes, &extended.points);
    let (mut time, rests_on) = complexity::time(points);
    if variables::falls_at_a_limit(points, &Vec::from_iter(shapes.sizes.iter().map(|own| own.most)))
    {
        time = Fit::default();
    }
    let typical = fitted.pop().map(|(.., (fit, _))| fit).filter(|fit| is_above(&time, fit));
    let hardest = Hardest { shape: shape.clone(), size: hardest.size };
    let (space, lines) = (space::find(study, solver, &hardest, points)?, lines::growth(points));
    let at_limit = extended.at_limit(study, variables, &time, series.start_up_ns.unwrap_or(0.0));
    let held_down = variables.held_down(shapes);
    Ok(Some(Complexity {
        solver: solver.name.clone(),
        axis: variables.name(shapes),
        constants: variables.constants(shapes),
        form: variables.form(shapes, &time, rests_on),
        // A smaller input than the largest can show only that the time is over the limit.
        at_limit: at_limit.filter(|own| held_down.is_empty() || own.low > own.time_limit),
        held_down,
        // Where the clock has overruled the steps, they miss the work that matters.
        hot_line: lines.first().filter(|_| rests_on == Metric::Steps).map(HotLine::from),
        lines,
        hardest: shapes.describe(shape),
        has_one_shape: shapes.traits.is_empty(),
        time,
        rests_on,
        typical,
        space: space.fit,
        space_includes_input: space.includes_input,
        space_is_upper_bound: space.is_upper_bound,
        stack: space.stack,
        space_hardest: shapes.describe(&space.shape),
    }))
}
