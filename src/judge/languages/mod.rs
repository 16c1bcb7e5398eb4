//! The languages that a source can be in.
//!
//! To add one, add a folder with an implementation of `Language` and a *driver*: a small program in that
//! language which calls the user's function. Then add it to the suites in `tests/cli`.
//!
//! Ask the language what a file uses and declares wherever it can say: `-M` and dep-info list the files of a
//! build, and Python, Java and JavaScript have `ast` or reflection. C, C++, Go and Rust cannot list their
//! functions without a file that already compiles, so those are read with tree-sitter, as are the imports of
//! Java and JavaScript. It copes with a fragment, and gives the types of parameters too.
//!
//! A driver leaves standard input and output to the user's code. It reads requests from descriptor 3, and
//! writes the greeting and the replies of `docs/reference/protocol.md` to descriptor 4:
//!
//! - `load N`: N lines follow, each a JSON array of the arguments of one case. For a class, those are the names
//!   of the calls and their arguments. A number in the place of a tree stands for the node with that value, in the
//!   tree before it. One more number than there are parameters is the index of the node that the last list leads back to.
//! - `solve TAKE PASSES`: as the protocol's `solve`. A call in which `assume` fails has the answer
//!   `{"assume":false}`.
//!
//! A build that counts adds `counts: [{steps, lines: [{file, line, work}], stack, heap, allocated}]` to that reply, with as
//! much as it can see. As a whole program, it writes one such object to the file that `SOLVERLAB_STEPS` names.
//! A step is a statement or a basic block, an item that a library goes through, or 32 bytes that are moved.

mod c;
mod call;
mod go;
mod java;
mod javascript;
mod language;
mod python;
mod recipe;
mod rust;
mod syntax;

use std::path::Path;

pub(super) use call::{Call, Calls, Function, is_same_name};
pub(super) use language::{FAILED_ASSUME, Language, Source};
pub(super) use python::python_script;
pub(super) use recipe::Recipe;

use crate::error::{Error, Result};

pub(super) const ALL: [&dyn Language; 8] = [
    &python::Python,
    &java::Java,
    &c::C::PlusPlus,
    &c::C::Plain,
    &rust::Rust,
    &javascript::Script::JavaScript,
    &javascript::Script::TypeScript,
    &go::Go,
];

/// The language of a file, by its extension. As compilers have it, `.C` is C++.
pub(super) fn of(path: &Path) -> Option<&'static dyn Language> {
    let extension = path.extension()?.to_str()?;
    named(if extension == "C" { "cpp" } else { extension })
}

/// By its name or an extension.
pub(super) fn named(name: &str) -> Option<&'static dyn Language> {
    let name = name.to_lowercase();
    ALL.into_iter()
        .find(|language| language.name() == name || language.extensions().contains(&name.as_str()))
}

pub(super) fn read(path: &Path) -> Result<Source> {
    let Some(language) = of(path) else {
        path.metadata().map_err(Error::file("read", path))?;
        let known = ALL.map(|language| format!(".{}", language.extensions()[0])).join(", ");
        let cause =
            format!("a source must end in one of {known}. For another language, use --command");
        return Err(Error::in_file(&path.display().to_string(), cause));
    };
    Source::read(path, language)
}
