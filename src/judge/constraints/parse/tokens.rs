//! Cuts a line into tokens, and takes them one by one.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::judge::constraints::names::Names;

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"'[^']*'|"[^"]*"|[0-9]+(?:\.[0-9]+)?(?:[eE][0-9]+)?|[⁰¹²³⁴-⁹]+|[A-Za-z_][A-Za-z_0-9]*|[<>=!]=|\*\*|\S"#;
    Regex::new(pattern).expect("the pattern is valid")
});

/// The letter that stands for each depth of index.
pub(super) type Letters<'a> = Vec<(usize, &'a str)>;

pub(super) struct Parser<'a> {
    pub tokens: Vec<&'a str>,
    pub at: usize,
    pub names: &'a Names,
    pub letters: Letters<'a>,
}

fn is_quoted(token: &str) -> bool {
    token.len() > 1 && token.starts_with(['\'', '"'])
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, names: &'a Names) -> Self {
        let tokens = TOKEN.find_iter(text).map(|token| token.as_str()).collect();
        Self { tokens, at: 0, names, letters: Vec::new() }
    }

    pub fn end(&self) -> Result<(), String> {
        self.tokens.get(self.at).map_or(Ok(()), |extra| Err(format!("`{extra}` cannot stand here")))
    }

    pub fn take(&mut self, any_of: &[&str]) -> Option<&'a str> {
        let token = self.tokens.get(self.at).filter(|token| any_of.contains(token))?;
        self.at += 1;
        Some(token)
    }

    pub fn take_quoted(&mut self) -> Result<Option<&'a str>, String> {
        let Some(token) = self.tokens.get(self.at).filter(|token| is_quoted(token)) else {
            return Ok(None);
        };
        self.at += 1;
        token
            .is_ascii()
            .then(|| Some(&token[1..token.len() - 1]))
            .ok_or("characters are ASCII".into())
    }

    pub fn next(&mut self) -> Result<&'a str, String> {
        self.at += 1;
        self.tokens.get(self.at - 1).copied().ok_or("it ends too early".into())
    }

    pub fn expect(&mut self, token: &str) -> Result<(), String> {
        self.take(&[token]).map(drop).ok_or(format!("`{token}` is missing"))
    }
}
