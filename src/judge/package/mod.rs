//! A folder in the ICPC problem package format, legacy or 2025-09.

mod programs;
mod settings;
mod submissions;

use std::{path::Path, sync::Arc, time::Duration};

use rayon::prelude::*;
use settings::{Package, words};

use super::{
    answers::Answers,
    checker::{Checker, Program},
    files,
    folder::{self, Folder},
    programs::{Input, Interactor, Programs, Texts},
    tokens::Tokens,
    tool::Tool,
};
use crate::{
    catalog::TestCase,
    engine::{limit::Limit, settings::Stated},
    error::{Error, Result},
    import::text::{self, MOST_MIB},
    json::Json,
    progress::Progress,
};

const SUPPORTED: [&str; 4] = ["pass-fail", "default", "custom", "interactive"];

pub(super) fn open(folder: &Path, progress: &dyn Progress) -> Result<Folder> {
    let package = Package::read(folder)?;
    let (about, origin) = (&package.about, folder.join("problem.yaml").display().to_string());
    let kinds = [words(&about["type"]), words(&about["validation"])].concat();
    if let Some(kind) = kinds.iter().find(|kind| !SUPPORTED.contains(&kind.as_str())) {
        let kind = if kind == "score" { "scoring" } else { kind };
        return Err(Error::in_file(
            &origin,
            format!("{kind} problems are not supported, only pass-fail ones"),
        ));
    }
    let is_legacy = package.is_legacy();
    let checker = match is_legacy && !kinds.contains(&"custom".into()) {
        true => None,
        false => Some(package.output_validators()?)
            .filter(|tools| !tools.is_empty())
            .map(Arc::<[Tool]>::from),
    };
    if kinds.contains(&"custom".into()) && checker.is_none() {
        return Err(Error::in_file(
            &origin,
            "its validation is custom, but it has no output validator",
        ));
    }
    let interactor = match checker.as_deref() {
        _ if !kinds.contains(&"interactive".into()) => None,
        Some([only]) => Some(Interactor::new(only, true)?),
        _ => {
            return Err(Error::in_file(
                &origin,
                "an interactive problem needs one output validator",
            ));
        }
    };
    let flags = |case: &Path| {
        let own = package.setting(case, &["output_validator_flags", "output_validator_args"])?;
        let all = [&about["validator_flags"], &about["output_validator_args"], &own];
        Ok::<_, Error>(all.map(words).concat())
    };
    let form = |case: &Path| {
        let flags = flags(case)?;
        let checker = match &checker {
            _ if interactor.is_some() => Checker::none(),
            Some(checker) => Checker::Program(Program::OutputValidators(checker.clone(), flags)),
            None => Checker::Compare {
                tokens: Tokens::from_flags(&flags)
                    .map_err(|cause| Error::in_file(&origin, cause))?,
                answers: Answers::default(),
            },
        };
        Ok::<_, Error>(Texts::new(checker, None, None))
    };

    let title = about["name"].as_str().or(about["name"]["en"].as_str());
    let mut problem =
        folder::problem(folder, title, form(&folder.join("data/secret/any.in"))?.schema())?;
    let (mut cases, mut validated) = (Vec::new(), Vec::new());
    let mut data = [
        files::entries(&folder.join("data/sample"), usize::MAX)?,
        files::entries(&folder.join("data/secret"), usize::MAX)?,
    ]
    .concat();
    data.retain(|path| path.extension() == Some("in".as_ref()) && path.is_file());
    for path in &data {
        let origin = path.display().to_string();
        if path.with_extension("files").exists() || !package.setting(path, &["args"])?.is_null() {
            return Err(Error::in_file(
                &origin,
                "cases with arguments or files of their own are not supported",
            ));
        }
        let [input, answer] = [path.clone(), path.with_extension("ans")]
            .map(|path| text::read_bytes(&path, MOST_MIB));
        let (input, answer) = (input?, text::from_bytes(&answer?));
        let (expected, mut case) = (Some(Json::of(&answer)), Input::of(&text::from_bytes(&input)));
        if interactor.is_some() {
            (case.answer_file, case.arguments) = (answer, flags(path)?);
        }
        cases.push(TestCase { expected, ..TestCase::new(form(path)?.case(&case), origin.clone()) });
        validated.push((
            origin,
            input,
            package.setting(path, &["input_validator_flags", "input_validator_args"])?,
        ));
    }
    if cases.is_empty() {
        return Err(Error::in_file(
            &folder.display().to_string(),
            "it has no cases in data/sample or data/secret",
        ));
    }
    let validators = package.input_validators(progress)?;
    folder::add_largest(&mut problem.inputs, "data", cases.clone());
    problem.inputs.fixed = Some(Arc::new(move || {
        let objections = validated.par_iter().map(|(origin, input, flags)| {
            validators.iter().try_for_each(|(name, validator)| {
                let objection = validator.objection(
                    &settings::validator_arguments(flags, name),
                    input,
                    &[42],
                )?;
                objection.map_or(Ok(()), |objection| Err(Error::in_file(origin, objection)))
            })
        });
        objections.collect::<Result<()>>().map(|()| cases.clone())
    }));

    let limits = &about["limits"];
    let time_limit =
        limits["time_limit"].as_f64().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let factor = limits["time_multiplier"]
        .as_f64()
        .or(limits["time_multipliers"]["ac_to_time_limit"].as_f64());
    problem.limit_factor = time_limit.is_none().then(|| {
        (
            factor.unwrap_or(if is_legacy { 5.0 } else { 2.0 }).clamp(1.0, 1000.0),
            limits["time_resolution"]
                .as_f64()
                .filter(|step| (0.001..1e4).contains(step))
                .unwrap_or(1.0),
        )
    });
    let memory_mib = limits["memory"].as_u64().or(is_legacy.then_some(1024)).map(|mib| mib.max(64));
    let output_mib = limits["output"].as_u64().map(|mib| mib.min(1 << 20));
    let kind = Arc::new(Programs { output_mib, interactor });
    let limits = Stated {
        timeout: time_limit.or(Some(Limit::UNTIL_KNOWN.0)),
        memory_mib,
        ..Stated::default()
    };
    Ok(Folder {
        problem,
        kind,
        solvers: package.submissions(&data, progress)?,
        limits,
        has_sanitizers: false,
        remembered: None,
    })
}

