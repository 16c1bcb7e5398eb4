//! Blocks as Markdown, for a git host or a pull request.

use super::{Block, Table};

pub(crate) fn render(blocks: &[Block]) -> String {
    let parts = blocks.iter().map(|block| match block {
        Block::Heading { level, text } => {
            format!("{} {}\n", "#".repeat((*level).into()), escape(text))
        }
        Block::Paragraph(text) => escape(text) + "\n",
        Block::List(items) => items.iter().map(|item| format!("- {}\n", escape(item))).collect(),
        Block::Table(table) => render_table(table),
        Block::Verbatim(text) => {
            let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
            let fence = "`".repeat(longest_run.max(2) + 1);
            format!("{fence}text\n{}\n{fence}\n", text.trim_end())
        }
        Block::Charts(charts) => charts
            .iter()
            .map(|chart| format!("![{}]({})\n", escape(&chart.title), chart.path))
            .collect(),
        Block::Links(links) => {
            links.iter().map(|(text, path)| format!("- [{}]({path})\n", escape(text))).collect()
        }
        Block::Folded { summary, blocks } => {
            let summary = summary.replace('&', "&amp;").replace('<', "&lt;");
            format!("<details><summary>{summary}</summary>\n\n{}\n</details>\n", render(blocks))
        }
    });
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

fn render_table(table: &Table) -> String {
    if table.rows.is_empty() {
        return String::new();
    }
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let titles = table.columns.iter().map(|column| escape(&column.title));
    let rules =
        table.columns.iter().map(|column| if column.is_numeric { "--:" } else { "---" }.into());
    let rows = table.rows.iter().map(|row| line(row.iter().map(|cell| escape(cell)).collect()));
    [line(titles.collect()), line(rules.collect())].into_iter().chain(rows).collect()
}

fn escape(text: &str) -> String {
    // At the start of a line, these would begin a list or underline a heading.
    let mut escaped = String::from(if text.starts_with(['-', '+', '=']) { "\\" } else { "" });
    for character in text.chars() {
        if "\\`*_[]<>|&~#$".contains(character) {
            escaped.push('\\');
        }
        escaped.push(if character.is_control() { ' ' } else { character });
    }
    escaped
}
