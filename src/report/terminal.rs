//! Blocks as plain text. Charts and links are left out.

use std::collections::HashSet;

use comfy_table::{CellAlignment, ColumnConstraint, Width, presets};
use unicode_width::UnicodeWidthStr;

use super::{Block, Table};

const WIDTH: usize = 100;
const GAP: usize = 2;
/// Words are wrapped to fit, but not into less than this. Names and numbers are kept whole up to the other.
const NARROWEST_PROSE: usize = 24;
const WIDEST_NAME: usize = 48;

pub(crate) fn render(blocks: &[Block]) -> String {
    let mut text = String::new();
    let mut follows_heading = true;
    for block in blocks {
        let part = match block {
            Block::Heading { text, .. } | Block::Paragraph(text) | Block::Verbatim(text) => {
                text.clone()
            }
            Block::List(items) => items.iter().map(|item| format!("- {item}\n")).collect(),
            Block::Table(table) => render_table(table),
            Block::Folded { blocks, .. } => render(blocks),
            Block::Charts(_) | Block::Cards(_) | Block::Source { .. } | Block::Links(_) => continue,
        };
        if part.trim().is_empty() {
            continue;
        }
        text.push_str(if follows_heading { "" } else { "\n" });
        text.push_str(part.trim_end());
        text.push('\n');
        follows_heading = matches!(block, Block::Heading { .. });
    }
    // A panic message or a name from a file must not be able to steer the terminal.
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

/// A table that is too wide is printed in parts, each with the columns that name the rows.
fn render_table(table: &Table) -> String {
    let cells = |column: usize| {
        table
            .rows
            .iter()
            .map(move |row| row[column].as_str())
            .chain([table.columns[column].title.as_str()])
    };
    let natural =
        |column: usize| cells(column).map(UnicodeWidthStr::width).max().unwrap_or(0) + GAP;
    let key = table.columns.iter().position(|column| !column.is_numeric).unwrap_or(0);
    let least = |column: usize| {
        let is_prose = !table.columns[column].is_numeric
            && column != key
            && cells(column).any(|cell| cell.contains(' '));
        natural(column).min(if is_prose { NARROWEST_PROSE } else { WIDEST_NAME })
    };
    // One column may not tell the rows apart, as where a workload has several solvers.
    let mut keys = vec![key];
    for column in key + 1..table.columns.len() {
        let names: HashSet<_> = table.rows.iter().map(|row| &row[key..column]).collect();
        let widest_other = (column + 1..table.columns.len()).map(least).max().unwrap_or(0);
        let fits = (key..=column).map(least).sum::<usize>() + widest_other <= WIDTH;
        if names.len() == table.rows.len() || table.columns[column].is_numeric || !fits {
            break;
        }
        keys.push(column);
    }
    let mut parts = vec![Vec::new()];
    for column in 0..table.columns.len() {
        if parts[parts.len() - 1]
            .iter()
            .chain([&column])
            .map(|&column| least(column))
            .sum::<usize>()
            > WIDTH
        {
            parts.push(keys.clone());
        }
        parts.last_mut().expect("there is one").push(column);
    }
    let drawn = parts.iter().filter(|part| !part.is_empty()).enumerate().map(|(place, part)| {
        let mut widths: Vec<usize> = part.iter().map(|&column| natural(column)).collect();
        while widths.iter().sum::<usize>() > WIDTH
            && let Some(widest) = (0..part.len())
                .filter(|&at| widths[at] > least(part[at]))
                .max_by_key(|&at| widths[at])
        {
            widths[widest] = widths[widest].min(WIDTH + 1) - 1;
        }
        let rows = table.rows.iter().filter(|row| {
            place == 0 || part[keys.len()..].iter().any(|&column| !row[column].is_empty())
        });
        let mut grid = comfy_table::Table::new();
        grid.load_style(presets::NOTHING)
            .set_header(part.iter().map(|&column| &table.columns[column].title));
        grid.add_rows(rows.map(|row| part.iter().map(|&column| &row[column]).collect::<Vec<_>>()));
        for ((cells, &column), width) in grid.column_iter_mut().zip(part).zip(widths) {
            cells
                .set_padding((GAP as u16, 0))
                .set_constraint(ColumnConstraint::Absolute(Width::Fixed(width as u16)));
            cells.set_cell_alignment(if table.columns[column].is_numeric {
                CellAlignment::Right
            } else {
                CellAlignment::Left
            });
        }
        grid.trim_fmt()
    });
    drawn.collect::<Vec<_>>().join("\n\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_part_of_a_table_tells_its_rows_apart() {
        let row = |solver: &str, note: &str| {
            [vec!["large".into(), solver.into()], vec!["1,000,000".into(); 7], vec![note.into()]]
                .concat()
        };
        let titles = [&["workload", "solver"][..], &[">number"; 7], &["note"]].concat();
        let long = "a_benchmark_with_a_name_as_long_as_real_ones_are";
        let text = render(&[Block::table(&titles, [row(long, ""), row("dfs", "its growth rose")])]);
        let last: Vec<&str> = text.lines().last().unwrap().split_whitespace().collect();
        assert!(last.starts_with(&["large", "dfs"]) && last.ends_with(&["rose"]), "{text}");
    }

    #[test]
    fn a_wide_table_fits_and_loses_no_word() {
        let row = |name: &str| {
            [
                vec![name.into()],
                (0..12).map(|at| format!("{at}00,000")).collect(),
                vec!["a remark ".repeat(20)],
            ]
            .concat()
        };
        let titles = [&["solver"][..], &[">number"; 12], &["note"]].concat();
        let text =
            render(&[Block::table(&titles, [row("机器人"), row("pathfinding-bidirectional")])]);
        assert!(text.lines().all(|line| line.width() <= WIDTH), "{text}");
        assert_eq!(
            [
                text.matches(",000").count(),
                text.matches("remark").count(),
                text.matches("机器人").count()
            ],
            [24, 40, 2],
            "{text}"
        );
    }
}
