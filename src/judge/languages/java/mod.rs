//! Java. Reflection finds the method, and the types of its parameters.

mod counting;

use std::{ffi::OsString, fs, path::PathBuf, process::Command};

use tree_sitter::Node;
use walkdir::WalkDir;

use super::{
    call::{Calls, Function},
    language::{Language, Source},
    recipe::{self, Recipe},
    syntax::{Syntax, children, words},
};
use crate::{
    catalog::Build,
    error::{Error, Result},
    worker::{Launch, MEMORY_MIB},
};

pub(super) struct Java;

/// A class of the solution's own package hides any that is imported with a star.
const IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
                       import java.util.regex.*; import java.math.*; import javafx.util.*; import solverlab.*; \
                       import static solverlab.Assumption.*; ";

const CONSTRUCTOR: &str = "<init>";

const TYPES: [&str; 4] =
    ["class_declaration", "interface_declaration", "enum_declaration", "record_declaration"];

fn parse(text: &str) -> Syntax<'_> {
    Syntax::new(tree_sitter_java::LANGUAGE, text)
}

/// Its package as a path, and the end of that declaration.
fn package(syntax: &Syntax) -> (PathBuf, usize) {
    let declaration = syntax.top().into_iter().find(|item| item.kind() == "package_declaration");
    declaration
        .map(|item| (words(syntax.text(item)).skip(1).collect(), item.end_byte()))
        .unwrap_or_default()
}

/// What javac insists that the file is called.
fn file_name(syntax: &Syntax) -> String {
    let is_public = |item: &_| {
        let first = children(Some(*item)).into_iter().next();
        first.is_some_and(|first| words(syntax.text(first)).any(|word| word == "public"))
    };
    let public = syntax.top().into_iter().find(is_public);
    format!("{}.java", public.map_or("solution", |item| syntax.field(item, "name")))
}

/// Whether it has a field that outlives an object and is no mere constant. Each case gets a fresh object, so
/// only such a field can hold a memo. Without one, a slow first solve is Java loading its classes.
fn has_state(text: &str) -> bool {
    let syntax = parse(text);
    let assigned = syntax.all(&["assignment_expression"], &[]);
    let assigned: Vec<&str> = assigned
        .into_iter()
        .filter_map(|node| words(syntax.field(node, "left")).next_back())
        .collect();
    let is_constant = |variable: Node| {
        let value = syntax.field(variable, "value");
        // `new int[] {1, 2}` is as plain as `{1, 2}`.
        let items = value.find('{').map_or(value, |start| &value[start..]);
        let is_literal = !items.is_empty()
            && !value.contains('(')
            && !words(items).any(|word| ["new", "null"].contains(&word));
        is_literal && !assigned.contains(&syntax.field(variable, "name"))
    };
    syntax.all(&["field_declaration", "constant_declaration"], &[]).into_iter().any(|field| {
        let parts = children(Some(field));
        let is_static = |part: &Node| {
            part.kind() == "modifiers" && words(syntax.text(*part)).any(|word| word == "static")
        };
        let is_lasting = field.kind() == "constant_declaration"
            || field.parent().is_some_and(|body| body.kind() == "enum_body_declarations")
            || parts.iter().any(is_static);
        is_lasting
            && parts
                .into_iter()
                .any(|part| part.kind() == "variable_declarator" && !is_constant(part))
    })
}

