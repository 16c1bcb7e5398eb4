//! Where each variable stands in an input, and how often.

use serde_json::Value;

use super::{
    fold::{self, Direction, Fault, Node, Shape},
    latex::{self, Mention},
};
use crate::judge::{
    constraints::Formula,
    types::{Key, Type},
};

/// One test: for each variable its value, or arrays of them as deep as it has counts.
pub(super) type Values = Vec<Value>;

#[derive(Clone, Default)]
pub(super) struct Layout {
    pub variables: Vec<Variable>,
    pub blocks: Vec<Block>,
    /// The line of each kind of query.
    pub queries: Vec<Vec<Part>>,
}

/// A line, or lines that repeat.
#[derive(Clone)]
pub(super) struct Block {
    pub count: Option<Count>,
    pub lines: Vec<Vec<Part>>,
}

#[derive(Clone)]
pub(super) struct Part {
    pub piece: Piece,
    /// Whether no space comes before it.
    pub is_glued: bool,
}

#[derive(Clone)]
pub(super) enum Piece {
    /// By its place among the variables.
    Value(usize),
    Literal(String),
    Run {
        count: Count,
        unit: Vec<Part>,
        is_glued: bool,
    },
}

#[derive(Clone)]
pub(super) struct Count {
    /// The subscripts of the first and of the last item.
    pub ends: [String; 2],
    pub size: Size,
}

