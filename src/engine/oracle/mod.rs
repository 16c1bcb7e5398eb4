//! The one place where an answer is judged.
//!
//! An answer is held to the one that came with the case, or else to the reference's. A checker may need
//! neither. Failing all that, solvers are held to each other, and a difference is a dispute that blames
//! no one. An answer that was held to nothing but itself is unverified.

mod dispute;

use std::time::Duration;

pub(crate) use dispute::explained;

use super::batch::Batch;
use crate::{
    api::Score,
    catalog::{AnswerPair, OtherReading, ProblemEntry, Role, SolverEntry, TestCase},
    error::{Error, Result},
    json::Json,
    results::{Dispute, Failure, Kind, Shrinking},
    worker::Stop,
};

/// What was wrong with one solver on one case.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub kind: Kind,
    pub expected: Option<Json>,
    pub got: Option<Json>,
    pub detail: String,
    /// Whether the only evidence is that the reference answers otherwise.
    pub rests_on_reference: bool,
    /// Why it gave no answer, if it gave none.
    pub stop: Option<Stop>,
    /// What it and its interactor said to each other.
    pub transcript: Option<String>,
}

impl Fault {
    pub fn stopped(stop: &Stop, expected: Option<&Json>) -> Self {
        let kind = match stop {
            Stop::Timeout(_) | Stop::Stalled(_) => Kind::Timeout,
            Stop::Rejected(_) => Kind::WrongAnswer,
            _ => Kind::Crash,
        };
        let (expected, detail) = (expected.cloned(), stop.to_string());
        Self {
            kind,
            expected,
            got: None,
            detail,
            rests_on_reference: false,
            stop: Some(stop.clone()),
            transcript: None,
        }
    }

    pub fn is_excused(&self) -> bool {
        self.stop.as_ref().is_some_and(Stop::is_excused)
    }

