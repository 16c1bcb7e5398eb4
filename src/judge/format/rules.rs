//! Reads the constraints that go with a format.

use super::{
    fold::Fault,
    keys::{GRAPH, Keys, is_letter},
    latex::{self, Mention, Token},
    layout::{Layout, Leaf, Variable},
    wording,
};
use crate::{
    error::excerpt,
    judge::{
        constraints::{Constraints, Formula, Gap, LineError, Reader},
        files::regex,
        types::{Key, Type},
    },
};

/// A line for variables such as `x_1` and `x_2` becomes one for each, up to this many.
const MOST_COPIES: usize = 200;

pub(super) struct Rules {
    pub keys: Keys,
    /// Of one test.
    pub constraints: Constraints,
    /// Of the number of tests.
    pub tests: Option<Constraints>,
    pub totals: Vec<Total>,
}

/// A bound on a sum over all tests of an input.
pub(super) struct Total {
    pub of: Formula,
    pub most: i128,
    pub line: usize,
}

/// Also tells the layout which of its variables are numbers. All lines that are not understood are reported at once.
pub(super) fn read(
    text: &str,
    layout: &mut Layout,
    tests: Option<&str>,
) -> Result<Rules, Vec<LineError>> {
    let written: Vec<&str> = text.lines().collect();
    let unclear = |(number, cause): Fault| {
        (Some(number), format!("`{}` is not understood: {cause}", excerpt(written[number].trim())))
    };
    let (mut lines, mut faults) = (Vec::new(), Vec::new());
    for (number, line) in
        written.iter().enumerate().filter(|(_, line)| !line.trim().starts_with('#'))
    {
        match wording::lines(line, layout) {
            Some(own) => {
                lines.extend(own.into_iter().filter(|own| !own.is_empty()).map(|own| (number, own)))
            }
            None => faults.push((number, "it cannot be said of several variables at once".into())),
        }
    }
    let all: String = lines.iter().map(|(_, line)| format!("{line}\n")).collect();
    find_decimals(layout, &all);
    find_numbers(layout, &all);
    let layout = &*layout;
    let keys = Keys::new(layout, &all);
    let (all_keys, test_keys) =
        (keys.all(), Vec::from_iter(tests.map(|name| Key::new(name, Type::Long))));
    let (mut reader, mut test_reader, mut totals) =
        (Reader::new(&all_keys), Reader::new(&test_keys), Vec::new());
    for line in keys.lengths(layout) {
        reader
            .add(0, &line, None)
            .map_err(|cause| vec![(None, format!("`{line}` cannot be said: {cause}"))])?;
    }
    for (number, line) in &lines {
        let tokens = latex::tokens(line);
        let is_on_tests =
            |token: &Token| matches!(token, Token::Mention(own, _) if Some(&*own.name()) == tests);
        let is_outer = tokens.iter().any(is_on_tests);
        let read = copies(tokens, layout).into_iter().try_for_each(|tokens| {
            let line = with_graph(line, layout, &keys)
                .unwrap_or_else(|| in_notation(&tokens, layout, &keys));
            match total(&line, &all_keys, *number).filter(|_| tests.is_some()) {
                Some(total) => {
                    let line = format!("{} <= {}", total.of, total.most);
                    totals.push(total);
                    reader.add(*number, &line, None)
                }
                None if is_outer => test_reader.add(*number, &line, None),
                None => reader.add(*number, &line, None),
            }
        });
        faults.extend(read.err().map(|cause| (*number, cause)));
    }
    let loose = [reader.loose_names(), test_reader.loose_names()].concat();
    faults.extend(
        loose.into_iter().map(|(number, name)| (number, format!("the format has no `{name}`"))),
    );
    faults.sort_by_key(|(number, _)| *number);
    faults.dedup_by_key(|(number, _)| *number);
    if !faults.is_empty() {
        return Err(faults.into_iter().map(unclear).collect());
    }
    let constraints = reader.constraints().map_err(|fault| vec![fault])?;
    let tests =
        tests.map(|_| test_reader.constraints()).transpose().map_err(|fault| vec![fault])?;
    let rules = Rules { keys, constraints, tests, totals };
    gap(layout, &rules).map_or(Ok(rules), |cause| Err(vec![(None, cause)]))
}

