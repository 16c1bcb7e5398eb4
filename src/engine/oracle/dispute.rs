//! Makes a dispute fit for a reader. That may ask another process, so it is done only for one that is reported.

use crate::{catalog::TestCase, json::Json, results::Dispute};

pub(crate) fn explained(mut dispute: Dispute, test: &TestCase) -> Dispute {
    let (case, (first, own)) = (&test.case, &dispute.answers[0]);
    let shown: Option<Vec<String>> =
        dispute.answers.iter().map(|(_, answer)| case.shown_answer(answer)).collect();
    if let Some(shown) = shown {
        let differs =
            |(_, other): &&(String, Json)| case.is_right(own, other).is_ok_and(|same| !same);
        dispute.difference = dispute.answers.iter().find(differs).and_then(|(second, other)| {
            Some(format!(
                "{first} and {second} {}",
                case.why_wrong(own, other)?.strip_prefix("they ")?
            ))
        });
        dispute.in_text = true;
        dispute.answers.iter_mut().zip(shown).for_each(|((_, own), text)| *own = Json::of(&text));
    }
    Dispute { shown: case.shown(), ..dispute }
}
