//! Decides which column holds the size, which hold values, and which tell the series apart.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::column::Column;
use crate::{
    error::{Error, excerpt},
    measurements::{name, number, row::Hints, series::prefer, sheet::Sheet, words},
    thresholds::growth::FEWEST_SIZES,
};

/// How a column's cells name a series.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Split {
    Whole,
    /// Each cell belongs to one size, as `sorted_100.txt` does.
    WithoutNumbers,
    /// The table has no other size.
    HoldingSize,
}

#[derive(Default)]
pub(super) struct Roles {
    pub sizes: Vec<usize>,
    pub values: Vec<usize>,
    pub splits: Vec<(usize, Split)>,
    pub unit: Option<usize>,
    repeats: Vec<usize>,
}

impl Roles {
    pub fn of(sheet: &Sheet, columns: &[Column], hints: &Hints) -> Result<Self, String> {
        let find = |hints: &[String]| {
            hints.iter().map(|hint| find(columns, hint)).collect::<Result<Vec<_>, _>>()
        };
        let mut roles = Self {
            sizes: find(&hints.sizes)?,
            values: find(&hints.values)?,
            splits: find(&hints.names)?.into_iter().map(|column| (column, Split::Whole)).collect(),
            repeats: find(&hints.repeats)?,
            unit: None,
        };
        let free = roles.free(columns);
        if sheet.header.is_none()
            && roles.sizes.is_empty()
            && free.iter().filter(|&&at| columns[at].is_numeric).count() > 2
        {
            return Err("without a header, the columns must be name, size and time, or size and time. Otherwise give their numbers with --size and --time".into());
        }
        roles.unit = free.iter().copied().find(|&at| {
            let mut units = columns[at].cells.iter().map(|cell| number::unit(cell));
            units.clone().all(|unit| unit.is_some())
                || (words::is_unit(&columns[at].title) && units.any(|unit| unit.is_some()))
        });
        if sheet.header.is_some() && free.iter().filter(|&&at| columns[at].is_numeric).count() > 2 {
            roles.repeats.extend(free.iter().filter(|&&at| columns[at].is_counter()));
        }
        if roles.sizes.is_empty() {
            roles.sizes.extend(roles.choose_size(columns, sheet.header.is_some())?);
        }
        roles.choose_splits(columns);
        if roles.values.is_empty() {
            roles.choose_values(columns, hints.is_exact);
        }
        if roles.values.is_empty() {
            return Err(format!(
                "cannot tell the size and time columns among {}. Name them with --size and --time",
                titles(columns, 0..columns.len())
            ));
        }
        roles.splits.sort_by_key(|split| split.0);
        roles.refuse_false_repeats(columns)?;
        Ok(roles)
    }

    /// The columns that hold something and have no role yet.
    fn free(&self, columns: &[Column]) -> Vec<usize> {
        let splits = self.splits.iter().map(|(column, _)| column);
        let taken: HashSet<&usize> = splits
            .chain(&self.sizes)
            .chain(&self.values)
            .chain(&self.repeats)
            .chain(&self.unit)
            .collect();
        (0..columns.len()).filter(|at| !taken.contains(at) && columns[*at].distinct > 0).collect()
    }

    /// `None` if the size must be sought in the names.
    fn choose_size(&self, columns: &[Column], has_header: bool) -> Result<Option<usize>, String> {
        let mut open = self.free(columns);
        open.retain(|&at| columns[at].is_numeric);
        if open.len() + self.values.len() < 2 || !has_header {
            return Ok(open.first().copied().filter(|_| open.len() + self.values.len() >= 2));
        }
        let (numeric, rank) = (open.len(), |at: usize| words::size_rank(&columns[at].title));
        let is_measured =
            |at: usize| columns[at].is_time || words::centre_rank(&columns[at].title).is_some();
        let is_value_known = !self.values.is_empty()
            || open.iter().any(|&at| is_measured(at) || words::is_count(&columns[at].title));
        open.retain(|&at| {
            rank(at).is_some() || !(is_measured(at) || words::is_spread(&columns[at].title))
        });
        prefer(&mut open, |at| columns[at].distinct > 1);
        prefer(&mut open, |at| rank(at).is_some());
        prefer(&mut open, |at| rank(at) == Some(0));
        let has_numbered_names = columns.iter().any(|column| {
            let patterns: HashSet<String> =
                column.cells.iter().take(500).map(|cell| name::pattern(cell)).collect();
            !column.is_numeric && 3 * patterns.len() <= column.distinct.min(500)
        });
        if has_numbered_names
            && open.iter().all(|&at| {
                rank(at).is_none()
                    && (!columns[at].looks_chosen() || words::is_setting(&columns[at].title))
            })
        {
            return Ok(None);
        }
        prefer(&mut open, |at| !words::is_setting(&columns[at].title));
        prefer(&mut open, |at| columns[at].is_whole());
        prefer(&mut open, |at| columns[at].looks_chosen());
        prefer(&mut open, |at| !words::is_count(&columns[at].title));
        prefer(&mut open, |at| columns[at].distinct >= FEWEST_SIZES);
        let Some(&first) = open.first() else { return Ok(None) };
        // People put the size first, and a cost seldom grows more slowly than its size does.
        let is_rival = |&other: &usize| match is_value_known || rank(first).is_some() {
            _ if columns[first].keeps_proportion_to(&columns[other]) => false,
            true => numeric > 2,
            false => columns[other].looks_chosen() && columns[other].span() < columns[first].span(),
        };
        match open[1..].iter().any(is_rival) {
            true => Err(format!(
                "the size could be any of {}. Name it with --size, or give --size twice for a cost in two variables",
                titles(columns, open)
            )),
            false => Ok(Some(first)),
        }
    }

