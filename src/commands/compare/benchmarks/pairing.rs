//! Finds the benchmarks that both sides have, by running each job once on each side.

use indexmap::IndexMap;

use crate::{
    commands::{
        compare::entries,
        suite::{Job, Report, Suite, WHOLE, selects},
    },
    engine::{lab::Lab, ledger::State},
    error::{Error, Result, excerpt},
    executor::{Call, Executor},
    results::{Comparison, TimeRow},
    toolchain::layout::Linker,
};

/// A figure with this much rounding could not show a change anyway.
const DATA_ROUNDING: f64 = 0.005;

#[derive(Default)]
pub(crate) struct Side {
    pub label: String,
    /// Both sides have the same ones, in the same order.
    pub suites: Vec<Suite>,
}

#[derive(Clone, Copy)]
pub(super) struct Wanted<'a> {
    /// With none, it is all.
    pub names: &'a [String],
    pub only: Option<&'a TimeRow>,
}

#[derive(Default)]
pub(super) struct Paired {
    pub pairs: Vec<Pair>,
    pub rows: Vec<TimeRow>,
    /// Those of the old and the new side, for each suite that has a pair.
    pub linkers: Vec<[Option<Linker>; 2]>,
    /// The names that could have been asked for.
    pub offered: Vec<String>,
}

/// One job on both sides.
pub(super) struct Pair {
    pub calls: [Call; 2],
    /// The place of its linkers.
    pub suite: usize,
    /// The place of each of its rows, and the name of its time in each side's report. The whole run has none.
    pub rows: Vec<(usize, Option<[String; 2]>)>,
}

impl Wanted<'_> {
    fn has(&self, suite: &str, name: &str) -> bool {
        match self.only {
            Some(row) => row.problem == suite && row.workload == name,
            None => self.names.is_empty() || self.names.iter().any(|wanted| selects(wanted, name)),
        }
    }

    /// A job with several results has rows whose names begin with its own.
    fn may_need(&self, suite: &str, job: &Job) -> bool {
        let mut asked = self.names.iter().chain(self.only.map(|row| &row.workload));
        job.name.as_ref().is_none_or(|name| {
            self.has(suite, name) || asked.any(|row| row.starts_with(&format!("{name} (")))
        })
    }
}

/// What only one side has, or what cannot be timed, is listed in `result`.
pub(super) fn pair(
    lab: Lab,
    [old, new]: &[Side; 2],
    wanted: Wanted,
    result: &mut Comparison,
) -> Result<Paired> {
    let mut paired = Paired::default();
    let count = new.suites.iter().flat_map(|suite| &suite.jobs).map(Vec::len).sum::<usize>();
    lab.progress.begin("try the benchmarks", count as u64);
    for (before, after) in old.suites.iter().zip(&new.suites) {
        let suite = &after.name;
        let (old_jobs, new_jobs) = match (&before.jobs, &after.jobs) {
            (Ok(old), Ok(new)) => (old, new),
            (Ok(_), Err(error)) => return Err(error.clone()),
            (Err(error), _) => {
                let cause: Vec<String> =
                    error.to_string().lines().take(2).map(String::from).collect();
                result.skipped.push(format!("{suite}: {}", cause.join(": ")));
                lab.ledger.enter(["", suite, ""], State::Exempt(cause.join(": ")));
                continue;
            }
        };
        let id = |job: &Job| format!("{suite}/{}", job.name.as_deref().unwrap_or(WHOLE));
        let is_gone = |job: &&Job| new_jobs.iter().all(|other| other.name != job.name);
        result.removed.extend(old_jobs.iter().filter(is_gone).map(id));
        let first = paired.pairs.len();
        for job in new_jobs {
            paired.offered.extend(job.name.clone());
            match old_jobs.iter().find(|other| other.name == job.name) {
                None => result.added.push(id(job)),
                Some(other) if wanted.may_need(suite, job) => {
                    paired.add(lab, suite, [other, job], wanted, result)?
                }
                Some(_) => {}
            }
            lab.progress.step();
        }
        if paired.pairs.len() > first {
            paired.linkers.push([before.linker.clone(), after.linker.clone()]);
        }
    }
    for (names, side) in [(&result.added, "new"), (&result.removed, "old")] {
        let state = State::Exempt(format!("only the {side} side has it"));
        names.iter().for_each(|name| lab.ledger.enter(["", name, ""], state.clone()));
    }
    Ok(paired)
}

