//! Syntax trees, for the languages that cannot be asked what a file declares.
//!
//! What is found here is only proposed. The compiler has the last word.

use std::{cmp::Reverse, ops::Range};

use tree_sitter::{Node, Parser, Tree};

pub(super) struct Syntax<'a> {
    tree: Tree,
    text: &'a str,
}

impl<'a> Syntax<'a> {
    pub fn new(grammar: impl Into<tree_sitter::Language>, text: &'a str) -> Self {
        let mut parser = Parser::new();
        parser.set_language(&grammar.into()).expect("the grammar fits the parser");
        Self { tree: parser.parse(text, None).expect("the parser has a grammar"), text }
    }

    /// The nodes of these kinds in the order of the text, without those inside a node of a `closed` kind.
    pub fn all(&self, kinds: &[&str], closed: &[&str]) -> Vec<Node<'_>> {
        let (mut cursor, mut found) = (self.tree.walk(), Vec::new());
        loop {
            let node = cursor.node();
            found.extend(kinds.contains(&node.kind()).then_some(node));
            if closed.contains(&node.kind()) || !cursor.goto_first_child() {
                while !cursor.goto_next_sibling() {
                    if !cursor.goto_parent() {
                        return found;
                    }
                }
            }
        }
    }

    pub fn top(&self) -> Vec<Node<'_>> {
        children(Some(self.tree.root_node()))
    }

    pub fn text(&self, node: Node) -> &'a str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    /// The text of a named part of `node`. It is empty if there is no such part.
    pub fn field(&self, node: Node, name: &str) -> &'a str {
        node.child_by_field_name(name).map_or("", |part| self.text(part))
    }
}

/// Without punctuation and comments.
pub(super) fn children(node: Option<Node>) -> Vec<Node> {
    let Some(node) = node else { return Vec::new() };
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra()).collect()
}

/// From the outermost, and ending with `node` itself.
pub(super) fn ancestors(node: Node) -> Vec<Node> {
    let mut all: Vec<Node> = std::iter::successors(Some(node), Node::parent).collect();
    all.reverse();
    all
}

/// Spaces in place of `text`, with its line breaks.
pub(super) fn blank(text: &str) -> String {
    text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
}

pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The bytes of a node without a comment at its end, which would swallow what is added after it.
pub(super) fn code_range(node: Node) -> Range<usize> {
    let last_part = |node: &Node<'_>| -> Option<usize> {
        (0..node.child_count())
            .rev()
            .find(|&at| node.child(at as _).is_some_and(|own| !own.is_extra()))
    };
    let ends = std::iter::successors(Some(node), |node| node.child(last_part(node)? as _));
    node.start_byte()..ends.last().map_or(node.end_byte(), |last| last.end_byte())
}

/// Counted from 1.
pub(super) fn line_of(node: Node) -> usize {
    node.start_position().row + 1
}

/// Code to be added around parts of a text. It has no line breaks, so all lines keep their numbers.
#[derive(Default)]
pub(super) struct Wrappings(Vec<(Range<usize>, String, String)>);

impl Wrappings {
    /// Ranges may lie within each other. Of two equal ones, the earlier is the outer.
    pub fn add(
        &mut self,
        range: Range<usize>,
        before: impl Into<String>,
        after: impl Into<String>,
    ) {
        self.0.push((range, before.into(), after.into()));
    }

    pub fn applied_to(mut self, text: &str) -> String {
        self.0.sort_by_key(|(range, ..)| (range.start, Reverse(range.end)));
        let (mut result, mut copied, mut open) = (String::new(), 0, Vec::<(usize, String)>::new());
        let end = (text.len()..usize::MAX, String::new(), String::new());
        for (range, before, after) in self.0.into_iter().chain([end]) {
            let ended = std::iter::from_fn(|| open.pop_if(|(end, _)| *end <= range.start));
            for (at, addition) in ended.chain([(range.start, before)]) {
                result += &text[copied..at];
                result += &addition;
                copied = at;
            }
            open.push((range.end, after));
        }
        result
    }
}
