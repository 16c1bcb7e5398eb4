//! Gathers all that a statement says of its inputs.

use std::collections::BTreeSet;

use super::{gaps, gathering::Gathering, parts::Parts, promises, signed::Signed};
use crate::{
    api::{Rng, Size},
    judge::{
        constraints::{Constraints, Reader, Style},
        files::regex,
        types::{Key, Type},
    },
};

const MOST_CONSTRAINTS: usize = 60;
/// So many small inputs are drawn to see that the constraints can be met.
const TRIAL_DRAWS: u64 = 12;

/// The constraints in the notation, unless no input can be drawn from them, and what is unread.
pub(super) fn read(parts: &Parts, signed: &mut Signed) -> (Option<Vec<String>>, Vec<String>) {
    let interface = signed.interface();
    let keys = with_other_names(interface.keys(), &parts.constraints.join("\n"));
    let examples = signed.examples.iter().map(|(input, _)| input).collect();
    let mut all = Gathering::new(keys, &*interface, examples);
    for naming in Reader::namings(&[&parts.body[..], &parts.constraints.join("\n")].join("\n"))
        .take(MOST_CONSTRAINTS)
    {
        let _ = all.try_line(naming);
    }
    for (number, line) in parts.constraints.iter().enumerate() {
        match if number < MOST_CONSTRAINTS { all.try_constraint(line) } else { Err(String::new()) }
        {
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
    (drawn.map(|_| lines), unread)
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
