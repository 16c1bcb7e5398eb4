//! Makes series of rows. One number in a row's name is the size, and all the rest tells series apart.

use std::{collections::HashSet, path::Path};

use indexmap::IndexMap;
use unicode_normalization::UnicodeNormalization;

use super::{
    name::IN_A_WORD,
    row::{Hints, Row, Rows},
    words,
};
use crate::{
    error::{Error, Result, excerpt},
    thresholds::growth::FEWEST_SIZES,
};

/// Two passes over the sizes are no repeats if one takes this many times as long throughout.
const UNLIKE: f64 = 3.0;
const MOST_PLACES_SHOWN: usize = 6;

/// The measurements of one function.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Named {
    pub name: String,
    /// Pairs of size and value. Both are positive and finite.
    pub points: Vec<(f64, f64)>,
    /// For a cost in two variables: the second size of each point.
    pub second_sizes: Vec<f64>,
    /// The nanoseconds in a value of 1, if the values are known to be times.
    pub ns: Option<f64>,
}

#[derive(Default)]
pub(crate) struct Measurements {
    /// In the order in which they first appear.
    pub series: Vec<Named>,
    /// What was used, and what was left out.
    pub notes: Vec<String>,
}

pub(super) fn gather(all: Vec<Rows>, origin: &str, hints: &Hints) -> Result<Measurements> {
    let stem = Path::new(origin).file_stem().unwrap_or_default().to_string_lossy();
    let mut found = Measurements::default();
    let mut left_out: IndexMap<String, Vec<String>> = IndexMap::new();
    for Rows { rows, source, sizes, mut notes, .. } in all {
        let (mut series, mut titles) = (IndexMap::<String, Named>::new(), Vec::new());
        for family in families(&rows).into_values() {
            let chosen =
                choose_sizes(&family, if sizes.is_empty() { &hints.sizes } else { &sizes });
            let chosen = chosen
                .map_err(|cause| Error::in_file(origin, format!("{}: {cause}", family[0].place)))?;
            titles.extend(chosen.iter().map(|places| family[0].parts[places[0]].title.clone()));
            for row in &family {
                if let Err(cause) = add(row, &chosen, &mut series) {
                    left_out.entry(cause).or_default().push(row.place.clone());
                }
            }
        }
        found.notes.extend(used(titles, &source, &rows).filter(|note| !found.notes.contains(note)));
        found.notes.append(&mut notes);
        for mut named in series.into_values() {
            if named.name.is_empty() {
                named.name = stem.to_string();
            }
            found.series.extend(unlike_passes(named, &mut found.notes));
        }
    }
    let omissions: Vec<String> =
        left_out.iter().map(|(cause, places)| omission(cause, places)).collect();
    if found.series.is_empty() {
        let reason = omissions.first().map(|first| format!(": {first}")).unwrap_or_default();
        return Err(Error::in_file(
            origin,
            format!("it holds no measurement with a size and a time{reason}"),
        ));
    }
    found.notes.extend(omissions);
    found.tell_names_apart();
    Ok(found)
}

/// Rows whose names differ in nothing but numbers.
fn families(rows: &[Row]) -> IndexMap<Vec<(bool, &str)>, Vec<&Row>> {
    let mut families: IndexMap<_, Vec<&Row>> = IndexMap::new();
    for row in rows {
        let key = row.parts.iter().map(|part| match part.number {
            Some(_) => (true, part.title.as_str()),
            None => (false, part.text.as_str()),
        });
        families.entry(key.collect()).or_default().push(row);
    }
    families
}