/// What must be said before inputs can be drawn. A string of digits or of brackets must not be taken for letters.
fn gap(layout: &Layout, Rules { constraints, tests, .. }: &Rules) -> Option<String> {
    let variables = &layout.variables;
    let twice = variables
        .iter()
        .find(|own| variables.iter().filter(|other| other.name == own.name).count() > 1);
    if let Some(own) = twice {
        return Some(format!("the format has two variables called {}. Rename one", own.name));
    }
    if layout.query().is_some() && layout.queries.is_empty() {
        return Some("list the kinds of query, such as `queries = [\"1 x\", \"2 l r\"]`".into());
    }
    let is_open = |gap: &&Gap| gap.low.is_none_or(|low| low < 0) || gap.high.is_none();
    if let Some(gap) = tests.as_ref().map(Constraints::gaps).iter().flatten().find(is_open) {
        return Some(format!("{0} has no bounds. Add a line such as `1 <= {0} <= 100`", gap.term));
    }
    let gap =
        constraints.gaps().into_iter().find(|gap| gap.kind == Type::Char && !gap.is_settled)?;
    let name = &gap.term.name;
    Some(format!(
        "say which characters {name} has, such as `{} in 'a-z'`. If it is a number, write abs({name}) for |{name}|",
        gap.term
    ))
}

/// A variable has a point if a line says how many decimals it has.
fn find_decimals(layout: &mut Layout, lines: &str) {
    for found in regex(r"(?m)^decimals\((.+), ?(\d\d?)\)$").captures_iter(lines) {
        let variable = Mention::read(&found[1]).and_then(|(own, _)| Keys::find(layout, &own));
        if let Some(((place, _), places)) = variable.zip(found[2].parse().ok()) {
            layout.variables[place].leaf = Leaf::Decimal(places);
        }
    }
}

/// A variable is a string if a line speaks of its characters or its length.
fn find_numbers(layout: &mut Layout, lines: &str) {
    let subjects = regex(
        r#"(?im)^([^<=\n]*?)(?: (?:is|are|consists?|contains?)\b| in | ==? ).*(?:['"]|\b(?:strings?|letters?|characters?|digits)\b)|^(.* (?:character|letter)s? (?:in|of) .*?) (?:is|are)\b|^count\((.+), ?['"]"#,
    );
    let lengths =
        regex(r"(\S+)\.length|[<=] ?\|([^|]+)\||\|([^|]+)\| ?=|\|([sStT]\b[^|]*|[sStT]_[^|]*)\|");
    // In "each character in S is" the subject goes on past "in".
    let lines = regex(r"(?i)\b(character|letter)(s?) in\b").replace_all(lines, "$1$2 of");
    let mut is_text = vec![false; layout.variables.len()];
    for (pattern, is_length) in [(subjects, false), (lengths, true)] {
        for found in pattern.captures_iter(&lines) {
            for token in found.iter().skip(1).flatten().flat_map(|own| latex::tokens(own.as_str()))
            {
                let Token::Mention(mention, _) = token else { continue };
                for (place, variable) in layout.variables.iter().enumerate() {
                    let is_meant = Keys::find(layout, &mention)
                        .map_or(variable.mention.stem == mention.stem, |(own, _)| own == place);
                    let is_array = mention.subscripts.len() + usize::from(variable.is_parameter)
                        < variable.counts.len();
                    is_text[place] |= is_meant && !(is_length && is_array);
                }
            }
        }
    }
    for (variable, is_text) in layout.variables.iter_mut().zip(is_text) {
        if variable.leaf == Leaf::Word && !is_text {
            variable.leaf = Leaf::Number;
        }
    }
}