impl Paired {
    fn add(
        &mut self,
        lab: Lab,
        suite: &str,
        jobs: [&Job; 2],
        wanted: Wanted,
        result: &mut Comparison,
    ) -> Result<()> {
        let (calls, [old, new]) = try_both(lab.executor, jobs)?;
        let job = jobs[1].name.as_deref();
        let (before, after) = (&old.times.by_name, &new.times.by_name);
        let name = |key: &String| match job {
            Some(job) if after.len() <= 1 => job.to_string(),
            Some(job) => format!("{job} ({})", key.rsplit("::").next().unwrap_or(key)),
            None => key.clone(),
        };
        let id = |key: &String| format!("{suite}/{}", name(key));
        let is_gone = |key: &&String| counterpart(key, before, after).is_none();
        result.removed.extend(before.keys().filter(is_gone).map(id));
        let skip =
            |result: &mut Comparison, name: &str, state: fn(String) -> State, cause: &str| {
                if wanted.has(suite, name) {
                    entries::skip(lab, result, &TimeRow::untimed(suite, name, ""), state, cause)
                }
            };

        let (mut found, is_of_a_tool) =
            (Vec::new(), old.times.is_of_a_tool && new.times.is_of_a_tool);
        for (key, time) in after {
            match (counterpart(key, after, before).map(|other| (other, &before[other])), time) {
                (None, _) => result.added.push(id(key)),
                (Some((_, Ok(old))), Ok(new))
                    if !is_of_a_tool && old == new && new.rounding > DATA_ROUNDING =>
                {
                    skip(
                        result,
                        &name(key),
                        State::Exempt,
                        "it is the same round figure on both sides, so it is taken for data",
                    )
                }
                (Some((other, Ok(_))), Ok(_)) => {
                    found.push((name(key), Some([other.clone(), key.clone()])))
                }
                (Some((_, Err(cause))), _) => skip(result, &name(key), State::Exempt, cause),
                (Some((_, Ok(_))), Err(cause)) => {
                    return Err(Error::Process(format!(
                        "{} gave no time for {key}: {cause}",
                        calls[1].about
                    )));
                }
            }
        }
        // A harness runs for a fixed time, however slow the code is. So the whole run cannot stand in for its results.
        let unread = new.times.unread.as_ref().or(old.times.unread.as_ref());
        match (job, unread) {
            (_, Some(line)) => {
                let cause = format!(
                    "it prints results in a form that cannot be read, such as `{}`. Have it print one that `solverlab fit` reads",
                    excerpt(line.trim())
                );
                skip(result, job.unwrap_or(WHOLE), State::NotJudged, &cause)
            }
            (Some(job), _) if after.is_empty() => {
                let state = if new.has_ignored { State::Exempt } else { State::NotJudged };
                skip(result, job, state, "it reported no time")
            }
            (None, _) if !is_of_a_tool && (old.has_left_work || new.has_left_work) => skip(
                result,
                WHOLE,
                State::NotJudged,
                "it ends while its work goes on in the background. End the command with `wait`",
            ),
            (None, _) if !is_of_a_tool => found.push((WHOLE.into(), None)),
            _ => {}
        }

        self.offered
            .extend(found.iter().map(|(name, _)| name.clone()).filter(|name| Some(&**name) != job));
        found.retain(|(name, _)| wanted.has(suite, name));
        let rows: Vec<_> =
            (self.rows.len()..).zip(found.iter().map(|(_, key)| key.clone())).collect();
        self.rows.extend(found.iter().map(|(name, _)| TimeRow::untimed(suite, name, "")));
        if !rows.is_empty() {
            self.pairs.push(Pair { calls, suite: self.linkers.len(), rows });
        }
        Ok(())
    }
}

/// The name that `others` have for this benchmark of `own`. A tool names its package or its file only where it
/// has several, which may be so on one side alone.
fn counterpart<'a, T>(
    name: &String,
    own: &IndexMap<String, T>,
    others: &'a IndexMap<String, T>,
) -> Option<&'a String> {
    let extends = |long: &str, short: &str| {
        long.strip_suffix(short).is_some_and(|start| start.ends_with(['.', ':']))
    };
    let is_akin = |a: &str, b: &str| extends(a, b) || extends(b, a);
    others.get_key_value(name).map(|found| found.0).or_else(|| {
        let mut akin =
            others.keys().filter(|other| !own.contains_key(*other) && is_akin(name, other));
        let only = akin.next().filter(|_| akin.next().is_none())?;
        (own.keys().filter(|rival| !others.contains_key(*rival) && is_akin(rival, only)).count()
            == 1)
            .then_some(only)
    })
}

/// Both sides are run in the same way, which is the longer of the two that they need.
fn try_both(executor: &dyn Executor, jobs: [&Job; 2]) -> Result<([Call; 2], [Report; 2])> {
    let (new, old) = (jobs[1].choose_way(executor)?, jobs[0].choose_way(executor)?);
    let calls = jobs.map(|job| job.ways[old.0.max(new.0).min(job.ways.len() - 1)].clone());
    let reports = if old.0 == new.0 {
        [old.1, new.1]
    } else {
        [Report::of(executor, &calls[0])?, Report::of(executor, &calls[1])?]
    };
    Ok((calls, reports))
}
