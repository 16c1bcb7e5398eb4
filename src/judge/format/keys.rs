//! Presents the variables of a format as the arguments of a function, which constraints know how to draw.
//!
//! The numbers that share the lines of a block become one array of rows, so that they can be a graph's
//! edges. Characters with no spaces between them become a string.

use serde_json::Value;

use super::{
    latex::Mention,
    layout::{Layout, Leaf, Size, Values},
    text::items,
};
use crate::judge::{
    constraints::{CALLS, Call},
    files::regex,
    types::{Key, Type},
};

pub(super) struct Keys {
    /// Those of the input itself, and then those of each kind of query.
    pub groups: Vec<Vec<Key>>,
    /// One for each variable.
    homes: Vec<Home>,
}

#[derive(Clone, PartialEq)]
enum Home {
    Own,
    /// In the rows with this name.
    Column(String, usize),
    /// It is the length of that variable's row.
    Length(usize),
    Queries,
}

impl Keys {
    /// `lines` are the constraints, which may say which two columns are the ends of edges.
    pub fn new(layout: &Layout, lines: &str) -> Self {
        let variables = &layout.variables;
        let mut homes = vec![Home::Own; variables.len()];
        for (place, variable) in variables.iter().enumerate().rev() {
            if let Some(Size::Own(count)) = variable.counts.last().map(|count| &count.size) {
                homes[*count] = Home::Length(place);
            }
        }
        layout.query().into_iter().for_each(|query| homes[query] = Home::Queries);

        let graphs = regex(GRAPH);
        let ends: Vec<String> =
            graphs.captures_iter(lines).flat_map(|own| [own[2].into(), own[3].into()]).collect();
        let columns_of = |block: usize| {
            let is_column = |&place: &usize| {
                let own = &variables[place];
                (own.block, own.counts.len(), own.leaf) == (block, 1, Leaf::Number)
                    && !own.is_parameter
                    && homes[place] == Home::Own
            };
            let mut all: Vec<usize> = (0..variables.len()).filter(is_column).collect();
            let rank = |&own: &usize| ends.iter().position(|end| *end == variables[own].name);
            all.sort_by_key(|own| rank(own).unwrap_or(usize::MAX));
            (layout.blocks[block].count.is_some() && all.len() > 1).then_some(all)
        };
        let tables: Vec<Vec<usize>> = (0..layout.blocks.len()).filter_map(columns_of).collect();
        // "The graph" is the table with N - 1 rows, or else the one with M.
        let graph = [r"^\w-1$", "^[Mm]$"].into_iter().find_map(|count| {
            let has_it =
                |table: &&Vec<usize>| regex(count).is_match(&variables[table[0]].counts[0].ends[1]);
            let mut fitting = tables.iter().filter(has_it);
            fitting.next().filter(|_| fitting.next().is_none())
        });
        for table in &tables {
            let names: Vec<&str> = table.iter().map(|&own| &*variables[own].name).collect();
            let name = if graph == Some(table) { "edges".into() } else { names.join("_") };
            for (column, &own) in table.iter().enumerate() {
                homes[own] = Home::Column(name.clone(), column);
            }
        }

        let key = |place: usize| {
            let (variable, array) = (&variables[place], |item| Type::Array(Box::new(item)));
            let depth = variable.counts.len() - usize::from(variable.is_parameter);
            let kind = match variable.leaf {
                Leaf::Number => (0..depth).fold(Type::Long, |item, _| array(item)),
                Leaf::Decimal(_) => (0..depth).fold(Type::Double, |item, _| array(item)),
                Leaf::Character if depth == 0 => Type::Char,
                Leaf::Character => (1..depth).fold(Type::Text, |item, _| array(item)),
                _ => (0..depth).fold(Type::Text, |item, _| array(item)),
            };
            match &homes[place] {
                Home::Own => Some(Key::new(&variable.name, kind)),
                Home::Column(name, 0) => Some(Key::new(name, array(kind))),
                _ => None,
            }
        };
        let own = (0..variables.len()).filter(|&place| !variables[place].is_parameter);
        let kinds = layout
            .queries
            .iter()
            .map(|parts| parts.iter().filter_map(|part| key(part.variable()?)).collect());
        Self { groups: [own.filter_map(key).collect()].into_iter().chain(kinds).collect(), homes }
    }

