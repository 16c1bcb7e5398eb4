//! Blocks as one page that needs no network and no script.

use minijinja::{Environment, context, value::Serde};

use super::Block;

pub(super) fn render(blocks: &[Block]) -> String {
    // The name ends in `.html`, which turns on escaping.
    let page = Environment::new().render_named_str(
        "page.html",
        include_str!("page.html"),
        context! { blocks => Serde(blocks), style => include_str!("page.css") },
    );
    page.expect("the template is valid")
}
