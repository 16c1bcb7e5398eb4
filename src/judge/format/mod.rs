//! The input of programs, described as a contest's statement does it.
//!
//! [`fold`] reads the lines of the format, and [`layout`] says where each variable stands. [`text`] reads
//! and writes inputs by that. [`keys`] presents the variables as a function's arguments, and [`rules`] the
//! constraints as a function's, so that inputs are drawn and verified in the same way.

mod fold;
mod keys;
mod latex;
mod layout;
mod rules;
mod smaller;
#[cfg(test)]
mod tests;
mod text;
mod wording;

use layout::{Layout, Leaf, Size, Values};
use rules::Rules;
use text::Cursor;

use super::{
    constraints::{Constraints, Formula, LineError, Style},
    files::regex,
    simpler,
    types::Key,
};
use crate::api::Rng;

const LONGEST_FORMAT: usize = 4000;
/// Of the runs of a format, this many are tried both with and without spaces.
const MOST_TURNED: usize = 4;
/// An input gets no further test once it has this many bytes.
const MOST_BYTES: usize = 8 << 20;
/// Each simpler version is verified, so an input gets as many as make up this many bytes.
const BYTES_TO_SHRINK: usize = 20 << 20;

/// The keys of problem.toml that describe it.
#[derive(Default)]
pub(super) struct Written<'a> {
    pub input: &'a str,
    pub tests: Option<&'a str>,
    pub queries: Vec<&'a str>,
    pub constraints: Option<&'a str>,
}

/// Which of them is at fault.
#[derive(Debug)]
pub(super) enum Fault {
    /// On this line.
    Input(usize, String),
    /// The one in this place.
    Query(usize, String),
    Constraints(Vec<LineError>),
}

/// Why a text is no valid input.
#[derive(Debug, PartialEq)]
pub(super) enum Objection {
    /// On this line of the text, from 1.
    Unfit(usize, String),
    /// This line of the constraints.
    Breaks(usize),
}

pub(super) struct Format {
    layout: Layout,
    /// The name of the number of tests, which comes first.
    tests: Option<String>,
    rules: Option<Rules>,
}

impl Format {
    /// Where the `samples` do not fit the format as it is written, they settle whether a row has spaces, and
    /// whether the input has the commas of the format.
    pub fn new(written: &Written, samples: &[String]) -> Result<Self, Fault> {
        let fits = |format: &Self| samples.iter().all(|sample| format.read(sample).is_ok());
        let plain = Self::with_turned(written, None);
        if plain.as_ref().is_ok_and(fits) && !(samples.is_empty() && written.input.contains(", ")) {
            return plain;
        }
        // Commas within brackets part subscripts.
        let commas = regex(r"(\{[^}]*\}|\([^)]*\)|\[[^\]]*\]|\\,)|,");
        let spaced = commas.replace_all(written.input, |found: &regex::Captures| {
            found.get(1).map_or(" ", |kept| kept.as_str()).to_string()
        });
        let spaced = Written { input: &spaced, queries: written.queries.clone(), ..*written };
        if samples.is_empty() && spaced.input != written.input {
            let line = written.input.lines().zip(spaced.input.lines()).position(|(a, b)| a != b);
            let cause = "does the input have these commas? If not, take them out. If so, add a sample NAME.in";
            return Err(Fault::Input(line.unwrap_or(0), cause.into()));
        }
        let turns = [None].into_iter().chain((0..MOST_TURNED).map(Some));
        let mut others = turns
            .flat_map(|run| [written, &spaced].map(|own| Self::with_turned(own, run)))
            .flatten();
        let fitting = others.find(|own| !samples.is_empty() && fits(own));
        fitting.map_or_else(|| plain.or_else(|_| Self::with_turned(&spaced, None)), Ok)
    }

