//! Reads from a program's debugging information which addresses belong to the user's lines.

use std::{collections::HashMap, fmt::Write, fs, path::Path};

use addr2line::{Context, gimli};
use object::{Object, ObjectSection};

use crate::{
    error::{Error, Result},
    json::Json,
    results::Place,
};

/// As in `counter.c`.
const UNNUMBERED: usize = 1;
const FIRST_LINE: usize = 2;

/// Writes the table that `counter.c` reads. `place` names a line of a file, if that is the user's. Inlined code
/// belongs to the innermost such line.
pub(crate) fn write_table(
    program: &Path,
    place: &dyn Fn(&Path, u32) -> Option<Place>,
) -> Result<()> {
    let unreadable = |cause: &dyn std::fmt::Display| {
        Error::Process(format!("cannot read the lines of {}: {cause}", program.display()))
    };
    let bytes = fs::read(program).map_err(Error::file("read", program))?;
    let executable = object::File::parse(&*bytes).map_err(|error| unreadable(&error))?;
    let dwarf = gimli::Dwarf::load(|id| {
        let data = executable.section_by_name(id.name()).map_or(Ok(&[][..]), |own| own.data());
        data.map(|data| gimli::EndianSlice::new(data, gimli::NativeEndian::default()))
    });
    let dwarf = dwarf.map_err(|error| unreadable(&error))?;
    let context = Context::from_dwarf(dwarf).map_err(|error| unreadable(&error))?;
    let (mut ids, mut names, mut ranges) = (HashMap::new(), String::new(), Vec::new());
    let mut count = FIRST_LINE;
    let mut id_of = |file, line| {
        *ids.entry((file, line)).or_insert_with(|| match place(Path::new(file), line)? {
            Place { line: 0, .. } => Some(UNNUMBERED),
            place => {
                _ = writeln!(names, "{}", Json::of(&place).text().trim_end_matches('}'));
                count += 1;
                Some(count - 1)
            }
        })
    };
    let rows = context.find_location_range(0, u64::MAX).map_err(|error| unreadable(&error))?;
    for (address, length, _) in rows {
        let mut frames =
            context.find_frames(address).skip_all_loads().map_err(|error| unreadable(&error))?;
        let id = std::iter::from_fn(|| frames.next().ok()?)
            .filter_map(|frame| frame.location)
            .find_map(|location| id_of(location.file?, location.line.unwrap_or(0)));
        ranges.extend(id.map(|id| (address, address + length, id)));
    }
    let first = ranges.iter().map(|range| range.0).min().unwrap_or(0);
    let end = ranges.iter().map(|range| range.1).max().unwrap_or(0);
    let mut table = format!("{count} {first:x} {:x}\n{names}", end - first);
    ranges.iter().for_each(|(from, to, id)| _ = writeln!(table, "{from:x} {to:x} {id}"));
    let path = format!("{}.lines", program.display());
    fs::write(&path, table).map_err(Error::file("write", Path::new(&path)))
}
