//! What a reader in a hurry should know about one problem, in plain sentences.

use crate::{
    api::{Class, Metric},
    report::{check, class::brief, document::listing, units},
    results::{Fit, Placing, ProblemRecord, Race, Status, Sweep},
};

/// More solvers in first place than this are only counted. The charts show who they are.
const MOST_NAMED: usize = 4;

/// What went wrong.
pub(super) fn alarms(problem: &ProblemRecord) -> Vec<String> {
    let failures = problem
        .failures()
        .map(|failure| format!("{} failed ({}) and is not ranked.", failure.solver, failure.kind));
    let disputes =
        problem.disputes().map(|dispute| format!("Solvers disagree on {}.", dispute.origin));
    let in_pictures = problem.pictures.iter().filter(|picture| picture.has_findings());
    let in_pictures =
        in_pictures.map(|picture| format!("A solver failed in the picture \"{}\".", picture.title));
    failures.chain(disputes).chain(in_pictures).chain(check::uncaught(&problem.check)).collect()
}

/// Who passed the check.
pub(super) fn soundness(problem: &ProblemRecord) -> Option<String> {
    let sentences: Vec<String> =
        passed(problem).into_iter().chain(unproven(problem)).chain(exhibits(problem)).collect();
    let is_sound = alarms(problem).is_empty()
        && problem.check.solvers.len() > 1
        && problem
            .check
            .solvers
            .iter()
            .all(|row| matches!(row.status, Status::Passed | Status::WrongAsExpected));
    let answer = if is_sound { "Yes. " } else { "" };
    (!sentences.is_empty()).then(|| format!("Are they right? {answer}{}", sentences.join(" ")))
}

/// Who is fastest where, among the solvers that the problem's questions are about.
pub(super) fn featured(problem: &ProblemRecord) -> String {
    let leaders = problem.race.workloads.iter().filter_map(|workload| {
        let rows = || {
            problem
                .race
                .rows_of(&workload.name)
                .filter(|row| problem.is_featured(&row.solver) && row.placing.is_some())
        };
        let best = rows().next()?;
        let rivals = best.placing.iter().flat_map(|own| own.ties.iter().chain(&own.unsure));
        let is_level =
            |name: &&String| **name == best.solver || rivals.clone().any(|own| own == *name);
        let mut leaders: Vec<&String> = rows().map(|row| &row.solver).filter(is_level).collect();
        leaders.sort_unstable();
        Some((first_place(&leaders), workload.name.clone()))
    });
    let clauses: Vec<String> = grouped(leaders)
        .into_iter()
        .map(|(leaders, workloads)| format!("{leaders} on {}", listing(&workloads)))
        .collect();
    format!("Among these, {}.", clauses.join("; "))
}

/// How the solvers in a sweep's first chart grow.
pub(super) fn growth(problem: &ProblemRecord, sweep: &Sweep) -> String {
    let timed = sweep
        .series
        .iter()
        .filter(|series| series.points.iter().any(|point| point.ns.is_some()))
        .map(|series| series.solver.as_str());
    let (featured, others): (Vec<&str>, Vec<&str>) =
        timed.partition(|name| problem.is_featured(name));
    let shown = if featured.is_empty() { &others[..others.len().min(4)] } else { &featured };
    let time = growth_of(sweep, Metric::Time, shown).unwrap_or("was not fitted".into());
    match &*sweep.axis {
        "n" => format!("Time {time}."),
        axis => format!("With {axis} as the size n, time {time}."),
    }
}

/// The solvers in first place, and the others with their time over the best of those.
fn podium<'a>(
    placed: impl Iterator<Item = (&'a String, &'a Option<Placing>)>,
) -> (Vec<&'a String>, Vec<(&'a String, f64)>) {
    let placed = placed.filter_map(|(solver, placing)| Some((solver, placing.as_ref()?)));
    let (leaders, rest): (Vec<_>, Vec<_>) = placed.partition(|(_, placing)| placing.rank == 1);
    let lead = leaders.iter().map(|(_, placing)| placing.ratio.value).fold(f64::INFINITY, f64::min);
    let mut rest: Vec<_> =
        rest.iter().map(|(name, placing)| (*name, placing.ratio.value / lead)).collect();
    rest.sort_by(|a, b| a.1.total_cmp(&b.1));
    (leaders.into_iter().map(|(name, _)| name).collect(), rest)
}

fn first_place(leaders: &[&String]) -> String {
    match leaders {
        [only] => format!("{only} is fastest"),
        many if many.len() > MOST_NAMED => format!("{} solvers share first place", many.len()),
        few => format!("{} share first place", listing(few)),
    }
}

pub(super) fn overall(race: &Race) -> Option<String> {
    let (leaders, rest) = podium(race.overall.iter().map(|total| (&total.solver, &total.placing)));
    let opening = match &leaders[..] {
        [] => return None,
        [only] if rest.is_empty() => return Some(format!("{only} is the only solver ranked.")),
        [only] => format!("{only}."),
        several => format!("{}.", first_place(several)),
    };
    let next = rest.first().map(|(name, ratio)| {
        format!(" The next, {name}, takes {} times as long.", units::number(*ratio))
    });
    Some(opening + &next.unwrap_or_default())
}

