//! Gathers all that a statement says of its inputs.

use std::collections::BTreeSet;

use super::{gaps, gathering::Gathering, parts::Parts, promises, signed::Signed};
use crate::{
    api::{Rng, Size},
    judge::{
        constraints::{Constraints, Reader, Style},
        files::regex,
        powers::{self, TwoReadings},
        types::{Key, Type},
    },
};

const MOST_CONSTRAINTS: usize = 60;
/// So many small inputs are drawn to see that the constraints can be met.
const TRIAL_DRAWS: u64 = 12;

/// What a statement says of its inputs, in the notation.
pub(super) struct Inputs {
    /// The widest reading. `None` if no input can be drawn from it.
    pub constraints: Option<Vec<String>>,
    pub narrower: Vec<Narrower>,
    pub unread: Vec<String>,
}

/// Another reading of one constraint.
pub(super) struct Narrower {
    pub says: String,
    pub lines: Vec<String>,
    /// Two lines for problem.toml, of which either settles it.
    pub settlements: [String; 2],
}

pub(super) fn read(parts: &Parts, signed: &mut Signed) -> Inputs {
    let (interface, prose) = (signed.interface(), parts.prose());
    let keys = with_other_names(interface.keys(), &parts.constraints.join("\n"));
    let has_long = (keys.iter()).any(|key| {
        *key.kind.innermost() == Type::Long && !signed.of_open_width.contains(&key.name)
    });
    let examples = signed.examples.iter().map(|(input, _)| input).collect();
    let mut all = Gathering::new(keys, &*interface, examples, prose.clone());
    for naming in Reader::namings(&prose).take(MOST_CONSTRAINTS) {
        let _ = all.try_line(naming);
    }
    if parts.constraints.len() > MOST_CONSTRAINTS {
        all.leave_unread(&format!("the constraints, after the first {MOST_CONSTRAINTS}"));
    }
    let mut narrower = Vec::new();
    for line in parts.constraints.iter().take(MOST_CONSTRAINTS) {
        let outcome = match powers::readings(line, parts.keeps_powers, has_long) {
            Some(readings) => {
                try_both(line, readings, &mut all).map(|other| narrower.extend(other))
            }
            None => all.try_constraint(line),
        };
        match outcome {
            Err(cause) if cause.contains("example") => {
                all.leave_unread(&format!("{line} (as it was read, an example breaks it)"))
            }
            Err(_) => all.leave_unread(line),
            Ok(()) => {}
        }
    }
    promises::read(parts, &mut all);
    let drawn = make_drawable(&mut all, parts);
    let (lines, unread) = (all.reader.lines().map(String::from).collect(), all.unread);
    drawn.iter().for_each(|constraints| narrow_widths(signed, constraints));
    narrower.retain(|_| drawn.is_some());
    Inputs { constraints: drawn.map(|_| lines), narrower, unread }
}

/// Keeps the wider reading of a line whose numbers may be powers, and returns the other. An example may rule either out.
fn try_both(
    line: &str,
    TwoReadings { with_powers, settlements }: TwoReadings,
    all: &mut Gathering,
) -> Result<Option<Narrower>, String> {
    // A power is the larger number, so as a lower bound it allows less.
    let first = |text: &str| regex(r"^[\d^]+ ?<").find(text).map(|found| found.len());
    let [wide, narrow] = if first(line) == first(&with_powers) {
        [&*with_powers, line]
    } else {
        [line, &with_powers]
    };
    if all.try_constraint(wide).is_err() {
        return all.try_constraint(narrow).map(|()| None);
    }
    let lines = all.lines_of(narrow).filter(|lines| !lines.is_empty());
    Ok(lines.map(|lines| Narrower { says: line.into(), lines, settlements }))
}

/// If the constraints speak of one array that is no argument, and never of one that is, the two are the same.
fn with_other_names(mut keys: Vec<Key>, constraints: &str) -> Vec<Key> {
    let arrays = regex(r"\b([A-Za-z]\w*)(?:\[|\.length)");
    let named: BTreeSet<&str> =
        arrays.captures_iter(constraints).map(|found| found.extract::<1>().1[0]).collect();
    let strangers: Vec<&&str> =
        named.iter().filter(|name| keys.iter().all(|key| !key.is_called(name))).collect();
    let is_unnamed = |key: &&mut Key| {
        matches!(key.kind, Type::Array(_) | Type::Text)
            && !named.iter().any(|name| key.is_called(name))
    };
    if let ([stranger], [key]) =
        (&strangers[..], &mut keys.iter_mut().filter(is_unnamed).collect::<Vec<_>>()[..])
    {
        key.aliases.push(stranger.to_string());
    }
    // So are `start` and `startTime`, or `matrix` and `mat`.
    let words: BTreeSet<&str> = constraints
        .lines()
        .filter(|line| line.contains(['<', '[']))
        .flat_map(|line| line.split(|c: char| !c.is_alphanumeric()))
        .collect();
    for word in words.iter().filter(|word| word.len() > 2) {
        let is_like = |key: &&mut Key| match key.kind.item() {
            Some(_) => named.contains(word) && key.name.len() > 2 && word.starts_with(&key.name),
            None => key.name.starts_with(word) && !words.contains(key.name.as_str()),
        };
        if keys.iter().all(|key| !key.is_called(word))
            && let [key] = &mut keys.iter_mut().filter(is_like).collect::<Vec<_>>()[..]
        {
            key.aliases.push(word.to_string());
        }
    }
    keys
}

/// A number whose width nothing declares is an `int` if its bounds allow that.
fn narrow_widths(signed: &mut Signed, constraints: &Constraints) {
    fn narrow(kind: &mut Type) {
        match kind {
            Type::Array(item) => narrow(item),
            Type::Long => *kind = Type::Int,
            _ => {}
        }
    }
    let (gaps, fits) =
        (constraints.gaps(), |end: Option<i128>| end.is_some_and(|end| i32::try_from(end).is_ok()));
    for key in signed.signatures.iter_mut().flat_map(|signature| &mut signature.keys) {
        let mut values = gaps.iter().filter(|gap| gap.term.name == key.name && !gap.term.is_length);
        if signed.of_open_width.contains(&key.name)
            && values.all(|gap| fits(gap.low) && fits(gap.high))
        {
            narrow(&mut key.kind);
        }
    }
}

/// Fills the gaps, and takes back any line that keeps inputs from being drawn.
fn make_drawable(all: &mut Gathering, parts: &Parts) -> Option<Constraints> {
    for _ in 0..6 {
        gaps::tie_loose_names(all);
        while let Some((number, _)) = all.reader.loose_names().pop() {
            all.take_back(number);
        }
        gaps::fill(parts, all);
        let mut constraints = all.reader.constraints().ok()?;
        let fault = constraints.complete().map_err(|(line, _)| line).and_then(|_| {
            (0..TRIAL_DRAWS).try_for_each(|index| {
                let rng = &mut Rng::new(1, "trial", index);
                all.interface
                    .draw(&constraints, &mut Style::of_size(Size::Small, rng), rng)
                    .map(drop)
                    .map_err(Some)
            })
        });
        match fault {
            Ok(()) => return Some(constraints),
            Err(Some(number @ 1..)) => all.take_back(number),
            Err(_) => break,
        }
    }
    all.leave_unread("no input can be drawn from the constraints");
    None
}