impl Package {
    fn output_validators(&self) -> Result<Vec<Tool>> {
        let folder = self.folder.join("output_validator");
        let paths = match &files::entries(&folder, 1)?[..] {
            [] => files::entries(&self.folder.join("output_validators"), 1)?,
            [only] if only.is_dir() => vec![only.clone()],
            _ => vec![folder],
        };
        let limit = |key: &str, usual| self.about["limits"][key].as_u64().unwrap_or(usual);
        let tools = paths.iter().map(|path| {
            let mut tool = self.tool(path)?.ok_or_else(|| {
                Error::in_file(&path.display().to_string(), "it is not in a supported language")
            })?;
            (tool.limit, tool.memory_mib) = (
                Duration::from_secs(limit("validation_time", 60)),
                limit("validation_memory", 2048),
            );
            Ok(tool)
        });
        tools.collect()
    }

    fn input_validators(&self, progress: &dyn Progress) -> Result<Vec<(String, Tool)>> {
        let mut validators = Vec::new();
        for folder in ["input_validators", "input_format_validators"] {
            for path in files::entries(&self.folder.join(folder), 1)? {
                match self.tool(&path)? {
                    Some(tool) => validators.push((
                        path.file_stem().unwrap_or_default().to_string_lossy().into(),
                        tool,
                    )),
                    None => progress.note(&format!(
                        "skipped {}: it is not in a supported language",
                        path.display()
                    )),
                }
            }
        }
        Ok(validators)
    }
}
