//! Where a folder's cases come from: its generators, or its constraints.

use std::{fs, path::Path, sync::Arc};

use super::{
    case::{Form, as_file},
    manifest::Manifest,
    tool::{Ran, Tool},
};
use crate::{
    api::{Axis, Case, Choice, Family, Grid, Parameter, Rng, Size, Workload},
    catalog::{
        constraints::{Constraints, Style},
        generators::Drawn,
        problem::ProblemEntry,
    },
    error::{Error, Result, excerpt},
    import::{cases::TestCase, text::from_bytes},
    progress::Progress,
};

/// A solve may be a whole process, or a call in Python.
const BATCH: usize = 8;
/// What the lengths and whole arguments are held at, while another one is swept.
const HELD: i128 = 32;
/// All inputs are listed if there are at most this many.
const MOST_LISTED: usize = 300_000;
/// A validator beside constraints may refuse this many draws in a row.
const MOST_REFUSED: usize = 200;

/// What an input must pass before a solver sees it.
pub(super) struct Inputs {
    pub form: Arc<Form>,
    pub manifest: Manifest,
    pub constraints: Option<Constraints>,
    pub validator: Option<Tool>,
}

impl Inputs {
    /// Why the case is not valid, if it is not.
    pub fn objection(&self, case: &Case) -> Result<Option<String>> {
        let input: serde_json::Value = case.to_json().parse().unwrap_or_default();
        let broken = self
            .constraints
            .as_ref()
            .zip(input.as_object())
            .and_then(|(constraints, input)| constraints.broken_by(input));
        match (broken, &self.validator) {
            (Some(line), _) => Ok(Some(
                self.manifest.constraint_fault(Some(line), "it breaks this constraint").to_string(),
            )),
            (None, Some(validator)) => {
                validator.objection(&[], &as_file(&input, self.form.result.is_none()))
            }
            (None, None) => Ok(None),
        }
    }

    fn drawn(&self, style: impl Fn(&mut Rng) -> Style, rng: &mut Rng) -> Drawn {
        let constraints = self.constraints.as_ref().expect("only constraints are drawn from");
        let mut objection = None;
        for _ in 0..if rng.is_scripted() { 1 } else { MOST_REFUSED } {
            let before = rng.choices_made();
            let input = constraints.draw(&mut style(rng), rng);
            let input = input.map_err(|line| {
                self.manifest.constraint_fault(
                    Some(line),
                    "no input was found that meets this together with the other constraints",
                )
            })?;
            objection = self
                .validator
                .iter()
                .map(|validator| validator.objection(&[], &as_file(&input.clone().into(), false)))
                .next()
                .transpose()?
                .flatten();
            if objection.is_none() {
                return Ok(self.form.arguments(&input));
            }
            rng.forget_after(before);
        }
        Err(self.manifest.constraint_fault(
            None,
            format!(
                "each of {MOST_REFUSED} inputs was refused. Write a generator. {}",
                objection.unwrap_or_default()
            ),
        ))
    }

    /// Every valid input, or none if they are too many. They are found by counting through the choices.
    fn listed(&self) -> Vec<TestCase> {
        let is_short = |constraints: &&Constraints| {
            constraints.axes().all(|(term, [_, high])| !term.is_length || high <= 20)
        };
        let Some(constraints) = self.constraints.as_ref().filter(is_short) else {
            return Vec::new();
        };
        let draw = |mut rng: Rng| {
            (
                constraints.draw(&mut Style::plain(i128::MAX, Vec::new(), &mut rng), &mut rng),
                rng.into_choices(),
            )
        };
        let (_, largest) = draw(Rng::new(0, "", 0).recording(None));
        if largest.iter().map(|choice| (choice.high - choice.low + 1) as f64).product::<f64>()
            > MOST_LISTED as f64
        {
            return Vec::new();
        }
        let (mut cases, mut seen, mut script) =
            (Vec::new(), std::collections::HashSet::new(), Vec::new());
        for _ in 0..2 * MOST_LISTED {
            // A script's values are raised into range, so these stand for the lowest.
            let lowest = script.iter().copied().chain([i128::MIN; 64]).collect();
            let (input, mut choices) = draw(Rng::new(0, "", 0).recording(Some(lowest)));
            if choices.len() > script.len() + 64 {
                break;
            }
            if let Some(case) = input
                .ok()
                .map(|input| self.form.arguments(&input))
                .filter(|case| seen.insert(case.to_json().to_string()))
            {
                cases.push(TestCase::new(case, "the list of all inputs".into()));
            }
            while choices.pop_if(|last| last.value == last.high).is_some() {}
            let Some(last) = choices.last_mut() else { return cases };
            last.value += 1;
            script = choices.iter().map(|choice| choice.value).collect();
        }
        Vec::new()
    }

