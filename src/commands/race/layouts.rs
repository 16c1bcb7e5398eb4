//! Chooses the solvers that are timed in several layouts of their code.
//!
//! Where a loop lies within its cache line can be worth a fifth of its time. With one build of each solver,
//! that luck would be the same in every heat, and pass for a lead.

use std::time::Duration;

use rayon::prelude::*;

use super::{Options, row::Row, table::Table};
use crate::{catalog::SolverEntry, toolchain::layout::SHIFTS};

/// A race that has less time left than this is too brief to be worth further builds.
const LEAST_TIME: Duration = Duration::from_secs(2);

/// Gives layouts to the compiled sources that have a close rival, on the workloads where half of the time pays
/// for that. Returns how long the builds took.
pub(super) fn link(tables: &mut [Table], options: &Options) -> Duration {
    let (lab, began) = (options.lab, options.lab.now());
    if options.only_winners.is_some() || !lab.has_time_for(LEAST_TIME) {
        return Duration::ZERO;
    }
    let cost = |rows: &Vec<&mut Row>| {
        let heat: f64 = rows.iter().map(|row| row.whole.least_heat_ns()).sum();
        Duration::from_nanos(heat as u64) * (SHIFTS.len() * options.heats) as u32
    };
    let mut workloads: Vec<Vec<&mut Row>> =
        tables.iter_mut().map(Table::with_close_rivals).collect();
    workloads.sort_by_key(cost);
    let mut total = Duration::ZERO;
    let affordable = workloads.into_iter().take_while(|rows| {
        total += cost(rows);
        lab.has_time_for(2 * total)
    });
    let rows: Vec<&mut Row> =
        affordable.flatten().filter(|row| row.solver.builds.is_native()).collect();
    let mut solvers: Vec<&SolverEntry> = rows.iter().map(|row| row.solver).collect();
    solvers.sort_by_key(|solver| &solver.name);
    solvers.dedup_by(|a, b| a.name == b.name);
    solvers.par_iter().for_each(|solver| _ = solver.builds.has_layouts());
    for row in rows.into_iter().filter(|row| row.solver.builds.has_layouts()) {
        row.result.layouts = Some(SHIFTS.len());
    }
    lab.since(began)
}
