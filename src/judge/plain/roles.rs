//! What each source in a folder is for.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use toml::Spanned;

use super::{
    contents::is_source,
    expected,
    manifest::Manifest,
    names::{self, Role, role_by_name},
};
use crate::{
    error::{Error, Result},
    judge::{
        files,
        folder::SolverFile,
        kind::Kind,
        languages::{self, Source},
    },
};

#[derive(Default)]
pub(super) struct Roles {
    pub reference: Option<String>,
    /// The reference comes first.
    pub solvers: Vec<SolverFile>,
    /// Each with its arguments.
    pub generators: Vec<(Source, Vec<String>)>,
    /// Those with no seed and no size among their arguments, which give one input each.
    pub fixed_generators: Vec<(Source, Vec<String>)>,
    /// Whether problem.toml lists the constraints among the generators.
    pub mixes_constraints: bool,
    pub checker: Option<Source>,
    pub validator: Option<Source>,
    pub interactor: Option<Source>,
    /// What became of the files whose names do not say it.
    pub notes: Vec<String>,
}

struct File {
    name: String,
    path: PathBuf,
    source: Result<Source>,
}

/// `paths` are all files of the folder. The command line has the first word, with the roles that it has `asked` for. Then comes problem.toml, then what a file declares or who uses it, then its name.
pub(super) fn assign(
    folder: &Path,
    paths: &[PathBuf],
    (manifest, asked): (&Manifest, &[(Role, &Path)]),
    kind: &dyn Kind,
) -> Result<Roles> {
    let include = manifest.include.iter().map(|name| {
        let path = folder.join(name.get_ref()).canonicalize().ok().filter(|path| path.is_dir());
        path.ok_or_else(|| manifest.fault(name.span(), format!("there is no folder `{name}`")))
    });
    let include = include.collect::<Result<Vec<_>>>()?;
    let file = |path: &PathBuf| File {
        name: path.strip_prefix(folder).unwrap_or(path).display().to_string(),
        path: path.clone(),
        source: languages::read(path).map(|source| source.including(&include)),
    };
    let mut left: Vec<File> = paths.iter().filter(|path| is_source(path)).map(file).collect();
    let usage = Usage::of(&left);

    let (mut roles, mut given) = (Roles::default(), Vec::new());
    for &(role, path) in asked {
        let whole = path.canonicalize().map_err(Error::file("find", path))?;
        left.retain(|own| own.path.canonicalize().ok().as_ref() != Some(&whole));
        given.push((role, file(&path.into())));
    }
    let is_asked = |role| asked.iter().any(|(own, _)| *own == role);
    let mut named = |name: &str, key: &Spanned<String>| {
        let path = folder
            .join(name)
            .canonicalize()
            .map_err(|_| manifest.fault(key.span(), format!("the folder has no file `{name}`")))?;
        let listed = left
            .extract_if(.., |file| file.path.canonicalize().is_ok_and(|own| own == path))
            .next();
        Ok::<_, Error>(listed.unwrap_or_else(|| file(&folder.join(name))))
    };
    for line in manifest.generators.iter().filter(|_| !is_asked(Role::Generator)) {
        match &manifest.command(line)?[..] {
            [only] if only == "constraints" => roles.mixes_constraints = true,
            words => {
                let generator = (named(&words[0], line)?.source?, words[1..].to_vec());
                match words[1..].iter().any(|word| word.contains('{')) {
                    true => roles.generators.push(generator),
                    false => roles.fixed_generators.push(generator),
                }
            }
        }
    }
    let keys = [
        (manifest.reference.as_slice(), Role::Reference),
        (manifest.checker.as_slice(), Role::Checker),
        (manifest.validator.as_slice(), Role::Validator),
        (manifest.interactor.as_slice(), Role::Interactor),
        (&manifest.solvers, Role::Solver),
    ];
    for (names, role) in keys.into_iter().filter(|(_, role)| !is_asked(*role)) {
        for name in names {
            given.push((role, named(name.get_ref(), name)?));
        }
    }
    let mut stated: Vec<Role> = given.iter().map(|(role, _)| *role).collect();
    stated.extend(roles.has_generators().then_some(Role::Generator));
    for file in left {
        match role(&file, &usage, &stated, kind) {
            Ok(Role::Solver | Role::Unclear) if is_asked(Role::Solver) => {}
            Ok(Role::Generator) if is_asked(Role::Generator) => {}
            Ok(role) => given.push((role, file)),
            Err(_)
                if is_asked(Role::Solver)
                    || (files::is_header(&file.path) && usage.uses(&file)) => {}
            Err(reason) => roles.notes.push(format!("{} is no solver: {reason}", file.name)),
        }
    }
    roles.fill(given, folder)?;
    if is_asked(Role::Solver) {
        return Ok(roles);
    }
    expected::mark(&mut roles.solvers, roles.reference.as_deref(), manifest).map(|()| roles)
}