#[derive(Clone)]
pub(super) enum Size {
    Formula(Formula),
    /// A variable of the same row.
    Own(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Leaf {
    Number,
    /// With this many digits after its point.
    Decimal(usize),
    Word,
    /// One of several with no space between them.
    Character,
    /// The whole line is a query. Its value is the place of its kind.
    Query,
}

#[derive(Clone)]
pub(super) struct Variable {
    /// With the subscripts that do not run, such as `x_1`.
    pub name: String,
    /// As it is first written.
    pub mention: Mention,
    /// For each subscript that runs, the place of its count.
    pub depths: Vec<Option<usize>>,
    /// The outermost first.
    pub counts: Vec<Count>,
    pub block: usize,
    pub leaf: Leaf,
    /// Whether it belongs to queries. It is `null` in those that lack it.
    pub is_parameter: bool,
}

/// Where a node stands.
#[derive(Clone, Default)]
struct Place {
    counts: Vec<(Direction, Count)>,
    is_parameter: bool,
}

struct Builder {
    layout: Layout,
    /// Runs with a single variable still to come before the one whose spaces are the other way round.
    turned: Option<usize>,
}

impl Layout {
    /// Statements write `s_1 ... s_W` for a row with spaces and for one without. `turned` names a run
    /// that is read in the other way.
    pub fn new(text: &str, turned: Option<usize>) -> Result<Self, Fault> {
        let mut builder = Builder { layout: Self::default(), turned };
        for node in fold::read(text)? {
            let (count, lines) = match &node.shape {
                Shape::Repeat { ends, unit, .. } => {
                    (Some(builder.count(ends, node.line, false)?), &unit[..])
                }
                _ => (None, std::slice::from_ref(&node)),
            };
            let counts = count.iter().map(|count| (Direction::Down, count.clone())).collect();
            let place = Place { counts, is_parameter: false };
            let lines = lines.iter().map(|line| builder.line(line, &place));
            let lines = lines.collect::<Result<_, _>>()?;
            builder.layout.blocks.push(Block { count, lines });
        }
        match builder.layout.variables.is_empty() {
            true => Err((0, "it has no variable".into())),
            false => Ok(builder.layout),
        }
    }

    /// Adds a kind of query, such as `2 l r`.
    pub fn with_query(self, text: &str) -> Result<Self, String> {
        let query = self.query().ok_or("`input` has no lines `query_1` to `query_Q`")?;
        let Variable { counts, block, .. } = self.variables[query].clone();
        let counts = counts.into_iter().map(|count| (Direction::Down, count)).collect();
        let (before, mut builder) = (self.variables.len(), Builder { layout: self, turned: None });
        let [line] = &fold::read(text).map_err(|fault| fault.1)?[..] else {
            return Err("a kind of query is one line".into());
        };
        // A word in the first place is the query's name.
        let mut line = line.clone();
        if let Shape::Line(nodes) = &mut line.shape
            && let Shape::Variable(word, _) = &nodes[0].shape
        {
            nodes[0].shape = Shape::Literal(word.stem.clone());
        }
        let parts = builder.line(&line, &Place { counts, is_parameter: true });
        let (parts, mut layout) = (parts.map_err(|fault| fault.1)?, builder.layout);
        if parts.iter().any(|part| matches!(part.piece, Piece::Run { .. })) {
            return Err("a query is its number or name, and then single values".into());
        }
        layout.variables[before..].iter_mut().for_each(|own| own.block = block);
        layout.queries.push(parts);
        Ok(layout)
    }

    /// The variable that stands for the queries.
    pub fn query(&self) -> Option<usize> {
        self.variables.iter().position(|own| own.leaf == Leaf::Query)
    }

    /// The variable with this name and a single value.
    pub fn single(&self, name: &str) -> Option<usize> {
        self.variables.iter().position(|own| own.name == name && own.counts.is_empty())
    }

    /// `None` if it names something that is no whole number of the input.
    pub fn evaluate(&self, formula: &Formula, values: &Values) -> Option<i128> {
        formula.value(&|name, is_length| match &values[self.single(name)?] {
            Value::String(text) if is_length => Some(text.chars().count() as i128),
            value => whole(value).map(i128::from),
        })
    }

    /// Whether some count is worked out from this variable.
    pub fn is_count(&self, variable: usize) -> bool {
        let mut counts = self.variables.iter().flat_map(|own| &own.counts);
        counts.any(|count| match &count.size {
            Size::Formula(formula) => {
                formula.names().any(|name| self.single(name) == Some(variable))
            }
            Size::Own(own) => *own == variable,
        })
    }
}

/// Where there are no constraints, numbers are read as words.
pub(super) fn whole(value: &Value) -> Option<i64> {
    value.as_i64().or_else(|| value.as_str()?.parse().ok())
}

impl Builder {
    fn count(
        &self,
        ends @ [first, last]: &[String; 2],
        line: usize,
        is_in_rows: bool,
    ) -> Result<Count, Fault> {
        let Layout { variables, blocks, .. } = &self.layout;
        let own =
            Mention::read(last).filter(|(own, rest)| rest.is_empty() && own.subscripts.len() == 1);
        let own = own.and_then(|(mention, _)| {
            variables.iter().position(|own| {
                own.block == blocks.len() && own.counts.len() == 1 && own.name == mention.stem
            })
        });
        if let Some(own) = own.filter(|_| is_in_rows && first == "1") {
            return Ok(Count { ends: ends.clone(), size: Size::Own(own) });
        }
        // Statements are careless about case.
        let term = |mention: &Mention| {
            let mut singles = variables.iter().filter(|own| own.counts.is_empty());
            let exact = singles.clone().find(|own| own.name == mention.name());
            let alike = || singles.find(|own| own.name.eq_ignore_ascii_case(&mention.name()));
            exact.or_else(alike).map(|own| own.name.clone())
        };
        let [first, last] = [first, last].map(|end| latex::in_notation(&latex::tokens(end), &term));
        let text = if first == "1" { last } else { format!("{last} - ({first}) + 1") };
        let strings = variables.iter().filter(|own| text.contains(&format!("|{}|", own.name)));
        let keys: Vec<Key> = strings.map(|own| Key::new(&own.name, Type::Text)).collect();
        let formula = Formula::read(&text, &keys)
            .map_err(|cause| (line, format!("the count `{text}` is not understood: {cause}")))?;
        Ok(Count { ends: ends.clone(), size: Size::Formula(formula) })
    }

    fn line(&mut self, line: &Node, place: &Place) -> Result<Vec<Part>, Fault> {
        let Shape::Line(nodes) = &line.shape else {
            return Err((
                line.line,
                "lines that repeat within lines that repeat are not supported".into(),
            ));
        };
        let parts = self.parts(nodes, place, false)?;
        if let [Part { piece: Piece::Value(only), .. }] = parts[..]
            && let only = &mut self.layout.variables[only]
            && only.name.eq_ignore_ascii_case("query")
            && only.counts.len() == 1
        {
            only.leaf = Leaf::Query;
        }
        Ok(parts)
    }

    fn parts(&mut self, nodes: &[Node], place: &Place, is_glued: bool) -> Result<Vec<Part>, Fault> {
        let is_variable = |at: usize| !matches!(nodes[at].shape, Shape::Literal(_));
        let touches_previous = |at: usize| {
            (1..nodes.len()).contains(&at)
                && nodes[at].is_glued
                && is_variable(at - 1)
                && is_variable(at)
        };
        let parts = nodes.iter().enumerate().map(|(at, node)| {
            let piece = match &node.shape {
                Shape::Variable(mention, running) => {
                    let is_character = (is_glued && nodes.len() == 1)
                        || touches_previous(at)
                        || touches_previous(at + 1);
                    Piece::Value(self.variable(mention, running, place, is_character))
                }
                Shape::Repeat { ends, unit, is_glued } => {
                    let is_turned = unit.len() == 1 && self.turned == Some(0);
                    if unit.len() == 1 {
                        self.turned = self.turned.and_then(|left| left.checked_sub(1));
                    }
                    let (count, is_glued) = (
                        self.count(ends, node.line, !place.counts.is_empty())?,
                        *is_glued != is_turned,
                    );
                    let mut inner = place.clone();
                    inner.counts.push((Direction::Across, count.clone()));
                    if inner.counts.iter().filter(|own| own.0 == Direction::Across).count() > 1 {
                        return Err((node.line, "a run within a run is not supported".into()));
                    }
                    Piece::Run { count, unit: self.parts(unit, &inner, is_glued)?, is_glued }
                }
                Shape::Literal(text) => Piece::Literal(text.clone()),
                Shape::Dots | Shape::Line(_) => unreachable!("a folded line holds neither"),
            };
            Ok(Part { piece, is_glued: node.is_glued })
        });
        parts.collect()
    }

    fn variable(
        &mut self,
        mention: &Mention,
        running: &[Option<Direction>],
        place: &Place,
        is_character: bool,
    ) -> usize {
        let fixed = mention.subscripts.iter().zip(running).filter(|(_, own)| own.is_none());
        let subscripts =
            fixed.map(|(own, _)| own.clone()).filter(|own| !place.is_parameter || own != "i");
        let name = Mention { stem: mention.stem.clone(), subscripts: subscripts.collect() }.name();
        let variables = &mut self.layout.variables;
        let shared = variables.iter().position(|own| own.is_parameter && own.name == name);
        shared.unwrap_or_else(|| {
            let depth = |own: &Option<Direction>| {
                place.counts.iter().position(|count| Some(count.0) == *own)
            };
            variables.push(Variable {
                name,
                mention: mention.clone(),
                depths: running.iter().map(depth).collect(),
                counts: place.counts.iter().map(|(_, count)| count.clone()).collect(),
                block: self.layout.blocks.len(),
                leaf: if is_character { Leaf::Character } else { Leaf::Word },
                is_parameter: place.is_parameter,
            });
            variables.len() - 1
        })
    }
}

impl Part {
    /// Its own, or the first of its run.
    pub fn variable(&self) -> Option<usize> {
        match &self.piece {
            Piece::Value(variable) => Some(*variable),
            Piece::Literal(_) => None,
            Piece::Run { unit, .. } => unit.iter().find_map(Self::variable),
        }
    }
}
