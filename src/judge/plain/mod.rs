//! A folder as people keep it, in which a file's name gives its role.

mod collection;
mod contents;
mod doubts;
mod example_words;
mod expected;
mod generator;
mod inputs;
mod literals;
mod maker;
mod manifest;
mod names;
#[cfg(test)]
mod rewrites;
mod roles;
mod round;
mod shapes;
mod stated;
mod unit;

use std::{fs, path::Path, sync::Arc, time::Duration};

pub(super) use collection::problems_in;
use inputs::Inputs;
use maker::Maker;
pub(super) use manifest::Manifest;
use roles::Roles;
pub(super) use stated::solutions_in;
use unit::Unit;

use super::{
    callable::{Cases, FunctionChecker, Interface, Screen},
    checker::{Checker, Program},
    folder::{self, Folder},
    kind::Kind,
    languages::Source,
    programs::{Interactor, Programs, Texts},
    remembered::Remembered,
    tokens::{self, Tokens},
    tool::Tool,
};
use crate::{
    catalog::{Hints, Reference, ReferenceKind, TestCase},
    engine::settings::Stated,
    error::{Error, Result},
    progress::Progress,
    thresholds::check::DEFAULT_TIMEOUT,
};

/// Judges accept this much error in a double, unless the statement says otherwise.
const USUAL_TOLERANCE: f64 = 1e-5;

/// `path` is a folder, or the one source in it that is to be judged.
pub(super) fn open(path: &Path, hints: &Hints, progress: &dyn Progress) -> Result<Folder> {
    let Unit { folder, manifest, paths, asked } = Unit::of(path, hints, progress)?;
    let (manifest, statement) = stated::read(folder, &paths, manifest, progress)?;
    let interface = manifest.interface()?;
    let kind: Arc<dyn Kind> =
        interface.as_ref().map_or(Arc::new(Programs::default()), |own| own.kind());
    let roles = roles::assign(folder, &paths, (&manifest, &asked), &*kind)?;
    roles.notes.iter().for_each(|note| progress.note(note));
    let kind = match &roles.interactor {
        Some(source) if interface.is_some() => {
            return Err(source.fault("an interactor talks to programs, and these are functions"));
        }
        Some(source) => {
            let interactor = Some(Interactor::new(&Tool::new(source.clone()), false)?);
            Arc::new(Programs { interactor, output_mib: None })
        }
        None => kind,
    };

    // A generator may keep promises that the constraints cannot state, so beside one they only validate.
    // Those of a statement may be narrower than it, so they do not even that.
    let (is_drawn, is_stated) =
        (!roles.has_generators() || roles.mixes_constraints, statement.is_some());
    let checker = checker(&manifest, &roles, interface.is_some())?;
    let mut maker = match interface {
        Some(own) => Maker::Calls(cases(own, &manifest, &roles, checker, is_drawn || !is_stated)?),
        None => Maker::Texts(Texts::new(checker, None, None)),
    };
    let used = Vec::from_iter(statement.as_ref().map(|own| own.path.clone()));
    let mut given = contents::given_cases((&paths, &used), (&*kind, &maker.schema()), progress)?;
    if maker.calls().is_none() {
        maker = Maker::Texts(texts(&manifest, &roles, (&*kind, maker.checker()), &given)?);
        let parse_case = maker.schema().parse_case;
        for test in &mut given {
            test.case = parse_case(test.case.to_json().text()).map_err(Error::Usage)?;
        }
    }
    let schema = maker.schema();
    let mut problem = folder::problem(path, manifest.title.as_deref(), schema.clone())?;
    problem.doubts = doubts::of(&manifest, &roles, &maker, is_drawn && is_stated, progress)?;

    let in_own_words =
        |text: String| maker.format().map_or(text.clone(), |own| own.in_own_words(text));
    let mut drawn = maker.constraints().filter(|_| is_drawn).cloned();
    let assumed = drawn.as_mut().map(|constraints| constraints.complete()).transpose();
    let assumed =
        assumed.map_err(|(line, cause)| manifest.constraint_fault(line, in_own_words(cause)))?;
    assumed.iter().flatten().for_each(|note| progress.note(note));
    let limits = Stated { timeout: timeout(&manifest), ..Stated::default() };
    let on_inputs = on_inputs(&manifest, &roles);
    let is_only_constrained = is_drawn && roles.validator.is_none();
    let validator = roles.validator.map(Tool::new);
    let is_read_whole =
        !is_stated && manifest.unread.is_empty() && manifest.other_readings.is_empty();
    let literals = literals::of(roles.solvers.iter().flat_map(|file| &file.source)).into();
    let inputs = Arc::new(Inputs {
        kind: kind.clone(),
        schema,
        manifest,
        maker,
        drawn,
        validator,
        literals,
    });
    for test in &given {
        inputs
            .objection(&test.case)?
            .map_or(Ok(()), |own| Err(Error::in_file(&test.origin, own)))?;
    }
    let examples = statement.map(|statement| statement.cases(&inputs.schema)).transpose()?;
    given.splice(..0, examples.unwrap_or_default());
    if let Some(assumed) = assumed {
        let axes = inputs.add_constraints(&mut problem, assumed.is_empty() && is_read_whole);
        problem.inputs.shapes = inputs
            .drawn
            .as_ref()
            .and_then(|own| shapes::of_constraints(&inputs, own, &axes, &given));
    }
    for generator in inputs.generators(roles.generators, progress)? {
        generator.add_to(&mut problem, progress)?;
    }
    if problem.inputs.shapes.is_none() {
        problem.inputs.shapes = problem.inputs.axes.first().map(shapes::of_generator);
    }
    folder::add_largest(&mut problem.inputs, "files", given.clone());
    for generator in inputs.generators(roles.fixed_generators, progress)? {
        given.push(generator.run_once(&mut problem)?);
    }
    problem.inputs.set_fixed(given);
    let kind_of_reference = ReferenceKind::BruteForce(Arc::default());
    problem.reference = roles.reference.map(|name| Reference { name, kind: kind_of_reference });
    problem.inputs.has_unstated_promises = !is_only_constrained;
    let remembered = Remembered::new(path, &on_inputs, move |json| {
        inputs.maker.screened((inputs.schema.parse_case)(json).ok()?).ok()
    });
    Ok(Folder { problem, kind, solvers: roles.solvers, limits, has_sanitizers: true, remembered })
}

