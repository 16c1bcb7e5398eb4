//! The shapes of a folder's inputs, from its constraints or from a generator.

use std::{collections::HashMap, sync::Arc};

use super::{example_words::ExampleWords, inputs::Inputs};
use crate::{
    api::{Axis, Choice, Rng},
    catalog::{Dimension, Drawn, Extent, Shapes, TestCase},
    error::Error,
    json::Json,
    judge::constraints::{CALLS, Constraints, MOST_VALUES, Mode, Shape, Style, Term},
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

/// The sizes of the inputs that constraints describe.
#[derive(Clone)]
struct Sizes {
    constraints: Constraints,
    terms: Vec<Term>,
    /// The places of the lengths that come again in each call of a class.
    repeated: Vec<usize>,
}

impl Sizes {
    /// The most that those lengths may be beside so many calls, if all the calls are to fit in one input.
    fn room(&self, values: &[u64]) -> u64 {
        let calls = self.terms.iter().position(|term| term.name == CALLS);
        let copies = calls.map_or(1, |place| values[place]) * self.repeated.len() as u64;
        MOST_VALUES as u64 / 2 / copies.max(1)
    }

    /// The value of each size in an input of this `extent`.
    fn reached(&self, extent: &Extent) -> Vec<u64> {
        let mut values = self.constraints.reached(&self.terms, extent.all);
        for &(place, size) in extent.fixed.iter().filter(|(place, _)| *place < self.terms.len()) {
            values[place] = size;
        }
        let (room, least) = (self.room(&values), self.constraints.reached(&self.terms, 1));
        for &place in &self.repeated {
            values[place] = values[place].min(room.max(least[place]));
        }
        values
    }

    /// The sizes that must be told their values.
    fn fixed(&self, extent: &Extent) -> Vec<(Term, i128)> {
        let values = self.reached(extent);
        let is_fixed = |&place: &usize| {
            extent.fixed.iter().any(|(own, _)| *own == place)
                || (self.repeated.contains(&place) && values[place] >= self.room(&values))
        };
        let places = (0..values.len()).filter(is_fixed);
        places.map(|place| (self.terms[place].clone(), values[place].into())).collect()
    }

    /// Whether the largest input has less of this size than the `stated` constraints allow, for lack of room.
    fn is_held_down(&self, place: usize, stated: Option<&Constraints>) -> bool {
        let (term, largest) = (&self.terms[place], self.reached(&Extent::of(u64::MAX)));
        let limit = stated.and_then(|stated| stated.axes().find(|(own, _)| *own == term));
        let lengths = self.terms.iter().zip(&largest).filter(|(own, _)| own.name == term.name);
        let is_full = self.repeated.contains(&place)
            || lengths.map(|(_, &value)| value as f64).product::<f64>() >= MOST_VALUES as f64 / 2.0;
        term.is_length
            && is_full
            && limit.is_some_and(|(_, [_, most])| most > largest[place].into())
    }
}

/// `axes` are those of the constraints that can be swept.
pub(super) fn of_constraints(
    inputs: &Arc<Inputs>,
    constraints: &Constraints,
    axes: &[(Term, (u64, u64))],
    examples: &[TestCase],
) -> Option<Shapes> {
    let (mut terms, mut dimensions) = (Vec::<Term>::new(), Vec::<Dimension>::new());
    for (term, (least, most)) in axes.iter().cloned() {
        let is_length = term.is_length || constraints.is_size(&term);
        match terms.iter().position(|earlier| constraints.determines(earlier, &term)) {
            Some(place) => dimensions[place].is_length |= is_length,
            None => {
                let name = term.to_string();
                dimensions.push(Dimension { name, least, most, is_length, is_held_down: false });
                terms.push(term);
            }
        }
    }
    let names = inputs.maker.calls().map(|cases| cases.interface.repeated()).unwrap_or_default();
    let is_repeated =
        |&place: &usize| terms[place].is_length && names.contains(&&*terms[place].name);
    let repeated = (0..terms.len()).filter(is_repeated).collect();
    let sizes = Arc::new(Sizes { constraints: constraints.clone(), terms, repeated });
    for (place, own) in dimensions.iter_mut().enumerate() {
        own.is_held_down = sizes.is_held_down(place, inputs.maker.constraints());
    }

    let mut modes = constraints.modes();
    modes.retain(|mode| !names.contains(&&*mode.term.name));
    let written = |mode: &Mode| -> Vec<String> {
        mode.values.iter().map(|(value, _)| format!("{} = {value}", mode.term)).collect()
    };
    let usual = modes.iter().map(|mode| format!(", with {}", written(mode)[0]));
    let typical = format!("uniform values{}", usual.collect::<String>());
    let words = inputs.maker.calls().and_then(|_| ExampleWords::of(examples));
    let mut traits = Shape::traits(constraints, inputs.maker.calls().is_none());
    let first_mode = traits.len();
    traits.extend(modes.iter().map(written));
    // They replace the values, so they are one more variant of those. As a trait of their own, they would hide all the others.
    traits[0].splice(..0, words.iter().map(|_| "the words of the examples".into()));

    let (own, inputs) = (sizes.clone(), inputs.clone());
    let draw =
        Arc::new(move |shape: &[Option<usize>], extent: &Extent, largest_item, rng: &mut Rng| {
            let chosen = modes.iter().zip(&shape[first_mode..]);
            let chosen =
                chosen.map(|(mode, place)| (mode.term.clone(), mode.values[place.unwrap_or(0)].1));
            let fixed: Vec<_> = own.fixed(extent).into_iter().chain(chosen).collect();
            let pattern = shape[0].and_then(|place| place.checked_sub(words.is_some().into()));
            let plain = Shape::of(&[&[pattern], &shape[1..]].concat());
            let style = |rng: &mut Rng| {
                let mut style = Style::shaped(plain, extent.all.into(), fixed.clone(), rng);
                style.largest_item = largest_item;
                style
            };
            let case = inputs.drawn(style, rng)?;
            let Some(words) = words.as_ref().filter(|_| shape[0] == Some(0)) else {
                return Ok(case);
            };
            let mut input = case.to_json().parse().map_err(Error::NotDrawn)?;
            words.put_in(&mut input, &mut rng.unrecorded());
            let case =
                (inputs.schema.parse_case)(Json::of(&input).text()).map_err(Error::NotDrawn)?;
            inputs
                .objection(&case)?
                .map_or_else(|| inputs.maker.screened(case), |why| Err(Error::NotDrawn(why)))
        });

    // `values` is one more size, which bounds the items.
    let shapes = |values: Option<Dimension>| {
        let (sizes, draw, place) = (sizes.clone(), draw.clone(), dimensions.len());
        let most = values.as_ref().map(|own| own.most);
        Shapes {
            traits: traits.clone(),
            typical: typical.clone(),
            sizes: dimensions.iter().cloned().chain(values).collect(),
            has_limits: true,
            reached: Arc::new(move |size| {
                let others = sizes.reached(&Extent::of(size)).into_iter();
                others.chain(most.map(|most| size.min(most))).collect()
            }),
            generate: Arc::new(move |(shape, extent): (Vec<Option<usize>>, Extent), rng| {
                let fixed = extent.fixed.iter().find(|(own, _)| *own == place);
                draw(
                    &shape,
                    &extent,
                    most.map(|_| fixed.map_or(extent.all, |own| own.1).into()),
                    rng,
                )
            }),
            with_values: None,
        }
    };
    let values = constraints.largest_item().map(|(name, most)| Dimension {
        name: format!("max({name})"),
        least: 1,
        most,
        ..Dimension::default()
    });
    let with_values = values.map(|values| shapes(Some(values)).into());
    (!dimensions.is_empty()).then(|| Shapes { with_values, ..shapes(None) })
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
        traits: vec![EDITS.map(|(_, words)| words.into()).into()],
        typical: format!("inputs {}", axis.about),
        sizes: vec![Dimension {
            name: axis.name.clone(),
            least: 1,
            most,
            is_length: true,
            is_held_down: false,
        }],
        has_limits: false,
        with_values: None,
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