    /// The lines that nothing tells apart so far.
    fn groups(&self, columns: &[Column]) -> Vec<Vec<usize>> {
        let keys: Vec<usize> =
            self.sizes.iter().copied().chain(self.splits.iter().map(|split| split.0)).collect();
        let mut groups: BTreeMap<Vec<&str>, Vec<usize>> = BTreeMap::new();
        for line in 0..columns[0].cells.len() {
            groups
                .entry(keys.iter().map(|&key| columns[key].cells[line]).collect())
                .or_default()
                .push(line);
        }
        groups.into_values().collect()
    }

    fn choose_splits(&mut self, columns: &[Column]) {
        let (numeric, textual): (Vec<usize>, Vec<usize>) =
            self.free(columns).into_iter().partition(|&at| columns[at].is_numeric);
        for at in textual {
            let (column, Some(&size)) = (&columns[at], self.sizes.first()) else {
                self.splits.push((at, Split::HoldingSize));
                continue;
            };
            let has_several_sizes = |cells: &mut dyn Iterator<Item = String>| {
                let mut first = HashMap::new();
                cells.zip(&columns[size].cells).any(|(cell, size)| {
                    !cell.is_empty() && *first.entry(cell).or_insert(size) != size
                })
            };
            let patterns = || column.cells.iter().map(|cell| name::pattern(cell));
            let is_name = words::is_name(&column.title) || at == 0;
            // A column that is filled only here and there holds remarks.
            let is_full = 2 * column.cells.iter().filter(|cell| !cell.is_empty()).count()
                > column.cells.len();
            if !is_name
                && (column.distinct < 2 && (!is_full || !self.splits.is_empty())
                    || words::is_repeat(&column.title)
                    || column.is_time)
            {
                continue;
            }
            if has_several_sizes(&mut column.cells.iter().map(|cell| cell.to_string())) {
                self.splits.extend((is_full || is_name).then_some((at, Split::Whole)));
            } else if has_several_sizes(&mut patterns())
                && patterns().any(|pattern| pattern.contains(char::is_alphabetic))
            {
                self.splits.push((at, Split::WithoutNumbers));
            } else if is_name && (words::is_name(&column.title) || column.cells.contains(&"")) {
                self.splits.push((at, Split::Whole));
            }
        }
        let mut left = numeric.len() + self.values.len();
        for at in numeric {
            let column = &columns[at];
            let is_measured = column.is_time
                || words::is_spread(&column.title)
                || words::centre_rank(&column.title).is_some();
            if left > 1 && !is_measured && self.is_parameter(column, columns) {
                self.splits.push((at, Split::Whole));
                left -= 1;
            }
        }
    }

    /// A parameter goes through the same few values at most sizes. A measurement does not.
    fn is_parameter(&self, column: &Column, columns: &[Column]) -> bool {
        let mut sets: HashMap<Vec<&str>, usize> = HashMap::new();
        for group in self.groups(columns) {
            let mut cells: Vec<&str> = group.iter().map(|&line| column.cells[line]).collect();
            cells.sort_unstable();
            let counts: HashSet<usize> = cells.chunk_by(|a, b| a == b).map(<[_]>::len).collect();
            cells.dedup();
            if cells.len() > 1 {
                *sets.entry(if counts.len() == 1 { cells } else { Vec::new() }).or_default() += 1;
            }
        }
        let usual = sets
            .iter()
            .filter(|(set, _)| !set.is_empty())
            .map(|(_, &count)| count)
            .max()
            .unwrap_or(0);
        let is_setting = words::is_setting(&column.title)
            && !sets.is_empty()
            && 3 * column.distinct <= column.cells.len();
        is_setting || (usual >= 2 && 2 * usual >= sets.values().sum())
    }

