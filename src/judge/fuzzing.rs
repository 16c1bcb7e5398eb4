//! The readers in this folder that only the fuzzer calls by themselves.

use super::{
    case_files::Bundle,
    constraints::{Constraints, Style},
    languages::{self, Source},
    plain::Manifest,
    statement,
};
use crate::{
    api::{Rng, Size},
    import::text::Text,
};

/// Whether the text defines one of these functions in Go or Rust, which need no tool to find that out.
pub(crate) fn try_source(text: &Text, names: &[String]) -> bool {
    let found = ["go", "rust"]
        .into_iter()
        .flat_map(languages::named)
        .flat_map(|language| language.functions(&Source::of("file", &text.content, language)));
    found.flatten().any(|function| names.contains(&function.name))
}

/// Reads the text as the tests that an editor has saved.
pub(crate) fn try_bundle(text: &Text) {
    Bundle::read(text).iter().flatten().for_each(|test| _ = test.answer());
}

/// Whether `text` is a manifest. Whatever is drawn from its constraints must be of the signature's types.
pub(crate) fn try_manifest(text: &Text) -> bool {
    let Ok(manifest) = Manifest::read(text) else { return false };
    let rng = &mut Rng::new(1, "manifest", 0);
    let is_small = |constraints: &Constraints| {
        constraints.axes().all(|(term, [low, _])| !term.is_length || low < 20)
    };
    // Its title serves as a sample.
    if let Ok(Some(format)) = manifest.format(manifest.title.as_slice()) {
        let mut constraints = format.constraints().cloned().filter(is_small);
        let drawn = constraints.as_mut().and_then(|own| {
            own.complete().ok()?;
            format.draw(own, &mut Style::of_size(Size::Small, rng), rng).ok()
        });
        let texts = drawn.iter().chain(&manifest.title);
        return texts.flat_map(|text| format.smaller(text).take(20)).count() > 0;
    }
    let Ok(Some(interface)) = manifest.interface() else { return false };
    let Ok(Some(mut constraints)) = manifest.constraints(&interface.keys()) else { return false };
    if constraints.complete().is_err() || !is_small(&constraints) {
        return false;
    }
    let Ok(mut input) = interface.draw(&constraints, &mut Style::of_size(Size::Small, rng), rng)
    else {
        return false;
    };
    interface.normalize(&mut input).expect("a drawn value has its type");
    true
}

/// Whether `text` is a statement in any of its forms. What is read must be a manifest.
pub(crate) fn try_statement(text: &Text) -> bool {
    let name = if text.content.contains("**") || text.content.contains("</") {
        "statement.md"
    } else {
        "statement.txt"
    };
    let Ok(reading) = statement::read(&Text::new(name, &text.content), &[], &[]) else {
        return false;
    };
    let manifest =
        Manifest::read(&Text::new("print", &reading.to_toml(None))).expect("our own print");
    manifest
        .interface()
        .is_ok_and(|own| own.is_some_and(|own| manifest.constraints(&own.keys()).is_ok()))
}
