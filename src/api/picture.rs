//! How a problem draws one of its instances, as data.

use serde::{Deserialize, Serialize};

/// A picture has at most this many cells. Beyond it they could not be seen.
const MOST_CELLS: u128 = 1 << 18;

/// The three colours that a problem can give to cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Tone {
    /// Part of the answer.
    Good,
    /// Easily mistaken for part of the answer.
    Doubtful,
    /// Ruled out by the instance.
    Blocked,
}

/// The states of an instance on a grid, for `explain` and the report.
///
/// States are numbered from 0 as solvers number them for their [`Probe`](crate::Probe), and fill
/// the grid row by row. A number that is not on the grid is ignored.
pub struct Picture {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) caption: String,
    pub(crate) regions: Vec<(Tone, String, Vec<u64>)>,
    pub(crate) ends: Option<[u64; 2]>,
    pub(crate) path: Vec<u64>,
    pub(crate) labels: [Vec<(usize, String)>; 2],
    pub(crate) shows_searches: bool,
    place: Box<dyn Fn(u64) -> u64>,
}

impl Picture {
    /// An empty grid, with a sentence or two on how to read it.
    ///
    /// # Errors
    ///
    /// If it has no cell, or more than 2^18.
    pub fn new(rows: u64, columns: u64, caption: &str) -> Result<Self, String> {
        match u128::from(rows) * u128::from(columns) {
            0 => Err("there is no cell to draw".into()),
            1..=MOST_CELLS => Ok(Self {
                rows: rows as usize,
                columns: columns as usize,
                caption: caption.into(),
                regions: Vec::new(),
                ends: None,
                path: Vec::new(),
                labels: Default::default(),
                shows_searches: false,
                place: Box::new(|state| state),
            }),
            cells => Err(format!("{cells} cells are more than the {MOST_CELLS} of a picture")),
        }
    }

    /// Colours these states, and gives the colour a name in the key.
    pub fn paint(mut self, tone: Tone, name: &str, states: impl IntoIterator<Item = u64>) -> Self {
        self.regions.push((tone, name.into(), states.into_iter().collect()));
        self
    }

    /// Marks a start, a target and a shortest path between them, which is empty if there is none.
    pub fn route(mut self, start: u64, target: u64, path: impl IntoIterator<Item = u64>) -> Self {
        (self.ends, self.path) = (Some([start, target]), path.into_iter().collect());
        self
    }

    /// Puts each state into the cell that `place` gives, counted row by row.
    pub fn arranged(mut self, place: impl Fn(u64) -> u64 + 'static) -> Self {
        self.place = Box::new(place);
        self
    }

    /// Labels these rows and columns. By default they are numbered.
    pub fn labelled(mut self, rows: Vec<(usize, String)>, columns: Vec<(usize, String)>) -> Self {
        self.labels = [rows, columns];
        self
    }

    /// Has it drawn once for each solver, coloured by when that solver expanded each state.
    pub fn with_searches(mut self) -> Self {
        self.shows_searches = true;
        self
    }

    /// The row and the column of a state.
    pub(crate) fn cell(&self, state: u64) -> Option<(usize, usize)> {
        let is_on_grid = |&number: &u64| number < (self.rows * self.columns) as u64;
        let cell = Some(state).filter(is_on_grid).map(&self.place).filter(is_on_grid)? as usize;
        Some((cell / self.columns, cell % self.columns))
    }
}
