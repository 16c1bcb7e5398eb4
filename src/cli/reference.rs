//! Keeps `docs/reference/flags.md` true to the definitions of the commands.
//!
//! To write it again, run `UPDATE_DOCS=1 cargo test --lib reference`.

use std::{env, fs};

use clap::{Arg, Command, CommandFactory};

use super::Cli;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/reference/flags.md");
const OPENING: &str = "# Every flag

This page is generated from the definitions of the commands, and says the same as `--help`.
[Commands](commands.md) describes what each command does, and the [glossary](../glossary.md) has the terms.
";
/// A flag that this many commands have is described once.
const WIDELY_SHARED: usize = 5;

fn name(flag: &Arg) -> String {
    let value = flag
        .get_value_names()
        .filter(|_| flag.get_action().takes_values())
        .map(|own| own[0].as_str());
    let words =
        flag.get_long().map(|long| format!("--{long}")).into_iter().chain(value.map(String::from));
    format!("`{}`", words.collect::<Vec<_>>().join(" ")).replace('|', "\\|")
}

fn row(flag: &Arg) -> String {
    let mut help = flag.get_help().map(ToString::to_string).unwrap_or_default();
    if flag.get_action().takes_values() {
        let values: Vec<String> =
            flag.get_possible_values().iter().map(|own| own.get_name().into()).collect();
        help.extend((!values.is_empty()).then(|| format!(" [one of: {}]", values.join(", "))));
        help.extend(
            flag.get_default_values().iter().map(|own| format!(" [default: {}]", own.display())),
        );
    }
    format!("| {} | {} |\n", name(flag), help.replace('*', "\\*"))
}

fn flags(command: &Command) -> impl Iterator<Item = &Arg> {
    command.get_arguments().filter(|flag| !flag.is_hide_set() && flag.get_id() != "help")
}

fn page() -> String {
    let mut cli = Cli::command();
    cli.build();
    let commands: Vec<&Command> = cli
        .get_subcommands()
        .filter(|own| !own.is_hide_set() && own.get_name() != "help")
        .collect();
    let all: Vec<String> = commands.iter().flat_map(|own| flags(own)).map(row).collect();
    let is_shared = |row: &String| all.iter().filter(|own| *own == row).count() >= WIDELY_SHARED;
    let table = |rows: String| format!("\n| Argument | Meaning |\n|---|---|\n{rows}");

    let firsts =
        all.iter().enumerate().filter(|(at, row)| is_shared(row) && !all[..*at].contains(row));
    let mut page =
        format!("{OPENING}\n## Shared flags\n{}", table(firsts.map(|own| &**own.1).collect()));
    for command in commands {
        let (shared, own): (Vec<&Arg>, Vec<&Arg>) =
            flags(command).partition(|flag| is_shared(&row(flag)));
        let about = command.get_about().expect("each command says what it does");
        page += &format!("\n## {}\n\n{about}.\n", command.get_name());
        page += &table(own.into_iter().map(row).collect());
        if !shared.is_empty() {
            let names: Vec<String> = shared
                .iter()
                .flat_map(|own| own.get_long())
                .map(|own| format!("`--{own}`"))
                .collect();
            page += &format!(
                "\nIt also takes these [shared flags](#shared-flags): {}.\n",
                names.join(", ")
            );
        }
    }
    page
}

#[test]
fn the_page_of_flags_is_up_to_date() {
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(PAGE, page()).unwrap();
    }
    assert!(fs::read_to_string(PAGE).unwrap() == page(), "see the top of {}", file!());
}
