//! A problem as owned data, wherever it came from.

use std::{
    collections::{BTreeSet, HashSet},
    path::Path,
    sync::{Arc, Mutex},
};

use super::{
    affordable::Affordable,
    doubts::Doubts,
    extremes::Extreme,
    generators::Drawn,
    plane::Plane,
    schema::Schema,
    shapes::Shapes,
    solver::{Role, SolverEntry},
    test_case::TestCase,
};
use crate::{
    api::{Axis, Case, Family, Grid, Workload},
    error::{Error, Result},
    results::{Contrast, ProblemRecord, SolverRecord},
};

const LONGEST_SHOWN_SOURCE: usize = 100_000;

/// Cases that are made only when they are needed.
pub(crate) type Cases = Arc<dyn Fn() -> Result<Vec<TestCase>> + Send + Sync>;

/// Where a problem's instances come from.
#[derive(Clone, Default)]
pub(crate) struct Inputs {
    pub families: Vec<Family<Drawn>>,
    pub extremes: Vec<Extreme>,
    pub workloads: Vec<Workload<Drawn>>,
    pub axes: Vec<Axis<Drawn>>,
    pub grids: Vec<Grid<Drawn>>,
    pub shapes: Option<Shapes>,
    /// The given cases that a workload yields, with their answers.
    pub answers: Vec<TestCase>,
    /// What every check runs first, whatever its seed.
    pub fixed: Option<Cases>,
    /// Every valid input, or none if they are too many.
    pub every: Option<Cases>,
    /// What the report draws, each with its title as its origin.
    pub examples: Option<Cases>,
    /// With the seed, this decides the random cases of a check.
    pub stream: String,
    /// How many of those are small, before sizes are mixed.
    pub small_first: u64,
    /// Whether the generators may keep promises that an instance's own simpler versions do not.
    pub has_unstated_promises: bool,
    /// How the user can add more, for a message that something is lacking.
    pub advice: &'static str,
    /// The same for a solver that has nothing to be checked against, if a brute force is not the way.
    pub advice_on_answers: Option<&'static str>,
}

#[derive(Clone)]
pub(crate) struct ProblemEntry {
    pub name: String,
    pub title: String,
    /// What a command line calls it.
    pub argument: String,
    pub schema: Schema,
    pub inputs: Inputs,
    pub solvers: Vec<SolverEntry>,
    pub reference: Option<Reference>,
    /// The name of the one that `solve` uses.
    pub preferred: Option<String>,
    pub left_out: Vec<LeftOut>,
    /// The questions that the report answers first.
    pub contrasts: Vec<Contrast>,
    /// Whether generated and shrunk cases keep to the judge's limits.
    pub keeps_to_judge: bool,
    /// If the time limit is to be worked out: how many times the slowest right solve it is, and the seconds to round it up to.
    pub limit_factor: Option<(f64, f64)>,
    pub doubts: Doubts,
}

/// The solver that the others are held to.
#[derive(Clone)]
pub(crate) struct Reference {
    pub name: String,
    pub kind: ReferenceKind,
}

#[derive(Clone)]
pub(crate) enum ReferenceKind {
    /// It does nothing else, and is never ranked.
    Dedicated,
    /// It is ranked with the others.
    Contender,
    /// It is ranked where it can keep up. What it can afford has to be found out.
    BruteForce(Arc<Mutex<Affordable>>),
}

/// A solver that cannot be run here.
#[derive(Clone)]
pub(crate) struct LeftOut {
    pub name: String,
    pub reason: String,
    /// Whether a run is complete without it.
    pub is_optional: bool,
}

impl Inputs {
    pub fn fixed(&self) -> Result<Vec<TestCase>> {
        self.fixed.as_ref().map_or(Ok(Vec::new()), |make| make())
    }

    pub fn examples(&self) -> Result<Vec<TestCase>> {
        self.examples.as_ref().map_or(Ok(Vec::new()), |make| make())
    }

    pub fn set_fixed(&mut self, cases: Vec<TestCase>) {
        self.fixed = Some(Arc::new(move || Ok(cases.clone())));
    }
}

impl ProblemEntry {
    /// A problem with no solvers yet.
    pub fn new(name: &str, title: &str, schema: Schema, inputs: Inputs) -> Self {
        Self {
            name: name.into(),
            title: title.into(),
            argument: name.into(),
            schema,
            inputs,
            solvers: Vec::new(),
            reference: None,
            preferred: None,
            left_out: Vec::new(),
            contrasts: Vec::new(),
            keeps_to_judge: false,

            limit_factor: None,
            doubts: Doubts::default(),
        }
    }

    pub fn solver(&self, name: &str) -> Result<&SolverEntry> {
        find(&format!("{} solver", self.name), name, &self.solvers, |solver| &solver.name)
    }

    pub fn workload(&self, name: &str) -> Result<&Workload<Drawn>> {
        find(&format!("{} workload", self.name), name, &self.inputs.workloads, |load| &load.name)
    }

    pub fn axis(&self, name: &str) -> Result<&Axis<Drawn>> {
        find(&format!("{} axis", self.name), name, &self.inputs.axes, |axis| &axis.name)
    }

