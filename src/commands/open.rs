//! Gives a folder's problem its solvers.

use rayon::prelude::*;

use crate::{
    catalog::{Hints, ProblemEntry, Role, SolverEntry, folder::SolverFile},
    engine::{reading, settings::Settings},
    error::{Error, Result},
    progress::Progress,
    toolchain::language::Build,
};

/// Builds the reference and the solvers in `only`, or all of them if that is empty.
///
/// A solver that needs a tool which is not installed is left out. So is one of a package that does
/// not compile, as that was written for the judge's compilers.
pub(crate) fn add_solvers(
    problem: &mut ProblemEntry,
    files: &[SolverFile],
    only: &[String],
    (hints, build): (Hints, Build),
    settings: &Settings,
    progress: &dyn Progress,
) -> Result<()> {
    let is_named = |file: &SolverFile, name: &String| name.split(':').next() == Some(&file.name);
    let is_known = only.iter().all(|name| files.iter().any(|file| is_named(file, name)));
    let (reference, mut others): (Vec<&SolverFile>, Vec<_>) =
        files.iter().partition(|file| problem.reference.as_ref() == Some(&file.name));
    others.retain(|file| {
        only.is_empty() || !is_known || only.iter().any(|name| is_named(file, name))
    });
    progress.begin(&format!("build {}", problem.name), (reference.len() + others.len()) as u64);

    let prepare = |problem: &ProblemEntry, file: &SolverFile| {
        let path = file.path.as_ref().map_err(|cause| Error::in_file(&file.name, cause))?;
        let readings = problem.read_source(path, hints)?;
        let (mut solvers, is_alone) = (Vec::new(), readings.len() == 1);
        for readings in readings {
            let (mut solver, _) = reading::choose(problem, readings, settings)?;
            solver.builds.get(build)?;
            if is_alone {
                solver.name.clone_from(&file.name);
            }
            let role = if file.fails_by.is_empty() { Role::Contender } else { Role::KnownWrong };
            solvers.push(SolverEntry {
                flags: SolverEntry::selecting(&solver.name),
                role,
                fails_by: file.fails_by.clone(),
                ..solver
            });
        }
        Ok(solvers)
    };
    // The reference comes first, as it settles how the others are to be read. They are compiled meanwhile.
    for (files, waiting) in [(&reference, &others[..]), (&others, &[])] {
        let compile = |file: &&SolverFile| {
            let readings =
                file.path.as_ref().ok().and_then(|path| problem.read_source(path, hints).ok());
            readings
                .iter()
                .flatten()
                .for_each(|readings| drop(readings[0].solver.builds.get(build)));
        };
        let (prepared, ()) = rayon::join(
            || files.par_iter().map(|file| prepare(problem, file)).collect::<Vec<Result<_>>>(),
            || waiting.par_iter().for_each(compile),
        );
        for (file, solvers) in files.iter().zip(prepared) {
            let is_package = problem.affordable.is_none();
            match solvers {
                Ok(mut solvers) => {
                    if problem.reference.as_ref() == Some(&file.name) {
                        problem.reference = Some(solvers[0].name.clone());
                    }
                    problem.solvers.append(&mut solvers);
                }
                Err(error)
                    if is_package
                        || file.path.is_err()
                        || matches!(error, Error::Missing { .. }) =>
                {
                    let said = error.to_string();
                    let reason = said.split_once(": ").map_or(&*said, |(_, reason)| reason);
                    let reason = reason
                        .lines()
                        .take(1)
                        .chain(reason.lines().skip(1).find(|line| line.contains("error")))
                        .collect::<Vec<_>>()
                        .join(" ");
                    progress.note(&format!("skipped {}: {reason}", file.name));
                    problem.left_out.push((file.name.clone(), reason));
                }
                Err(error) => return Err(error),
            }
            progress.step();
        }
    }
    Ok(())
}