    fn with_turned(written: &Written, turned: Option<usize>) -> Result<Self, Fault> {
        if written.input.len() + written.queries.concat().len() > LONGEST_FORMAT {
            return Err(Fault::Input(0, format!("a format has a limit of {LONGEST_FORMAT} bytes")));
        }
        let mut layout = Layout::new(written.input, turned)
            .map_err(|(line, cause)| Fault::Input(line, cause))?;
        for (place, query) in written.queries.iter().enumerate() {
            layout = layout.with_query(query).map_err(|cause| Fault::Query(place, cause))?;
        }
        let rules = written.constraints.map(|text| rules::read(text, &mut layout, written.tests));
        let rules = rules.transpose().map_err(Fault::Constraints)?;
        Ok(Self { layout, tests: written.tests.map(String::from), rules })
    }

    pub fn has_tests(&self) -> bool {
        self.tests.is_some()
    }

    /// Those of one test.
    pub fn constraints(&self) -> Option<&Constraints> {
        self.rules.as_ref().map(|rules| &rules.constraints)
    }

    /// Whether a term of the constraints is a number of the format, or the length of a string.
    pub fn is_axis(&self, term: &str) -> bool {
        let name = term.trim_end_matches(".length").trim_end_matches("[i]");
        self.layout.variables.iter().any(|own| {
            let length = format!("{name}{}.length", "[i]".repeat(own.counts.len()));
            own.name == name
                && !own.is_parameter
                && if own.leaf == Leaf::Word { term == length } else { term == name }
        })
    }

    /// A message on the constraints, with the columns of rows called as the format calls them.
    pub fn in_own_words(&self, message: String) -> String {
        let variables = self.layout.variables.iter().enumerate();
        let columns = self.rules.iter().flat_map(|rules| {
            variables.clone().map(|(place, own)| (rules.keys.each(&self.layout, place), own))
        });
        let columns = columns.filter(|(_, own)| own.counts.len() == 1 && !own.is_parameter);
        columns.fold(message, |text, (term, own)| text.replace(&term, &format!("{}_i", own.name)))
    }

    /// Statements often say only in their text that edges make a tree.
    pub fn doubt(&self) -> Option<String> {
        let (Rules { keys, constraints, .. }, variables) =
            (self.rules.as_ref()?, &self.layout.variables);
        (1..variables.len()).find_map(|v| {
            let (rows, [first, last]) = (keys.rows_of([v - 1, v])?, &variables[v].counts[0].ends);
            let nodes = last.strip_suffix("-1").filter(|_| first == "1" && !constraints.has_graph(rows))?;
            let most = |text: &str| Some(constraints.range_of(&Formula::read(text, &keys.all()).ok()?)[1]);
            let (u, name) = (&variables[v - 1].name, &variables[v].name);
            (most(&keys.each(&self.layout, v))?.abs_diff(most(nodes)?) <= 1).then(|| {
                format!("{u} and {name} look like the edges of a tree. If they are, add `tree({u}, {name})`")
            })
        })
    }

    fn read(&self, text: &str) -> Result<Vec<Values>, Objection> {
        let mut cursor = Cursor::new(text);
        let mut read = || {
            let count = self.tests.as_ref().map_or(Ok(1), |name| cursor.tests(name))?;
            let tests = (0..count).map(|_| self.layout.read(&mut cursor));
            let tests = tests.collect::<Result<Vec<_>, _>>()?;
            cursor.end().map(|()| tests)
        };
        read().map_err(|cause| Objection::Unfit(cursor.line(), cause))
    }

    fn write(&self, tests: &[Values]) -> String {
        let mut text = self.tests.as_ref().map_or(String::new(), |_| format!("{}\n", tests.len()));
        tests.iter().for_each(|values| self.layout.write(values, &mut text));
        text
    }

    pub fn objection(&self, text: &str) -> Option<Objection> {
        self.read(text).map_or_else(Some, |tests| self.broken_by(&tests).map(Objection::Breaks))
    }

    fn broken_by(&self, tests: &[Values]) -> Option<usize> {
        let Rules { keys, constraints, tests: outer, totals } = self.rules.as_ref()?;
        let count = self.tests.iter().map(|name| (name.clone(), tests.len().into())).collect();
        let total = totals.iter().find(|total| {
            let each = tests.iter().filter_map(|values| self.layout.evaluate(&total.of, values));
            each.sum::<i128>() > total.most
        });
        let groups: Vec<&[Key]> = keys.groups.iter().map(Vec::as_slice).collect();
        let inner =
            |values| constraints.broken_by_calls(&groups, &keys.to_calls(&self.layout, values));
        (outer.as_ref().and_then(|outer| outer.broken_by(&count)))
            .or(total.map(|total| total.line))
            .or_else(|| tests.iter().find_map(inner))
    }