    /// The axis of this name, or else the first, if it reaches what `--size` asks for.
    pub fn axis_with_size(&self, name: Option<&str>, size: u64) -> Result<&Axis<Drawn>> {
        let first = self.inputs.axes.first().ok_or_else(|| {
            Error::Usage(format!("{} has no axis, so it takes no --size", self.name))
        });
        let axis = name.map_or(first, |name| self.axis(name))?;
        let (least, most) = axis.limits;
        if !(least.max(1)..=most).contains(&size) {
            return Err(Error::Usage(format!(
                "--size: {} runs from {least} to {most}, so {size} is out of range",
                axis.name
            )));
        }
        Ok(axis)
    }

    /// The instances at one size of the first axis.
    pub fn workload_of_size(&self, size: u64) -> Result<Workload<Drawn>> {
        let axis @ Axis { name, about, .. } = self.axis_with_size(None, size)?;
        let (generate, batch) =
            (axis.generate.clone(), self.select_workloads(&[]).last().and_then(|own| own.batch));
        Ok(Workload {
            batch,
            ..Workload::new(&format!("{name}={size}"), about, move |rng| generate(size, rng))
        })
    }

    /// Each pair of parameters that can be varied together.
    pub fn planes(&self) -> Vec<Plane> {
        self.inputs.grids.iter().flat_map(Plane::all).collect()
    }

    /// The first plane that has these parameters.
    pub fn plane(&self, x: Option<&str>, y: Option<&str>) -> Result<Plane> {
        let planes = self.planes();
        let fits = |plane: &Plane| {
            x.is_none_or(|x| plane.x.name == x) && y.is_none_or(|y| plane.y.name == y)
        };
        planes.iter().flat_map(|plane| [plane.clone(), plane.turned()]).find(fits).ok_or_else(
            || {
                let pairs: Vec<String> = planes
                    .iter()
                    .map(|plane| format!("{} and {}", plane.x.name, plane.y.name))
                    .collect();
                Error::Usage(match &pairs[..] {
                    [] => format!(
                        "{} has no two parameters to vary together. {}",
                        self.name, self.inputs.advice
                    ),
                    _ => {
                        format!("{} can vary only these together: {}", self.name, pairs.join("; "))
                    }
                })
            },
        )
    }

    /// The workloads among `names`, or with none named, all but the heavy ones.
    pub fn select_workloads(&self, names: &[String]) -> Vec<&Workload<Drawn>> {
        let is_chosen = |workload: &&Workload<Drawn>| {
            if names.is_empty() { !workload.is_heavy } else { names.contains(&workload.name) }
        };
        self.inputs.workloads.iter().filter(is_chosen).collect()
    }

    /// Every solver but a dedicated reference.
    pub fn listed(&self) -> impl Iterator<Item = &SolverEntry> {
        self.solvers
            .iter()
            .filter(|solver| !matches!(self.reference_kind(solver), Some(ReferenceKind::Dedicated)))
    }

    /// The solvers that may be ranked.
    pub fn contenders(&self) -> impl Iterator<Item = &SolverEntry> {
        self.listed().filter(|solver| solver.role == Role::Contender)
    }

    pub fn reference(&self) -> Option<&SolverEntry> {
        self.solvers.iter().find(|solver| self.is_reference(solver))
    }

    /// `None` if `solver` is not the reference.
    pub fn reference_kind(&self, solver: &SolverEntry) -> Option<&ReferenceKind> {
        self.reference.as_ref().filter(|own| own.name == solver.name).map(|own| &own.kind)
    }

    pub fn is_reference(&self, solver: &SolverEntry) -> bool {
        self.reference_kind(solver).is_some()
    }

    /// Whether `solver` is a reference that need not manage large cases.
    pub fn is_brute_force(&self, solver: &SolverEntry) -> bool {
        matches!(self.reference_kind(solver), Some(ReferenceKind::BruteForce(_)))
    }

    /// Whether any solver was written for a judge.
    pub fn has_sources(&self) -> bool {
        self.solvers.iter().any(SolverEntry::is_source)
    }

    /// The solvers among `names`, or with none named, all that are listed.
    pub fn select(&self, names: &[String]) -> Vec<&SolverEntry> {
        match names {
            [] => self.listed().collect(),
            _ => self.solvers.iter().filter(|solver| names.contains(&solver.name)).collect(),
        }
    }

    /// The same, without those that are known to be wrong.
    pub fn select_to_time(&self, names: &[String]) -> Result<Vec<&SolverEntry>> {
        let (solvers, wrong): (Vec<_>, Vec<_>) =
            self.select(names).into_iter().partition(|solver| !solver.is_known_wrong());
        match wrong.first() {
            Some(wrong) if !names.is_empty() => Err(Error::Usage(format!(
                "`{}` is known to be wrong, so it is never timed. `check` shows where it fails",
                wrong.name
            ))),
            _ => Ok(solvers),
        }
    }