/// A sentence for each set of winners.
pub(super) fn winners(race: &Race) -> Option<String> {
    let results =
        race.workloads.iter().filter(|_| race.workloads.len() > 1).filter_map(|workload| {
            let (mut leaders, rest) =
                podium(race.rows_of(&workload.name).map(|row| (&row.solver, &row.placing)));
            leaders.sort_unstable();
            (!leaders.is_empty() && leaders.len() + rest.len() > 1)
                .then(|| (first_place(&leaders), workload.name.clone()))
        });
    let sentences = grouped(results).into_iter();
    let sentences =
        sentences.map(|(winners, workloads)| format!("{winners} on {}.", listing(&workloads)));
    sentences.reduce(|all, next| format!("{all} {next}"))
}

/// Solvers that grow alike share a clause.
fn growth_of(sweep: &Sweep, metric: Metric, solvers: &[&str]) -> Option<String> {
    let groups = grouped(
        solvers.iter().filter_map(|&name| Some((manner(sweep.fit(name, metric)?), name.into()))),
    );
    let clauses = groups.iter().map(|(manner, alike)| match alike.len() {
        count if count == solvers.len() && count > 2 => format!("{manner} for all {count}"),
        _ => format!("{manner} for {}", listing(alike)),
    });
    (!groups.is_empty()).then(|| clauses.collect::<Vec<_>>().join("; it "))
}

/// Names every class that the data leave open, or none.
fn manner(fit: &Fit) -> String {
    let words = brief(fit);
    match words.split(' ').next() {
        _ if !fit.is_telling() => "has no clear class".into(),
        Some("constant") => format!("is {words}"),
        _ if fit.class == Some(Class::Exponential) && fit.also.is_empty() => {
            "grows exponentially".into()
        }
        Some("between") => format!("lies {words}"),
        _ => format!("grows as {words}"),
    }
}

/// The values of each key, in the order in which the keys first come.
fn grouped(pairs: impl Iterator<Item = (String, String)>) -> Vec<(String, Vec<String>)> {
    let mut groups: Vec<(String, Vec<String>)> = Vec::new();
    for (key, value) in pairs {
        match groups.iter_mut().find(|(known, _)| *known == key) {
            Some((_, values)) => values.push(value),
            None => groups.push((key, vec![value])),
        }
    }
    groups
}

fn passed(problem: &ProblemRecord) -> Option<String> {
    let passed = problem.check.solvers.iter().filter(|row| {
        row.status == Status::Passed
            && problem.failures().all(|failure| failure.solver != row.solver)
    });
    let cases = units::some(problem.check.cases, "case");
    let cases = match passed.clone().map(|row| row.agreed).min()? {
        fewest if fewest == problem.check.cases => format!("all {cases}"),
        fewest => format!("at least {} of its {cases}", units::whole(fewest)),
    };
    if let [only] = &problem.check.solvers[..]
        && problem.reference.as_ref() == Some(&only.solver)
    {
        return Some(format!(
            "{} ran without a fault on {cases}. It is the reference, so no other solver confirmed its answers.",
            only.solver
        ));
    }
    Some(format!("{} passed the check, on {cases}.", units::some(passed.count() as u64, "solver")))
}

/// The solvers that neither passed nor failed.
fn unproven(problem: &ProblemRecord) -> impl Iterator<Item = String> {
    let openings = [
        (Status::AgreesWithOthers, "With no reference, the check shows only agreement for"),
        (Status::CannotTell, "The check cannot tell right from wrong for"),
    ];
    openings.into_iter().filter_map(|(status, opening)| {
        let rows = problem.check.solvers.iter().filter(|row| row.status == status);
        let names: Vec<&String> = rows.map(|row| &row.solver).collect();
        (!names.is_empty()).then(|| format!("{opening} {}.", listing(&names)))
    })
}

fn exhibits(problem: &ProblemRecord) -> Option<String> {
    let names: Vec<&String> =
        problem.check.exhibits.iter().map(|exhibit| &exhibit.solver).collect();
    (!names.is_empty())
        .then(|| format!("The check caught the known-wrong {}, as it should.", listing(&names)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::Class::*;

    #[test]
    fn many_leaders_are_counted() {
        let names = ["a", "b", "c", "d", "e"].map(String::from);
        let names = names.each_ref();
        assert_eq!(first_place(&names[..4]), "a, b, c and d share first place");
        assert_eq!(first_place(&names), "5 solvers share first place");
    }

    #[test]
    fn growth_is_told_in_the_words_of_the_legend() {
        for (class, also, words) in [
            (Some(Linear), vec![], "grows as n"),
            (Some(Quadratic), vec![Power], "grows as about n^2"),
            (Some(Linearithmic), vec![Linear, Power], "lies between n and n log n"),
            (Some(Constant), vec![], "is constant"),
            (Some(Exponential), vec![], "grows exponentially"),
            (Some(Sqrt), vec![Constant, Log, Linear], "has no clear class"),
            (None, vec![Linear], "has no clear class"),
        ] {
            assert_eq!(manner(&Fit { class, also, ..Fit::default() }), words);
        }
        let late = Fit { class: Some(Linear), from: Some(64.0), ..Fit::default() };
        assert_eq!(manner(&late), "grows as n from n = 64");
        let base = Some(crate::results::Estimate { value: 1.44, low: 1.3, high: 1.6 });
        let steep = Fit { class: Some(Exponential), also: vec![Power], base, ..Fit::default() };
        assert_eq!(manner(&steep), "grows as 1.44^n or a power of n");
    }
}