    /// A valid input, or the line of the rule that kept being broken. `constraints` are ready to be drawn from.
    pub fn draw(
        &self,
        constraints: &Constraints,
        style: &mut Style,
        rng: &mut Rng,
    ) -> Result<String, usize> {
        let rules = self.rules.as_ref().expect("only constraints are drawn from");
        let Some([low, high]) = rules.tests.as_ref().and_then(|own| Some(own.axes().next()?.1))
        else {
            return Ok(self.write(&[self.draw_test(rules, constraints, style, rng)?]));
        };
        let room =
            rules.totals.iter().map(|own| own.most / constraints.range_of(&own.of)[0].max(1));
        let high = room.fold(high, i128::min).max(low);
        let proposal = style.tests([low, high]);
        let count = rng.choose(low, high, |_| proposal);
        // The tests share each total equally.
        let own = rules.totals.iter().try_fold(constraints.clone(), |own, total| {
            own.at_most(&total.of, total.most / count.max(1)).ok_or(total.line)
        })?;
        let (mut text, mut drawn) = (String::new(), 0);
        while drawn < count && (drawn < low || text.len() < MOST_BYTES) {
            self.layout.write(&self.draw_test(rules, &own, style, rng)?, &mut text);
            style.begin_test();
            drawn += 1;
        }
        let input = self.tests.iter().map(|name| (name.clone(), (drawn as u64).into())).collect();
        let broken = rules.tests.as_ref().and_then(|outer| outer.broken_by(&input));
        broken.map_or(Ok(format!("{drawn}\n{text}")), Err)
    }

    fn draw_test(
        &self,
        Rules { keys, .. }: &Rules,
        constraints: &Constraints,
        style: &mut Style,
        rng: &mut Rng,
    ) -> Result<Values, usize> {
        let groups: Vec<&[Key]> = keys.groups.iter().map(Vec::as_slice).collect();
        let Some(query) = self.layout.query() else {
            let mut input = constraints.draw(style, rng)?;
            let arguments = groups[0].iter().filter_map(|key| input.remove(&key.name)).collect();
            return Ok(keys.to_values(&self.layout, &[(0, arguments)]));
        };
        let calls = constraints.draw_calls(&groups, style, rng)?;
        let mut values = keys.to_values(&self.layout, &calls);
        // The queries may have ended early.
        if let Size::Formula(formula) = &self.layout.variables[query].counts[0].size
            && let Some(count) = self.layout.single(&formula.to_string())
        {
            values[count] = (calls.len() - 1).into();
        }
        let broken = constraints.broken_by_calls(&groups, &keys.to_calls(&self.layout, &values));
        broken.map_or(Ok(values), Err)
    }

    /// Valid inputs that are simpler than this one, the boldest cut first. Without constraints none is known to be valid.
    pub fn smaller(&self, text: &str) -> impl Iterator<Item = String> + use<'_> {
        let read = self.rules.as_ref().zip(self.read(text).ok());
        let most = BYTES_TO_SHRINK / text.len().max(1) + 4;
        let all = read.into_iter().flat_map(|(rules, tests)| {
            let editor = smaller::Editor::new(&self.layout, rules);
            let runs = simpler::runs(if self.tests.is_some() { tests.len() } else { 0 });
            let edits = runs.map(Err).chain(editor.edits(&tests).into_iter().map(Ok));
            edits.filter_map(move |edit| match edit {
                Err(run) => Some([&tests[..run.start], &tests[run.end..]].concat()),
                Ok((test, edit)) => {
                    let edited = [editor.apply(&edit, &tests[test])?];
                    Some([&tests[..test], &edited, &tests[test + 1..]].concat())
                }
            })
        });
        let texts = all.take(most).map(|tests| self.write(&tests));
        texts.filter(|text| self.objection(text).is_none())
    }
}