    /// All that the constraints may speak of.
    pub fn all(&self) -> Vec<Key> {
        let mut all: Vec<Key> = Vec::new();
        for key in self.groups.iter().flatten() {
            if all.iter().all(|own| own.name != key.name) {
                all.push(key.clone());
            }
        }
        all.extend((self.groups.len() > 1).then(|| Key::new(CALLS, Type::Int)));
        all
    }

    /// The name of the rows that these two variables are the first columns of.
    pub fn rows_of(&self, ends: [usize; 2]) -> Option<&str> {
        match ends.map(|end| &self.homes[end]) {
            [Home::Column(name, 0), Home::Column(other, 1)] if name == other => Some(name),
            _ => None,
        }
    }

    /// A variable at these indices. With none it is all its values.
    pub fn term(&self, layout: &Layout, place: usize, indices: &[String]) -> String {
        let (variable, row) = (&layout.variables[place], indices.first().map_or("i", |own| own));
        match &self.homes[place] {
            Home::Column(name, column) => format!("{name}[{row}][{column}]"),
            Home::Length(own) => format!("{}[{row}].length", layout.variables[*own].name),
            _ => indices.iter().fold(variable.name.clone(), |term, own| format!("{term}[{own}]")),
        }
    }

    /// Each value of a variable.
    pub fn each(&self, layout: &Layout, place: usize) -> String {
        let own = &layout.variables[place];
        let depth = own.counts.len() - usize::from(own.is_parameter);
        self.term(layout, place, &["i", "j"].map(String::from)[..depth])
    }

    /// The lines that tie each length to its count.
    pub fn lengths(&self, layout: &Layout) -> Vec<String> {
        let mut lines = Vec::new();
        for (place, variable) in layout.variables.iter().enumerate() {
            for (depth, count) in
                variable.counts.iter().enumerate().filter(|_| !variable.is_parameter)
            {
                let length = match &self.homes[place] {
                    Home::Own => format!("{}{}.length", variable.name, "[i]".repeat(depth)),
                    Home::Column(name, _) => format!("{name}.length"),
                    Home::Queries => CALLS.into(),
                    Home::Length(_) => continue,
                };
                lines.push(match &count.size {
                    Size::Formula(formula) => format!("{length} == {formula}"),
                    Size::Own(own) if self.homes[*own] == Home::Length(place) => continue,
                    Size::Own(own) => format!("{length} == {}", self.each(layout, *own)),
                });
            }
            if let Home::Column(name, 0) = &self.homes[place] {
                let is_own = |home: &&Home| matches!(home, Home::Column(own, _) if own == name);
                lines.push(format!(
                    "{name}[i].length == {}",
                    self.homes.iter().filter(is_own).count()
                ));
            }
        }
        lines
    }

    /// A test as the call of a constructor, followed by one for each query.
    pub fn to_calls(&self, layout: &Layout, values: &Values) -> Vec<Call> {
        let place = |key: &Key| {
            let is_it = |place: &usize| match &self.homes[*place] {
                Home::Column(name, _) => *name == key.name,
                _ => layout.variables[*place].name == key.name,
            };
            (0..values.len()).filter(is_it).collect::<Vec<_>>()
        };
        let argument = |key: &Key| match &mut place(key)[..] {
            &mut [only] if layout.variables[only].leaf == Leaf::Character => joined(&values[only]),
            &mut [only] => values[only].clone(),
            columns => {
                columns.sort_by_key(|&own| {
                    if let Home::Column(_, column) = self.homes[own] { column } else { 0 }
                });
                let row = |row: usize| {
                    columns.iter().map(|&own| values[own][row].clone()).collect::<Value>()
                };
                (0..items(&values[columns[0]])).map(row).collect()
            }
        };
        let kinds = layout.query().and_then(|query| values[query].as_array()).into_iter().flatten();
        let queries = kinds.enumerate().map(|(row, kind)| {
            let kind = kind.as_u64().unwrap_or(0) as usize;
            let own = layout.queries[kind].iter().filter_map(|part| part.variable());
            (kind + 1, own.map(|own| values[own][row].clone()).collect())
        });
        [(0, self.groups[0].iter().map(argument).collect())].into_iter().chain(queries).collect()
    }