/// If the format has `x_1` and `x_2` with no dots, a line on `x_i` is one on each.
fn copies(tokens: Vec<Token>, layout: &Layout) -> Vec<Vec<Token>> {
    let family = |token: &Token| {
        let Token::Mention(mention, _) = token else { return None };
        let mut mention = Some(mention.clone()).filter(|own| Keys::find(layout, own).is_none())?;
        let kin = layout.variables.iter().filter(|own| own.mention.stem == mention.stem);
        let kin: Vec<&Variable> = kin.collect();
        if kin.iter().any(|own| own.depths.len() == 2) {
            mention.split_subscript();
        }
        letter_values(&mention, &kin)
    };
    let (mut open, mut done) = (vec![tokens], Vec::new());
    while let Some(tokens) = open.pop() {
        let Some((letter, values)) =
            tokens.iter().find_map(family).filter(|_| done.len() < MOST_COPIES)
        else {
            done.push(tokens);
            continue;
        };
        for value in values {
            let mut copy = tokens.clone();
            for token in &mut copy {
                let Token::Mention(own, _) = token else { continue };
                if own.subscripts == ["ij"] {
                    own.split_subscript();
                }
                own.subscripts
                    .iter_mut()
                    .filter(|own| **own == letter)
                    .for_each(|own| own.clone_from(&value));
            }
            open.push(copy);
        }
    }
    done
}

/// The first letter of a mention in whose place its kin have fixed subscripts, with those.
fn letter_values(mention: &Mention, kin: &[&Variable]) -> Option<(String, Vec<String>)> {
    let mut letters = mention.subscripts.iter().enumerate().filter(|(_, own)| is_letter(own));
    letters.find_map(|(at, letter)| {
        let fixed = kin.iter().filter(|own| own.depths.get(at) == Some(&None));
        let mut values: Vec<String> = fixed.map(|own| own.mention.subscripts[at].clone()).collect();
        values.retain(|own| !is_letter(own));
        values.sort();
        values.dedup();
        (!values.is_empty()).then(|| (letter.clone(), values))
    })
}

fn with_graph(line: &str, layout: &Layout, keys: &Keys) -> Option<String> {
    let found = regex(GRAPH).captures(line)?;
    let [u, v] = [2, 3].map(|end| layout.variables.iter().position(|own| own.name == found[end]));
    Some(format!("{}({})", &found[1], keys.rows_of([u?, v?])?))
}

fn in_notation(tokens: &[Token], layout: &Layout, keys: &Keys) -> String {
    // The `i` of `P_i < i` begins where the subscripts of P do.
    let first = tokens.iter().find_map(|token| {
        let Token::Mention(own, _) = token else { return None };
        let (place, indices) = Keys::find(layout, own)?;
        layout.variables[place]
            .counts
            .first()
            .filter(|_| indices.first().is_some_and(|own| own == "i"))
    });
    let is_comparison =
        tokens.iter().any(|own| matches!(own, Token::Other(sign) if "<>=".contains(sign)));
    latex::in_notation(tokens, &|mention| match Keys::find(layout, mention) {
        Some((place, indices)) => Some(keys.term(layout, place, &indices)),
        None => first
            .filter(|_| mention.name() == "i" && is_comparison)
            .map(|count| format!("(i + {})", count.ends[0])),
    })
}

/// A sum of what has one value in each test is over the tests.
fn total(line: &str, keys: &[Key], number: usize) -> Option<Total> {
    let found = regex(r"^(?:[01] ?<= ?)?(?:sum|total)\((.+)\) ?<= ?(.+)$").captures(line)?;
    let of = Formula::read(&found[1], keys).ok().filter(Formula::is_of_single_values)?;
    let most = Formula::read(&found[2], keys).ok()?.value(&|_, _| None)?;
    Some(Total { of, most, line: number })
}
