//! Runs each job once, and sorts the benchmarks that it finds into groups.

use indexmap::IndexMap;

use super::names;
use crate::{
    commands::{
        race::Wanted,
        suite::{Job, Report, Suite, WHOLE, selects},
    },
    engine::{lab::Lab, ledger::State},
    error::{Error, Result, excerpt},
    executor::Call,
    measurements::Time,
    results::RaceRow,
};

/// The members of one group at one parameter.
pub(super) struct Group {
    pub name: String,
    pub members: Vec<Member>,
}

pub(super) struct Member {
    /// The places of its suite, and of its run among the `calls`.
    pub suite: usize,
    pub call: usize,
    /// Its name in that run's report. A whole run has none.
    pub key: Option<String>,
    /// From the first run.
    pub first: Time,
    pub row: RaceRow,
}

/// The groups, and the runs that time their members.
pub(super) fn find(
    lab: Lab,
    suites: &[Suite],
    (wanted, are_whole): (Wanted, bool),
) -> Result<(Vec<Group>, Vec<Call>)> {
    let (mut groups, mut calls) = (IndexMap::<String, Vec<Member>>::new(), Vec::new());
    lab.progress.begin(
        "try the benchmarks",
        suites.iter().flat_map(|own| &own.jobs).flatten().count() as u64,
    );
    for (place, suite) in suites.iter().enumerate() {
        for job in suite.jobs.as_ref().map_err(Error::clone)? {
            let (way, report) = job.choose_way(lab.executor)?;
            let found = match are_whole {
                true => vec![whole(suite, &report)?],
                false => benchmarks(lab, suite, job, &report),
            };
            for ((workload, mut member), key, first) in found {
                let is_named = !are_whole && (suites.len() > 1 || workload.is_empty());
                let name = if is_named { format!("{}/{workload}", suite.name) } else { workload };
                let name = name.trim_end_matches('/');
                let members = groups.entry(name.into()).or_default();
                if members.iter().any(|own| own.row.solver == member) {
                    member = format!("{member} ({})", members.len() + 1);
                }
                let row = RaceRow::new(name, &member);
                members.push(Member { suite: place, call: calls.len(), key, first, row });
            }
            calls.push(job.ways[way].clone());
            lab.progress.step();
        }
    }
    Ok((select(lab, groups, wanted)?, calls))
}

/// The workload and the member, the name in the report, and the time.
type Found = ((String, String), Option<String>, Time);

fn whole(suite: &Suite, report: &Report) -> Result<Found> {
    let cause = match report {
        Report { has_left_work: true, .. } => {
            "it ends while its work goes on in the background. End it with `wait`"
        }
        Report { times, .. } if times.is_of_a_tool => {
            "it runs benchmarks, which go on for a fixed time however fast the code is. Give it as the only --run, to rank those"
        }
        _ => return Ok(((WHOLE.into(), suite.name.clone()), None, report.lasted)),
    };
    Err(Error::Usage(format!("`{}` cannot be timed whole: {cause}", excerpt(&suite.name))))
}

/// What has no time is entered in the ledger.
fn benchmarks(lab: Lab, suite: &Suite, job: &Job, report: &Report) -> Vec<Found> {
    let leave = |name: &str, why: String| lab.ledger.enter(["", name, ""], State::NotJudged(why));
    let (all, own) = (&report.times.by_name, job.name.as_ref().unwrap_or(&suite.name));
    if let Some(line) = &report.times.unread {
        leave(
            own,
            format!(
                "it prints results in a form that cannot be read, such as `{}`",
                excerpt(line.trim())
            ),
        );
    } else if all.is_empty() && job.name.is_some() && !report.has_ignored {
        leave(own, "it reported no time".into());
    }
    if all.values().flatten().any(|time| !time.is_ns) {
        lab.progress
            .note(&format!("{own} prints times with no unit, which are shown as nanoseconds"));
    }
    let found = all.iter().filter_map(|(key, time)| {
        let name = job.name.as_ref().filter(|_| all.len() == 1).unwrap_or(key);
        let time = time.clone().and_then(|own| {
            (own.value > 0.0).then_some(own).ok_or("it reported a time of zero".into())
        });
        let time = time.map_err(|cause| leave(name, cause)).ok()?;
        let parameter = job.parameter.map(|length| length + name.len().saturating_sub(own.len()));
        Some((names::split(name, parameter.or(time.parameter)), Some(key.clone()), time))
    });
    found.collect()
}

/// Those that are wanted, and have at least two members.
fn select(
    lab: Lab,
    mut groups: IndexMap<String, Vec<Member>>,
    wanted: Wanted,
) -> Result<Vec<Group>> {
    if let Some(name) =
        wanted.workloads.iter().find(|name| !groups.keys().any(|own| selects(name, own)))
    {
        return Err(Error::unknown("group", name, groups.keys().map(String::as_str)));
    }
    let members = || groups.values().flatten().map(|own| own.row.solver.as_str());
    if let Some(name) = wanted.solvers.iter().find(|name| members().all(|own| own != *name)) {
        return Err(Error::unknown("member of a group", name, members()));
    }
    let is_empty = groups.is_empty();
    groups.retain(|name, members| {
        members.retain(|own| wanted.solvers.is_empty() || wanted.solvers.contains(&own.row.solver));
        let is_wanted =
            wanted.workloads.is_empty() || wanted.workloads.iter().any(|own| selects(own, name));
        if let ([only], true) = (&members[..], is_wanted) {
            lab.progress
                .note(&format!("{} is alone in {name}, so it is not ranked", only.row.solver));
        }
        is_wanted && members.len() > 1
    });
    match groups.is_empty() {
        true if is_empty => Err(Error::Usage(
            "no benchmark has reported a time. To race whole commands, give --run once for each"
                .into(),
        )),
        true => Err(Error::Usage("no group has two benchmarks to rank against each other".into())),
        false => Ok(groups.into_iter().map(|(name, members)| Group { name, members }).collect()),
    }
}
