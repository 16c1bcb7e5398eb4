//! The way in, for the rest of the crate.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    cache, choice, files::home_of, folder::Folder, functions::Functions, kind::Kind, languages,
    module, new, package, plain, remembered::Remembered, solvers,
};
use crate::{
    catalog::{Build, GivenCases, Hints, ProblemEntry, Registry, Schema, SolverEntry, TestCase},
    engine::settings::{Settings, Stated},
    error::Result,
    import::text::Text,
    json::Json,
    progress::{Progress, Silent},
    results::Failure,
};

/// How a problem's solutions and cases are written at a judge.
#[derive(Clone)]
pub(crate) struct Conventions {
    kind: Arc<dyn Kind>,
    hints: Hints,
    folder: Option<PathBuf>,
    remembered: Option<Remembered>,
}

fn read(folder: &Path, hints: &Hints, progress: &dyn Progress) -> Result<Folder> {
    if hints.is_for_module() {
        module::open(folder, hints, progress)
    } else if folder.join("problem.yaml").is_file() {
        package::open(folder, progress)
    } else {
        plain::open(folder, hints, progress)
    }
}

impl Conventions {
    pub fn of_registered(registry: &Registry, name: &str, hints: &Hints) -> Self {
        let (fields, names) = registry.function_of(name);
        Self {
            kind: Arc::new(Functions::of_fields(fields, names)),
            hints: hints.clone(),
            folder: None,
            remembered: None,
        }
    }

    /// The problems in a folder that holds several. There are none in any other. `settings` keep all output out of it.
    pub fn problems_in(
        folder: &Path,
        settings: &mut Settings,
        progress: &dyn Progress,
    ) -> Result<Vec<PathBuf>> {
        let problems = plain::problems_in(folder, progress)?;
        if !problems.is_empty() {
            let out = cache::outside(folder, &settings.replays.out, "problems");
            settings.adopt(Stated { out: Some(out), ..Stated::default() });
        }
        Ok(problems)
    }

    /// The problem of a folder or of one source in it, with `build` made of its reference and of the solvers in `only`, or of all.
    /// `settings` take on its limits.
    pub fn of_folder(
        path: &Path,
        (only, build): (&[String], Build),
        hints: &Hints,
        settings: &mut Settings,
        progress: &dyn Progress,
    ) -> Result<(Self, ProblemEntry)> {
        let mut folder = read(path, hints, progress)?;
        let home = home_of(path);
        folder.problem.limit_factor.take_if(|_| settings.by_user.timeout.is_some());
        let out = cache::outside(home, &settings.replays.out, &folder.problem.name);
        settings.adopt(Stated { out: Some(out), ..folder.limits.clone() });
        let no_sanitizers = hints.no_sanitizers || !folder.has_sanitizers;
        solvers::add(
            &mut folder,
            only,
            (&Hints { no_sanitizers, ..Hints::default() }, build),
            settings,
            progress,
        )?;
        Ok((
            Self {
                kind: folder.kind,
                hints: Hints { no_sanitizers, ..hints.clone() },
                folder: Some(home.into()),
                remembered: folder.remembered,
            },
            folder.problem,
        ))
    }

    /// The problem that a source solves: the one whose function it defines, or else the folder that it is in.
    pub fn problem_of(path: &Path, registry: &Registry, hints: &Hints) -> Result<Option<String>> {
        let source = languages::read(path)?;
        let mut fitting = registry.problems.iter().filter(|problem| {
            Self::of_registered(registry, &problem.name, hints)
                .kind
                .candidates(&source, hints)
                .is_ok()
        });
        let folder = home_of(path);
        Ok(match (fitting.next(), fitting.next()) {
            (Some(only), None) if !folder.join("problem.toml").is_file() => Some(only.name.clone()),
            _ => read(folder, hints, &Silent)
                .is_ok_and(|read| !read.problem.inputs.workloads.is_empty())
                .then(|| folder.display().to_string()),
        })
    }

    /// The solvers in a file, each with the call that is made of it.
    pub fn solvers(
        &self,
        problem: &ProblemEntry,
        path: &Path,
        settings: &Settings,
    ) -> Result<Vec<(SolverEntry, String)>> {
        let all = self.kind.candidates(&languages::read(path)?, &self.hints)?;
        all.into_iter().map(|candidates| choice::choose(problem, candidates, settings)).collect()
    }

    /// Whether `old` is what `solver` was at an earlier revision, whose file held so many solvers.
    pub fn is_earlier(&self, old: &SolverEntry, solver: &SolverEntry, in_file: usize) -> bool {
        // The solvers of a source with several are called `file:Class`.
        let [before, now] =
            [old, solver].map(|own| own.name.split_once(':').map(|(_, class)| class));
        if self.hints.is_for_module() {
            old.name == solver.name
        } else {
            in_file == 1 || before == now
        }
    }

    /// The names of the solvers' files that its folder held at an earlier revision, and holds no more. `then` finds a path there.
    pub fn removed_solvers(&self, then: &dyn Fn(&Path) -> Option<PathBuf>) -> Vec<String> {
        let Some(folder) = self.folder.as_ref().filter(|_| !self.hints.is_for_module()) else {
            return Vec::new();
        };
        let earlier = then(folder).and_then(|folder| read(&folder, &self.hints, &Silent).ok());
        let names = earlier.into_iter().flat_map(|folder| folder.solvers).map(|file| file.name);
        names
            .filter(|name| {
                !folder.join(name).exists() && !folder.join("submissions").join(name).exists()
            })
            .collect()
    }

    /// The counterexamples of earlier checks of its folder.
    pub fn earlier_cases(&self) -> Vec<TestCase> {
        self.remembered.iter().flat_map(Remembered::cases).collect()
    }

    /// A cache that cannot be written costs a note, never the finding.
    pub fn remember(&self, inputs: &[&Json], progress: &dyn Progress) {
        let remembered = self.remembered.as_ref().filter(|_| !inputs.is_empty());
        if let Some(Err(error)) = remembered.map(|own| own.add(inputs)) {
            progress.note(&format!("the next check will not know this counterexample: {error}"));
        }
    }

    /// Whether it is a folder that takes cases wherever they lie.
    pub fn can_keep(&self) -> bool {
        self.remembered.is_some()
    }

    /// Writes a counterexample into its folder as a case, and returns the file.
    pub fn keep(&self, failure: &Failure) -> Result<PathBuf> {
        new::write_case(self.folder.as_deref().unwrap_or(Path::new(".")), failure, &*self.kind)
    }

    pub fn read_cases(&self, schema: &Schema, text: &Text) -> Result<GivenCases> {
        self.kind.read(schema, text, self.hints.order.as_deref())
    }

    pub fn read_file(&self, schema: &Schema, path: &Path) -> Result<GivenCases> {
        self.kind.read_file(schema, path, self.hints.order.as_deref())
    }
}
