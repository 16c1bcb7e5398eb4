//! What makes an input valid, and cases from the constraints.

use std::sync::Arc;

use super::{maker::Maker, manifest::Manifest};
use crate::{
    api::{Axis, Case, Family, Grid, Parameter, Rng, Workload},
    catalog::{Drawn, Extent, Extreme, ProblemEntry, Schema, TestCase, sizes},
    error::{Error, Result},
    judge::{
        constraints::{Constraints, Pattern, Shape, Style, Term},
        folder::{BATCH, workload},
        format::{Format, Objection},
        kind::Kind,
        tool::Tool,
    },
};

const HELD: i128 = Extent::HELD as i128;
/// All inputs are listed if there are at most this many.
const MOST_LISTED: usize = 300_000;
/// A validator beside constraints may refuse this many draws in a row.
const MOST_REFUSED: usize = 200;

const MOST_TURNED_AWAY: usize = 10;

/// What an input must pass before a solver sees it.
pub(super) struct Inputs {
    pub kind: Arc<dyn Kind>,
    pub schema: Schema,
    pub manifest: Manifest,
    pub maker: Maker,
    /// The constraints, with what had to be assumed in order to draw from them.
    pub drawn: Option<Constraints>,
    pub validator: Option<Tool>,
    /// The numbers in the solvers' sources.
    pub literals: Arc<[i128]>,
}

impl Inputs {
    /// Why the case is not valid, if it is not.
    pub fn objection(&self, case: &Case) -> Result<Option<String>> {
        match (self.maker.objection(case), &self.validator) {
            (Some(Objection::Breaks(line)), _) => Ok(Some(
                self.manifest.constraint_fault(Some(line), "it breaks this constraint").to_string(),
            )),
            (Some(Objection::Unfit(line, cause)), _) => {
                Ok(Some(format!("line {line} does not fit the format: {cause}")))
            }
            (None, Some(validator)) => {
                validator.objection(&[], &self.kind.to_file(&case.to_json()), &[0, 42])
            }
            (None, None) => Ok(None),
        }
    }

