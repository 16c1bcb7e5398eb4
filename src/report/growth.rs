//! How sweeps and fits read.

use super::{Block, check, document::listing, units};
use crate::{
    api::{Claim, Class, Metric},
    results::{ClaimRow, CutOff, Estimate, Fit, Reason, Sweep, Verdict},
};

/// Everything about one sweep, with `charts` after the table of classes.
pub(crate) fn sweep(sweep: &Sweep, charts: Vec<Block>) -> Vec<Block> {
    let mut blocks =
        vec![Block::heading(4, format!("along {}: {}", sweep.axis, sweep.about)), classes(sweep)];
    blocks.extend(charts);
    blocks.extend(check::findings(&sweep.failures, &sweep.disputes));
    if !sweep.unconfirmed.is_empty() {
        let sizes: Vec<String> = sweep.unconfirmed.iter().copied().map(units::whole).collect();
        blocks.push(Block::Paragraph(format!(
            "Only one solver reached {} = {}, so nothing confirms its answers there.",
            sweep.axis,
            listing(&sizes)
        )));
    }
    if !sweep.claims.is_empty() {
        blocks.push(claims(sweep));
    }
    if !sweep.crossovers.is_empty() {
        let rows = sweep.crossovers.iter().map(|swap| {
            vec![
                format!("{} - {}", units::whole(swap.low), units::whole(swap.high)),
                swap.faster_below.clone(),
                swap.faster_above.clone(),
            ]
        });
        let table = Block::table(
            &[&format!(">crossover in {}", sweep.axis), "faster below", "faster above"],
            rows,
        );
        blocks.push(Block::Folded {
            summary: units::some(sweep.crossovers.len() as u64, "crossover"),
            blocks: vec![table],
        });
    }
    blocks
}

/// The exponents and remarks behind the table of classes.
pub(crate) fn details(sweep: &Sweep) -> Block {
    let names: Vec<String> =
        sweep.fits.iter().map(|row| format!("{}: {}", row.solver, row.metric)).collect();
    fits("series", names.iter().map(String::as_str).zip(sweep.fits.iter().map(|row| &row.fit)))
}

pub(crate) fn fits<'a>(title: &str, rows: impl Iterator<Item = (&'a str, &'a Fit)>) -> Block {
    let rows = rows.map(|(name, fit)| {
        let interval = |estimate: Option<Estimate>| {
            // Adding zero turns a -0.00 into 0.00.
            let show = |number: f64| format!("{:.2}", (number * 100.0).round() / 100.0 + 0.0);
            estimate
                .map(|e| format!("{} ({} to {})", show(e.value), show(e.low), show(e.high)))
                .unwrap_or_default()
        };
        let remarks = [
            fit.note.clone(),
            fit.from.map(|from| format!("from {} on", units::count(from))),
            (fit.steps > 0).then(|| units::some(fit.steps.into(), "step")),
            (fit.outliers > 0).then(|| units::some(fit.outliers.into(), "outlier")),
        ];
        vec![
            name.into(),
            fit.class.map_or("cannot tell".into(), |class| class.to_string()),
            if fit.class.is_some() { rivals(fit).join(", ") } else { String::new() },
            interval(fit.exponent),
            interval(fit.base),
            remarks.into_iter().flatten().collect::<Vec<_>>().join("; "),
        ]
    });
    Block::table(&[title, "class", "not ruled out", ">exponent", ">base", "remarks"], rows)
}

fn classes(sweep: &Sweep) -> Block {
    let rows = sweep.series.iter().map(|series| {
        let classes = Metric::MEASURED
            .map(|metric| sweep.fit(&series.solver, metric).map(brief).unwrap_or_default());
        [
            vec![series.solver.clone()],
            classes.into(),
            vec![
                series.start_up_ns.map(units::time).unwrap_or_default(),
                series.cut_off.map(cut_off).unwrap_or_default(),
            ],
        ]
        .concat()
    });
    Block::table(
        &[
            "solver",
            "time",
            "states",
            "frontier",
            "heap",
            "allocations",
            "steps",
            "memory",
            ">start-up, left out",
            "timing cut off",
        ],
        rows,
    )
}

