//! What is not known of a problem that was read from its statement.

use std::sync::Arc;

use super::test_case::TestCase;
use crate::json::Json;

/// The expected answer and the solver's, if it has given one and there is one to expect.
pub(crate) type AnswerPair<'a> = Option<[&'a Json; 2]>;

type Excuse = Arc<dyn Fn(&TestCase, AnswerPair) -> bool + Send + Sync>;
type AnswerTest = Arc<dyn Fn(&Json) -> bool + Send + Sync>;

#[derive(Clone, Default)]
pub(crate) struct Doubts {
    /// Whether only our own reading of a statement says that generated inputs are valid.
    pub rests_on_statement: bool,
    /// The constraints and promises that were not understood. While there are any, a generated input blames nobody.
    pub unread: Vec<String>,
    pub other_readings: Vec<OtherReading>,
    /// Whether an answer keeps to its promised bounds. This is given only if no reference with exact
    /// arithmetic has held each input to them.
    pub allows_answer: Option<AnswerTest>,
}

/// A more forgiving way to read the statement.
///
/// Solvers are checked under the most demanding reading: the widest inputs, and the strictest comparison.
/// So a pass holds under every reading. A failure counts only if no other reading excuses it.
#[derive(Clone)]
pub(crate) struct OtherReading {
    /// The words that leave it open, and how to settle it.
    pub about: String,
    /// Whether the input is not valid under this reading, or the solver's answer is right.
    pub excuses: Excuse,
}

impl Doubts {
    /// What is said of each reading that excuses a failure on this case.
    pub fn excuses(&self, test: &TestCase, answers: AnswerPair) -> Vec<String> {
        let all = self.other_readings.iter().filter(|reading| (reading.excuses)(test, answers));
        all.map(|reading| reading.about.clone()).collect()
    }

    /// All the reasons why a solver that goes wrong on this case may not be at fault.
    pub fn about(&self, test: &TestCase, answers: AnswerPair) -> Vec<String> {
        let unread = self.unread.iter().filter(|_| test.expected.is_none()).cloned();
        unread.chain(self.excuses(test, answers)).collect()
    }
}