    /// `is_whole` says that nothing was assumed, so that the constraints describe all valid inputs.
    pub fn add_constraints(self: &Arc<Self>, problem: &mut ProblemEntry, is_whole: bool) {
        let Some(constraints) = &self.constraints else { return };
        let inputs = self.clone();
        let generate =
            Arc::new(move |size, rng: &mut Rng| inputs.drawn(|rng| Style::of_size(size, rng), rng));
        problem.families.push(Family { name: "constraints".into(), is_sized: false, generate });
        if is_whole && self.validator.is_none() && constraints.can_be_listed() {
            let inputs = self.clone();
            problem.every_case = Arc::new(move || Ok(inputs.listed()));
        }

        let largest = constraints.axes().map(|(_, [_, high])| high).max().unwrap_or(0);
        for (name, size) in [("small", 10), ("medium", 300), ("largest", i128::MAX)] {
            let about = match size {
                i128::MAX => {
                    "uniform values, with every length and whole argument at its most".into()
                }
                _ if size >= largest => continue,
                _ => format!("uniform values, with every length and whole argument near {size}"),
            };
            let inputs = self.clone();
            problem.workloads.push(workload(name, &about, BATCH, move |rng| {
                inputs.drawn(|rng| Style::plain(size, Vec::new(), rng), rng)
            }));
        }
        let mut terms = Vec::new();
        for (term, [low, high]) in
            constraints.axes().filter(|(_, [low, high])| *high >= low.max(&1) + 4)
        {
            let (inputs, fixed, least, most) =
                (self.clone(), term.clone(), low.max(1) as u64, high as u64);
            let generate = move |size, rng: &mut Rng| {
                inputs.drawn(
                    |rng| Style::plain(HELD, vec![(fixed.clone(), i128::from(size))], rng),
                    rng,
                )
            };
            let about =
                format!("uniform values, with other lengths and whole arguments near {HELD}");
            problem.axes.push(
                Axis::new(&term.to_string(), &about, sizes(least, most), generate)
                    .limits(least, most),
            );
            terms.push(term.clone());
        }
        let parameters = problem
            .axes
            .iter()
            .map(|axis| Parameter { name: axis.name.clone(), values: spread(axis.limits) });
        let inputs = self.clone();
        let generate = move |values: Vec<Option<u64>>, rng: &mut Rng| {
            let fixed = terms
                .iter()
                .zip(values)
                .filter_map(|(term, value)| Some((term.clone(), value?.into())));
            let fixed: Vec<_> = fixed.collect();
            inputs.drawn(|rng| Style::plain(HELD, fixed.clone(), rng), rng)
        };
        let (about, parameters) = ("uniform values".into(), parameters.collect());
        problem.grids.push(Grid { about, parameters, generate: Arc::new(generate) });
    }

