//! Compares what a program printed with the answer, by the rules of the ICPC's default validator.

use std::{collections::HashSet, sync::LazyLock};

use regex::Regex;

#[derive(Clone, Copy, Default)]
pub(crate) struct Tokens {
    pub is_case_sensitive: bool,
    /// Whether the words yes and no may be in any case, even so.
    pub frees_yes_and_no: bool,
    pub is_space_sensitive: bool,
    /// Whether a whole number in the answer must not come back as another whole number.
    pub keeps_whole_numbers: bool,
    pub absolute_tolerance: Option<f64>,
    pub relative_tolerance: Option<f64>,
}

fn is_space(c: char) -> bool {
    c.is_ascii_whitespace() || c == '\x0b'
}

fn is_yes_or_no(word: &str) -> bool {
    word.eq_ignore_ascii_case("yes") || word.eq_ignore_ascii_case("no")
}

/// Whether these answers have both `YES` and `Yes`, or the like.
pub(super) fn mix_spellings(answers: impl Iterator<Item = String>) -> bool {
    let words = |text: String| {
        Vec::from_iter(text.split(is_space).filter(|own| is_yes_or_no(own)).map(String::from))
    };
    let spellings: HashSet<String> = answers.flat_map(words).collect();
    spellings.iter().any(|a| spellings.iter().any(|b| a != b && a.eq_ignore_ascii_case(b)))
}

/// `inf`, `nan` and hexadecimal are words, and no numbers.
fn number(token: &str) -> Option<f64> {
    static DECIMAL: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?$")
            .expect("the pattern is valid")
    });
    DECIMAL
        .is_match(token)
        .then(|| token.parse().ok())
        .flatten()
        .filter(|number: &f64| number.is_finite())
}

/// The output may end in `.0`.
fn are_other_integers(answer: &str, output: &str) -> bool {
    let whole = |token: &str| {
        let digits = token.trim_start_matches(['+', '-', '0']);
        digits
            .bytes()
            .all(|byte| byte.is_ascii_digit())
            .then(|| (token.starts_with('-') && !digits.is_empty(), digits.to_string()))
    };
    let output = output.trim_end_matches('0').strip_suffix('.').unwrap_or(output);
    whole(answer).zip(whole(output)).is_some_and(|(answer, output)| answer != output)
}

impl Tokens {
    /// From a package's flags, such as `case_sensitive float_tolerance 1e-6`.
    pub fn from_flags(flags: &[String]) -> Result<Self, String> {
        let (mut rules, mut words) = (Self::default(), flags.iter());
        while let Some(flag) = words.next() {
            let mut tolerance = || {
                words
                    .next()
                    .and_then(|word| number(word))
                    .map(Some)
                    .ok_or(format!("{flag} needs a number"))
            };
            match flag.as_str() {
                "case_sensitive" => rules.is_case_sensitive = true,
                "space_change_sensitive" => rules.is_space_sensitive = true,
                "float_absolute_tolerance" => rules.absolute_tolerance = tolerance()?,
                "float_relative_tolerance" => rules.relative_tolerance = tolerance()?,
                "float_tolerance" => rules = rules.within(tolerance()?),
                _ => return Err(format!("the default validator has no flag `{flag}`")),
            }
        }
        Ok(rules)
    }

    pub fn within(self, tolerance: Option<f64>) -> Self {
        Self { absolute_tolerance: tolerance, relative_tolerance: tolerance, ..self }
    }

    pub fn accepts(&self, answer: &str, output: &str) -> bool {
        let spaces = |text: &str| -> Vec<String> {
            let runs =
                text.as_bytes().chunk_by(|a, b| is_space(*a as char) == is_space(*b as char));
            runs.map(|run| run.iter().map(|&byte| byte as char).filter(|&c| is_space(c)).collect())
                .collect()
        };
        let [mut answers, mut outputs] =
            [answer, output].map(|text| text.split(is_space).filter(|token| !token.is_empty()));
        answers.all(|answer| outputs.next().is_some_and(|output| self.matches(answer, output)))
            && outputs.next().is_none()
            && (!self.is_space_sensitive || spaces(answer) == spaces(output))
    }

    /// With `unordered` at 1 the lines may come in any order, and at 2 the words of each line too.
    pub fn accepts_lines(&self, answer: &str, output: &str, unordered: usize) -> bool {
        if unordered == 0 {
            return self.accepts(answer, output);
        }
        // Numbers go by their value, so that two within the tolerance take the same place.
        let key = |word: &&str| match number(word) {
            Some(number) => (
                Some(if number < 0.0 {
                    -(number.abs().to_bits() as i64)
                } else {
                    number.abs().to_bits() as i64
                }),
                word.to_string(),
            ),
            None => (None, word.to_string()),
        };
        let [answer, output] = [answer, output].map(|text| {
            let mut lines: Vec<Vec<&str>> =
                text.lines().map(|line| line.split_whitespace().collect()).collect();
            lines.retain(|line| !line.is_empty());
            lines
                .iter_mut()
                .filter(|_| unordered > 1)
                .for_each(|line| line.sort_by_cached_key(key));
            lines.sort_by_cached_key(|line| line.iter().map(key).collect::<Vec<_>>());
            lines
        });
        answer.len() == output.len()
            && answer
                .iter()
                .zip(output)
                .all(|(answer, output)| self.accepts(&answer.join(" "), &output.join(" ")))
    }

    pub fn is_near(&self, answer: f64, output: f64) -> bool {
        let error = (answer - output).abs();
        error <= self.absolute_tolerance.unwrap_or(0.0)
            || error <= self.relative_tolerance.unwrap_or(0.0) * answer.abs()
    }

    fn matches(&self, answer: &str, output: &str) -> bool {
        match self.absolute_tolerance.or(self.relative_tolerance).and_then(|_| number(answer)) {
            Some(_) if self.keeps_whole_numbers && are_other_integers(answer, output) => false,
            Some(answer) => number(output).is_some_and(|output| self.is_near(answer, output)),
            None if self.is_case_sensitive && !(self.frees_yes_and_no && is_yes_or_no(answer)) => {
                answer == output
            }
            None => answer.eq_ignore_ascii_case(output),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_flag_changes_only_its_own_rule() {
        for (flags, answer, output, is_accepted) in [
            ("", "Yes 3\n", " yES\n\n3", true),
            ("", "3", "3 4", false),
            ("", "3 4", "3", false),
            ("", "3", "3.0", false),
            ("", "É", "é", false),
            ("case_sensitive", "Yes", "yes", false),
            ("space_change_sensitive", "a  b\n", "A  b\n", true),
            ("space_change_sensitive", "a b\n", "a b", false),
            ("space_change_sensitive", " a", "a ", false),
            ("float_tolerance 0.1", "200 0", "2.1e2 -.1", true),
            ("float_absolute_tolerance 0.1", "200", "210", false),
            ("float_relative_tolerance 0.1", "0", "0.01", false),
            ("float_tolerance 0.1", "1", "1.0x", false),
            ("float_tolerance 0.1", "1", "nan", false),
            ("float_tolerance 0.1", "inf", "7", false),
            ("float_tolerance 0.1", "inf", "INF", true),
        ] {
            let words: Vec<String> = flags.split_whitespace().map(String::from).collect();
            assert_eq!(
                Tokens::from_flags(&words).unwrap().accepts(answer, output),
                is_accepted,
                "{flags}: {output}"
            );
        }
        assert!(Tokens::from_flags(&["float_tolerance".into()]).is_err());
    }
}
