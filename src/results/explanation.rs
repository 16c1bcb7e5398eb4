//! One instance as a picture, and what each solver did on it.

use serde::{Deserialize, Serialize};

use crate::{api::Tone, json::Json};

/// A row and a column.
pub(crate) type Cell = (usize, usize);

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Explanation {
    pub title: String,
    pub caption: String,
    pub input: Json,
    pub expected: Option<Json>,
    pub map: Map,
    pub searches: Vec<Search>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Map {
    /// A text for each row, with the [`symbol`](Tone::symbol) of each cell or [`PLAIN`].
    pub cells: Vec<String>,
    /// What each tone stands for.
    pub key: Vec<(Tone, String)>,
    pub row_labels: Vec<(usize, String)>,
    pub column_labels: Vec<(usize, String)>,
    pub start: Option<Cell>,
    pub target: Option<Cell>,
    pub path: Vec<Cell>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Search {
    pub solver: String,
    pub known_wrong: bool,
    pub ending: Ending,
    pub answer: Option<Json>,
    /// Why there is no answer.
    pub detail: String,
    pub states: Option<u64>,
    /// Like [`Map::cells`], with a digit from 1 to [`SHADES`] for the part of the run in which a
    /// cell was first expanded. A row ends at its last digit. Empty if the search is not drawn.
    pub shades: Vec<String>,
    /// The states expanded at each level.
    pub levels: Vec<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Ending {
    Right,
    Wrong,
    /// There is no expected answer to hold it to.
    Unjudged,
    Skipped,
    Failed,
}

/// What each solver did on one instance of a problem that has no picture.
#[derive(Debug, Serialize)]
pub(crate) struct Replay {
    pub title: String,
    pub input: Json,
    /// The input as a reader is shown it.
    pub shown: Option<String>,
    pub expected: Option<Json>,
    /// Whether the answers are printed text.
    pub in_text: bool,
    pub runs: Vec<Replayed>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Replayed {
    pub solver: String,
    pub ending: Ending,
    pub answer: Option<Json>,
    /// What is wrong, beyond what the answers show.
    pub detail: String,
    pub printed: Option<String>,
}

pub(crate) const PLAIN: u8 = b'.';
pub(crate) const SHADES: usize = 5;

impl Tone {
    pub(crate) fn symbol(self) -> u8 {
        match self {
            Self::Good => b'o',
            Self::Doubtful => b'!',
            Self::Blocked => b'#',
        }
    }
}

impl Map {
    /// Its rows and columns.
    pub fn size(&self) -> (usize, usize) {
        (self.cells.len(), self.cells.first().map_or(0, String::len))
    }

    pub fn count(&self, tone: Tone) -> usize {
        self.cells.iter().flat_map(|row| row.bytes()).filter(|&cell| cell == tone.symbol()).count()
    }

    /// The symbol of each cell, with the shades of `search` laid over the tones.
    pub fn symbols(&self, search: Option<&Search>) -> Vec<Vec<u8>> {
        let mut rows: Vec<Vec<u8>> = self.cells.iter().map(|row| row.bytes().collect()).collect();
        for (row, shades) in rows.iter_mut().zip(search.iter().flat_map(|search| &search.shades)) {
            for (cell, shade) in row.iter_mut().zip(shades.bytes()) {
                if shade.is_ascii_digit() {
                    *cell = shade;
                }
            }
        }
        rows
    }
}

impl Explanation {
    /// The panels to draw: one for each search that was traced, or else the bare map.
    pub fn panels(&self) -> Vec<Option<&Search>> {
        let traced = self.searches.iter().filter(|search| !search.shades.is_empty());
        let panels: Vec<_> = traced.map(Some).collect();
        if panels.is_empty() { vec![None] } else { panels }
    }

    /// Whether a solver that should be right is not.
    pub fn has_findings(&self) -> bool {
        let is_bad = |search: &Search| matches!(search.ending, Ending::Wrong | Ending::Failed);
        self.searches.iter().any(|search| is_bad(search) && !search.known_wrong)
    }
}
