//! The one walk over rising sizes. It ends before a size that the budget has no time for.

use std::{ops::ControlFlow, time::Duration};

use super::lab::Lab;
use crate::error::Result;

/// Whether to go on after a size, and how much time must then be left for later work.
pub(crate) type Next = ControlFlow<(), Duration>;

pub(crate) const GO_ON: Next = ControlFlow::Continue(Duration::ZERO);
pub(crate) const STOP: Next = ControlFlow::Break(());

/// Visits `sizes` in turn. A result needs the first `needed` of them, so those may take overtime. Returns the
/// size at which the time ran out, if it did.
pub(crate) fn walk(
    lab: Lab,
    sizes: impl IntoIterator<Item = u64>,
    needed: usize,
    mut visit: impl FnMut(u64) -> Result<Next>,
) -> Result<Option<u64>> {
    let mut cost = Duration::ZERO;
    for (done, size) in sizes.into_iter().enumerate() {
        let has_time = if done < needed {
            done == 0 || lab.has_overtime_for(cost)
        } else {
            lab.has_time_for(cost)
        };
        if !has_time {
            return Ok(Some(size));
        }
        let began = lab.now();
        let ControlFlow::Continue(reserved) = visit(size)? else { break };
        // The next size takes longer than this one. The first also takes all that is done only once.
        cost = reserved + if done == 0 { Duration::ZERO } else { 2 * lab.since(began) };
    }
    Ok(None)
}
