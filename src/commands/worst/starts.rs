//! The inputs that `worst` begins its search from.

use crate::{
    api::Rng,
    catalog::{Build, Extent, ProblemEntry, SolverEntry, TestCase},
    engine::{batch::Batch, hardest::CostMeter, lab::Lab},
    error::{Error, Result},
};

/// The generated inputs of each kind that the search may begin from.
const STARTS: u64 = 7;

/// The first of `all`, and as many more as there is time for.
fn as_time_allows(
    all: impl Iterator<Item = Result<Vec<TestCase>>>,
    lab: Lab,
) -> Result<Vec<TestCase>> {
    let mut made = Vec::new();
    for more in all {
        made.extend(more?);
        if !lab.has_time() && !made.is_empty() {
            break;
        }
    }
    Ok(made)
}

/// An input in the shape that is hardest for the solver, as large as `--axis` and `--size` ask or else the largest.
pub(super) fn hardest(
    lab: Lab,
    (problem, solver): (&ProblemEntry, &SolverEntry),
    (axis, size): (Option<&str>, Option<u64>),
    seed: u64,
) -> Result<Option<TestCase>> {
    let Some(shapes) = &problem.inputs.shapes else { return Ok(None) };
    let name = axis.or(problem.inputs.axes.first().map(|first| &*first.name));
    let extent = match (size, shapes.sizes.iter().position(|own| Some(&*own.name) == name)) {
        (Some(size), Some(place)) => Extent { all: Extent::HELD, fixed: vec![(place, size)] },
        (None, _) if shapes.has_limits => Extent::of(shapes.largest()),
        _ => return Ok(None),
    };
    let hardest = CostMeter::new(lab, (problem, shapes), solver, Build::Plain, seed)
        .hardest(lab.time_left())?;
    let shape = hardest.map(|own| own.shape).filter(|shape| *shape != shapes.typical_shape());
    shape.map_or(Ok(None), |shape| shapes.draw(&shape, extent, seed))
}

/// Inputs of the size wanted, and of an eighth of it where that is still large enough to show a pattern.
pub(super) fn generated(
    lab: Lab,
    problem: &ProblemEntry,
    (axis, size): (Option<&str>, Option<u64>),
    seed: u64,
) -> Result<(Vec<TestCase>, Vec<TestCase>)> {
    let Some(size) = size else {
        let mut workloads = problem.select_workloads(&[]);
        workloads.retain(|workload| !workload.is_small);
        let turns = (0..STARTS).flat_map(|turn| workloads.iter().map(move |own| (turn, own)));
        let draw = |(turn, workload)| {
            Ok(Batch::of_workload(problem, workload, seed, Some(1), turn)?.cases)
        };
        let starts = as_time_allows(turns.map(|(turn, own)| draw((turn, *own))), lab)?;
        return match starts.is_empty() {
            true => Err(Error::Usage(format!(
                "{} has no generated workload to search from",
                problem.name
            ))),
            false => Ok((starts, Vec::new())),
        };
    };
    let axis = problem.axis_with_size(axis, size)?;
    let at = |size: u64| {
        let draw = |index| {
            TestCase::drawn(
                &axis.generate,
                size,
                &mut Rng::new(seed, &axis.name, index),
                format!("{} = {size}", axis.name),
            )
        };
        as_time_allows((0..STARTS).map(|index| Ok(vec![draw(index)?])), lab)
    };
    Ok((at(size)?, if size / 8 >= axis.limits.0.max(16) { at(size / 8)? } else { Vec::new() }))
}
