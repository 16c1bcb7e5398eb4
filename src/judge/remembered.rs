//! The counterexamples of earlier checks of a folder, so that a mistake cannot seem mended by luck.
//!
//! They lie in the cache, under a name that stands for the folder and for what makes an input valid. So
//! a case from a generator that has since been mended blames nobody.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use super::cache;
use crate::{
    api::{Case, Rng},
    catalog::TestCase,
    json::Json,
};

const MOST_CASES: usize = 20;
const MOST_BYTES: usize = 8 << 20;

/// Reads a case, unless it is no longer valid.
type Admit = Arc<dyn Fn(&str) -> Option<Case> + Send + Sync>;

#[derive(Clone)]
pub(super) struct Remembered {
    /// It has one input on each line, the latest first.
    file: PathBuf,
    admit: Admit,
}

impl Remembered {
    /// `on_inputs` changes whenever the valid inputs may have.
    pub fn new(
        folder: &Path,
        on_inputs: &str,
        admit: impl Fn(&str) -> Option<Case> + Send + Sync + 'static,
    ) -> Option<Self> {
        let key = format!("{}\0{on_inputs}", folder.canonicalize().ok()?.display());
        let name = format!("{:016x}.jsonl", Rng::fingerprint(&key));
        Some(Self {
            file: cache::folder().join("solverlab-remembered").join(name),
            admit: Arc::new(admit),
        })
    }

    pub fn cases(&self) -> Vec<TestCase> {
        let text = fs::read_to_string(&self.file).unwrap_or_default();
        let valid = text.lines().filter_map(|line| (self.admit)(line));
        valid
            .map(|case| TestCase::new(case, "a counterexample of an earlier check".into()))
            .collect()
    }

    pub fn add(&self, inputs: &[&Json]) -> io::Result<()> {
        let earlier = fs::read_to_string(&self.file).unwrap_or_default();
        let (mut lines, mut bytes) = (Vec::new(), 0);
        for line in inputs.iter().map(|input| input.text()).chain(earlier.lines()) {
            if !lines.contains(&line) && lines.len() < MOST_CASES && bytes < MOST_BYTES {
                bytes += line.len();
                lines.push(line);
            }
        }
        let folder = self.file.parent().expect("it lies in the cache");
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        writeln!(file, "{}", lines.join("\n"))?;
        file.persist(&self.file).map(drop).map_err(|error| error.error)
    }
}
