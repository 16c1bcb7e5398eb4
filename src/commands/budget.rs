//! Tells the user what a `--budget` has left out.

use crate::{progress::Progress, report::document::listing};

pub(crate) fn note_no_time_for(names: &[impl AsRef<str>], progress: &dyn Progress) {
    if !names.is_empty() {
        progress.note(&format!("--budget left no time for {}", listing(names)));
    }
}
