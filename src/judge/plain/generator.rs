//! Cases from a program of the user's.

use std::{collections::BTreeMap, fs, sync::Arc};

use rayon::prelude::*;

use super::inputs::Inputs;
use crate::{
    api::{Axis, Choice, Family, Rng, Size, Workload},
    catalog::{Drawn, ProblemEntry, TestCase, sizes},
    error::{Error, Result, excerpt},
    import::text::from_bytes,
    judge::{
        folder::{BATCH, workload},
        languages::Source,
        tool::{Ran, Tool},
    },
    progress::Progress,
};

/// The command without its seed and its size.
fn name(source: &Source, words: &[String]) -> String {
    let fixed = words.iter().filter(|word| !word.contains('{')).cloned();
    [source.name()].into_iter().chain(fixed).collect::<Vec<_>>().join(" ")
}

pub(super) struct Generator {
    name: String,
    tool: Arc<Tool>,
    words: Vec<String>,
    inputs: Arc<Inputs>,
}

impl Inputs {
    /// Builds these generators side by side. Each has its arguments, with any `{seed}` and `{size}` in them.
    pub fn generators(
        self: &Arc<Self>,
        all: Vec<(Source, Vec<String>)>,
        progress: &dyn Progress,
    ) -> Result<Vec<Generator>> {
        if !all.is_empty() {
            progress.begin("build the generators", all.len() as u64);
        }
        // A program that is run with several sets of arguments is built once.
        let mut tools = BTreeMap::new();
        let generators = all.into_iter().map(|(source, words)| {
            let (name, new) = (name(&source, &words), tools.entry(source.path.clone()));
            let tool = Arc::clone(new.or_insert_with(|| Tool::new(source).into()));
            Generator { name, tool, words, inputs: self.clone() }
        });
        let generators: Vec<Generator> = generators.collect();
        let built = generators.par_iter().map(|own| own.tool.plain().map(|_| progress.step()));
        built.collect::<Vec<_>>().into_iter().collect::<Result<()>>().map(|()| generators)
    }
}

impl Generator {
    /// The one case of a generator that takes no seed. It is a workload too.
    pub fn run_once(self, problem: &mut ProblemEntry) -> Result<TestCase> {
        let name = self.name.clone();
        let case = self.printed(0, &mut Rng::new(1, "", 0))?;
        let own = case.clone();
        let load = workload(&name, "from the generator", 1, move |_| Ok(own.clone()));
        problem.inputs.workloads.push(Workload { is_fixed: true, ..load });
        Ok(TestCase::new(case, name))
    }

    /// For one that takes a seed.
    pub fn add_to(self, problem: &mut ProblemEntry, progress: &dyn Progress) -> Result<()> {
        let name = self.name.clone();
        let (is_sized, is_first) = (
            self.words.iter().any(|word| word.contains("{size}")),
            problem.inputs.axes.iter().all(|axis| axis.name != "size"),
        );
        let generator = Arc::new(self);
        let probe =
            |index| generator.printed(8, &mut Rng::new(1, "", index)).map(|case| case.to_json());
        let first = probe(0)?;
        if probe(0)? != first {
            progress.note(&format!("{name} ignores its seed: it gives another input each time, so a run cannot be repeated"));
        } else if (1..8)
            .map(probe)
            .find(|other| !other.as_ref().is_ok_and(|other| *other == first))
            .transpose()?
            .is_none()
        {
            progress.note(&format!("{name} ignores its seed: it gave one input for the seeds 1 to 8. Seed it from its first argument"));
        }

        let own = generator.clone();
        let generate = move |size, rng: &mut Rng| {
            let most = match size {
                Size::Small => 6,
                Size::Judge => rng.unrecorded().pick(&[10, 20, 50]),
                Size::Large => rng.unrecorded().pick(&[200, 1000]),
            };
            // The size is the first choice of a record, ahead of the generator's own.
            let size = if is_sized { rng.between(1..=most) } else { 0 };
            own.run(size as u64, rng)
        };
        problem.inputs.families.push(Family { is_program: true, ..Family::new(&name, generate) });
        for size in if is_sized { &[10, 1000][..] } else { &[0] } {
            let (own, name) =
                (generator.clone(), if is_sized { format!("{name} {size}") } else { name.clone() });
            problem.inputs.workloads.push(workload(
                &name,
                "from the generator",
                BATCH,
                move |rng| own.run(*size, rng),
            ));
        }
        if is_sized {
            let axis = if is_first { "size".into() } else { format!("size of {name}") };
            problem.inputs.axes.push(
                Axis::new(&axis, &format!("from {name}"), sizes(1, 1 << 17), move |size, rng| {
                    generator.run(size, rng)
                })
                .limits(1, 1 << 40),
            );
        }
        Ok(())
    }

    fn run(&self, size: u64, rng: &mut Rng) -> Drawn {
        self.inputs.maker.screened(self.printed(size, rng)?)
    }

    fn printed(&self, size: u64, rng: &mut Rng) -> Drawn {
        let seed = rng.program_seed().to_string();
        let words: Vec<String> = self
            .words
            .iter()
            .map(|word| word.replace("{seed}", &seed).replace("{size}", &size.to_string()))
            .collect();
        let occasion = format!("when run as `{} {}`", self.tool.origin(), words.join(" "));
        let script = rng
            .rest_of_script()
            .map(|values| values.iter().map(|value| format!("{value}\n")).collect::<String>());
        let files: Vec<(&str, &[u8])> =
            script.iter().map(|script| ("script", script.as_bytes())).collect();
        let launch = match rng.is_recording().then(|| self.tool.recording()).flatten() {
            Some(recording) => recording,
            None => self.tool.plain()?,
        };
        let Ran { done, folder } = self.tool.run(launch, &words, &files, b"")?;
        if done.code() != Some(0) {
            return Err(self.tool.failure(&done, &occasion));
        }
        if rng.is_recording() {
            let choices = fs::read_to_string(folder.path().join("choices")).unwrap_or_default();
            rng.record(choices.lines().filter_map(|line| {
                let mut numbers = line.split(' ').map_while(|number| number.parse().ok());
                Some(Choice { value: numbers.next()?, low: numbers.next()?, high: numbers.next()? })
            }));
        }

        let (text, Inputs { kind, schema, .. }) = (from_bytes(&done.stdout), &*self.inputs);
        let refuse = |cause: String| {
            Error::in_file(
                self.tool.origin(),
                format!("{occasion} it printed {:?}: {cause}", excerpt(&text)),
            )
        };
        if text.trim().is_empty() {
            return Err(refuse("a generator prints one input".into()));
        }
        let case =
            (schema.parse_case)(kind.verbatim(&text).as_ref().unwrap_or(&text)).map_err(refuse)?;
        self.inputs.objection(&case)?.map_or(Ok(case), |objection| Err(refuse(objection)))
    }
}
