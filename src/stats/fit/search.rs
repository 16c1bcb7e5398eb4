//! Finds the least value of a function of one number.

/// The best of `grid`, refined between its neighbours. The grid guards against local minima.
///
/// `price` also gets the least so far, and may give up once it is sure not to beat that.
pub(super) fn minimize(
    grid: &[f64],
    refinements: usize,
    mut price: impl FnMut(f64, f64) -> f64,
) -> (f64, f64) {
    let (mut index, mut least) = (0, f64::INFINITY);
    for (place, &x) in grid.iter().enumerate() {
        let own = price(x, least);
        if own < least {
            (index, least) = (place, own);
        }
    }
    let mut best = (grid[index], least);
    let (mut low, mut high) =
        (grid[index.saturating_sub(1)], grid[(index + 1).min(grid.len() - 1)]);
    // Golden-section search: probe the wider side, and give up whatever lies beyond the loser.
    for _ in 0..refinements {
        let far = if best.0 - low > high - best.0 { low } else { high };
        let x = best.0 + 0.382 * (far - best.0);
        let probe = (x, price(x, best.1));
        let loser = if probe.1 < best.1 { std::mem::replace(&mut best, probe).0 } else { x };
        if loser < best.0 { low = loser } else { high = loser }
    }
    best
}

/// How far one can go from `inside` towards `limit` while `holds` stays true.
pub(super) fn edge(inside: f64, limit: f64, mut holds: impl FnMut(f64) -> bool) -> f64 {
    let mut reach = (limit - inside) / 1024.0;
    while holds(inside + reach) {
        if reach.abs() >= (limit - inside).abs() {
            return limit;
        }
        reach *= 2.0;
    }
    let (mut near, mut far) = (reach / 2.0, reach);
    for _ in 0..3 {
        let middle = near.midpoint(far);
        if holds(inside + middle) { near = middle } else { far = middle }
    }
    inside + far
}

pub(super) fn evenly(low: f64, high: f64, steps: usize) -> Vec<f64> {
    (0..=steps).map(|step| low + (high - low) * step as f64 / steps as f64).collect()
}
