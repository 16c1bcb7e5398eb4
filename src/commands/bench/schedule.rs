//! What a run of `bench` covers: its mode, narrowed by its filter.

use std::time::Duration;

use regex_lite::Regex;

use crate::{
    api::{Axis, Workload},
    catalog::{Drawn, Plane, ProblemEntry, Role, SolverEntry},
    commands::race,
    thresholds::check::DEFAULT_CASES,
};

/// How much effort goes into each stage.
pub(crate) struct Mode {
    pub name: &'static str,
    pub(super) cases: u64,
    /// The fewest heats.
    pub(super) heats: usize,
    /// The time for a race: this much for each solver on each workload, but at least that much.
    pub(super) racing: [Duration; 2],
    /// The instances of each workload, if not the usual number.
    pub batch: Option<usize>,
    /// Each solver's budget on each axis.
    pub(super) sweeping: Duration,
    /// Whether a folder is also swept on the inputs that are hardest for each solver.
    pub(super) seeks_hardest: bool,
    /// How many of the scheduled workloads and axes criterion takes.
    pub plotted: (usize, usize),
    /// Which sizes of an axis criterion takes, by position.
    pub plotted_sizes: &'static [usize],
    /// criterion's time for each benchmark. Its timings feed only its plots.
    pub measuring: Duration,
    /// The most values of each parameter in the map.
    pub(super) mapped: usize,
}

impl Mode {
    pub const QUICK: Self = Self {
        name: "quick",
        cases: 250,
        heats: 6,
        racing: [Duration::from_millis(60), Duration::from_secs(1)],
        batch: Some(12),
        sweeping: Duration::from_millis(150),
        seeks_hardest: false,
        plotted: (1, 1),
        plotted_sizes: &[1, 3],
        measuring: Duration::from_millis(24),
        mapped: 3,
    };
    pub const DEFAULT: Self = Self {
        name: "default",
        cases: DEFAULT_CASES,
        heats: race::FEWEST_HEATS,
        racing: [Duration::from_millis(600), Duration::from_secs(12)],
        batch: None,
        sweeping: Duration::from_millis(1000),
        seeks_hardest: true,
        plotted: (2, 1),
        plotted_sizes: &[0, 2, 4],
        measuring: Duration::from_millis(32),
        mapped: 4,
    };
    pub const FULL: Self = Self {
        name: "full",
        cases: 5 * DEFAULT_CASES,
        heats: 20,
        racing: [Duration::from_millis(1500), Duration::from_secs(90)],
        batch: None,
        sweeping: Duration::from_secs(3),
        seeks_hardest: true,
        plotted: (usize::MAX, usize::MAX),
        plotted_sizes: &[0, 1, 2, 3, 4, 5],
        measuring: Duration::from_secs(1),
        mapped: 6,
    };
}

/// The part of one problem that the filter lets through.
pub(crate) struct Schedule<'a> {
    pub problem: &'a ProblemEntry,
    pub is_filtered: bool,
    pub checked: Vec<&'a SolverEntry>,
    pub workloads: Vec<(&'a Workload<Drawn>, Vec<&'a SolverEntry>)>,
    pub axes: Vec<(&'a Axis<Drawn>, Vec<&'a SolverEntry>)>,
    /// The first plane of sizes, or else the first. With the solvers that the problem's questions are about, or else all.
    pub map: Option<(Plane, Vec<&'a SolverEntry>)>,
    /// Those that a solver makes a claim about.
    pub planes: Vec<(Plane, Vec<&'a SolverEntry>)>,
}

impl<'a> Schedule<'a> {
    /// `filter` is matched against `problem/workload/solver` and `problem/axis/solver`.
    pub fn new(problem: &'a ProblemEntry, filter: Option<&Regex>) -> Option<Self> {
        let matching = |subject: &str| -> Vec<&SolverEntry> {
            let id = |solver: &SolverEntry| format!("{}/{subject}/{}", problem.name, solver.name);
            problem
                .listed()
                .filter(|solver| filter.is_none_or(|filter| filter.is_match(&id(solver))))
                .collect()
        };
        let light = problem.select_workloads(&[]).into_iter();
        let mut workloads: Vec<_> =
            light.map(|workload| (workload, matching(&workload.name))).collect();
        let mut axes: Vec<_> = problem
            .inputs
            .axes
            .iter()
            .filter(|axis| !axis.is_for_sources)
            .map(|axis| {
                let mut solvers = matching(&axis.name);
                solvers.retain(|solver| {
                    !axis.is_for_claims
                        || solver.about.claims.iter().any(|claim| claim.axis == axis.name)
                });
                (axis, solvers)
            })
            .collect();

        let claimed = problem.planes().into_iter().map(|plane| {
            let mut solvers = matching(&format!("{},{}", plane.x.name, plane.y.name));
            solvers.retain(|solver| solver.about.claims.iter().any(|claim| plane.can_test(claim)));
            (plane, solvers)
        });
        let mut planes: Vec<_> = claimed.collect();
        let map = problem.planes().into_iter().min_by_key(|plane| !plane.are_sizes());
        let mut map = map.map(|plane| (plane, matching("map")));
        for (_, solvers) in map.iter_mut().filter(|_| !problem.contrasts.is_empty()) {
            solvers.retain(|solver| {
                problem
                    .contrasts
                    .iter()
                    .any(|contrast| contrast.solvers().any(|name| *name == solver.name))
            });
        }
        let all = workloads
            .iter()
            .map(|(_, solvers)| solvers)
            .chain(axes.iter().map(|(_, solvers)| solvers))
            .chain(planes.iter().chain(&map).map(|(_, solvers)| solvers));
        let matched: Vec<&str> = all.flatten().map(|solver| solver.name.as_str()).collect();
        let is_checked =
            |solver: &&SolverEntry| filter.is_none() || matched.contains(&solver.name.as_str());
        let checked: Vec<&SolverEntry> = problem.listed().filter(is_checked).collect();

        let keep_contenders = |solvers: &mut Vec<&SolverEntry>| {
            solvers.retain(|solver| solver.role == Role::Contender);
            !solvers.is_empty()
        };
        workloads.retain_mut(|(_, solvers)| keep_contenders(solvers));
        axes.retain_mut(|(_, solvers)| keep_contenders(solvers));
        planes.retain_mut(|(_, solvers)| keep_contenders(solvers));
        map.take_if(|(_, solvers)| !keep_contenders(solvers));
        (!checked.is_empty()).then_some(Self {
            problem,
            is_filtered: filter.is_some(),
            checked,
            workloads,
            axes,
            map,
            planes,
        })
    }
}