    /// A check draws again by itself where the reference turns an input away, and counts those.
    pub fn drawn(&self, style: impl Fn(&mut Rng) -> Style, rng: &mut Rng) -> Drawn {
        let constraints = self.drawn.as_ref().expect("only constraints are drawn from");
        let mut objection = None;
        for tries in 1..=if rng.is_scripted() { 1 } else { MOST_REFUSED } {
            let (before, mut style) = (rng.choices_made(), style(rng));
            style.offer(&self.literals);
            let is_extreme = style.extreme.is_some();
            let is_particular = style.shape.is_some() || !style.fixed.is_empty();
            let drawn = self.maker.draw(constraints, &mut style, rng).map_err(|line| {
                let cause =
                    "no input was found that meets this together with the other constraints";
                let fault = self.manifest.constraint_fault(Some(line), cause);
                if is_particular { Error::NotDrawn(fault.to_string()) } else { fault }
            })?;
            let case = match drawn {
                Err(Error::TurnedAway)
                    if style.is_plain && tries < MOST_TURNED_AWAY && !rng.is_scripted() =>
                {
                    rng.forget_after(before);
                    continue;
                }
                case => case?,
            };
            objection = self
                .validator
                .iter()
                .map(|validator| {
                    validator.objection(&[], &self.kind.to_file(&case.to_json()), &[0, 42])
                })
                .next()
                .transpose()?
                .flatten();
            match objection {
                None => return Ok(case),
                Some(_) if is_extreme => return Err(Error::TurnedAway),
                Some(cause) if style.shape.is_some() && tries >= MOST_TURNED_AWAY => {
                    return Err(Error::NotDrawn(cause));
                }
                Some(_) => rng.forget_after(before),
            }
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
        let Some(constraints) = self.drawn.as_ref().filter(is_short) else { return Vec::new() };
        let draw = |mut rng: Rng| {
            let style = &mut Style::plain(i128::MAX, Vec::new(), &mut rng);
            (
                self.maker.draw(constraints, style, &mut rng).ok().and_then(Result::ok),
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
            let (case, mut choices) = draw(Rng::new(0, "", 0).recording(Some(lowest)));
            if choices.len() > script.len() + 64 {
                break;
            }
            if let Some(case) = case.filter(|case| seen.insert(case.to_json().to_string())) {
                cases.push(TestCase::new(case, "the list of all inputs".into()));
            }
            while choices.pop_if(|last| last.value == last.high).is_some() {}
            let Some(last) = choices.last_mut() else { return cases };
            last.value += 1;
            script = choices.iter().map(|choice| choice.value).collect();
        }
        Vec::new()
    }

    fn extreme(
        self: &Arc<Self>,
        name: &str,
        style: impl Fn(&mut Rng) -> Style + Send + Sync + 'static,
    ) -> Extreme {
        let (inputs, name) = (self.clone(), format!("aiming at the largest input, with {name}"));
        Extreme {
            name,
            generate: Arc::new(move |(), rng| inputs.drawn(&style, rng)),
            is_trial: false,
        }
    }

    /// `is_whole` says that nothing was assumed, so that the constraints describe all valid inputs.
    /// Returns the term of each axis, with its limits.
    pub fn add_constraints(
        self: &Arc<Self>,
        problem: &mut ProblemEntry,
        is_whole: bool,
    ) -> Vec<(Term, (u64, u64))> {
        let Some(constraints) = &self.drawn else { return Vec::new() };
        let inputs = self.clone();
        let generate =
            Arc::new(move |size, rng: &mut Rng| inputs.drawn(|rng| Style::of_size(size, rng), rng));
        problem.inputs.families.push(Family {
            name: "constraints".into(),
            is_sized: false,
            is_program: false,
            generate,
        });
        let largest = constraints.axes().map(|(_, [_, high])| high).max().unwrap_or(0);
        for &(pattern, name) in &Pattern::ALL[..Pattern::EXTREMES] {
            problem
                .inputs
                .extremes
                .push(self.extreme(name, move |rng| Style::extreme(pattern, rng)));
        }
        for (shape, name) in Shape::killers(constraints, self.maker.calls().is_none()) {
            let style = move |rng: &mut Rng| Style::shaped(shape, largest, Vec::new(), rng);
            problem.inputs.extremes.push(self.extreme(name, style));
        }
        let is_screened = self.validator.is_some() || self.maker.is_screened();
        let has_one_test = !self.maker.format().is_some_and(Format::has_tests);
        if is_whole && !is_screened && has_one_test && constraints.can_be_listed() {
            let inputs = self.clone();
            problem.inputs.every = Some(Arc::new(move || Ok(inputs.listed())));
        }

        for (name, size) in [("small", 10), ("medium", 300), ("largest", i128::MAX)] {
            let about = match size {
                i128::MAX => {
                    "uniform values, with every length and whole argument at its most".into()
                }
                _ if size >= largest => continue,
                _ => format!("uniform values, with every length and whole argument near {size}"),
            };
            let inputs = self.clone();
            problem.inputs.workloads.push(Workload {
                is_small: size < i128::MAX,
                ..workload(name, &about, BATCH, move |rng| {
                    inputs.drawn(|rng| Style::plain(size, Vec::new(), rng), rng)
                })
            });
        }
        let mut terms = Vec::new();
        let axes = constraints.axes().filter(|(term, [low, high])| {
            *high >= low.max(&1) + 4
                && self.maker.format().is_none_or(|own| own.is_axis(&term.to_string()))
        });
        for (term, [low, high]) in axes {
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
            let mut allowed: Vec<u64> = sizes(least, most)
                .into_iter()
                .filter_map(|size| constraints.allowed_size(term, size))
                .collect();
            allowed.dedup();
            if allowed.is_empty() {
                continue;
            }
            problem
                .inputs
                .axes
                .push(Axis::new(&term.to_string(), &about, allowed, generate).limits(least, most));
            terms.push((term.clone(), (least, most)));
        }
        let parameters = problem
            .inputs
            .axes
            .iter()
            .map(|axis| Parameter { name: axis.name.clone(), values: spread(axis.limits) });
        let (inputs, varied) = (self.clone(), terms.clone());
        let generate = move |values: Vec<Option<u64>>, rng: &mut Rng| {
            let fixed = varied
                .iter()
                .zip(values)
                .filter_map(|((term, _), value)| Some((term.clone(), value?.into())));
            let fixed: Vec<_> = fixed.collect();
            inputs.drawn(|rng| Style::plain(HELD, fixed.clone(), rng), rng)
        };
        let (about, parameters) = ("uniform values".into(), parameters.collect());
        problem.inputs.grids.push(Grid {
            about,
            are_sizes: true,
            parameters,
            generate: Arc::new(generate),
        });
        terms
    }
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
