//! How sweeps and fits read.

use super::{
    Block, check,
    class::{brief, word},
    divergence,
    document::listing,
    lines, units,
};
use crate::{
    api::{Claim, Class, Metric},
    results::{ClaimRow, CutOff, Estimate, Fit, ProblemRecord, Reason, Series, Sweep, Verdict},
    stats::complexity,
};

/// Everything about one sweep, with `charts` after the table of classes.
pub(crate) fn sweep(sweep: &Sweep, charts: Vec<Block>) -> Vec<Block> {
    let mut blocks =
        vec![Block::heading(4, format!("along {}: {}", sweep.axis, sweep.about)), classes(sweep)];
    let leading = sweep.series.iter().filter_map(|series| {
        Some(format!("{}, {}", series.solver, lines::leading(&series.lines).first()?))
    });
    blocks.push(Block::List(leading.collect()));
    blocks.extend(charts);
    blocks.extend(check::findings(&sweep.failures, &sweep.disputes));
    if !sweep.unconfirmed.is_empty() {
        let sizes: Vec<String> = sweep.unconfirmed.iter().copied().map(units::whole).collect();
        let noun = if sizes.len() == 1 { "size" } else { "sizes" };
        blocks.push(Block::Paragraph(format!(
            "Only one solver reached the {noun} {}, so nothing confirms its answers there.",
            listing(&sizes)
        )));
    }
    if !sweep.claims.is_empty() {
        let measured = |row: &ClaimRow| {
            sweep
                .named_fit(&row.solver, row.claim.metric, row.claim.counter.as_deref())
                .map(|fit| fit.formula.clone().unwrap_or_else(|| brief(fit)))
        };
        blocks.push(claims(&sweep.claims, statement, measured));
        blocks.push(Block::List(divergence::sentences(sweep)));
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
    let names: Vec<String> = sweep
        .fits
        .iter()
        .map(|row| format!("{}: {}", row.solver, measure(row.metric, row.counter.as_deref())))
        .collect();
    fits("series", names.iter().map(String::as_str).zip(sweep.fits.iter().map(|row| &row.fit)))
}

pub(crate) fn fits<'a>(title: &str, rows: impl Iterator<Item = (&'a str, &'a Fit)>) -> Block {
    let rows = rows.map(|(name, fit)| {
        let show = units::hundredths;
        let interval = |estimate: Option<Estimate>| {
            estimate
                .map(|e| format!("{} ({} to {})", show(e.value), show(e.low), show(e.high)))
                .unwrap_or_default()
        };
        let remarks = [
            fit.note.clone(),
            fit.formula.as_ref().map(|formula| format!("exactly {formula}")),
            fit.local_exponent.map(|slope| format!("the last sizes go as n^{}", show(slope))),
            fit.from.map(|from| format!("from {} on", units::count(from))),
            (fit.steps > 0).then(|| units::some(fit.steps.into(), "step")),
            (fit.outliers > 0).then(|| units::some(fit.outliers.into(), "outlier")),
        ];
        vec![
            name.into(),
            fit.class
                .filter(|_| fit.is_telling())
                .map_or("cannot tell".into(), |class| class.to_string()),
            rivals(fit).join(", "),
            interval(fit.exponent),
            interval(fit.base),
            remarks.into_iter().flatten().collect::<Vec<_>>().join("; "),
        ]
    });
    Block::table(&[title, "class", "not ruled out", ">exponent", ">base", "remarks"], rows)
}

/// The growth of one metric of one solver, as tables and the legends of charts give it.
pub(crate) fn cell(sweep: &Sweep, series: &Series, metric: Metric) -> String {
    match sweep.fit(&series.solver, metric) {
        Some(fit)
            if metric == Metric::Steps && complexity::steps_miss_work(&series.points, fit) =>
        {
            format!("{}, but they miss work", brief(fit))
        }
        fit => fit.map(brief).unwrap_or_default(),
    }
}

fn classes(sweep: &Sweep) -> Block {
    let rows = sweep.series.iter().map(|series| {
        let classes = Metric::MEASURED.map(|metric| cell(sweep, series, metric));
        let counters = series.counters().into_iter().filter_map(|name| {
            Some(format!(
                "{name}: {}",
                brief(sweep.named_fit(&series.solver, Metric::Counter, Some(name))?)
            ))
        });
        [
            vec![series.solver.clone()],
            classes.into(),
            vec![counters.collect::<Vec<_>>().join("; ")],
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
            "its own counts",
            ">start-up, left out",
            "timing cut off",
        ],
        rows,
    )
}

/// What a metric is called, such as `heap` or `strings per state`.
pub(crate) fn measure(metric: Metric, counter: Option<&str>) -> String {
    match (metric, counter) {
        (Metric::CounterPerState, Some(name)) => format!("{name} per state"),
        (_, Some(name)) => name.into(),
        (_, None) => metric.to_string().replace('-', " "),
    }
}

/// Every class that is left, but for the one that is named.
fn rivals(fit: &Fit) -> Vec<String> {
    let is_listed = |&class: &Class| {
        fit.allows(class) && fit.class.is_some_and(|best| best != class || !fit.is_telling())
    };
    Class::ALL.into_iter().filter(is_listed).map(|class| class.to_string()).collect()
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
pub(crate) fn claims(
    claims: &[ClaimRow],
    statement: fn(&Claim) -> String,
    measured: impl Fn(&ClaimRow) -> Option<String>,
) -> Block {
    let mut rows: Vec<Vec<String>> = Vec::new();
    for judged @ ClaimRow { solver, claim, verdict, reason } in claims {
        let remarks: Vec<&str> =
            [claim.note.as_str(), reason].into_iter().filter(|text| !text.is_empty()).collect();
        let measured = measured(judged).unwrap_or_default();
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

pub(crate) fn statement(claim: &Claim) -> String {
    let class = match (claim.class, claim.parameter) {
        (Class::Exponential, Some(base)) => format!("{base}^n"),
        (Class::Power, Some(exponent)) => format!("n^{exponent}"),
        (class, _) => word(class),
    };
    stating(claim, &class)
}

pub(crate) fn stating(claim: &Claim, growth: &str) -> String {
    let bound = if claim.is_upper_bound { "at most " } else { "" };
    format!("{}: {bound}{growth}", measure(claim.metric, claim.counter.as_deref()))
}

fn verdict(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Agrees => "agrees",
        Verdict::Disagrees => "DISAGREES",
        Verdict::CannotTell => "cannot tell",
    }
}

/// How the claims of all sweeps fared, if there are any.
pub(crate) fn claims_summary(problem: &ProblemRecord) -> Option<String> {
    let all = || problem.claims();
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
