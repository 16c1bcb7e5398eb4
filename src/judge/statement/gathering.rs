//! The lines that have been read of a statement so far. One is believed only if every example meets it.

use super::table::TABLE;
use crate::{
    error::cut_short,
    judge::{
        callable::{Input, Interface},
        constraints::{Constraints, Reader},
        types::Key,
    },
};

pub(super) struct Gathering<'a> {
    pub reader: Reader,
    pub keys: Vec<Key>,
    pub interface: &'a dyn Interface,
    examples: Vec<&'a Input>,
    /// The description and the constraints.
    pub prose: String,
    /// The statement's words for each line that the reader has been given.
    said: Vec<String>,
    pub unread: Vec<String>,
}

impl<'a> Gathering<'a> {
    pub fn new(
        keys: Vec<Key>,
        interface: &'a dyn Interface,
        examples: Vec<&'a Input>,
        prose: String,
    ) -> Self {
        let (reader, said) = (Reader::new(&keys), vec![String::new()]);
        Self { reader, keys, interface, examples, prose, said, unread: Vec::new() }
    }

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
    pub fn try_constraint(&mut self, line: &str) -> Result<(), String> {
        let of_all_rows = Some(line.replace("[0].length", "[i].length")).filter(|own| own != line);
        if of_all_rows.is_some_and(|own| self.try_line(&own).is_ok()) {
            return Ok(());
        }
        self.try_line(line).or_else(|cause| {
            let mut phrases = TABLE.section("in context").iter();
            let phrase = phrases.find(|own| own.is_in(line) && own.holds_in(&self.prose));
            phrase
                .is_some_and(|own| self.try_meaning(line, own.meaning, &[]))
                .then_some(())
                .ok_or(cause)
        })
    }

    /// The lines that another constraint would add, unless an example rules it out. Nothing is kept of it.
    pub fn lines_of(&mut self, line: &str) -> Option<Vec<String>> {
        let before = self.reader.clone();
        let is_read = self.try_constraint(line).is_ok();
        let after = std::mem::replace(&mut self.reader, before);
        let added = after.lines().skip(self.reader.lines().count());
        is_read.then(|| added.map(String::from).collect())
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

    pub fn take_back(&mut self, number: usize) {
        self.reader.remove(number);
        self.leave_unread(&self.said[number].clone());
    }
}