/// A fit in a few characters, such as `4.02^n`, `1 from 128` or `n or n log n`.
pub(super) fn brief(fit: &Fit) -> String {
    let best = match (fit.class, fit.exponent, fit.base) {
        (None, ..) => return "cannot tell".into(),
        (Some(Class::Power), Some(exponent), _) => format!("n^{:.2}", exponent.value),
        (_, _, Some(base)) if base.value >= 1.1 => format!("{:.2}^n", base.value),
        (Some(class), ..) => class.to_string(),
    };
    let from = fit.from.map(|from| format!(" from {}", units::count(from))).unwrap_or_default();
    match &rivals(fit)[..] {
        [] => format!("{best}{from}"),
        rivals @ ([_] | [_, _]) => format!("{best}{from} or {}", rivals.join(" or ")),
        rivals => format!("{best}{from} or {} others", rivals.len()),
    }
}

fn rivals(fit: &Fit) -> Vec<String> {
    fit.also.iter().map(Class::to_string).collect()
}

fn cut_off(CutOff { size, reason }: CutOff) -> String {
    let reason = match reason {
        Reason::Time => "time budget",
        Reason::Memory => "memory budget",
        Reason::Declined => "declined",
        Reason::BeyondJudge => "wrong beyond the judge's limits",
        Reason::Failed => "FAILED",
        Reason::Unverified => "answers not verified",
    };
    format!("at {}: {reason}", units::whole(size))
}

/// Solvers whose rows would read the same share one.
fn claims(sweep: &Sweep) -> Block {
    let mut rows: Vec<Vec<String>> = Vec::new();
    for ClaimRow { solver, claim, verdict, reason } in &sweep.claims {
        let remarks: Vec<&str> =
            [claim.note.as_str(), reason].into_iter().filter(|text| !text.is_empty()).collect();
        let measured = sweep.fit(solver, claim.metric).map(brief).unwrap_or_default();
        let row = vec![
            statement(claim),
            solver.clone(),
            measured,
            self::verdict(*verdict).into(),
            remarks.join("; "),
        ];
        match rows.iter_mut().find(|known| known[0] == row[0] && known[2..] == row[2..]) {
            Some(known) => known[1] += &format!(", {solver}"),
            None => rows.push(row),
        }
    }
    rows.sort_by(|a, b| a[0].cmp(&b[0]));
    Block::table(&["claim", "solver", "measured", "verdict", "remarks"], rows)
}

pub(super) fn statement(claim: &Claim) -> String {
    let class = match (claim.class, claim.parameter) {
        (Class::Exponential, Some(base)) => format!("{base}^n"),
        (Class::Power, Some(exponent)) => format!("n^{exponent}"),
        (class, _) => class.to_string(),
    };
    format!("{} is {}{class}", claim.metric, if claim.is_upper_bound { "at most " } else { "" })
}

fn verdict(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Agrees => "agrees",
        Verdict::Disagrees => "DISAGREES",
        Verdict::CannotTell => "cannot tell",
    }
}

/// How the claims of all sweeps fared, if there are any.
pub(crate) fn claims_summary(sweeps: &[Sweep]) -> Option<String> {
    let all = || sweeps.iter().flat_map(|sweep| &sweep.claims);
    let having = |verdict| all().filter(move |row| row.verdict == verdict);
    let against = having(Verdict::Disagrees).map(|row| {
        format!(
            " Against the data: {}, \"{}\" along {}.",
            row.solver,
            statement(&row.claim),
            row.claim.axis
        )
    });
    (all().count() > 0).then(|| {
        format!(
            "Of {} about growth, the data agree with {}, disagree with {} and cannot tell for {}.{}",
            units::some(all().count() as u64, "claim"),
            having(Verdict::Agrees).count(),
            having(Verdict::Disagrees).count(),
            having(Verdict::CannotTell).count(),
            against.collect::<String>(),
        )
    })
}
