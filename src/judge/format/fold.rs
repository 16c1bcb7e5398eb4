//! Reads the lines of a format, and finds what its dots stand for.
//!
//! Dots lie between two units that differ in one subscript, such as `a_2` and `a_N`. With the like units
//! on either side, they fold into one repeat. That is done along each line, and then down the lines.

use super::latex::{self, DOTS, Mention};
use crate::judge::files::regex;

/// The number of a line, and what is wrong there.
pub(super) type Fault = (usize, String);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Direction {
    Across,
    Down,
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub shape: Shape,
    /// Whether no space comes before it.
    pub is_glued: bool,
    pub line: usize,
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    /// With the direction in which each subscript runs, if it does.
    Variable(Mention, Vec<Option<Direction>>),
    Literal(String),
    Dots,
    Line(Vec<Node>),
    /// The subscripts of its first and its last unit, and whether no space parts its units.
    Repeat {
        ends: [String; 2],
        unit: Vec<Node>,
        is_glued: bool,
    },
}

/// Lines, and repeats of lines.
pub(super) fn read(text: &str) -> Result<Vec<Node>, Fault> {
    let is_dots = regex(r"^[ .:：…・]+$");
    let lines = text.lines().map(latex::plain);
    let lines: Vec<String> =
        lines.map(|line| if is_dots.is_match(&line) { DOTS.into() } else { line }).collect();
    let text = with_underscores(&lines.join("\n"));
    let mut lines: Vec<Vec<Node>> =
        text.lines().enumerate().map(|(number, line)| nodes(number, line)).collect();
    split_subscripts(lines.iter_mut().flatten());
    let lines = lines.into_iter().filter(|nodes| !nodes.is_empty()).map(|mut nodes| {
        Ok(match nodes[..] {
            [Node { shape: Shape::Dots, .. }] => nodes.remove(0),
            _ => Node {
                line: nodes[0].line,
                is_glued: false,
                shape: Shape::Line(fold(nodes, Direction::Across)?),
            },
        })
    });
    fold(lines.collect::<Result<_, _>>()?, Direction::Down)
}

/// Copying loses the underscores of `a1 … aN`.
fn with_underscores(text: &str) -> String {
    let words: Vec<_> = regex(r"[^\s…]+|…").find_iter(text).collect();
    let (is_first, is_last) = (regex(r"^([A-Za-z]+)[0-2]$"), regex(r"^[A-Za-z][A-Za-z0-9+*-]*$"));
    let mut stems = vec![0; words.len()];
    for (first, word) in words.iter().enumerate() {
        let Some(found) = is_first.captures(word.as_str()) else { continue };
        let rest = |place: usize| words[place].as_str().strip_prefix(&found[1]);
        let mut after = (first..words.len()).skip_while(|&place| words[place].as_str() != "…");
        let last = after.find(|&place| rest(place).is_some());
        let Some(last) = last.filter(|&last| rest(last).is_some_and(|own| is_last.is_match(own)))
        else {
            continue;
        };
        let is_numbered = |place: usize| rest(place).is_some_and(|own| own.parse::<u8>().is_ok());
        for place in (first..last).filter(|&place| is_numbered(place)).chain([last]) {
            stems[place] = found[1].len();
        }
    }
    let mut text = text.to_string();
    for (word, stem) in words.iter().zip(stems).rev().filter(|(_, stem)| *stem > 0) {
        text.insert(word.end(), ')');
        text.insert_str(word.start() + stem, "_(");
    }
    text
}

fn nodes(line: usize, text: &str) -> Vec<Node> {
    let (mut nodes, mut is_glued) = (Vec::new(), false);
    for token in latex::tokens(text) {
        let shape = match token {
            latex::Token::Mention(own, _) => {
                let running = vec![None; own.subscripts.len()];
                Shape::Variable(own, running)
            }
            latex::Token::Other(text) if text == " " => {
                is_glued = false;
                continue;
            }
            latex::Token::Other(text) if text.starts_with(DOTS) => Shape::Dots,
            latex::Token::Other(text) => Shape::Literal(text),
        };
        nodes.push(Node { shape, is_glued: std::mem::replace(&mut is_glued, true), line });
    }
    nodes
}

