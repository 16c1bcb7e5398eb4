//! Makes the build that counts from the classes of the plain one.
//!
//! The standard library gets hooks too, once for each JDK, and takes the place of the JDK's own. Only the first
//! compiler of the JIT runs, as the second replaces parts of the library by code that has no hooks.

use std::{
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use crate::{
    error::{Error, Result},
    judge::languages::{
        language::Source,
        recipe::{self, Recipe},
    },
};

const FILES: [(&str, &str); 4] = [
    ("patch/java/lang/SolverlabCounter.java", include_str!("SolverlabCounter.java")),
    ("Rewriter.java", include_str!("Rewriter.java")),
    ("WithAsm.java", include_str!("WithAsm.java")),
    ("WithClassFile.java", include_str!("WithClassFile.java")),
];

const OPEN_ASM: [&str; 2] = [
    "--add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED",
    "--add-exports=java.base/jdk.internal.org.objectweb.asm.tree=ALL-UNNAMED",
];
const QUICK_JIT: &str = "-XX:TieredStopAtLevel=1";

/// The command of the rewriter that has been compiled in `tools`. It knows the `classes` too.
fn rewriter(java: &Path, tools: &Path, classes: &Path) -> Result<Command> {
    let path = std::env::join_paths([tools, classes])
        .map_err(|error| Error::Process(error.to_string()))?;
    let mut command = Command::new(java);
    command.args([QUICK_JIT, "-cp"]).arg(path);
    match tools.join("WithAsm.class").exists() {
        true => command.args(OPEN_ASM).arg("WithAsm"),
        false => command.arg("WithClassFile"),
    };
    Ok(command)
}

/// A folder with the rewriter, and with the library under `patch`.
fn tools(source: &Source, java: &Path) -> Result<PathBuf> {
    let javac = recipe::find("javac", "a JDK, 11 or later", source)?;
    let recipe = Recipe::of_tool(&javac, "-version")?.key(fs::canonicalize(java).ok());
    FILES.into_iter().fold(recipe, |recipe, (name, text)| recipe.file(name, text)).make(|folder| {
        let compile = |words: &[&str]| {
            recipe::run(
                Command::new(&javac).arg(format!("-J{QUICK_JIT}")).args(words),
                folder,
                source,
            )
        };
        compile(&["--patch-module=java.base=patch", "-d", "patch", FILES[0].0])?;
        compile(&[OPEN_ASM[0], OPEN_ASM[1], "-cp", ".", "WithAsm.java"])
            .or_else(|_| compile(&["-cp", ".", "WithClassFile.java"]))?;
        recipe::run(rewriter(java, folder, folder)?.arg("patch"), folder, source).map(drop)
    })
}

/// The folder of the new classes, and the words that come before the name of the class to run. `file` is the name
/// under which the source was compiled.
pub(super) fn build(source: &Source, plain: &Path, file: &str) -> Result<(PathBuf, [OsString; 3])> {
    let java = &recipe::find("java", "a JDK, 11 or later", source)?;
    let tools = &tools(source, java)?;
    let classes = Recipe::default().key((tools, plain)).make(|folder| {
        let mut command = rewriter(java, tools, plain)?;
        recipe::run(command.arg(".").arg(plain).arg(file), folder, source).map(drop)
    })?;
    let mut patch = OsString::from("--patch-module=java.base=");
    patch.push(tools.join("patch"));
    Ok((classes, [QUICK_JIT.into(), patch, "java.lang.SolverlabCounter".into()]))
}
