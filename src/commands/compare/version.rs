//! The solvers as they are at one revision, whether that is a Cargo build or a set of source files.

use crate::{
    catalog::{ProblemEntry, SolverEntry},
    toolchain::layout::Linker,
    worker::Offer,
};

#[derive(Clone)]
pub(crate) struct Version {
    pub label: String,
    /// All that it has, whether or not we know it.
    pub offers: Vec<Offer>,
    /// Those that we know, each with the name of its problem.
    pub solvers: Vec<(String, SolverEntry)>,
    /// How to link its executable again.
    pub link: Option<Linker>,
}

impl Version {
    /// The user's files as they are now.
    pub fn of_files(problem: &ProblemEntry) -> Self {
        let names = problem
            .solvers
            .iter()
            .filter(|solver| solver.is_source())
            .map(|solver| solver.name.clone());
        Self {
            label: "the working tree".into(),
            offers: vec![Offer {
                name: problem.name.clone(),
                solvers: names.collect(),
                workloads: Vec::new(),
            }],
            solvers: problem
                .solvers
                .iter()
                .map(|solver| (problem.name.clone(), solver.clone()))
                .collect(),
            link: None,
        }
    }

    pub fn solver(&self, problem: &str, name: &str) -> Option<&SolverEntry> {
        self.solvers
            .iter()
            .find(|(own, solver)| own == problem && solver.name == name)
            .map(|(_, solver)| solver)
    }

    /// `problem` with the solvers of this version. Its generators stay, so all versions get the same instances.
    pub fn serving(&self, problem: &ProblemEntry) -> ProblemEntry {
        let solvers =
            problem.solvers.iter().filter_map(|solver| self.solver(&problem.name, &solver.name));
        ProblemEntry { solvers: solvers.cloned().collect(), ..problem.clone() }
    }
}