/// All that decides which inputs are valid, but for the reference's `assume`.
fn on_inputs(manifest: &Manifest, roles: &Roles) -> String {
    let tools = roles.generators.iter().map(|(source, _)| source).chain(&roles.validator);
    tools.fold(manifest.on_inputs(), |mut text, source| {
        let used = source.uses().into_iter().flatten().flat_map(fs::read);
        text += &source.text;
        used.fold(text, |text, bytes| text + &String::from_utf8_lossy(&bytes))
    })
}

fn timeout(manifest: &Manifest) -> Option<Duration> {
    manifest.timeout.as_ref().map(|seconds| Duration::from_secs_f64(*seconds.get_ref()))
}

fn checker(manifest: &Manifest, roles: &Roles, is_called: bool) -> Result<Checker> {
    let tolerance = manifest.tolerance.as_ref().map(|number| *number.get_ref());
    let is_case_sensitive = manifest.ignore_case != Some(true);
    let tokens = Tokens { is_case_sensitive, keeps_whole_numbers: true, ..Tokens::default() }
        .within(tolerance.or(is_called.then_some(USUAL_TOLERANCE)));
    Ok(match &roles.checker {
        Some(source) => Checker::Program(Program::Testlib(Tool::new(source.clone()).into())),
        None if roles.interactor.is_some() => Checker::OfInteractor(tokens),
        None => Checker::Compare { tokens, answers: manifest.answers()?.certain() },
    })
}

/// The `given` cases are the samples of the format. If their answers spell yes or no in several ways, so may a solver.
fn texts(
    manifest: &Manifest,
    roles: &Roles,
    (kind, checker): (&dyn Kind, &Checker),
    given: &[TestCase],
) -> Result<Arc<Texts>> {
    let samples: Vec<String> = given.iter().filter_map(|test| test.case.pasted()).collect();
    let mut checker = checker.clone();
    if let (Checker::Compare { tokens, .. }, None) = (&mut checker, manifest.ignore_case) {
        let answers = given.iter().flat_map(|test| test.expected.as_ref()?.parse::<String>().ok());
        tokens.frees_yes_and_no = tokens::mix_spellings(answers);
    }
    let screen = roles.reference_source().filter(|source| source.needs_assume());
    let screen = screen.map(|source| screen_of(source, kind, manifest)).transpose()?;
    Ok(Texts::new(checker, manifest.format(&samples)?, screen))
}

fn screen_of(source: &Source, kind: &dyn Kind, manifest: &Manifest) -> Result<Screen> {
    let reference = kind.candidates(source, &Hints::default())?.remove(0).remove(0).solver;
    Ok(Screen::new(
        reference,
        timeout(manifest).map_or(DEFAULT_TIMEOUT, |own| own.min(DEFAULT_TIMEOUT)),
    ))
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
    let screen = roles.reference_source().filter(|source| bounds_answer || source.needs_assume());
    let screen = screen.or(lone).map(|source| screen_of(source, &*interface.kind(), manifest));
    Ok(Arc::new(Cases { screen: screen.transpose()?, interface, checker, function, constraints }))
}