/// If a variable begins as `s_11`, each of its subscripts is two.
fn split_subscripts<'a>(nodes: impl Iterator<Item = &'a mut Node>) {
    let mut is_split = std::collections::HashMap::new();
    for node in nodes {
        let Shape::Variable(own, running) = &mut node.shape else { continue };
        let [first] = &own.subscripts[..] else { continue };
        if *is_split.entry(own.stem.clone()).or_insert(regex("^[01][012]$").is_match(first)) {
            own.split_subscript();
            running.resize(own.subscripts.len(), None);
        }
    }
}

fn is_dots(node: &Node) -> bool {
    matches!(node.shape, Shape::Dots)
}

fn fold(mut nodes: Vec<Node>, direction: Direction) -> Result<Vec<Node>, Fault> {
    nodes.dedup_by(|a, b| is_dots(a) && is_dots(b));
    while let Some(dots) = nodes.iter().position(is_dots) {
        let unclear = (
            nodes[dots].line,
            "dots must stand between the same variables with another subscript, as in `a_1 ... a_N`"
                .to_string(),
        );
        let step = |from: usize, to: usize, width: usize| {
            let mut unit = nodes.get(from..from + width)?.to_vec();
            let mut ends = None;
            compare(&mut unit, nodes.get(to..to + width)?, direction, &mut ends)?;
            Some((ends?, unit))
        };
        let width = (1..=dots).find(|&width| step(dots - width, dots + 1, width).is_some());
        let Some(width) = width else { return Err(unclear) };
        let (mut first, mut last) = (dots - width, dots + 1);
        let mut is_glued = nodes[dots].is_glued && nodes[last].is_glued;
        let is_next = |[from, to]: &[String; 2]| {
            from.parse::<u32>()
                .ok()
                .zip(to.parse::<u32>().ok())
                .is_some_and(|(from, to)| from + 1 == to)
        };
        while first >= width && step(first - width, first, width).is_some_and(|own| is_next(&own.0))
        {
            (is_glued, first) = (nodes[first].is_glued, first - width);
        }
        loop {
            let has_dots = nodes.get(last + width).is_some_and(is_dots);
            let next = last + width + usize::from(has_dots);
            let letters = |text: &String| text.replace(|c: char| !c.is_alphabetic(), "");
            match step(last, next, width) {
                Some(([from, to], _)) if has_dots || letters(&from) == letters(&to) => last = next,
                _ => break,
            }
        }
        let Some((ends, unit)) = step(first, last, width) else { return Err(unclear) };
        let repeat = Node { shape: Shape::Repeat { ends, unit, is_glued }, ..nodes[first].clone() };
        nodes.splice(first..last + width, [repeat]);
    }
    Ok(nodes)
}

/// `None` unless the units are the same but for one subscript of each variable, whose two values go to
/// `ends`. Those subscripts are marked in `own`.
fn compare(
    own: &mut [Node],
    other: &[Node],
    direction: Direction,
    ends: &mut Option<[String; 2]>,
) -> Option<()> {
    if own.len() != other.len() {
        return None;
    }
    own.iter_mut().zip(other).try_for_each(|(own, other)| match (&mut own.shape, &other.shape) {
        (Shape::Variable(own, running), Shape::Variable(other, _))
            if own.stem == other.stem && own.subscripts.len() == other.subscripts.len() =>
        {
            let pair = |at: usize| [own.subscripts[at].clone(), other.subscripts[at].clone()];
            let mut differing = (0..running.len())
                .filter(|&at| running[at].is_none() && own.subscripts[at] != other.subscripts[at]);
            let (Some(at), None) = (differing.next(), differing.next()) else { return None };
            running[at] = Some(direction);
            (*ends.get_or_insert_with(|| pair(at)) == pair(at)).then_some(())
        }
        (Shape::Literal(own), Shape::Literal(other)) if own == other => Some(()),
        (Shape::Line(own), Shape::Line(other)) => compare(own, other, direction, ends),
        (
            Shape::Repeat { ends: [first, last], unit, .. },
            Shape::Repeat { ends: [other_first, other_last], unit: other, .. },
        ) => {
            // Each row may have its own length, such as `K_1` and `K_N`.
            let stem = |text: &str| text.split_once('_').map(|(stem, _)| stem.to_string());
            let is_alike =
                last == other_last || stem(last).is_some() && stem(last) == stem(other_last);
            (first == other_first && is_alike).then_some(())?;
            compare(unit, other, direction, ends)
        }
        _ => None,
    })
}
