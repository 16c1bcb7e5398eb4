//! Reads constraints line by line, in the notation or in a judge's stock phrases.

use std::cell::Cell;

use super::{
    bounds::{Constraints, LineError},
    names::{ANSWER, CALLS, NAMING, Names},
    parse, phrases,
    rule::Rule,
};
use crate::{
    error::{Error, excerpt},
    import::text::with_plain_spaces,
    judge::types::{Key, Link},
};

const LONGEST_LINE: usize = 400;
const MOST_LINES: usize = 200;
/// A phrase may be rewritten this often in a row, and this often in all.
const MOST_DEPTH: usize = 6;
const MOST_REWRITINGS: usize = 120;

/// A line of the notation, with its rules.
#[derive(Clone)]
struct Understood {
    line: String,
    rules: Vec<Rule>,
    /// Whether it allows fewer inputs than the phrase that it came from.
    is_narrower: bool,
}

/// Whether a reading is to be believed, given the constraints that it would make.
pub(crate) type Judge<'a> = &'a dyn Fn(&Constraints) -> bool;

#[derive(Clone)]
pub(crate) struct Reader {
    names: Names,
    /// Each with the number of the line that it came from.
    read: Vec<(usize, Understood)>,
}

/// The error has all lines that are at fault, each with the cause. Lines are counted from 0.
pub(crate) fn read(text: &str, keys: &[Key]) -> Result<Constraints, Vec<LineError>> {
    if let Some(number) = text
        .lines()
        .enumerate()
        .position(|(number, line)| line.len() > LONGEST_LINE || number >= MOST_LINES)
    {
        return Err(vec![(
            Some(number),
            format!("constraints have a limit of {MOST_LINES} lines of {LONGEST_LINE} bytes"),
        )]);
    }
    let lines = || {
        text.lines()
            .map(tidy)
            .enumerate()
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
    };
    let (mut reader, mut faults) = (Reader::new(keys), Vec::new());
    lines().for_each(|(_, line)| drop(reader.names.learn(&line)));
    for (number, line) in lines() {
        if let Err(cause) = reader.add(number, &line, None) {
            faults.push((Some(number), format!("`{}` is not understood: {cause}", excerpt(&line))));
        }
    }
    for (number, name) in reader.loose_names() {
        let unknown = Error::unknown("argument", &name, keys.iter().map(|key| key.name.as_str()));
        faults.push((
            Some(number),
            format!("{unknown} To name a length, write `{name} == x.length`"),
        ));
    }
    faults.sort();
    faults.dedup_by_key(|(number, _)| *number);
    if faults.is_empty() { reader.constraints().map_err(|fault| vec![fault]) } else { Err(faults) }
}

fn tidy(line: &str) -> String {
    with_plain_spaces(line)
        .replace('`', "")
        .trim()
        .trim_start_matches(['•', '*'])
        .trim_end_matches(['.', ','])
        .trim()
        .into()
}

impl Reader {
    pub fn new(keys: &[Key]) -> Self {
        let mut reader = Self { names: Names::new(keys), read: Vec::new() };
        if reader.names.key(CALLS).is_some() {
            let _ = reader.add(0, &format!("1 <= {CALLS}"), None);
        }
        for (Key { name, .. }, link, Key { name: target, .. }) in Key::links(keys) {
            let lines = match link {
                Link::Node => [format!("distinct({target})"), format!("{name} in {target}")],
                Link::Cycle => [format!("-1 <= {name}"), format!("{name} < {target}.length")],
            };
            lines.iter().for_each(|line| drop(reader.add(0, line, None)));
        }
        reader
    }

    /// The parts of a text that name the items of an array, such as `edges[i] = [u, v]`.
    pub fn namings(text: &str) -> impl Iterator<Item = &str> {
        NAMING.find_iter(text).map(|found| found.as_str())
    }

    /// Takes the first reading of the line that is understood, and that `judge` believes.
    pub fn add(&mut self, number: usize, line: &str, judge: Option<Judge>) -> Result<(), String> {
        let line = tidy(line);
        let line = self.names.learn(&line).unwrap_or(line);
        let cause = || match parse::line(&self.names.resolve(&line), &self.names) {
            Ok(_) => "an example breaks it".into(),
            Err(cause) => phrases::ambiguity(&line).map_or(cause, String::from),
        };
        if line.len() > LONGEST_LINE || self.read.len() >= 4 * MOST_LINES {
            return Err("it is too long".into());
        }
        let read =
            self.understand(&line, judge, 0, &Cell::new(MOST_REWRITINGS)).ok_or_else(cause)?;
        self.keep(number, read);
        Ok(())
    }