/// For each size, the places of the parts that hold it. There are several where numbers keep in
/// proportion, as the sides of a square do.
fn choose_sizes(family: &[&Row], wanted: &[String]) -> Result<Vec<Vec<usize>>, String> {
    let parts = &family[0].parts;
    let numbers = |at: usize| family.iter().map(move |row| row.parts[at].number.unwrap_or(0.0));
    let distinct = |at: usize| numbers(at).map(f64::to_bits).collect::<HashSet<_>>().len();
    let numeric: Vec<usize> = (0..parts.len()).filter(|&at| parts[at].number.is_some()).collect();
    let with_followers = |at: usize| -> Vec<usize> {
        let pairs = |other: usize| numbers(at).zip(numbers(other));
        let follows = |&other: &usize| {
            let (x, y) = pairs(other).find(|pair| pair.0 != 0.0).unwrap_or_default();
            other != at && distinct(other) > 1 && pairs(other).all(|(a, b)| a * y == b * x)
        };
        [at].into_iter().chain(numeric.iter().copied().filter(follows)).collect()
    };
    let is_called = |at: usize, name: &str| {
        let bare = name.trim_start_matches("parameter_").trim_start_matches("Param: ");
        [name, bare].iter().any(|name| parts[at].title.eq_ignore_ascii_case(name))
    };
    let named = wanted.iter().map(|name| numeric.iter().copied().find(|&at| is_called(at, name)));
    if let Some(named) = named.collect::<Option<Vec<usize>>>().filter(|named| !named.is_empty()) {
        return Ok(named.into_iter().map(with_followers).collect());
    }

    let mut open: Vec<usize> = Vec::new();
    for &at in
        numeric.iter().filter(|&&at| distinct(at) > 1 && !words::is_setting(&parts[at].title))
    {
        if open.iter().all(|&earlier| !with_followers(earlier).contains(&at)) {
            open.push(at);
        }
    }
    let titles =
        |open: &[usize]| open.iter().map(|&at| parts[at].title.as_str()).collect::<Vec<_>>();
    if !wanted.is_empty() && (open.len() > 1 || wanted.len() > 1) {
        let unknown = wanted.iter().find(|name| open.iter().all(|&at| !is_called(at, name)));
        return Err(Error::unknown(
            "varying parameter",
            unknown.unwrap_or(&wanted[0]),
            titles(&open),
        )
        .to_string());
    }
    prefer(&mut open, |at| words::size_rank(&parts[at].title).is_some());
    prefer(&mut open, |at| parts[at].title != IN_A_WORD);
    prefer(&mut open, |at| distinct(at) >= FEWEST_SIZES);
    let most = open.iter().map(|&at| distinct(at)).max().unwrap_or(0);
    prefer(&mut open, |at| most >= FEWEST_SIZES || distinct(at) == most);
    match open[..] {
        [] => Ok(Vec::new()),
        [only] => Ok(vec![with_followers(only)]),
        _ => Err(format!(
            "the parameters {} all vary. Name the size with --size, or give --size twice for a cost in two variables",
            titles(&open).join(", ")
        )),
    }
}

/// Keeps the candidates that pass `test`, if any does.
pub(super) fn prefer(candidates: &mut Vec<usize>, test: impl Fn(usize) -> bool) {
    if candidates.iter().any(|&candidate| test(candidate)) {
        candidates.retain(|&candidate| test(candidate));
    }
}

/// Puts `row` into its series, or says why it has no place there.
fn add(
    row: &Row,
    sizes: &[Vec<usize>],
    series: &mut IndexMap<String, Named>,
) -> Result<(), String> {
    let value = row.value.clone()?;
    let numbers =
        sizes.iter().map(|places| usable("size", row.parts[places[0]].number.unwrap_or(0.0)));
    let numbers: Vec<f64> = numbers.collect::<Result<_, _>>()?;
    let size = *numbers.first().ok_or(
        "there is no size that varies. It belongs in the name or in a parameter, as with hyperfine's --parameter-scan",
    )?;
    let point = (size, usable("value", value.number)?);
    let others = row
        .parts
        .iter()
        .enumerate()
        .filter(|(at, _)| sizes.iter().all(|places| !places.contains(at)));
    let name: String = others.map(|(_, part)| part.text.as_str()).collect();
    let name = name
        .replace("[-", "[")
        .replace("[]", "")
        .replace("()", "")
        .trim_start_matches('/')
        .trim_end_matches("::")
        .trim()
        .to_string();
    let named =
        series.entry(name.clone()).or_insert(Named { name, ns: value.ns, ..Named::default() });
    named.points.push(point);
    named.second_sizes.extend(numbers.get(1));
    Ok(())
}

