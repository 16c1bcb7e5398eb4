//! Makes plain text of HTML and Markdown. A power gets `^`, a heading `## `, and an item of a list `• `.

use html5gum::{Token, Tokenizer};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::import::text::with_plain_spaces;

pub(super) const HEADING: &str = "## ";
pub(super) const ITEM: &str = "• ";

pub(super) fn of_markdown(markdown: &str) -> String {
    let (mut is_indented, mut html) = (false, String::new());
    let events =
        Parser::new_ext(markdown, Options::ENABLE_YAML_STYLE_METADATA_BLOCKS).into_offset_iter();
    let events = events.map(|(event, place)| {
        // In `2*n*m` and `"a*b*"` the stars are data.
        let is_inside_word =
            markdown[..place.start].ends_with(|c: char| !c.is_whitespace() && !"(>*_".contains(c));
        let marks = |count: usize| Event::Text(markdown[place.start..place.start + count].into());
        match event {
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) if is_inside_word => {
                marks(1)
            }
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) if is_inside_word => marks(2),
            Event::Start(Tag::CodeBlock(ref kind)) => {
                is_indented = *kind == CodeBlockKind::Indented;
                Event::Html("\n".into())
            }
            Event::End(TagEnd::CodeBlock) => {
                is_indented = false;
                Event::Html("\n".into())
            }
            // A judge's HTML is indented, which after a blank line passes for code.
            Event::Text(text) if is_indented => Event::Html(text),
            other => other,
        }
    });
    pulldown_cmark::html::push_html(&mut html, events);
    of_html(&html)
}

pub(super) fn of_html(html: &str) -> String {
    let (mut text, mut is_hidden, mut is_in_item) = (String::new(), false, false);
    for token in Tokenizer::new(html).flatten() {
        let (name, opens): (Vec<u8>, _) = match token {
            Token::StartTag(tag) => (tag.name.to_vec(), true),
            Token::EndTag(tag) => (tag.name.to_vec(), false),
            Token::String(bytes) if !is_hidden => {
                let part = String::from_utf8_lossy(&bytes);
                text += &if is_in_item { part.replace('\n', " ") } else { part.into_owned() };
                continue;
            }
            _ => continue,
        };
        match (&name[..], opens) {
            (b"script" | b"style" | b"head", _) => is_hidden = opens,
            (b"sup", true) => text += "^(",
            (b"sup", false) => close_power(&mut text),
            (b"li", _) => {
                is_in_item = opens;
                text += &format!("\n{}", if opens { ITEM } else { "" });
            }
            ([b'h', b'1'..=b'6'], true) => text += &format!("\n{HEADING}"),
            (b"p" | b"div" | b"br", _) if is_in_item => text += " ",
            (
                b"p"
                | b"div"
                | b"br"
                | b"pre"
                | b"ul"
                | b"ol"
                | b"tr"
                | b"hr"
                | [b'h', b'1'..=b'6'],
                _,
            ) => text += "\n",
            _ => {}
        }
    }
    text
}

/// Only an exponent of several words keeps its brackets.
fn close_power(text: &mut String) {
    let Some(start) = text.rfind("^(") else { return };
    let exponent = tidy(&text.split_off(start)[2..]);
    *text += &match exponent.trim() {
        "" => exponent,
        word if word.trim_start_matches('-').chars().all(char::is_alphanumeric) => {
            format!("^{}", exponent.trim_start())
        }
        several => format!("^({several})"),
    };
}

/// With plain spaces, dashes and quotation marks.
pub(super) fn tidy(text: &str) -> String {
    with_plain_spaces(text)
        .replace(['−', '–'], "-")
        .replace(['‘', '’'], "'")
        .replace(['“', '”'], "\"")
}