    /// The same for the meaning of a phrase that was found elsewhere.
    pub fn add_meaning(
        &mut self,
        number: usize,
        meaning: &str,
        parts: &[(String, String)],
        judge: Judge,
    ) -> bool {
        let left = Cell::new(MOST_REWRITINGS);
        let mut all = phrases::filled(meaning, parts, &self.names).into_iter();
        let read =
            all.find_map(|lines| self.understand_all(&lines, Some(judge), MOST_DEPTH, &left));
        read.map(|read| self.keep(number, read)).is_some()
    }

    fn keep(&mut self, number: usize, read: Vec<Understood>) {
        for own in read {
            let turned = own.line.rsplit(" == ").collect::<Vec<_>>().join(" == ");
            if self.lines().all(|known| known != own.line && known != turned) {
                self.read.push((number, own));
            }
        }
    }

    fn understand(
        &self,
        line: &str,
        judge: Option<Judge>,
        depth: usize,
        left: &Cell<usize>,
    ) -> Option<Vec<Understood>> {
        let resolved = self.names.resolve(line);
        let plain = match parse::line(&resolved, &self.names) {
            Ok(rules) => Some(vec![Understood { line: resolved, rules, is_narrower: false }]),
            Err(cause) if cause == parse::AMBIGUOUS => return None,
            Err(_) => None,
        };
        plain.filter(|read| self.is_believed(read, judge)).or_else(|| {
            left.set(left.get().checked_sub(1).filter(|_| depth < MOST_DEPTH)?);
            phrases::rewritings(line, &self.names).find_map(|rewriting| {
                let mut read = self.understand_all(&rewriting.lines, judge, depth + 1, left)?;
                read.iter_mut().for_each(|own| own.is_narrower |= rewriting.is_narrower);
                Some(read)
            })
        })
    }

    fn understand_all(
        &self,
        lines: &[String],
        judge: Option<Judge>,
        depth: usize,
        left: &Cell<usize>,
    ) -> Option<Vec<Understood>> {
        let each = lines.iter().map(|line| self.understand(&tidy(line), judge, depth, left));
        let all = each.collect::<Option<Vec<_>>>()?.concat();
        // A stray word would pass for a name that ties lines together.
        let is_stray = |name: &str| {
            name.len() > 2
                && self.names.key(name).is_none()
                && name != ANSWER
                && !["rows", "cols", "row", "col", "columns"].contains(&name)
                && self
                    .rules()
                    .iter()
                    .all(|(_, rule)| rule.terms().iter().all(|term| term.name != name))
        };
        let has_stray = all
            .iter()
            .flat_map(|own| &own.rules)
            .flat_map(Rule::terms)
            .any(|term| is_stray(&term.name));
        (!has_stray && (lines.len() < 2 || self.is_believed(&all, judge))).then_some(all)
    }

    fn is_believed(&self, read: &[Understood], judge: Option<Judge>) -> bool {
        judge.is_none_or(|judge| {
            let new = read.iter().flat_map(|own| &own.rules).map(|rule| (0, rule.clone()));
            Constraints::new(&self.names.keys, self.rules().into_iter().chain(new).collect())
                .is_ok_and(|constraints| judge(&constraints))
        })
    }

    fn rules(&self) -> Vec<(usize, Rule)> {
        let all = self.read.iter();
        all.flat_map(|(number, own)| own.rules.iter().map(|rule| (*number, rule.clone()))).collect()
    }

    /// It fails if the lines contradict each other.
    pub fn constraints(&self) -> Result<Constraints, LineError> {
        let is_narrower = self.read.iter().any(|(_, own)| own.is_narrower);
        Ok(Constraints { is_narrower, ..Constraints::new(&self.names.keys, self.rules())? })
    }

    /// What has been read, in the notation.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.read.iter().map(|(_, own)| own.line.as_str())
    }

    /// Takes back all that came from this line.
    pub fn remove(&mut self, number: usize) {
        self.read.retain(|(own, _)| *own != number);
    }

    /// A name that is no argument must be tied to one by an equation. Any other is likely a slip. Each is given with its line.
    pub fn loose_names(&self) -> Vec<(usize, String)> {
        let rules = self.rules();
        let mut loose = Vec::new();
        for (number, rule) in &rules {
            for term in rule.terms() {
                let ties = rules
                    .iter()
                    .filter(|(_, rule)| rule.terms().contains(&term) && rule.terms().len() > 1);
                let is_answer = term.name == ANSWER && rule.terms().len() == 1;
                if self.names.key(&term.name).is_none()
                    && !is_answer
                    && !term.is_index()
                    && ties.count() < 2
                {
                    loose.push((*number, term.name.clone()));
                }
            }
        }
        loose
    }
}
