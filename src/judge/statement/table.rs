//! The judge's wording, as `promises.txt` lists it.

use std::sync::LazyLock;

use crate::judge::constraints::Table;

pub(super) static TABLE: LazyLock<Table> =
    LazyLock::new(|| Table::new(include_str!("promises.txt")));

/// Whether the text has one of the phrases of this section.
pub(super) fn says(section: &str, text: &str) -> bool {
    TABLE.section(section).iter().any(|phrase| phrase.is_in(text))
}
