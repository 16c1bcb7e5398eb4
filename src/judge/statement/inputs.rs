//! Gathers all that a statement says of its inputs. A line is believed only if every example meets it.

use std::collections::BTreeSet;

use super::{Signed, gaps, parts::Parts, promises};
use crate::{
    api::{Rng, Size},
    error::cut_short,
    judge::{
        callable::{Input, Interface},
        constraints::{Constraints, Reader, Style},
        files::regex,
        types::{Key, Type},
    },
};

const MOST_CONSTRAINTS: usize = 60;
/// So many small inputs are drawn to see that the constraints can be met.
const TRIAL_DRAWS: u64 = 12;

pub(super) struct Gathering<'a> {
    pub reader: Reader,
    pub keys: Vec<Key>,
    interface: &'a dyn Interface,
    examples: Vec<&'a Input>,
    /// The statement's words for each line that the reader has been given.
    said: Vec<String>,
    pub unread: Vec<String>,
}

/// The constraints in the notation, unless no input can be drawn from them, and what is unread.
pub(super) fn read(parts: &Parts, signed: &mut Signed) -> (Option<Vec<String>>, Vec<String>) {
    let interface = signed.interface();
    let keys = with_other_names(interface.keys(), &parts.constraints.join("\n"));
    let examples = signed.examples.iter().map(|(input, _)| input).collect();
    let mut all = Gathering {
        reader: Reader::new(&keys),
        keys,
        interface: &*interface,
        examples,
        said: vec![String::new()],
        unread: Vec::new(),
    };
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
    let drawn = all.make_drawable(parts);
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

impl Gathering<'_> {
    /// Has the reader add something, with the examples as its judge. Returns whether it has.
    fn with_examples<T>(
        &mut self,
        said: &str,
        add: impl FnOnce(&mut Reader, usize, &dyn Fn(&Constraints) -> bool) -> T,
    ) -> T {
        self.said.push(said.into());
        let judge = |constraints: &Constraints| {
            self.examples.iter().all(|input| self.interface.broken_by(constraints, input).is_none())
        };
        add(&mut self.reader, self.said.len() - 1, &judge)
    }

    pub fn try_line(&mut self, line: &str) -> Result<(), String> {
        self.with_examples(line, |reader, number, judge| reader.add(number, line, Some(judge)))
    }

    /// Statements write the length of the first row where they mean that of every row.
    fn try_constraint(&mut self, line: &str) -> Result<(), String> {
        let of_all_rows = Some(line.replace("[0].length", "[i].length")).filter(|own| own != line);
        of_all_rows.and_then(|own| self.try_line(&own).ok()).map_or_else(|| self.try_line(line), Ok)
    }

    pub fn try_meaning(&mut self, said: &str, meaning: &str, parts: &[(String, String)]) -> bool {
        self.with_examples(said, |reader, number, judge| {
            reader.add_meaning(number, meaning, parts, judge)
        })
    }

    pub fn leave_unread(&mut self, text: &str) {
        let text = cut_short(text, 300);
        if !self.unread.contains(&text) {
            self.unread.push(text);
        }
    }

    /// The arguments of each call of each example, by their names.
    pub fn arguments(&self) -> Vec<Input> {
        self.examples.iter().flat_map(|input| self.interface.arguments(input)).collect()
    }

    fn take_back(&mut self, number: usize) {
        self.reader.remove(number);
        self.leave_unread(&self.said[number].clone());
    }

    /// Fills the gaps, and takes back any line that keeps inputs from being drawn.
    fn make_drawable(&mut self, parts: &Parts) -> Option<Constraints> {
        for _ in 0..6 {
            gaps::tie_loose_names(self);
            while let Some((number, _)) = self.reader.loose_names().pop() {
                self.take_back(number);
            }
            gaps::fill(parts, self);
            let mut constraints = self.reader.constraints().ok()?;
            let fault = constraints.complete().map_err(|(line, _)| line).and_then(|_| {
                (0..TRIAL_DRAWS).try_for_each(|index| {
                    let rng = &mut Rng::new(1, "trial", index);
                    self.interface
                        .draw(&constraints, &mut Style::of_size(Size::Small, rng), rng)
                        .map(drop)
                        .map_err(Some)
                })
            });
            match fault {
                Ok(()) => return Some(constraints),
                Err(Some(number @ 1..)) => self.take_back(number),
                Err(_) => break,
            }
        }
        self.leave_unread("no input can be drawn from the constraints");
        None
    }
}
