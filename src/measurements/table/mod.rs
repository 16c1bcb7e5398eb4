//! A table that a person or their own script has laid out.

mod column;
mod roles;

use std::collections::HashMap;

use column::Column;
use roles::{Roles, Split};

use super::{
    name,
    number::{Reading, Unit, Value},
    row::{Hints, Part, Row, Rows},
    sheet::{Sheet, sizes_across},
    words,
};
use crate::error::{Result, excerpt};

const MOST_COLUMNS: usize = 1000;

pub(super) fn rows(sheet: &Sheet, hints: &Hints) -> Result<Rows> {
    let model = sheet.header.as_ref().unwrap_or(&sheet.lines[0]);
    if let Some(line) = sheet.lines.iter().find(|line| line.width() > sheet.width()) {
        let cause = format!(
            "it has more cells than line {}. A number or name that holds a comma needs quotes",
            model.number
        );
        return Err(sheet.fault(line, cause));
    }
    if sheet.width() > MOST_COLUMNS || sheet.width() * sheet.lines.len() > 1 << 23 {
        return Err(
            sheet.fault(model, "the table is past the limit of 1,000 columns or 8 million cells")
        );
    }
    let across = sizes_across(sheet.header.as_ref());
    if !across.is_empty() && hints.sizes.is_empty() {
        return sizes_in_header(sheet, &across);
    }
    let columns: Vec<Column> = (0..sheet.width()).map(|index| Column::of(sheet, index)).collect();
    let roles = Roles::of(sheet, &columns, hints).map_err(|cause| sheet.fault(model, cause))?;
    let numeric = [&roles.sizes[..], &roles.values].concat();
    let sizes = roles
        .sizes
        .iter()
        .map(|&size| sheet.numbers(size, &numeric))
        .collect::<Result<Vec<_>>>()?;
    let mut names = names(sheet, &columns, &roles)?;
    add_sections(sheet, &mut names, &roles.sizes);

    let are_repeats = roles.values.iter().all(|&value| words::is_one_repeat(sheet.title(value)));
    let is_wide = roles.values.len() > 1 && !are_repeats;
    let mut rows = Vec::new();
    for &column in &roles.values {
        for (index, value) in sheet.numbers(column, &numeric)?.into_iter().enumerate() {
            let line = &sheet.lines[index];
            let mut value = value.and_then(|value| match roles.unit {
                Some(unit) if value.ns.is_none() => {
                    Value::with_unit(Some(value.number), line.cell(unit))
                }
                _ => Ok(in_unit_of(sheet.title(column), value)),
            });
            let mut parts = names[index].clone();
            parts.extend(is_wide.then(|| Part::text(&format!("/{}", columns[column].title))));
            for (&size, numbers) in roles.sizes.iter().zip(&sizes) {
                let number = numbers[index].as_ref().map_or(0.0, |size| size.number);
                parts.push(Part {
                    title: columns[size].title.clone(),
                    text: String::new(),
                    number: Some(number),
                });
                value = numbers[index]
                    .clone()
                    .map_err(|cause| format!("there is no size, as {cause}"))
                    .and(value);
            }
            let within = if is_wide {
                format!(" of `{}`", excerpt(&columns[column].title))
            } else {
                String::new()
            };
            rows.push(Row { place: format!("line {}{within}", line.number), parts, value });
        }
    }
    let sizes = roles.sizes.iter().map(|&size| columns[size].title.clone()).collect();
    Ok(Rows { sizes, ..Rows::new(&roles.describe(&columns), rows) })
}

/// A time keeps the unit of its title, and a throughput becomes a time.
fn in_unit_of(title: &str, value: Value) -> Value {
    match words::unit(title).filter(|_| value.ns.is_none()) {
        Some(Unit::Time(ns)) => Value { rounding: value.rounding, ..Value::time(value.number, ns) },
        Some(rate) => rate.apply(value.number),
        None => value,
    }
}

/// For each line, what its splitting columns say.
fn names(sheet: &Sheet, columns: &[Column], roles: &Roles) -> Result<Vec<Vec<Part>>> {
    let mut names = vec![Vec::new(); sheet.lines.len()];
    for &(index, split) in &roles.splits {
        let (column, mut above) = (&columns[index], "");
        let is_name = !column.is_numeric && (index == 0 || words::is_name(&column.title));
        // Merged cells leave a name only on the line where the sizes start again.
        let size = |line: usize| roles.sizes.first().and_then(|&size| columns[size].numbers[line]);
        let is_merged = is_name
            && column.distinct > 1
            && (1..sheet.lines.len())
                .all(|line| column.cells[line].is_empty() == (size(line) > size(line - 1)));
        for ((line, &cell), name) in sheet.lines.iter().zip(&column.cells).zip(&mut names) {
            if cell.is_empty() && is_name && !is_merged && line.numbers() >= 2 {
                return Err(sheet.fault(line, "the name is empty"));
            }
            above = if cell.is_empty() && is_merged { above } else { cell };
            match split {
                _ if above.is_empty() => {}
                Split::Whole if column.is_numeric => {
                    name.push(Part::text(&format!("/{}={above}", column.title)))
                }
                Split::Whole => name.push(Part::text(&format!("/{above}"))),
                Split::WithoutNumbers => {
                    name.push(Part::text(&format!("/{}", name::pattern(above))))
                }
                Split::HoldingSize => name.extend(name::parts(&format!("/{above}"))),
            }
        }
    }
    Ok(names)
}

/// A heading names a series if it has a header of its own, or if the sizes start again under it.
fn add_sections(sheet: &Sheet, names: &mut [Vec<Part>], sizes: &[usize]) {
    let mut seen = HashMap::new();
    let comes_again = sheet.lines.iter().zip(&*names).any(|(line, name)| {
        let sizes = sizes.iter().map(|&size| line.cell(size).to_string());
        let key: Vec<String> = name.iter().map(|part| part.text.clone()).chain(sizes).collect();
        *seen.entry(key).or_insert(&line.section) != &line.section
    });
    let differ = sheet.lines.iter().any(|line| line.section != sheet.lines[0].section);
    if comes_again || (sheet.is_stacked && differ) {
        for (line, name) in sheet.lines.iter().zip(names) {
            name.insert(0, Part::text(&line.section));
        }
    }
}

/// Each line is a series, and each column a size.
fn sizes_in_header(sheet: &Sheet, across: &[(usize, f64)]) -> Result<Rows> {
    let label = |line: &super::sheet::Line| {
        (0..across[0].0).map(|column| Part::text(&format!("/{}", line.cell(column)))).collect()
    };
    let mut names: Vec<Vec<Part>> = sheet.lines.iter().map(label).collect();
    add_sections(sheet, &mut names, &[]);
    let (columns, mut rows): (Vec<usize>, _) =
        (across.iter().map(|size| size.0).collect(), Vec::new());
    for &(column, size) in across {
        let values: Vec<Reading> = sheet.numbers(column, &columns)?;
        for ((line, name), value) in sheet.lines.iter().zip(&names).zip(values) {
            let size = Part { title: "the header".into(), text: String::new(), number: Some(size) };
            rows.push(Row {
                place: format!("line {} at {}", line.number, sheet.title(column)),
                parts: [&name[..], &[size]].concat(),
                value: value.map(|value| in_unit_of(line.cell(0), value)),
            });
        }
    }
    Ok(Rows { sizes: vec!["the header".into()], ..Rows::new("each line", rows) })
}