    /// The other way round.
    pub fn to_values(&self, layout: &Layout, calls: &[Call]) -> Values {
        let argument =
            |call: &Call, name: &str| self.groups[call.0].iter().position(|key| key.name == name);
        let own = |name: &str| argument(&calls[0], name).map_or(&Value::Null, |at| &calls[0].1[at]);
        let rows = |name: &str| own(name).as_array().into_iter().flatten();
        let values = layout.variables.iter().zip(&self.homes).map(|(variable, home)| match home {
            Home::Own if variable.is_parameter => (calls[1..].iter())
                .map(|call| {
                    argument(call, &variable.name).map_or(Value::Null, |at| call.1[at].clone())
                })
                .collect(),
            Home::Own if variable.leaf == Leaf::Character && !variable.counts.is_empty() => {
                parted(own(&variable.name))
            }
            Home::Own => own(&variable.name).clone(),
            Home::Column(name, column) => rows(name).map(|row| row[*column].clone()).collect(),
            Home::Length(other) => rows(&layout.variables[*other].name)
                .map(|row| row.as_str().map_or(items(row), str::len))
                .collect(),
            Home::Queries => calls[1..].iter().map(|call| call.0 - 1).collect(),
        });
        values.collect()
    }

    /// The variable that a mention means, with an index in the notation for each subscript that runs.
    pub fn find(layout: &Layout, mention: &Mention) -> Option<(usize, Vec<String>)> {
        let mut all = layout.variables.iter().enumerate();
        all.find_map(|(place, variable)| {
            let (own, mut mention) = (&variable.mention, mention.clone());
            if mention.name() == variable.name {
                return Some((place, Vec::new()));
            }
            if own.subscripts.len() == 2 || (mention.subscripts == ["ij"]) {
                mention.split_subscript();
            }
            if own.stem != mention.stem || mention.subscripts.len() < own.subscripts.len() {
                return None;
            }
            let mut indices = vec![String::new(); variable.depths.iter().flatten().count()];
            let (given, more) = mention.subscripts.split_at(own.subscripts.len());
            for ((given, own), depth) in given.iter().zip(&own.subscripts).zip(&variable.depths) {
                match depth {
                    Some(depth) => indices[*depth] = index(given, &variable.counts[*depth].ends)?,
                    None if given == own => {}
                    None => return None,
                }
            }
            // One more is a character of a string, or the test or the query that a number belongs to.
            match more {
                [] => {}
                [more] if variable.leaf == Leaf::Word && !variable.is_parameter => {
                    indices.push(index(more, &["1".into(), String::new()])?);
                }
                [more] if is_letter(more) && indices.is_empty() => {}
                _ => return None,
            }
            Some((place, indices))
        })
    }
}

/// Such as `tree(u, v)`.
pub(super) const GRAPH: &str = r"(?m)^(tree|rooted|connected|strongly_connected|acyclic|simple)\((\w+?)(?:_i)?, ?(\w+?)(?:_i)?\)$";

/// Whether a subscript stands for all.
pub(super) fn is_letter(subscript: &str) -> bool {
    ["i", "j", "k"].contains(&subscript)
}

/// The notation counts from 0, and has -1 for the last.
fn index(subscript: &str, [first, last]: &[String; 2]) -> Option<String> {
    match subscript.parse::<u32>() {
        _ if is_letter(subscript) => Some(subscript.into()),
        Ok(number) => Some(number.checked_sub(first.parse().ok()?)?.to_string()),
        Err(_) => (subscript == last).then(|| "-1".into()),
    }
}

fn joined(characters: &Value) -> Value {
    match characters {
        Value::Array(rows) if rows.iter().any(Value::is_array) => rows.iter().map(joined).collect(),
        Value::Array(all) => all.iter().filter_map(Value::as_str).collect::<String>().into(),
        one => one.clone(),
    }
}

fn parted(text: &Value) -> Value {
    match text {
        Value::String(text) => text.chars().map(String::from).collect(),
        rows => rows.as_array().into_iter().flatten().map(parted).collect(),
    }
}
