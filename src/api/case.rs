//! An instance of any problem.

use std::{
    any::Any,
    panic::{self, AssertUnwindSafe},
    sync::Arc,
};

use super::{Picture, Problem, Rng, Score};
use crate::{
    error::{Error, Result},
    json::{self, Json},
};

/// An instance with its type erased, so that the harness is compiled once for all problems.
pub(crate) type Case = Arc<dyn AnyCase>;

/// Reads an instance or an answer from JSON.
pub(crate) type Parser<T> = Arc<dyn Fn(&str) -> Result<T, String> + Send + Sync>;

/// The methods of [`Problem`], with answers as JSON.
pub(crate) trait AnyCase: Any + Send + Sync {
    fn to_json(&self) -> Json;
    fn is_right(&self, expected: &Json, got: &Json) -> Result<bool>;
    /// Whether the answer is right, if that can be told with no other to hold it to.
    fn is_right_alone(&self, _got: &Json) -> Result<Option<bool>> {
        Ok(None)
    }
    /// What a checker says of a wrong answer, or which part of it is wrong.
    fn why_wrong(&self, _expected: &Json, _got: &Json) -> Option<String> {
        None
    }
    fn smaller(&self) -> Box<dyn Iterator<Item = Case> + '_> {
        Box::new(std::iter::empty())
    }
    fn scored(&self, _answer: &Json) -> Result<Option<Score>> {
        Ok(None)
    }
    fn steps(&self) -> Result<String, String> {
        Err("it has no path to show".into())
    }
    fn drawn(&self) -> Result<Picture, String> {
        Err("it has no picture to show".into())
    }
    fn suits_judge(&self) -> bool {
        true
    }
    /// Whether its answers are printed text, to be shown as they are and not as JSON strings.
    fn is_answered_in_text(&self) -> bool {
        false
    }
    /// Numbers that grow with its cost.
    fn sizes(&self) -> &[u64] {
        &[]
    }
    /// About how much room its input takes. `json` is its own, which is costly to write again.
    fn bytes(&self, json: &Json) -> usize {
        json.text().len()
    }
    /// It is the same for the same input. `json` is its own.
    fn fingerprint(&self, json: &Json) -> u64 {
        Rng::fingerprint(json.text())
    }
    /// An answer as a reader is best shown it, if its JSON is not meant for reading.
    fn shown_answer(&self, _answer: &Json) -> Option<String> {
        None
    }
    /// Whether it is so small that any brute force must be able to take it.
    fn is_tiny(&self) -> bool {
        self.to_json().text().len() <= 80 && self.sizes().iter().all(|&size| size <= 12)
    }
    /// As it would be pasted into its judge, if that is not its JSON.
    fn pasted(&self) -> Option<String> {
        None
    }
    /// As a reader is best shown it, if that is not as it is pasted.
    fn shown(&self) -> Option<String> {
        None
    }
    /// How many values it has, if the reference decides which inputs are valid.
    fn screened_values(&self) -> Option<u64> {
        None
    }
    /// What each law that applies makes of this instance.
    fn relatives(&self) -> Vec<Relative> {
        Vec::new()
    }
}

type Relation = Box<dyn Fn(&Json, &Json) -> bool>;

/// An instance derived by a law.
pub(crate) struct Relative {
    pub law: &'static str,
    pub case: Case,
    /// Takes the original's answer, then this one's.
    pub holds: Relation,
}

pub(crate) fn erase<P: Problem>(instance: P) -> Case {
    Arc::new(instance)
}

pub(crate) fn restore<P: Problem>(case: &Case) -> &P {
    let any: &dyn Any = case.as_ref();
    any.downcast_ref().expect("a case is only given to solvers of its own problem")
}

/// Runs a part of a problem. If that panics, the place has been printed, and no solver is to blame.
pub(crate) fn guarded<T>(what: impl FnOnce() -> String, work: impl FnOnce() -> T) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work))
        .map_err(|_| Error::Usage(format!("{} panicked", what())))
}

/// An answer that cannot be read satisfies no relation.
fn related<P: Problem>(a: &Json, b: &Json, holds: impl Fn(&P::Answer, &P::Answer) -> bool) -> bool {
    matches!((json::parse_typed(a.text()), json::parse_typed(b.text())), (Ok(a), Ok(b)) if holds(&a, &b))
}

impl<P: Problem> AnyCase for P {
    fn to_json(&self) -> Json {
        Json::of(self)
    }

    fn smaller(&self) -> Box<dyn Iterator<Item = Case> + '_> {
        Box::new(self.shrink().map(erase))
    }

    fn is_right(&self, expected: &Json, got: &Json) -> Result<bool> {
        guarded(
            || format!("the judge of {}", P::NAME),
            || {
                // NaN equals nothing, so no judge would take it even against itself.
                let is_same_nan = || expected == got && related::<P>(expected, got, |a, b| a != b);
                related::<P>(expected, got, |expected, got| self.judge(expected, got))
                    || is_same_nan()
            },
        )
    }

    fn scored(&self, answer: &Json) -> Result<Option<Score>> {
        let score = || {
            self.score(&json::parse_typed(answer.text()).ok()?)
                .filter(|score| score.value.is_finite())
        };
        guarded(|| format!("the score of {}", P::NAME), score)
    }

    fn steps(&self) -> Result<String, String> {
        self.path()
    }

    fn drawn(&self) -> Result<Picture, String> {
        self.picture()
    }

    fn suits_judge(&self) -> bool {
        self.is_within_judge_limits()
    }

    fn relatives(&self) -> Vec<Relative> {
        let relatives = P::laws().into_iter().filter_map(|law| {
            Some(Relative {
                law: law.name,
                case: erase((law.change)(self)?),
                holds: Box::new(move |before, after| related::<P>(before, after, law.holds)),
            })
        });
        relatives.collect()
    }
}
