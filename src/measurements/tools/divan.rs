//! divan: the tree that it prints.

use crate::measurements::{
    name,
    number::Value,
    row::{Row, Rows},
};

/// The width of one level of the tree.
const INDENT: usize = 3;

/// A branch is a name and the fastest time, and then the slowest, the median and more, parted by bars.
pub(super) fn console(content: &str) -> Rows {
    let mut path: Vec<&str> = Vec::new();
    let rows = (1..).zip(content.lines()).filter_map(|(number, line)| {
        if let Some((root, _)) = line.split_once(" fastest ").filter(|_| line.contains("│ median"))
        {
            path = vec![root.trim()];
        }
        let (trunk, branch) =
            line.split_once("├─ ").or(line.split_once("╰─ ")).filter(|_| !path.is_empty())?;
        let mut cells = branch.split('│').map(str::trim);
        let (first, median) = (cells.next()?, cells.nth(1).and_then(split_last_word));
        let own =
            if median.is_some() { split_last_word(split_last_word(first)?.0)?.0 } else { first };
        path.truncate(1 + trunk.chars().count() / INDENT);
        path.push(own);
        let value = Value::printed(median?.0, median?.1);
        Some(Row { place: format!("line {number}"), parts: name::parts(&path.join("::")), value })
    });
    Rows::new("divan's medians", rows)
}

/// The whole name of each branch of the tree that `--list` prints. That has the functions, and not their arguments.
pub(crate) fn functions(list: &str) -> Vec<String> {
    let mut path: Vec<&str> = Vec::new();
    let names = list.lines().map(|line| {
        match line.split_once("├─ ").or(line.split_once("╰─ ")) {
            Some((trunk, branch)) => {
                path.truncate(1 + trunk.chars().count() / INDENT);
                path.push(branch.trim());
            }
            None => path = vec![line.trim()],
        }
        path.join("::")
    });
    names.collect()
}

fn split_last_word(text: &str) -> Option<(&str, &str)> {
    text.rsplit_once(' ').map(|(rest, last)| (rest.trim_end(), last))
}
