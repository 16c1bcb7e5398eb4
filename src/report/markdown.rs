//! Blocks as Markdown, for a git host or a pull request.

use super::{
    Block, Table,
    document::{Card, Chart},
};

pub(crate) fn render(blocks: &[Block]) -> String {
    let parts = blocks.iter().map(|block| match block {
        Block::Heading { level, text } => {
            format!("{} {}\n", "#".repeat((*level).into()), escape(text))
        }
        Block::Paragraph(text) => escape(text) + "\n",
        Block::List(items) => items.iter().map(|item| format!("- {}\n", escape(item))).collect(),
        Block::Table(table) => render_table(table),
        Block::Verbatim(text) => fenced(text),
        Block::Cards(cards) => {
            let cards = cards.iter().map(|Card { title, text, chart }| {
                format!(
                    "### {}\n\n{}\n\n{}",
                    escape(title),
                    escape(text),
                    chart.iter().map(image).collect::<String>()
                )
            });
            cards.collect::<Vec<_>>().join("\n")
        }
        Block::Source { name, idea, code } => {
            let summary = [name.as_str(), idea].join(if idea.is_empty() { "" } else { ": " });
            code.as_ref().map_or(escape(&summary) + "\n", |code| folded(&summary, &fenced(code)))
        }
        Block::Charts(charts) => charts.iter().map(image).collect(),
        Block::Links(links) => {
            links.iter().map(|(text, path)| format!("- [{}]({path})\n", escape(text))).collect()
        }
        Block::Folded { summary, blocks } => folded(summary, &render(blocks)),
    });
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

fn fenced(text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}text\n{}\n{fence}\n", text.trim_end())
}

fn folded(summary: &str, content: &str) -> String {
    let summary = summary.replace('&', "&amp;").replace('<', "&lt;").replace(char::is_control, " ");
    format!("<details><summary>{summary}</summary>\n\n{content}\n</details>\n")
}

fn image(chart: &Chart) -> String {
    format!("![{}]({})\n", escape(&chart.title), chart.path)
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
