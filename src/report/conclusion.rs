//! The last lines of a run.

use super::{Block, document::listing};
use crate::results::{Conclusion, Remark};

/// More subjects or parts than this on one line are only counted. The JSON has them all.
const MOST_NAMED: usize = 8;

/// The most pressing part comes last, where a terminal shows it.
pub(crate) fn blocks(conclusion: &Conclusion) -> Vec<Block> {
    let parts = [
        ("Left out:", &conclusion.waived),
        ("NOT JUDGED:", &conclusion.not_judged),
        ("FOUND:", &conclusion.findings),
    ];
    let filled = parts.into_iter().filter(|(_, remarks)| !remarks.is_empty());
    filled
        .map(|(title, remarks)| Block::Verbatim(format!("{title}\n{}", by_reason(remarks))))
        .collect()
}

/// For a page, which shows the findings in full.
pub(crate) fn not_judged(conclusion: &Conclusion) -> Vec<Block> {
    blocks(&Conclusion { not_judged: conclusion.not_judged.clone(), ..Conclusion::default() })
}

/// One line for the subjects that share a reason and the parts that it holds for.
fn by_reason(remarks: &[Remark]) -> String {
    let part = |own: &Remark| own.what.strip_prefix(&own.subject).unwrap_or_default().trim().into();
    let parts = grouped(remarks.iter().map(|own| ((&own.subject, &own.why), part(own))));
    let subjects = parts.into_iter().map(|((subject, why), parts)| ((parts, why), subject.clone()));
    let line = |((parts, why), subjects)| {
        let named = format!("{} {}", shortened(subjects), shortened(parts));
        format!("  {}: {why}\n", named.trim_end())
    };
    grouped(subjects).into_iter().map(line).collect()
}

/// The values of each key, in the order of their first appearance.
fn grouped<K: PartialEq>(pairs: impl Iterator<Item = (K, String)>) -> Vec<(K, Vec<String>)> {
    let mut groups: Vec<(K, Vec<String>)> = Vec::new();
    for (key, value) in pairs {
        match groups.iter_mut().find(|(own, _)| *own == key) {
            Some((_, values)) => values.push(value),
            None => groups.push((key, vec![value])),
        }
    }
    groups
}

fn shortened(mut names: Vec<String>) -> String {
    if names.len() > MOST_NAMED {
        let more = names.split_off(MOST_NAMED - 1).len();
        names.push(format!("{more} more"));
    }
    listing(&names)
}