    /// Refuses a solver's name that none of `problems` has.
    pub fn require_known(problems: &[&Self], names: &[String]) -> Result<()> {
        let all: Vec<&SolverEntry> = problems.iter().flat_map(|problem| &problem.solvers).collect();
        names
            .iter()
            .try_for_each(|name| find("solver", name, &all, |solver| &solver.name).map(drop))
    }

    pub fn may_pose(&self, case: &Case) -> bool {
        !self.keeps_to_judge || case.suits_judge()
    }

    /// The solver that `solve` uses.
    pub fn preferred(&self) -> Result<&SolverEntry> {
        // A brute force is the last resort.
        let first = self
            .contenders()
            .min_by_key(|solver| solver.is_heuristic || self.is_brute_force(solver));
        let first = first.ok_or_else(|| {
            Error::Usage(format!("{} has no solver that is meant to be right", self.name))
        });
        self.preferred.as_ref().map_or(first, |name| self.solver(name))
    }

    /// Adds the other files in which each solver's lines were counted. `root` is that of a Cargo workspace.
    pub fn add_counted_files(&self, results: &mut ProblemRecord, root: Option<&Path>) {
        for place in 0..results.solvers.len() {
            let name = &results.solvers[place].name;
            let source = self.solver(name).ok().and_then(SolverEntry::source);
            let folder = source.map_or(root, |own| own.path.parent());
            let lines = results.counted_lines(name).into_iter().flat_map(|(_, lines)| lines);
            let files: BTreeSet<&String> = lines.flat_map(|line| &line.place.file).collect();
            let read = |file: &String| Some((file.clone(), text_to_show(&folder?.join(file))?));
            results.solvers[place].files = files.into_iter().filter_map(read).collect();
        }
    }

    /// A record that knows the solvers and has no results yet.
    pub fn blank_record(&self) -> ProblemRecord {
        let solvers = self.listed().map(|solver| SolverRecord {
            name: solver.name.clone(),
            idea: solver.about.idea.clone(),
            known_wrong: solver.is_known_wrong(),
            threads: solver.about.threads,
            heuristic: solver.is_heuristic,
            source: (solver.about.code.map(String::from))
                .or_else(|| text_to_show(&solver.source()?.path)),
            files: Default::default(),
        });
        ProblemRecord {
            name: self.name.clone(),
            title: self.title.clone(),
            solvers: solvers.collect(),
            reference: self.reference.as_ref().map(|own| own.name.clone()),
            contrasts: self.contrasts.clone(),
            ..ProblemRecord::default()
        }
    }

    pub(super) fn validate(&self) -> Result<()> {
        let fault = |what: &str| Err(Error::Usage(format!("the problem `{}` {what}", self.name)));
        if self.contenders().next().is_none() {
            return fault("has no solver");
        }
        if self.inputs.families.is_empty() {
            return fault("has no family to draw test cases from");
        }
        if self.inputs.axes.iter().any(|axis| axis.sizes.first().is_none_or(|&size| size == 0)) {
            return fault("has an axis with no sizes, or with size 0");
        }
        let mut parameters = self.inputs.grids.iter().flat_map(|grid| &grid.parameters);
        if parameters.any(|parameter| parameter.values.is_empty()) {
            return fault("has a grid with a parameter that has no values");
        }
        distinct("solver", self.solvers.iter().map(|solver| solver.name.as_str()))?;
        distinct("workload", self.inputs.workloads.iter().map(|load| load.name.as_str()))?;
        distinct("axis", self.inputs.axes.iter().map(|axis| axis.name.as_str()))?;
        self.preferred()?;
        self.contrasts
            .iter()
            .flat_map(Contrast::solvers)
            .try_for_each(|name| self.solver(name).map(drop))?;
        let mut claims = self.solvers.iter().flat_map(|solver| &solver.about.claims);
        claims.try_for_each(|claim| match claim.is_form {
            true if self.planes().iter().any(|plane| plane.can_test(claim)) => Ok(()),
            true => fault(&format!("has no grid over which `{}` is a known form", claim.axis)),
            false => self.axis(&claim.axis).map(drop),
        })
    }
}

pub(super) fn find<'a, T>(
    what: &str,
    name: &str,
    items: &'a [T],
    name_of: impl Fn(&'a T) -> &'a str,
) -> Result<&'a T> {
    let found = items.iter().find(|item| name_of(item) == name);
    found.ok_or_else(|| Error::unknown(what, name, items.iter().map(name_of)))
}

pub(super) fn distinct<'a>(what: &str, names: impl Iterator<Item = &'a str>) -> Result<()> {
    let mut seen = HashSet::new();
    for name in names {
        if name.is_empty() || name.contains(char::is_control) {
            return Err(Error::Usage(format!("{name:?} cannot be the name of a {what}")));
        }
        if !seen.insert(name) {
            return Err(Error::Usage(format!("the {what} name `{name}` is registered twice")));
        }
    }
    Ok(())
}

fn text_to_show(path: &Path) -> Option<String> {
    let bytes = std::fs::read(path).ok().filter(|bytes| bytes.len() <= LONGEST_SHOWN_SOURCE)?;
    Some(String::from_utf8_lossy(&bytes).into())
}