impl Java {
    /// The folder of the compiled classes, and a line for each method as the driver describes it.
    fn compile(&self, source: &Source, imports: &str) -> Result<(PathBuf, String)> {
        let javac = recipe::find("javac", "a JDK, 11 or later", source)?;
        // They go on an existing line, so that all line numbers stay the user's.
        let with_imports = |file: &Source| {
            let (home, end) = package(&parse(&file.text));
            (home, [&file.text[..end], imports, &file.text[end..]].concat())
        };
        let (syntax, (home, text)) = (parse(&source.text), with_imports(source));
        let file = file_name(&syntax);

        // javac compiles what is on the source path only if it is needed.
        let mut recipe = Recipe::new(source, &javac, "-version")?
            .file(&file, text)
            .file("SolverlabDriver.java", include_str!("SolverlabDriver.java"))
            .file("near/javafx/util/Pair.java", include_str!("Pair.java"))
            .file("near/solverlab/Assumption.java", include_str!("Assumption.java"))
            .file("near/solverlab/ListNode.java", include_str!("ListNode.java"))
            .file("near/solverlab/TreeNode.java", include_str!("TreeNode.java"));
        for path in source.uses()?.into_iter().filter(|path| *path != source.path) {
            let near = Source::read(&path, &Java)?;
            let (home, text) = with_imports(&near);
            recipe = recipe.file(PathBuf::from("near").join(home).join(near.name()), text);
        }
        let folder = recipe.make(|folder| {
            let mut compile = Command::new(&javac);
            compile.args([
                "-J-XX:TieredStopAtLevel=1",
                "-encoding",
                "UTF-8",
                "-nowarn",
                "-parameters",
                "-proc:none",
                "-cp",
                "classes",
                "-d",
                "classes",
            ]);
            recipe::run(
                compile
                    .args(["-sourcepath", "near", "SolverlabDriver.java", &file])
                    .args(&source.linked),
                folder,
                source,
            )?;

            let classes = folder.join("classes");
            let declared: Vec<&str> = syntax
                .all(&TYPES, &[])
                .into_iter()
                .map(|item| syntax.field(item, "name"))
                .collect();
            let own = WalkDir::new(classes.join(&home))
                .max_depth(1)
                .sort_by_file_name()
                .into_iter()
                .flatten()
                .filter_map(|entry| {
                    let class = entry.file_name().to_str()?.strip_suffix(".class")?;
                    let is_own = class.split('$').all(|part| declared.contains(&part));
                    is_own.then(|| home.join(class).to_string_lossy().replace(['/', '\\'], "."))
                });
            let mut describe = Command::new(recipe::find("java", "a JDK, 11 or later", source)?);
            let methods = recipe::run(
                describe
                    .args([
                        "-Dfile.encoding=UTF-8",
                        "-Dstdout.encoding=UTF-8",
                        "-cp",
                        "classes",
                        "SolverlabDriver",
                        "describe",
                    ])
                    .args(own),
                folder,
                source,
            )?;
            fs::write(folder.join("methods"), methods).map_err(Error::file("write to", folder))
        })?;
        let methods =
            fs::read_to_string(folder.join("methods")).map_err(Error::file("read", &folder))?;
        Ok((folder.join("classes"), methods))
    }
}

/// `words` are the class to run and its arguments.
fn launch(source: &Source, classes: PathBuf, build: Build, words: &[&str]) -> Result<Launch> {
    let (classes, own) = match build {
        Build::Counting => counting::build(source, &classes, &file_name(&parse(&source.text)))
            .map(|(classes, own)| (classes, own.into()))?,
        Build::Interpreted => (classes, vec!["-Xint".into()]),
        _ => (classes, Vec::new()),
    };
    let heap = format!("-Xmx{MEMORY_MIB}m");
    let options = [
        "-XX:+UseSerialGC",
        "-XX:-UsePerfData",
        "-XX:-OmitStackTraceInFastThrow",
        "-Xms64m",
        &heap,
        "-Xss64m",
        "-Dfile.encoding=UTF-8",
        "-DONLINE_JUDGE=true",
        "-cp",
    ];
    let java = recipe::find("java", "a JDK, 11 or later", source)?.into_os_string();
    let all = [java]
        .into_iter()
        .chain(options.map(OsString::from))
        .chain([classes.into()])
        .chain(own)
        .chain(words.iter().map(OsString::from));
    Ok(Launch { limits_itself: true, has_jit: true, ..Launch::new(all) })
}