    fn answers(&self) -> AnswerPair<'_> {
        self.expected.as_ref().zip(self.got.as_ref()).map(<[_; 2]>::from)
    }

    /// Whether the solver is at fault however the statement is read, and whatever is unread in it.
    pub fn is_certain(&self, problem: &ProblemEntry, test: &TestCase) -> bool {
        problem.doubts.about(test, self.answers()).is_empty()
    }

    pub fn depends_on_reading(&self, problem: &ProblemEntry, test: &TestCase) -> bool {
        !problem.doubts.excuses(test, self.answers()).is_empty()
    }

    pub fn is_runaway(&self) -> bool {
        self.kind == Kind::Timeout || self.stop.as_ref().is_some_and(Stop::is_runaway)
    }

    pub fn into_failure(
        self,
        problem: &ProblemEntry,
        solver: &SolverEntry,
        test: &TestCase,
        shrinking: Shrinking,
    ) -> Failure {
        let why = self
            .got
            .as_ref()
            .and_then(|got| test.case.why_wrong(self.expected.as_ref().unwrap_or(got), got));
        let details =
            [Some(self.detail), why].into_iter().flatten().filter(|detail| !detail.is_empty());
        // Languages write an empty list in their own ways.
        let (shown, mut are_shown) = (test.case.shown(), false);
        let mut plain = |answer: Json| match (test.case.shown_answer(&answer), &shown) {
            (Some(text), _) => {
                are_shown = true;
                Json::of(&text)
            }
            (None, Some(_)) => (problem.schema.parse_answer)(answer.text()).unwrap_or(answer),
            (None, None) => answer,
        };
        let expected = self.expected.filter(|_| self.transcript.is_none()).map(&mut plain);
        let got = self.got.map(plain);
        Failure {
            problem: problem.name.clone(),
            solver: solver.name.clone(),
            kind: self.kind,
            input: test.case.to_json(),
            pasted: test.case.pasted(),
            in_text: are_shown || test.case.is_answered_in_text(),
            has_answers_for_show: are_shown,
            shown,
            printed: None,
            expected,
            transcript: self.transcript,
            got,
            detail: details.collect::<Vec<_>>().join(": "),
            origin: test.origin.clone(),
            shrinking,
            replay: String::new(),
            saved: None,
            earlier: Vec::new(),
            as_generated: None,
        }
    }

    pub fn wrong(expected: Option<&Json>, got: &Json, detail: String) -> Self {
        let (expected, got) = (expected.cloned(), Some(got.clone()));
        Self {
            kind: Kind::WrongAnswer,
            expected,
            got,
            detail,
            rests_on_reference: false,
            stop: None,
            transcript: None,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Mark {
    Agreed,
    Declined,
    /// There is no expected answer to hold it to.
    Unjudged,
    Fault(Fault),
}

/// What is known of the answers to one case.
#[derive(Clone, Default)]
struct Known {
    by_reference: Option<Json>,
    /// Answers that have been found right, so that the judge hears each only once.
    right: Vec<Json>,
    /// The solvers that a checker has accepted by itself.
    checked: Vec<String>,
    /// Pairs of solver and answer, while nothing is expected.
    unjudged: Vec<(String, Json)>,
    /// Each solver's latest answer that was not wrong.
    latest: Vec<(String, Json)>,
}

/// A batch, with what is known of its answers.
#[derive(Clone)]
pub(crate) struct Oracle<'a> {
    pub problem: &'a ProblemEntry,
    pub batch: Batch,
    known: Vec<Known>,
    /// The longest that the reference took, or `None` if it has not been asked.
    pub reference_time: Option<Duration>,
    /// Whether answers are kept for [`score`](Self::score).
    pub keeps_latest: bool,
}

impl<'a> Oracle<'a> {
    pub fn new(problem: &'a ProblemEntry, batch: Batch) -> Self {
        let known = batch.cases.iter().map(|_| Known::default()).collect();
        Self { problem, batch, known, reference_time: None, keeps_latest: false }
    }

    /// Takes on the answers that a copy of it has heard.
    pub fn merge(&mut self, copy: Self) {
        fn unite<T: PartialEq>(ours: &mut Vec<T>, mut theirs: Vec<T>) {
            theirs.retain(|item| !ours.contains(item));
            ours.append(&mut theirs);
        }
        for (ours, theirs) in self.known.iter_mut().zip(copy.known) {
            unite(&mut ours.right, theirs.right);
            unite(&mut ours.checked, theirs.checked);
            unite(&mut ours.unjudged, theirs.unjudged);
        }
    }

    pub fn hear_reference(&mut self, index: usize, answer: Json) {
        self.known[index].by_reference = Some(answer);
    }

    pub fn expected(&self, index: usize) -> Option<&Json> {
        self.batch.cases[index].expected.as_ref().or(self.known[index].by_reference.as_ref())
    }

    pub fn has_all_of_reference(&self) -> bool {
        self.known.iter().all(|known| known.by_reference.is_some())
    }

    /// The number of cases with no expected answer.
    pub fn unjudged(&self) -> usize {
        (0..self.batch.len())
            .filter(|&index| self.expected(index).is_none() && self.known[index].checked.is_empty())
            .count()
    }

    pub fn mark(&mut self, index: usize, solver: &SolverEntry, got: &Json) -> Result<Mark> {
        let mark = match solver.role {
            Role::Superseded => return Ok(Mark::Unjudged),
            _ if solver.is_heuristic => self.mark_heuristic(index, got)?,
            _ => self.mark_exact(index, solver, got)?,
        };
        if self.keeps_latest && !matches!(mark, Mark::Fault(_)) {
            let latest = &mut self.known[index].latest;
            latest.retain(|(name, _)| *name != solver.name);
            latest.push((solver.name.clone(), got.clone()));
        }
        Ok(mark)
    }

    /// Any valid answer will do, but one that beats the best is too good to be true.
    fn mark_heuristic(&self, index: usize, got: &Json) -> Result<Mark> {
        let (test, expected) = (&self.batch.cases[index], self.expected(index));
        let Some(score) = test.case.scored(got)? else {
            return Ok(Mark::Fault(Fault::wrong(
                expected,
                got,
                "the problem gives it no score, so it is not valid".into(),
            )));
        };
        if let Some(best) = expected
            && test.case.scored(best)?.is_some_and(|best| score.beats(best))
            && !test.case.is_right(best, got)?
        {
            let fault = Fault::wrong(
                expected,
                got,
                format!(
                    "its {} beats that of the expected answer, so one of them is wrong",
                    score.name
                ),
            );
            return Ok(Mark::Fault(Fault { rests_on_reference: test.expected.is_none(), ..fault }));
        }
        Ok(Mark::Agreed)
    }

    /// The mean score of the solver's latest answers, if all of them have one.
    pub fn score(&self, solver: &str) -> Result<Option<Score>> {
        let answers = self.batch.cases.iter().zip(&self.known).filter_map(|(test, known)| {
            known
                .latest
                .iter()
                .find(|(name, _)| name == solver)
                .map(|(_, got)| test.case.scored(got))
        });
        let scores = answers.collect::<Result<Option<Vec<Score>>>>()?.unwrap_or_default();
        let sum: f64 = scores.iter().map(|score| score.value).sum();
        Ok(scores.first().map(|&first| Score { value: sum / scores.len() as f64, ..first }))
    }

    fn mark_exact(&mut self, index: usize, solver: &SolverEntry, got: &Json) -> Result<Mark> {
        let (test, known) = (&self.batch.cases[index], &mut self.known[index]);
        let Some(expected) = test.expected.as_ref().or(known.by_reference.as_ref()) else {
            let is_alone = self.problem.reference.is_none() && !known.right.contains(got);
            match if is_alone { test.case.is_right_alone(got)? } else { None } {
                Some(false) => {
                    return Ok(Mark::Fault(Fault::wrong(
                        None,
                        got,
                        "it is no valid answer".into(),
                    )));
                }
                Some(true) => known.right.push(got.clone()),
                None => {}
            }
            if known.right.contains(got) {
                known.checked.push(solver.name.clone());
                return Ok(Mark::Agreed);
            }
            let answer = (solver.name.clone(), got.clone());
            if !solver.is_known_wrong() && !known.unjudged.contains(&answer) {
                known.unjudged.push(answer);
            }
            return Ok(Mark::Unjudged);
        };
        if known.right.contains(got) {
            return Ok(Mark::Agreed);
        }
        if test.case.is_right(expected, got)? {
            known.right.push(got.clone());
            return Ok(Mark::Agreed);
        }
        let is_reference = self.problem.is_reference(solver);
        let detail = match (&test.expected, &known.by_reference) {
            (Some(_), Some(answer))
                if !is_reference && !test.case.is_right(expected, answer)? =>
            {
                format!("the reference gives {answer}, so check the expected value too")
            }
            _ => String::new(),
        };
        let rests_on_reference = test.expected.is_none() && !is_reference;
        Ok(Mark::Fault(Fault { rests_on_reference, ..Fault::wrong(Some(expected), got, detail) }))
    }

    /// Pairs of solver and answer for a case that had no expected answer when they came.
    pub fn unjudged_answers(&self, index: usize) -> &[(String, Json)] {
        &self.known[index].unjudged
    }

    /// Whether the answer of `solver` was held to an expected one, or to another solver's.
    pub fn verifies(&self, index: usize, solver: &str) -> bool {
        self.expected(index).is_some()
            || self.problem.solver(solver).is_ok_and(|solver| solver.is_heuristic)
            || self.known[index].checked.iter().any(|name| name == solver)
            || self.known[index].unjudged.iter().any(|(other, _)| other != solver)
    }

    pub fn verifies_all(&self, solver: &str) -> bool {
        (0..self.batch.len()).all(|index| self.verifies(index, solver))
    }

    /// The answers of the `credible` solvers, if they cannot all be right.
    ///
    /// A judge need not be symmetric: a heuristic passes against the optimum, but not the other way
    /// round. So solvers agree if any one of their answers could be the expected one.
    pub fn dispute(
        &self,
        index: usize,
        credible: impl Fn(&str) -> bool,
    ) -> Result<Option<Dispute>> {
        let test = &self.batch.cases[index];
        let answers = self.known[index].unjudged.iter().filter(|(solver, _)| credible(solver));
        let mut answers: Vec<(String, Json)> = answers.cloned().collect();
        // In a race they come in random order.
        answers
            .sort_by_key(|(name, _)| self.problem.solvers.iter().position(|own| own.name == *name));
        if answers.len() < 2 || self.expected(index).is_some() {
            return Ok(None);
        }
        'candidates: for (_, candidate) in &answers {
            for (_, got) in &answers {
                // A checker may give up when the output is better than the answer that it is shown.
                match test.case.is_right(candidate, got) {
                    Ok(true) => {}
                    Err(error) if candidate == got || matches!(error, Error::Process(_)) => {
                        return Err(error);
                    }
                    _ => continue 'candidates,
                }
            }
            return Ok(None);
        }
        let (problem, input) = (self.problem.name.clone(), test.case.to_json());
        let doubts = &self.problem.doubts;
        let reconciles = |reading: &&OtherReading| {
            answers[1..].iter().all(|(_, got)| (reading.excuses)(test, Some([&answers[0].1, got])))
        };
        let readings = doubts.other_readings.iter().filter(reconciles);
        let unread = doubts.unread.iter().chain(readings.map(|own| &own.about)).cloned().collect();
        Ok(Some(Dispute {
            problem,
            input,
            origin: test.origin.clone(),
            answers,
            unread,
            shown: None,
            in_text: false,
            difference: None,
        }))
    }
}

#[cfg(test)]
mod tests;
