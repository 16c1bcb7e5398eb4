//! A folder as people keep it, in which a file's name gives its role.

mod contents;
mod doubts;
mod generator;
mod inputs;
mod manifest;
mod names;
mod roles;
mod stated;

use std::{
    path::Path,
    sync::{Arc, Mutex},
    time::Duration,
};

use inputs::Inputs;
pub(super) use manifest::Manifest;
use roles::Roles;
pub(super) use stated::solutions_in;

use super::{
    callable::{Cases, FunctionChecker, Interface, Screen},
    checker::{Checker, Program},
    folder::{self, Folder},
    kind::Kind,
    programs::{self, Programs},
    tokens::Tokens,
    tool::Tool,
};
use crate::{
    catalog::{Affordable, Hints},
    engine::settings::{DEFAULT_TIMEOUT, Stated},
    error::Result,
    import::text::Text,
    progress::Progress,
};

/// Judges accept this much error in a double, unless the statement says otherwise.
const USUAL_TOLERANCE: f64 = 1e-5;

pub(super) fn open(folder: &Path, progress: &dyn Progress) -> Result<Folder> {
    let folder =
        folder.strip_prefix("./").ok().filter(|rest| *rest != Path::new("")).unwrap_or(folder);
    let manifest = match folder.join("problem.toml") {
        path if path.is_file() => {
            Manifest::read(&Text::read(path.strip_prefix(".").unwrap_or(&path))?)?
        }
        _ => Manifest::default(),
    };
    let paths = contents::list(folder, &manifest, progress)?;
    let (manifest, statement) = stated::read(folder, &paths, manifest, progress)?;
    let interface = manifest.interface()?;
    let kind: Arc<dyn Kind> =
        interface.as_ref().map_or(Arc::new(Programs::default()), |own| own.kind());
    let roles = roles::assign(folder, &paths, &manifest, &*kind)?;
    roles.notes.iter().for_each(|note| progress.note(note));

    // A generator may keep promises that the constraints cannot state, so beside one they only validate.
    // Those of a statement may be narrower than it, so they do not even that.
    let is_drawn = roles.generators.is_empty() || roles.mixes_constraints;
    let checker = checker(&manifest, &roles, interface.is_some());
    let cases = interface
        .map(|own| cases(own, &manifest, &roles, checker.clone(), is_drawn || statement.is_none()))
        .transpose()?;
    let schema = cases.as_ref().map_or_else(|| programs::schema(checker), Cases::schema);
    let mut problem = folder::problem(folder, manifest.title.as_deref(), schema.clone())?;
    problem.doubts =
        doubts::of(&manifest, &roles, cases.as_deref(), is_drawn && statement.is_some(), progress);

    let mut drawn = cases.as_ref().and_then(|cases| cases.constraints.clone()).filter(|_| is_drawn);
    let assumed = drawn.as_mut().map(|constraints| constraints.complete()).transpose();
    let assumed = assumed.map_err(|(line, cause)| manifest.constraint_fault(line, cause))?;
    assumed.iter().flatten().for_each(|note| progress.note(note));
    let limits = Stated { timeout: timeout(&manifest), ..Stated::default() };
    let validator = roles.validator.map(Tool::new);
    let inputs = Arc::new(Inputs { kind: kind.clone(), schema, manifest, cases, drawn, validator });
    if let Some(assumed) = assumed {
        inputs.add_constraints(&mut problem, assumed.is_empty() && statement.is_none());
    }
    for (source, words) in roles.generators {
        progress.begin(&format!("build {}", source.origin), 1);
        inputs.add_generator(&mut problem, source, words, progress)?;
    }
    let mut given =
        statement.map(|statement| statement.cases(&inputs.schema)).transpose()?.unwrap_or_default();
    given.append(&mut contents::given_cases(&paths, &inputs, progress)?);
    folder::add_largest(&mut problem.inputs, "files", given.clone());
    problem.inputs.set_fixed(given);
    problem.reference = roles.reference;
    problem.affordable = Some(Arc::new(Mutex::new(Affordable::new())));
    Ok(Folder { problem, kind, solvers: roles.solvers, limits, has_sanitizers: true })
}

fn timeout(manifest: &Manifest) -> Option<Duration> {
    manifest.timeout.as_ref().map(|seconds| Duration::from_secs_f64(*seconds.get_ref()))
}

fn checker(manifest: &Manifest, roles: &Roles, is_called: bool) -> Checker {
    let tolerance = manifest.tolerance.as_ref().map(|number| *number.get_ref());
    let tokens = Tokens { is_case_sensitive: true, keeps_whole_numbers: true, ..Tokens::default() }
        .within(tolerance.or(is_called.then_some(USUAL_TOLERANCE)));
    match &roles.checker {
        Some(source) => Checker::Program(Program::Testlib(Tool::new(source.clone()).into())),
        None => Checker::Compare { tokens, unordered: manifest.answers.unordered() },
    }
}

fn cases(
    interface: Arc<dyn Interface>,
    manifest: &Manifest,
    roles: &Roles,
    checker: Checker,
    has_constraints: bool,
) -> Result<Arc<Cases>> {
    let constraints = manifest.constraints(&interface.keys())?.filter(|_| has_constraints);
    let function = roles
        .checker
        .as_ref()
        .map(|source| FunctionChecker::of(source, &*interface))
        .transpose()?
        .flatten();
    let bounds_answer =
        constraints.as_ref().is_some_and(|constraints| constraints.bound_the_answer());
    // A lone solver's answers are held to nothing, so it hides no mistake by turning inputs away.
    let lone =
        roles.solvers[0].source.as_ref().ok().filter(|_| roles.solvers.len() == 1 && bounds_answer);
    let screen =
        roles.reference_source().filter(|source| bounds_answer || Screen::is_wanted_by(source));
    let screen = screen.or(lone).map(|source| {
        let mut all = interface.kind().candidates(source, &Hints::default())?;
        let reference = all.remove(0).remove(0).solver;
        Ok(Screen::new(
            reference,
            timeout(manifest).map_or(DEFAULT_TIMEOUT, |own| own.min(DEFAULT_TIMEOUT)),
        ))
    });
    Ok(Arc::new(Cases { screen: screen.transpose()?, interface, checker, function, constraints }))
}
