//! Gives a folder's problem its solvers.

use rayon::prelude::*;

use super::{
    choice,
    folder::{Folder, SolverFile},
};
use crate::{
    catalog::{Build, Hints, LeftOut, ProblemEntry, Role, SolverEntry},
    engine::settings::Settings,
    error::{Error, Result},
    progress::Progress,
};

/// Builds the reference and the solvers in `only`, or all of them if that is empty.
///
/// A solver that cannot be built is left out, so that the others still run.
pub(super) fn add(
    Folder { problem, kind, solvers: files, .. }: &mut Folder,
    only: &[String],
    (hints, build): (&Hints, Build),
    settings: &Settings,
    progress: &dyn Progress,
) -> Result<()> {
    if files.is_empty() {
        return Ok(());
    }
    let is_named = |file: &SolverFile, name: &String| name.split(':').next() == Some(&file.name);
    let is_known = only.iter().all(|name| files.iter().any(|file| is_named(file, name)));
    let reference_file = problem.reference.as_ref().map(|own| own.name.clone());
    let is_reference = |file: &SolverFile| reference_file.as_ref() == Some(&file.name);
    let (reference, mut others): (Vec<&SolverFile>, Vec<_>) =
        files.iter().partition(|file| is_reference(file));
    others.retain(|file| {
        only.is_empty() || !is_known || only.iter().any(|name| is_named(file, name))
    });
    progress.begin(&format!("build {}", problem.name), (reference.len() + others.len()) as u64);

    let candidates =
        |file: &SolverFile| kind.candidates(file.source.as_ref().map_err(Error::clone)?, hints);
    let prepare = |problem: &ProblemEntry, file: &SolverFile| {
        let all = candidates(file)?;
        let (mut solvers, is_alone) = (Vec::new(), all.len() == 1);
        for candidates in all {
            let (mut solver, _) = choice::choose(problem, candidates, settings)?;
            solver.builds.get(build)?;
            solver.name = match solver.name.split_once(':').filter(|_| !is_alone) {
                Some((_, label)) => format!("{}:{label}", file.name),
                None => file.name.clone(),
            };
            let role = if file.expectations.is_empty() {
                Role::Contender
            } else {
                Role::KnownWrong(file.expectations.clone())
            };
            solvers.push(SolverEntry {
                flags: SolverEntry::selecting(&solver.name),
                role,

                ..solver
            });
        }
        Ok(solvers)
    };
    // The reference comes first, as it settles how the others are to be read. They are compiled meanwhile.
    for (files, waiting) in [(&reference, &others[..]), (&others, &[])] {
        let compile = |file: &&SolverFile| {
            candidates(file).iter().flatten().for_each(|all| drop(all[0].solver.builds.get(build)));
        };
        let (prepared, ()) = rayon::join(
            || files.par_iter().map(|file| prepare(problem, file)).collect::<Vec<Result<_>>>(),
            || waiting.par_iter().for_each(compile),
        );
        for (file, solvers) in files.iter().zip(prepared) {
            match solvers {
                Ok(mut solvers) => {
                    if let Some(reference) =
                        problem.reference.as_mut().filter(|_| is_reference(file))
                    {
                        reference.name.clone_from(&solvers[0].name);
                    }
                    problem.solvers.append(&mut solvers);
                }
                Err(error) if is_reference(file) => return Err(error),
                Err(error) => {
                    let said = error.to_string();
                    let reason = said.split_once(": ").map_or(&*said, |(_, reason)| reason);
                    let reason = reason
                        .lines()
                        .take(1)
                        .chain(reason.lines().skip(1).find(|line| line.contains("rror")))
                        .collect::<Vec<_>>()
                        .join(" ");
                    progress.note(&format!("skipped {said}"));
                    problem.left_out.push(LeftOut {
                        name: file.name.clone(),
                        reason,
                        is_optional: file.is_optional,
                    });
                }
            }
            progress.step();
        }
    }
    Ok(())
}
