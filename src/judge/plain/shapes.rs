//! The shapes of a folder's inputs, from its constraints or from a generator.

use std::{collections::HashMap, sync::Arc};

use super::{example_words::ExampleWords, inputs::Inputs};
use crate::{
    api::{Axis, Choice, Rng},
    catalog::{Dimension, Drawn, Extent, Shapes, TestCase},
    error::Error,
    json::Json,
    judge::constraints::{Constraints, Shape, Style, Term},
};

type Edit = fn(&mut [i128]);

/// What can be done to all those random choices of a generator that have one range.
const EDITS: [(Edit, &str); 4] = [
    (<[i128]>::sort_unstable, "ascending values"),
    (|values| values.sort_unstable_by(|a, b| b.cmp(a)), "descending values"),
    (|values| values.fill(i128::MIN), "all values at their least"),
    (|values| values.fill(i128::MAX), "all values at their most"),
];
/// So few choices of one range are no array. They may be its length.
const FEWEST_ALIKE: usize = 3;

/// `axes` are those of the constraints that can be swept.
pub(super) fn of_constraints(
    inputs: &Arc<Inputs>,
    constraints: &Constraints,
    axes: &[(Term, (u64, u64))],
    examples: &[TestCase],
) -> Option<Shapes> {
    let (mut terms, mut sizes) = (Vec::<Term>::new(), Vec::<Dimension>::new());
    for (term, (least, most)) in axes.iter().cloned() {
        let is_length = term.is_length || constraints.is_size(&term);
        match terms.iter().position(|earlier| constraints.determines(earlier, &term)) {
            Some(place) => sizes[place].is_length |= is_length,
            None => {
                sizes.push(Dimension { name: term.to_string(), least, most, is_length });
                terms.push(term);
            }
        }
    }
    let words = inputs.maker.calls().and_then(|_| ExampleWords::of(examples));
    let mut traits = Shape::traits(constraints);
    traits.push(words.iter().map(|_| "the words of the examples").collect());
    let (own, measured, inputs) = (constraints.clone(), terms.clone(), inputs.clone());
    let generate = move |(shape, extent): (Vec<Option<usize>>, Extent), rng: &mut Rng| {
        let fixed = extent.fixed.iter().map(|&(place, size)| (terms[place].clone(), size.into()));
        let fixed: Vec<_> = fixed.collect();
        let style =
            |rng: &mut Rng| Style::shaped(Shape::of(&shape), extent.all.into(), fixed.clone(), rng);
        let case = inputs.drawn(style, rng)?;
        let Some(words) = words.as_ref().filter(|_| shape.last() != Some(&None)) else {
            return Ok(case);
        };
        let mut input = case.to_json().parse().map_err(Error::NotDrawn)?;
        words.put_in(&mut input, &mut rng.unrecorded());
        let case = (inputs.schema.parse_case)(Json::of(&input).text()).map_err(Error::NotDrawn)?;
        inputs
            .objection(&case)?
            .map_or_else(|| inputs.screened(case), |why| Err(Error::NotDrawn(why)))
    };
    (!sizes.is_empty()).then(|| Shapes {
        traits,
        typical: "uniform values".into(),
        sizes,
        has_limits: true,
        reached: Arc::new(move |size| own.reached(&measured, size)),
        generate: Arc::new(generate),
    })
}

/// The generator is run again with its own choices edited, so it keeps all its promises.
pub(super) fn of_generator(axis: &Axis<Drawn>) -> Shapes {
    let at_size = axis.generate.clone();
    let generate = move |(shape, extent): (Vec<Option<usize>>, Extent), rng: &mut Rng| {
        let size = extent.fixed.first().map_or(extent.all, |&(_, size)| size);
        let Some(variant) = shape[0].filter(|_| !rng.is_scripted()) else {
            return at_size(size, rng);
        };
        let mut first = rng.clone().recording(None);
        at_size(size, &mut first)?;
        let script = edited(&first.into_choices(), EDITS[variant].0);
        let mut second = rng.clone().recording(Some(script));
        let case = at_size(size, &mut second);
        if rng.is_recording() {
            rng.record(second.into_choices().into_iter());
        }
        case
    };
    let most = axis.sizes.last().copied().unwrap_or(1);
    Shapes {
        traits: vec![EDITS.map(|(_, words)| words).into()],
        typical: format!("inputs {}", axis.about),
        sizes: vec![Dimension { name: axis.name.clone(), least: 1, most, is_length: true }],
        has_limits: false,
        reached: Arc::new(|size| vec![size]),
        generate: Arc::new(generate),
    }
}

fn edited(choices: &[Choice], edit: Edit) -> Vec<i128> {
    let mut script: Vec<i128> = choices.iter().map(|choice| choice.value).collect();
    let mut alike: HashMap<_, Vec<usize>> = HashMap::new();
    for (place, choice) in choices.iter().enumerate() {
        alike.entry((choice.low, choice.high)).or_default().push(place);
    }
    for places in alike.values().filter(|places| places.len() >= FEWEST_ALIKE) {
        let mut values: Vec<i128> = places.iter().map(|&place| script[place]).collect();
        edit(&mut values);
        for (&place, value) in places.iter().zip(values) {
            script[place] = value.clamp(choices[place].low, choices[place].high);
        }
    }
    script
}
