//! What a reader of cases needs to know about a problem, and what it gives back.

use std::sync::Arc;

use super::types::Type;
use crate::{
    api::{Case, Choice, Field, FieldKind, Generator, Rng},
    error::Result,
    json::Json,
};

/// An instance, with its answer if that is known.
#[derive(Clone)]
pub(crate) struct TestCase {
    pub case: Case,
    pub expected: Option<Json>,
    /// Where it comes from, such as `cases.jsonl, line 3`.
    pub origin: String,
    pub recipe: Option<Recipe>,
}

/// Runs a case's generator again, and records its choices. With a script, it makes those instead.
pub(crate) type Recipe =
    Arc<dyn Fn(Option<Vec<i128>>) -> Result<(Case, Vec<Choice>)> + Send + Sync>;

impl TestCase {
    pub fn new(case: Case, origin: String) -> Self {
        Self { case, expected: None, origin, recipe: None }
    }

    /// A case from a generator, which knows how it was made.
    pub fn drawn<Arg: Copy + Send + Sync + 'static>(
        generate: &Generator<Arg, Result<Case>>,
        arg: Arg,
        rng: &mut Rng,
        origin: String,
    ) -> Result<Self> {
        let (again, start) = (generate.clone(), rng.clone());
        let recipe: Recipe = Arc::new(move |script| {
            let mut rng = start.clone().recording(script);
            Ok((again(arg, &mut rng)?, rng.into_choices()))
        });
        Ok(Self { recipe: Some(recipe), ..Self::new(generate(arg, rng)?, origin) })
    }
}

/// A case as JSON text, not yet validated by its problem.
pub(super) struct Draft {
    pub line: usize,
    pub instance: String,
    pub expected: Option<String>,
}

pub(crate) type Parser<T> = Arc<dyn Fn(&str) -> Result<T, String> + Send + Sync>;

#[derive(Clone)]
pub(crate) struct Schema {
    pub keys: Vec<Key>,
    /// The type of an answer, where it is known.
    pub answer: Option<Type>,
    /// Whether a case is the text that a program reads.
    pub is_stdin: bool,
    pub parse_case: Parser<Case>,
    /// Reads an answer and writes it back in the form that solvers give it.
    pub parse_answer: Parser<Json>,
}

/// One key of an instance's JSON object.
#[derive(Clone, Debug)]
pub(crate) struct Key {
    pub name: String,
    pub aliases: Vec<String>,
    pub kind: Type,
    pub is_required: bool,
}

impl Key {
    pub fn of(&Field { name, aliases, kind, is_list, is_required }: &Field) -> Self {
        let aliases = aliases.iter().map(|alias| alias.to_string()).collect();
        let kind = if kind == FieldKind::Integer { Type::Int } else { Type::Text };
        let kind = if is_list { Type::Array(kind.into()) } else { kind };
        Self { name: name.into(), aliases, kind, is_required }
    }

    /// Whether two neighbours are of one type, so that nothing would notice a wrong order.
    pub fn could_be_swapped(fields: &[&Self]) -> bool {
        fields.windows(2).any(|pair| pair[0].kind == pair[1].kind)
    }

    pub fn is_called(&self, word: &str) -> bool {
        std::iter::once(&self.name).chain(&self.aliases).any(|name| name.eq_ignore_ascii_case(word))
    }
}
