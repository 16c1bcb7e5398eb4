//! Blocks as plain text. Charts and links are left out.

use comfy_table::{CellAlignment, ColumnConstraint, Width, presets};

use super::{Block, Table};

/// A longer cell is wrapped.
const WIDEST_CELL: u16 = 58;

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
            Block::Charts(_) | Block::Links(_) => continue,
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

fn render_table(table: &Table) -> String {
    let mut grid = comfy_table::Table::new();
    grid.load_style(presets::NOTHING);
    grid.set_header(table.columns.iter().map(|column| &column.title)).add_rows(&table.rows);
    for (cells, column) in grid.column_iter_mut().zip(&table.columns) {
        cells
            .set_padding((2, 0))
            .set_constraint(ColumnConstraint::UpperBoundary(Width::Fixed(WIDEST_CELL)));
        cells.set_cell_alignment(if column.is_numeric {
            CellAlignment::Right
        } else {
            CellAlignment::Left
        });
    }
    grid.trim_fmt()
}
