//! The judge's wording, as `promises.txt` lists it.

use std::sync::LazyLock;

use crate::judge::constraints::Table;

pub(super) static TABLE: LazyLock<Table> =
    LazyLock::new(|| Table::new(include_str!("promises.txt")));
