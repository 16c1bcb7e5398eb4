//! The languages that a source can be in.

mod c;
mod go;
mod java;
mod javascript;
mod python;
mod rust;

use std::path::Path;

use super::language::Language;

pub(crate) const ALL: [&dyn Language; 8] = [
    &python::Python::Three,
    &java::Java,
    &c::C::PlusPlus,
    &c::C::Plain,
    &rust::Rust,
    &javascript::Script::Java,
    &javascript::Script::Type,
    &go::Go,
];

pub(crate) fn of(path: &Path) -> Option<&'static dyn Language> {
    let extension = path.extension()?.to_str()?.to_lowercase();
    ALL.into_iter().find(|language| language.extensions().contains(&extension.as_str()))
}