    fn choose_values(&mut self, columns: &[Column], is_exact: bool) {
        let mut open = self.free(columns);
        open.retain(|&at| columns[at].is_numeric);
        let title = |at: usize| columns[at].title.as_str();
        // Beside other bare names, `std` is the standard library.
        let is_bare = open.len() > 2
            && open
                .iter()
                .all(|&at| !columns[at].is_time && words::centre_rank(title(at)).is_none());
        prefer(&mut open, |at| {
            (!words::is_spread(title(at)) || (is_bare && title(at) == "std"))
                && !words::is_setting(title(at))
                && !words::is_repeat(title(at))
        });
        prefer(&mut open, |at| words::size_rank(title(at)).is_none());
        let has_cases = open.iter().any(|&at| words::is_case(title(at)));
        let is_centre = |at: usize| !has_cases && words::centre_rank(title(at)).is_some();
        if is_exact {
            prefer(&mut open, |at| !columns[at].is_time);
        } else {
            // In `n, scan, pairs (ms)` the unit is meant for both, unless `scan` holds whole counts.
            let is_wide = open.iter().all(|&at| {
                columns[at].is_time || !(columns[at].is_whole() || words::is_count(title(at)))
            });
            let has_plain_time = open
                .iter()
                .any(|&at| columns[at].is_time && title(at).to_lowercase().contains("time"));
            prefer(&mut open, |at| {
                (is_wide && !has_plain_time) || columns[at].is_time || is_centre(at)
            });
        }
        let is_aside = |at: usize| words::is_extreme(title(at)) || words::is_one_repeat(title(at));
        if open.iter().any(|&at| {
            is_centre(at)
                || title(at).to_lowercase().contains("avg")
                || title(at).to_lowercase().contains("mean")
        }) {
            prefer(&mut open, |at| !is_aside(at));
        }
        if open.iter().any(|&at| words::centre_rank(title(at)) == Some(0)) {
            open.retain(|&at| has_cases || words::centre_rank(title(at)) != Some(1));
        }
        self.values = open;
    }

    /// Lines with one size may differ in a parameter that itself depends on the size. If their values
    /// follow such a column, nothing shows whether they are repeats.
    fn refuse_false_repeats(&self, columns: &[Column]) -> Result<(), String> {
        let (groups, value) = (self.groups(columns), &columns[self.values[0]]);
        let repeated: Vec<&Vec<usize>> = groups.iter().filter(|group| group.len() > 1).collect();
        let is_explained_by = |&at: &usize| {
            let differ = |group: &&&Vec<usize>| {
                let values = || group.iter().filter_map(|&line| value.numbers[line]);
                group.iter().any(|&line| columns[at].cells[line] != columns[at].cells[group[0]])
                    && values().fold(0.0, f64::max) > 1.5 * values().fold(f64::INFINITY, f64::min)
            };
            at < self.values[0]
                && !columns[at].is_time
                && !columns[at].is_counter()
                && !words::is_count(&columns[at].title)
                && !words::is_spread(&columns[at].title)
                && 4 * repeated.iter().filter(differ).count() > 3 * repeated.len()
        };
        match self.free(columns).into_iter().find(is_explained_by) {
            Some(at) => Err(format!(
                "lines with one size differ in {}. Pass it as --name if it tells series apart, as a second --size if it is one, or as --repeats",
                titles(columns, [at])
            )),
            None => Ok(()),
        }
    }

    pub fn describe(&self, columns: &[Column]) -> String {
        let mut text = titles(columns, self.values.iter().copied());
        text.extend(self.unit.map(|unit| format!(" in the units of {}", titles(columns, [unit]))));
        let lists = [
            ("series from", self.splits.iter().map(|split| split.0).collect()),
            ("repeats from", self.repeats.clone()),
            ("nothing from", self.free(columns)),
        ];
        for (role, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
            text += &format!("; {role} {}", titles(columns, list));
        }
        text
    }
}

/// A column by its title, or else by its number from 1.
fn find(columns: &[Column], hint: &str) -> Result<usize, String> {
    let by_title = columns.iter().position(|column| column.title.eq_ignore_ascii_case(hint));
    let by_number = || hint.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < columns.len());
    let known = columns.iter().map(|column| column.title.as_str());
    by_title.or_else(by_number).ok_or_else(|| Error::unknown("column", hint, known).to_string())
}

fn titles(columns: &[Column], places: impl IntoIterator<Item = usize>) -> String {
    let titles: Vec<String> =
        places.into_iter().map(|at| format!("`{}`", excerpt(&columns[at].title))).collect();
    match titles.len() {
        ..=12 => titles.join(", "),
        count => format!("{} and {} more", titles[..12].join(", "), count - 12),
    }
}