/// Its role, or why it has none. problem.toml has filled the `stated` ones.
fn role(
    file: &File,
    usage: &Usage,
    stated: &[Role],
    kind: &dyn Kind,
) -> Result<Role, &'static str> {
    let (by_name, is_header) = (role_by_name(&file.path), files::is_header(&file.path));
    let is_tool = names::is_tool(&file.path) && !is_header;
    let source = file.source.as_ref().ok();
    let role = match by_name {
        Role::Reference if !is_header => {
            return Ok(if stated.contains(&by_name) { Role::Solver } else { by_name });
        }
        Role::Generator if is_tool => Ok(by_name),
        Role::Generator | Role::Checker | Role::Validator | Role::Interactor
            if stated.contains(&by_name) =>
        {
            Err("problem.toml names another for its role")
        }
        _ if is_tool => Ok(by_name),
        _ if usage.uses(file) => Err("another file uses it"),
        _ if usage.may_use(file) => Err("a file that cannot be read may use it"),
        _ if is_header => Err("it is a header that nothing includes"),
        _ if usage.libraries.iter().any(|library| file.path.starts_with(library)) => Err(
            "it lies in a library that others use. To judge it, list it under `solvers` in problem.toml",
        ),
        Role::Generator | Role::Script
            if source.is_some_and(|own| names::reads_input(&own.text)) =>
        {
            Ok(Role::Unclear)
        }
        Role::Solver if source.is_some_and(|own| kind.is_library(own)) => Err("it has no `main`"),
        Role::Script => Err("it is a test or a script"),
        _ => Ok(by_name),
    };
    let is_declared = || !is_tool && source.is_some_and(|source| kind.declares_solver(source));
    if role != Ok(Role::Solver) && is_declared() { Ok(Role::Solver) } else { role }
}

/// Which files are parts of others.
struct Usage {
    used: Vec<PathBuf>,
    /// Folders such as `lib` that hold one of those.
    libraries: Vec<PathBuf>,
    /// The texts of the files that could not be asked, as with a syntax error.
    unknown: Vec<String>,
}

impl Usage {
    fn of(files: &[File]) -> Self {
        let sources: Vec<&Source> = files.iter().flat_map(|file| &file.source).collect();
        let used =
            sources.par_iter().flat_map(|source| source.uses().unwrap_or_default()).collect();
        let unknown = sources
            .iter()
            .filter(|source| matches!(source.uses(), Err(Error::Input { .. })))
            .map(|source| source.text.clone());
        let usage = Self { used, libraries: Vec::new(), unknown: unknown.collect() };
        let inner = files.iter().filter(|file| file.name.contains('/') && usage.uses(file));
        let libraries =
            inner.filter_map(|file| file.path.parent()).filter(|folder| names::is_library(folder));
        Self { libraries: libraries.map(PathBuf::from).collect(), ..usage }
    }

    fn uses(&self, file: &File) -> bool {
        file.source.as_ref().is_ok_and(|source| self.used.contains(&source.path))
    }

    fn may_use(&self, file: &File) -> bool {
        let name = format!(
            r"\b(import|from) [\w., ]*\b{}\b",
            regex::escape(&file.path.file_stem().unwrap_or_default().to_string_lossy())
        );
        file.source.as_ref().is_ok_and(|source| source.uses().is_ok())
            && self.unknown.iter().any(|text| files::regex(&name).is_match(text))
    }
}

impl Roles {
    pub fn has_generators(&self) -> bool {
        !self.generators.is_empty() || !self.fixed_generators.is_empty()
    }

    pub fn reference_source(&self) -> Option<&Source> {
        self.solvers.first().filter(|_| self.reference.is_some())?.source.as_ref().ok()
    }

    fn fill(&mut self, mut given: Vec<(Role, File)>, folder: &Path) -> Result<()> {
        let origin = folder.display().to_string();
        for (role, word) in [
            (Role::Reference, "reference"),
            (Role::Checker, "checker"),
            (Role::Validator, "validator"),
            (Role::Interactor, "interactor"),
        ] {
            if let [(_, first), (_, second), ..] =
                given.iter().filter(|(own, _)| *own == role).collect::<Vec<_>>()[..]
            {
                return Err(Error::in_file(
                    &origin,
                    format!(
                        "both {} and {} would be its {word}. Keep one, or name it as `{word}` in problem.toml",
                        first.name, second.name
                    ),
                ));
            }
        }
        given.sort_by_key(|(role, _)| *role != Role::Reference);
        for (role, File { name, mut source, path }) in given {
            let place = path.display().to_string();
            match role {
                Role::Generator => self.generators.push((source?, vec!["{seed}".into()])),
                Role::Checker => self.checker = Some(source?),
                Role::Validator => self.validator = Some(source?),
                Role::Interactor => self.interactor = Some(source?),
                Role::Solver | Role::Reference | Role::Script | Role::Unclear => {
                    if role == Role::Unclear {
                        source = Err(Error::in_file(
                            &place,
                            "its name leaves open whether it is a solver. In problem.toml, name it under `solvers`, `generators`, `checker`, `validator` or `ignore`",
                        ));
                    }
                    self.reference =
                        self.reference.take().or((role == Role::Reference).then(|| name.clone()));
                    self.solvers.push(SolverFile {
                        name,
                        source,
                        expectations: Vec::new(),
                        is_optional: false,
                    });
                }
            }
        }
        match self.solvers.is_empty() {
            true => Err(Error::in_file(
                &origin,
                "it holds no solution. `solverlab new FOLDER` writes a folder to start from",
            )),
            false => Ok(()),
        }
    }
}
