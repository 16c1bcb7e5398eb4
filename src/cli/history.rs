//! `history`

use std::{fs, path::PathBuf};

use super::{compare_flags::Flags, context::Context};
use crate::{
    api::Rng,
    commands::{
        compare::Options,
        history::{self, Memory},
        timeline::Timeline,
    },
    engine::settings::Settings,
    error::Result,
    json::{self, Json},
    judge, pages,
    progress::Progress,
    report::{self, Backup, conclusion, folder, markdown},
    results::Measured,
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The commits to time, each against OLD. Without NEW, they go up to HEAD
    #[arg(value_name = "OLD..NEW", value_parser = range)]
    pub range: [String; 2],
    #[command(flatten)]
    pub flags: Flags,
}

fn range(text: &str) -> Result<[String; 2], &'static str> {
    match text.split_once("..").unwrap_or((text, "")) {
        (old, new) if old.is_empty() || new.starts_with('.') => {
            Err("expected two revisions with two dots between them, such as v1.0..main")
        }
        (old, "") => Ok([old.into(), "HEAD".into()]),
        (old, new) => Ok([old.into(), new.into()]),
    }
}

/// A file for each comparison, in a folder for the flags that bear on it.
struct Files(PathBuf);

impl Files {
    fn path(&self, key: &str) -> PathBuf {
        self.0.join(format!("{:016x}.json", Rng::fingerprint(key)))
    }
}

impl Memory for Files {
    fn recall(&self, key: &str) -> Option<Measured> {
        json::parse(&fs::read_to_string(self.path(key)).ok()?).ok()
    }

    /// If that fails, a later run only measures it again.
    fn keep(&self, key: &str, measured: &Measured) {
        let _ = fs::create_dir_all(&self.0)
            .and_then(|()| fs::write(self.path(key), Json::of(measured).text()));
    }
}

pub(super) fn finish(
    flags: &Flags,
    timeline: &mut Timeline,
    (settings, options): (&Settings, Options),
    context: &Context,
) -> Result<()> {
    let out = settings.replays.out.join("history");
    folder::ensure_usable(&out)?;
    let name = format!("{:016x}", Rng::fingerprint(&flags.what_is_measured()));
    let files = Files(judge::cache_folder().join("solverlab-history").join(name));
    let mut result = history::run(timeline, &files, options)?;
    result.comparison.conclusion = context.ledger.conclusion();
    result.comparison.machine = crate::results::Run::machine();
    let published = Backup::save(&out, &result).publish(&out, pages::of_history(&result));
    let mut blocks = report::history::blocks(&result);
    let printed = if let Some(tracker) = flags.format.tracker() {
        context.console.json(&tracker.comparison(&result.comparison))
    } else if flags.run.json {
        context.json(&result)
    } else if flags.markdown {
        blocks.extend(conclusion::not_judged(&result.comparison.conclusion));
        context.console.print(&markdown::render(&blocks))
    } else {
        context.console.blocks(&blocks)
    };
    published.and(printed)?;
    context.console.note(&format!("report: {}", pages::front(&out).display()));
    Ok(())
}