impl Language for Java {
    fn name(&self) -> &'static str {
        "java"
    }

    fn has(&self, build: Build) -> bool {
        matches!(build, Build::Plain | Build::Interpreted | Build::Counting)
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["java"]
    }

    /// The files of the classes that it names and does not declare, in its folder or its project.
    fn uses(&self, source: &Source) -> Result<Vec<PathBuf>> {
        source.follow(|file| {
            let syntax = parse(&file.text);
            let declarations = syntax
                .all(&[&TYPES[..], &["variable_declarator", "formal_parameter"]].concat(), &[]);
            let declared: Vec<&str> =
                declarations.into_iter().map(|item| syntax.field(item, "name")).collect();
            let kinds = [
                "type_identifier",
                "scoped_type_identifier",
                "scoped_identifier",
                "field_access",
                "method_invocation",
                "method_reference",
            ];
            let names = syntax.all(&kinds, &[]).into_iter().flat_map(|node| match node.kind() {
                "method_invocation" => [syntax.field(node, "object"), ""],
                _ => [syntax.text(node), node.child(0).map_or("", |first| syntax.text(first))],
            });
            let names = names.filter(|name| {
                name.len() < 200
                    && !declared.contains(name)
                    && name.chars().all(|c| c.is_alphanumeric() || "._$".contains(c))
            });
            let names: std::collections::BTreeSet<String> =
                names.map(|name| name.replace('.', "/")).collect();
            let root = file
                .folder()
                .ancestors()
                .nth(package(&syntax).0.iter().count())
                .unwrap_or(file.folder());
            let packages =
                names.iter().map(|name| root.join(name)).filter(|folder| folder.is_dir());
            let folders: Vec<PathBuf> =
                packages.chain([root.into(), file.folder().into()]).collect();
            Ok(folders
                .iter()
                .flat_map(|folder| names.iter().map(|name| folder.join(format!("{name}.java"))))
                .collect())
        })
    }

    fn functions(&self, source: &Source) -> Result<Vec<Function>> {
        let ((_, methods), syntax) = (self.compile(source, IMPORTS)?, parse(&source.text));
        let definitions = syntax.all(&["method_declaration"], &[]);
        let found = methods.lines().filter_map(|line| {
            let fields: Vec<&str> = line.split('\t').collect();
            let [class, name, returns, parameters @ ..] = &fields[..] else { return None };
            let own = definitions.iter().filter(|&&node| syntax.field(node, "name") == *name);
            Some(Function {
                owners: class.rsplit('.').next()?.split('$').map(String::from).collect(),
                name: name.to_string(),
                is_constructor: *name == CONSTRUCTOR,
                types: parameters.iter().step_by(2).map(|kind| kind.to_string()).collect(),
                parameters: parameters
                    .iter()
                    .skip(1)
                    .step_by(2)
                    .map(|name| name.to_string())
                    .collect(),
                returns: returns.to_string(),
                text: own.map(|&node| syntax.text(node)).collect(),
                callee: class.to_string(),
                ..Function::default()
            })
        });
        Ok(found.collect())
    }

    fn driver(&self, source: &Source, calls: &Calls, build: Build) -> Result<Launch> {
        let each = calls.all().map(|call| {
            let changes = call.changes.map_or(-1, |place| place as i64);
            let (name, count) = (&call.function.name, call.arguments.len());
            format!("{} {name} {count} {changes} {}", call.name, call.result)
        });
        let each: Vec<String> = each.collect();
        let words = ["SolverlabDriver", &calls.first.function.callee];
        let words: Vec<&str> = words.into_iter().chain(each.iter().map(String::as_str)).collect();
        let used = source.uses()?.into_iter().map(|path| Source::read(&path, &Java));
        let is_stateless = !has_state(&source.text)
            && used.collect::<Result<Vec<_>>>()?.iter().all(|own| !has_state(&own.text));
        Ok(Launch {
            is_stateless,
            ..launch(source, self.compile(source, IMPORTS)?.0, build, &words)?
        })
    }

    fn program(&self, source: &Source, build: Build) -> Result<Launch> {
        let imports =
            if source.needs_assume() { "import static solverlab.Assumption.*; " } else { "" };
        let (classes, methods) = self.compile(source, imports)?;
        let mains = methods.lines().filter_map(|line| Some(line.split_once("\tmain\tstatic ")?.0));
        let stem = source.path.file_stem().unwrap_or_default().to_string_lossy();
        let main = mains.max_by_key(|class| (class.ends_with(&*stem), class.ends_with("Main")));
        launch(
            source,
            classes,
            build,
            &[main.ok_or_else(|| source.fault("it has no method `main`"))?],
        )
    }

    fn template(&self) -> &'static str {
        include_str!("template.txt")
    }

    fn empty_program(&self) -> &'static str {
        "class Main { public static void main(String[] args) {} }"
    }
}

#[cfg(test)]
mod tests {
    use super::has_state;

    #[test]
    fn only_a_lasting_field_that_can_change_is_state() {
        for (members, is_state) in [
            ("Map<Integer, Integer> memo = new HashMap<>();", false),
            (
                "static final long MOD = 1_000_000_007L; static int[][] STEPS = new int[][] {{0, 1}, {1, 0}};",
                false,
            ),
            ("static final Map<Integer, Integer> memo = new HashMap<>();", true),
            ("static int[] memo = new int[99];", true),
            ("static int[] memo;", true),
            ("static int[] memo = {1}; void grow() { memo = Arrays.copyOf(memo, 9); }", true),
            ("static int last = -1; void keep(int n) { Solution.last = n; }", true),
            ("interface Kept { int[] ALL = new int[9]; }", true),
            ("enum Kept { ONE; int[] all = new int[9]; }", true),
        ] {
            assert_eq!(
                has_state(&format!("class Solution {{ {members} }}")),
                is_state,
                "{members}"
            );
        }
    }
}