/// A ratio of two such numbers is still far from overflowing.
fn usable(what: &str, number: f64) -> Result<f64, String> {
    match number {
        1e-30..=1e100 => Ok(number),
        0.0 => Err(format!("a {what} of 0 says nothing about growth")),
        ..0.0 => Err(format!("the {what} is negative")),
        _ => Err(format!("the {what} is not from 1e-30 to 1e100")),
    }
}

fn used(mut titles: Vec<String>, source: &str, rows: &[Row]) -> Option<String> {
    for title in &mut titles {
        let is_unnamed = title == IN_A_WORD || title.parse::<u8>().is_ok();
        *title = if is_unnamed { IN_A_WORD.into() } else { format!("`{}`", excerpt(title)) };
    }
    let titles: Vec<String> =
        titles.into_iter().collect::<indexmap::IndexSet<_>>().into_iter().collect();
    let inverted = match rows.iter().any(|row| row.value.as_ref().is_ok_and(|value| value.was_rate))
    {
        true => ". Throughput was inverted, to the time for one of what it counts",
        false => "",
    };
    (!titles.is_empty())
        .then(|| format!("sizes from {}, values from {source}{inverted}", titles.join(" and ")))
}

fn omission(cause: &str, places: &[String]) -> String {
    let shown = places[..places.len().min(MOST_PLACES_SHOWN)].join("; ");
    match places.len().saturating_sub(MOST_PLACES_SHOWN) {
        0 => format!("left out {shown}: {cause}"),
        more => format!("left out {shown} and {more} more: {cause}"),
    }
}

/// Where the sizes start again, the rows are repeats, unless their values are far apart.
fn unlike_passes(named: Named, notes: &mut Vec<String>) -> Vec<Named> {
    let passes: Vec<&[(f64, f64)]> = named.points.chunk_by(|a, b| a.0 <= b.0).collect();
    let is_unlike = |pass: &&[(f64, f64)]| {
        let ratios = pass.iter().rev().take(2).filter_map(|&(size, value)| {
            passes[0]
                .iter()
                .rfind(|other| other.0 == size)
                .map(|other| (value / other.1).ln().abs())
        });
        ratios.filter(|&ratio| ratio > UNLIKE.ln()).count() == 2
    };
    if !named.second_sizes.is_empty()
        || passes.len() > 100
        || passes.iter().any(|pass| pass.len() < 3)
        || !passes.iter().any(is_unlike)
    {
        return vec![named];
    }
    notes.push(format!(
        "`{}` goes through its sizes {} times with values too far apart for repeats, so each pass is a series",
        excerpt(&named.name),
        passes.len()
    ));
    let apart = (1..).zip(passes).map(|(number, pass)| Named {
        name: format!("{} (pass {number})", named.name),
        points: pass.into(),
        second_sizes: Vec::new(),
        ns: named.ns,
    });
    apart.collect()
}

impl Named {
    /// Both sizes and the value of each point.
    pub fn triples(&self) -> Vec<[f64; 3]> {
        self.points.iter().zip(&self.second_sizes).map(|(&(x, value), &y)| [x, y, value]).collect()
    }

    /// One series for each value of the second size, which is called `second`.
    pub fn lines(&self, second: &str) -> Vec<Self> {
        let mut lines: IndexMap<String, Vec<(f64, f64)>> = IndexMap::new();
        for [x, y, value] in self.triples() {
            lines.entry(format!("{}, {second} = {y}", self.name)).or_default().push((x, value));
        }
        lines
            .into_iter()
            .map(|(name, points)| Self { name, points, second_sizes: Vec::new(), ns: self.ns })
            .collect()
    }
}

impl Measurements {
    fn tell_names_apart(&mut self) {
        let mut spellings: IndexMap<String, (String, usize)> = IndexMap::new();
        for Named { name, .. } in &mut self.series {
            let letters = name.trim_end_matches('.').nfkc().filter(|c| !c.is_whitespace());
            let letters = letters.collect::<String>().to_lowercase();
            let (first, count) = spellings.entry(letters).or_insert((name.clone(), 0));
            *count += 1;
            if first != name {
                self.notes.push(format!(
                    "`{first}` and `{name}` are spelled differently, so they are two series"
                ));
            } else if *count > 1 {
                *name = format!("{name} ({count})");
            }
        }
    }
}