    /// `words` are the generator's arguments, with `{seed}` and perhaps `{size}` in them.
    pub fn add_generator(
        self: &Arc<Self>,
        problem: &mut ProblemEntry,
        path: &Path,
        words: Vec<String>,
        progress: &dyn Progress,
    ) -> Result<()> {
        let name = [super::files::name(path)]
            .iter()
            .chain(&words)
            .filter(|word| !word.contains('{'))
            .cloned()
            .collect::<Vec<_>>()
            .join(" ");
        let (is_sized, is_first) = (
            words.iter().any(|word| word.contains("{size}")),
            problem.axes.iter().all(|axis| axis.name != "size"),
        );
        let generator = Arc::new(Generator { tool: Tool::new(path)?, words, inputs: self.clone() });
        let probe =
            |index| generator.run(8, &mut Rng::new(1, "", index)).map(|case| case.to_json());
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
        problem.families.push(Family::new(&name, generate));
        for size in if is_sized { &[10, 1000][..] } else { &[0] } {
            let (own, name) =
                (generator.clone(), if is_sized { format!("{name} {size}") } else { name.clone() });
            problem
                .workloads
                .push(workload(&name, "from the generator", BATCH, move |rng| own.run(*size, rng)));
        }
        if is_sized {
            let axis = if is_first { "size".into() } else { format!("size of {name}") };
            problem.axes.push(
                Axis::new(&axis, &format!("from {name}"), sizes(1, 1 << 17), move |size, rng| {
                    generator.run(size, rng)
                })
                .limits(1, 1 << 40),
            );
        }
        Ok(())
    }
}

pub(super) fn workload(
    name: &str,
    about: &str,
    batch: usize,
    generate: impl Fn(&mut Rng) -> Drawn + Send + Sync + 'static,
) -> Workload<Drawn> {
    Workload { batch: Some(batch), ..Workload::new(name, about, generate) }
}

/// A workload of the largest of these cases.
pub(super) fn largest(name: &str, cases: Vec<TestCase>) -> Option<Workload<Drawn>> {
    let mut cases: Vec<Case> = cases.into_iter().map(|test| test.case).collect();
    cases.sort_by_key(|case| std::cmp::Reverse(case.to_json().text().len()));
    cases.truncate(3);
    let batch = Some(cases.len()).filter(|&count| count > 0)?;
    Some(Workload {
        is_fixed: true,
        ..workload(name, "the largest of the given cases", batch, move |rng| {
            Ok(cases[rng.index() as usize % batch].clone())
        })
    })
}

/// Small steps at first, where a brute force can keep up, and then doubling.
fn sizes(least: u64, most: u64) -> Vec<u64> {
    let step = (most / 12).clamp(1, 4);
    let factor = if most > 1 << 24 { 4 } else { 2 };
    let all = std::iter::successors(Some(least.max(step)), |&size| {
        Some(if size < 24 || most <= 64 {
            size + step
        } else {
            size.next_power_of_two().saturating_mul(if size.is_power_of_two() { factor } else { 1 })
        })
    });
    all.take_while(|&size| size < most).chain([most]).collect()
}

/// Six values that rise by one factor, up to a size at which a whole grid is still quick.
fn spread((least, most): (u64, u64)) -> Vec<u64> {
    let most = most.min(least.saturating_mul(2).max(1024));
    let least = least.max(most / 243).max(if most > 64 { 4 } else { 1 });
    let factor = (most as f64 / least as f64).powf(0.2);
    let mut values = vec![least];
    for step in 1..6 {
        let value = (least as f64 * factor.powi(step)).round() as u64;
        values.push(value.max(values[values.len() - 1] + 1).min(most));
    }
    values.dedup();
    values
}

struct Generator {
    tool: Tool,
    words: Vec<String>,
    inputs: Arc<Inputs>,
}

impl Generator {
    fn run(&self, size: u64, rng: &mut Rng) -> Drawn {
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

        let (text, form) = (from_bytes(&done.stdout), &self.inputs.form);
        let refuse = |cause: String| {
            Error::in_file(
                self.tool.origin(),
                format!("{occasion} it printed {:?}: {cause}", excerpt(&text)),
            )
        };
        let case = match form.result {
            _ if text.trim().is_empty() => {
                return Err(refuse("a generator prints one input".into()));
            }
            Some(_) => form.arguments(&form.read_arguments(&text).map_err(refuse)?),
            None => form.stdin(&text),
        };
        self.inputs.objection(&case)?.map_or(Ok(case), |objection| Err(refuse(objection)))
    }
}
