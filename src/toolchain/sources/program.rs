//! A solution with its driver: the files, and how to compile and run them.
//!
//! Whatever is added to the user's text goes on its first line or after its last, so that compilers
//! and tracebacks give the user's own line numbers.

use std::{env, ffi::OsString, path::Path};

use super::signature::{Language, Signature, code_only, regex};
use crate::{
    api::FieldKind,
    import::{cases::Key, text::Text},
};

pub(super) struct Program {
    language: Language,
    /// The compiler, or the interpreter.
    pub toolchain: String,
    /// Pairs of name and content.
    pub files: Vec<(String, String)>,
    /// The toolchain's arguments, in the folder of the files.
    pub compile: Vec<String>,
    /// What a driver that looks the function up by name needs to be told.
    arguments: Vec<String>,
}

fn words(words: &[&str]) -> Vec<String> {
    words.iter().map(|word| word.to_string()).collect()
}

impl Program {
    pub fn new(language: Language, text: &Text, signature: &Signature, order: &[&Key]) -> Self {
        let keys = order.iter().map(|field| field.name.to_string());
        let (toolchain, files, compile, arguments) = match language {
            Language::Python => (
                "python3".into(),
                vec![
                    ("driver.py".into(), include_str!("drivers/driver.py").into()),
                    ("solution.py".into(), text.content.clone()),
                ],
                words(&["-m", "py_compile", "solution.py"]),
                [signature.name.clone()].into_iter().chain(keys).collect(),
            ),
            Language::Java => {
                let (name, source) = java(&text.content);
                let class: Vec<&str> =
                    signature.owners.iter().map(|owner| owner.name.as_str()).collect();
                (
                    "javac".into(),
                    vec![
                        (
                            "SolverlabDriver.java".into(),
                            include_str!("drivers/SolverlabDriver.java").into(),
                        ),
                        (name.clone(), source),
                    ],
                    words(&[
                        "-encoding",
                        "UTF-8",
                        "-nowarn",
                        "-d",
                        ".",
                        "SolverlabDriver.java",
                        &name,
                    ]),
                    [class.join("$"), signature.name.clone()].into_iter().chain(keys).collect(),
                )
            }
            Language::Cpp => (
                env::var("CXX").unwrap_or_else(|_| "c++".into()),
                vec![
                    ("driver.cpp".into(), cpp_driver(signature, order)),
                    ("solution.cpp".into(), text.content.clone() + "\n"),
                ],
                words(&["-std=c++20", "-O2", "-w", "-o", "worker", "driver.cpp"]),
                Vec::new(),
            ),
            Language::Rust => (
                "rustc".into(),
                vec![
                    ("driver.rs".into(), include_str!("drivers/driver.rs.in").into()),
                    ("solution.rs".into(), rust(&text.content, signature, order)),
                ],
                words(&[
                    "--edition=2021",
                    "-Copt-level=3",
                    "-Awarnings",
                    "-o",
                    "worker",
                    "driver.rs",
                ]),
                Vec::new(),
            ),
        };
        Self { language, toolchain, files, compile, arguments }
    }

    pub fn command(&self, folder: &Path) -> Vec<OsString> {
        let start: Vec<OsString> = match self.language {
            Language::Python => {
                vec![self.toolchain.clone().into(), folder.join("driver.py").into()]
            }
            Language::Java => {
                let java =
                    ["java", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xms64m", "-Xmx512m", "-cp"]
                        .map(OsString::from);
                java.into_iter().chain([folder.into(), "SolverlabDriver".into()]).collect()
            }
            Language::Cpp | Language::Rust => vec![folder.join("worker").into()],
        };
        start.into_iter().chain(self.arguments.iter().map(OsString::from)).collect()
    }
}

/// The name that javac demands for the file, and the source without its package and with the judge's imports.
fn java(source: &str) -> (String, String) {
    let (code, mut source) = (code_only(source, Language::Java), source.to_string());
    if let Some(package) = regex(r"\bpackage[ \t]+[\w. \t]+;").find(&code) {
        source.replace_range(package.range(), "");
    }
    let public = regex(r"\bpublic\s+(?:final\s+)?class\s+(\w+)");
    let is_outermost =
        |at: usize| code[..at].matches('{').count() == code[..at].matches('}').count();
    let class =
        public.captures_iter(&code).take(100).find(|found| is_outermost(found.get_match().start()));
    let imports = "import java.util.*; import java.util.function.*; import java.util.stream.*; import java.math.*; ";
    (
        format!("{}.java", class.as_ref().map_or("Solution", |found| &found[1])),
        format!("{imports}{source}"),
    )
}

/// The name of the driver's function that reads a field.
fn reader(field: &Key) -> &'static str {
    match (field.kind, field.is_list) {
        (FieldKind::Integer, false) => "integer",
        (FieldKind::Integer, true) => "integers",
        (FieldKind::Text, false) => "text",
        (FieldKind::Text, true) => "texts",
    }
}

/// The path to the function, where `instance` follows the name of its type.
fn callee(signature: &Signature, instance: &str) -> String {
    let path: Vec<&str> = signature.owners.iter().map(|owner| owner.name.as_str()).collect();
    match signature.owners.last() {
        Some(owner) => format!(
            "{}{}{}",
            path.join("::"),
            if owner.is_type { instance } else { "::" },
            signature.name
        ),
        None => signature.name.clone(),
    }
}

fn cpp_driver(signature: &Signature, order: &[&Key]) -> String {
    let inputs = order.iter().enumerate().map(|(at, field)| {
        format!("auto input{at} = instance.{}({:?}); ", reader(field), field.name)
    });
    let arguments: Vec<String> = (0..order.len()).map(|at| format!("input{at}")).collect();
    // `T()` zeroes the members that the class leaves unset, as a judge's fresh process would.
    let call = format!("::{}({})", callee(signature, "()."), arguments.join(", "));
    include_str!("drivers/driver.cpp")
        .replace("SOLVERLAB_INPUTS", &inputs.collect::<String>())
        .replace("SOLVERLAB_CALL", &call)
}

fn rust(source: &str, signature: &Signature, order: &[&Key]) -> String {
    let code = code_only(source, Language::Rust);
    let lacks_struct = regex(r"\bimpl\s+Solution\b").is_match(&code)
        && !regex(r"\bstruct\s+Solution\b").is_match(&code);
    let inputs = order.iter().enumerate().map(|(at, field)| {
        format!("let input{at} = instance.{}({:?}); ", reader(field), field.name)
    });
    let arguments = signature.parameters.iter().enumerate().map(|(at, parameter)| {
        format!("{}input{at}", if parameter.contains('&') { "&" } else { "" })
    });
    let call = format!(
        "{}({})",
        callee(signature, if signature.takes_self { " {}." } else { "::" }),
        arguments.collect::<Vec<_>>().join(", ")
    );
    let glue = include_str!("drivers/glue.rs.in")
        .replace("SOLVERLAB_INPUTS", &inputs.collect::<String>())
        .replace("SOLVERLAB_CALL", &call);
    format!("{source}\n{}\n{glue}", if lacks_struct { "struct Solution;" } else { "" })
}
