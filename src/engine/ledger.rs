//! What a run owes, and how each entry has ended. The exit code and the last lines of output follow from it alone.
//!
//! A command begins by entering all that it owes, and its work pays the entries off. So a pass must be
//! earned: whatever is forgotten stays owed, and shows as not judged.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::results::{Conclusion, Remark};

/// How an entry stands. A later state replaces an earlier one only if it comes later in this list.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum State {
    Owed,
    /// Left out by this rule, which lets off its subject altogether.
    Exempt(String),
    /// Left out by this rule. Its subject must still pass some other entry.
    Waived(String),
    Passed,
    /// With the reason.
    NotJudged(String),
    /// With what was found.
    Finding(String),
}

struct Entry {
    problem: String,
    /// A solver, a file or a benchmark.
    subject: String,
    /// Such as "on the given cases". It is empty for the subject as a whole.
    part: String,
    state: State,
}

#[derive(Default)]
pub(crate) struct Ledger(Mutex<Vec<Entry>>);

impl Ledger {
    fn entries(&self) -> MutexGuard<'_, Vec<Entry>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds the entry for this part of this subject, or moves it on to `state`.
    pub fn enter(&self, [problem, subject, part]: [&str; 3], state: State) {
        let mut entries = self.entries();
        match entries
            .iter_mut()
            .find(|own| [&own.problem, &own.subject, &own.part] == [problem, subject, part])
        {
            Some(entry) if entry.state < state => entry.state = state,
            Some(_) => {}
            None => {
                let [problem, subject, part] = [problem, subject, part].map(String::from);
                entries.push(Entry { problem, subject, part, state });
            }
        }
    }

    pub fn conclusion(&self) -> Conclusion {
        conclude(&self.entries())
    }
}

fn conclude(entries: &[Entry]) -> Conclusion {
    let has_several_problems =
        entries.iter().any(|entry| ![&*entries[0].problem, ""].contains(&&*entry.problem));
    let has_pass = entries.iter().any(|entry| entry.state == State::Passed);
    let mut conclusion = Conclusion::default();
    for entry in entries {
        let states = entries
            .iter()
            .filter(|own| (&own.problem, &own.subject) == (&entry.problem, &entry.subject));
        let worst = states.map(|own| &own.state).max().unwrap_or(&entry.state);
        let (list, why) = match (&entry.state, worst) {
            (State::Finding(what), _) => (&mut conclusion.findings, what.as_str()),
            // What else is open about a subject matters again once its finding is mended.
            (State::Passed, _) | (_, State::Finding(_)) => continue,
            (State::NotJudged(why), _) => (&mut conclusion.not_judged, why.as_str()),
            (_, State::NotJudged(_)) => continue,
            (State::Owed, _) => (&mut conclusion.not_judged, "the run did not get to it"),
            (State::Waived(rule), State::Waived(_)) => (&mut conclusion.not_judged, rule.as_str()),
            (State::Exempt(rule), _) if !has_pass => (&mut conclusion.not_judged, rule.as_str()),
            (State::Waived(rule) | State::Exempt(rule), _) => {
                (&mut conclusion.waived, rule.as_str())
            }
        };
        let problem = if has_several_problems && !entry.problem.is_empty() {
            format!("{}/", entry.problem)
        } else {
            String::new()
        };
        let subject = format!("{problem}{}", entry.subject);
        let what = format!("{subject} {}", entry.part).trim_end().into();
        list.push(Remark { subject, what, why: why.into() });
    }
    if entries.is_empty() {
        let [subject, what, why] =
            ["the run", "the run", "it had nothing to judge"].map(String::from);
        conclusion.not_judged.push(Remark { subject, what, why });
    }
    conclusion
}

#[cfg(test)]
mod tests {
    use super::{State::*, *};

    #[test]
    fn only_a_ledger_with_nothing_open_and_something_passed_gives_exit_0() {
        let why = || String::from("why");
        for (entries, code) in [
            (vec![], 2),
            (vec![("a", "x", Owed)], 2),
            (vec![("a", "x", Owed), ("a", "x", Passed)], 0),
            (vec![("a", "x", Passed), ("a", "y", Owed)], 2),
            (vec![("a", "x", Passed), ("a", "y", Waived(why()))], 0),
            (vec![("a", "x", Passed), ("b", "x", Waived(why()))], 2),
            (vec![("a", "x", Passed), ("b", "x", Exempt(why()))], 0),
            (vec![("b", "x", Exempt(why()))], 2),
            (vec![("a", "x", NotJudged(why())), ("a", "x", Passed)], 2),
            (vec![("a", "x", Finding(why())), ("a", "x", Passed), ("b", "x", Owed)], 1),
        ] {
            let ledger = Ledger::default();
            entries.iter().for_each(|(subject, part, state)| {
                ledger.enter(["p", subject, part], state.clone())
            });
            assert_eq!(ledger.conclusion().exit_code(), code, "{entries:?}");
        }
    }
}
