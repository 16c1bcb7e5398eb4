//! Makes the build that counts from the files of the plain one.
//!
//! Go builds its standard library from source, and an overlay can replace any file of it. So the packages in which
//! loops hide get the same hooks as the solution.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use super::steps::{HOOKS, with_steps};
use crate::{
    error::{Error, Result},
    judge::{
        files::has_extension,
        languages::{
            language::Source,
            recipe::{self, Recipe},
        },
    },
    toolchain::counter::COUNTS_FILE,
};

/// Older versions of Go lack some.
const PACKAGES: [&str; 6] = ["sort", "slices", "maps", "strings", "bytes", "container/heap"];

/// The name and the text of each Go file of a folder, tests apart.
fn go_files(folder: &Path) -> BTreeMap<String, String> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let files = paths.filter(|path| has_extension(path, &["go"])).filter_map(|path| {
        Some((path.file_name()?.to_str()?.to_string(), fs::read_to_string(&path).ok()?))
    });
    files.filter(|(name, _)| !name.ends_with("_test.go")).collect()
}

/// The JSON that tells `go build` which of its library's files to replace, and with what.
fn overlay(go: &Path, source: &Source) -> Result<String> {
    let ask = |folder: &Path| {
        recipe::run(
            Command::new(go).args(["env", "GOROOT"]).env("GOTOOLCHAIN", "local"),
            folder,
            source,
        )
    };
    let library =
        Path::new(Recipe::of_tool(go, "version")?.key("root").text(ask)?.trim()).join("src");
    let mut files = vec![(format!("{HOOKS}/counter.go"), include_str!("counter.go").to_string())];
    for package in PACKAGES {
        let own = go_files(&library.join(package)).into_iter();
        files.extend(own.map(|(name, text)| (format!("{package}/{name}"), with_steps(&text, 0))));
    }
    let recipe =
        files.iter().fold(Recipe::default(), |recipe, (name, text)| recipe.file(name, &**text));
    let folder = recipe.make(|_| Ok(()))?;
    let replaced: BTreeMap<_, _> =
        files.iter().map(|(name, _)| (library.join(name), folder.join(name))).collect();
    serde_json::to_string(&BTreeMap::from([("Replace", replaced)]))
        .map_err(|error| Error::Process(error.to_string()))
}

/// The folder of the executable. `build` is the command that compiles some files with some flags.
pub(super) fn build(
    source: &Source,
    (go, plain): (&Path, &Path),
    build: fn(&Path, &[&str]) -> Command,
) -> Result<PathBuf> {
    let mut files = go_files(plain);
    for (name, text) in &mut files {
        match name.as_str() {
            "driver.go" | "call.go" => {}
            "solution.go" => *text = with_steps(text, source.text.lines().count()),
            _ => *text = with_steps(text, 0),
        }
    }
    let glue = match files.contains_key("driver.go") {
        true => "func init() { solverlabTakeCounts = solverlab.TakeCounts }".into(),
        false => format!(
            "import solverlabOS \"os\"\n\
             func solverlabSaveCounts() {{ solverlabOS.WriteFile(solverlabOS.Getenv(\"{COUNTS_FILE}\"), solverlab.TakeCounts(), 0o600) }}"
        ),
    };
    files.insert(
        "counted.go".into(),
        format!("package main\nimport solverlab \"{HOOKS}\"\n{glue}\n"),
    );
    let recipe = Recipe::of_tool(go, "version")?.file("overlay.json", overlay(go, source)?);
    let recipe = files.iter().fold(recipe, |recipe, (name, text)| recipe.file(name, &**text));
    recipe.make(|folder| {
        let mut command = build(go, &["-overlay=overlay.json"]);
        recipe::run(command.args(files.keys()), folder, source).map(drop)
    })
}
