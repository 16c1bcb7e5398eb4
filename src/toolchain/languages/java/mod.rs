//! Java. Reflection finds the method, and the types of its parameters.

use std::{env, ffi::OsString, fs, path::PathBuf, process::Command};

use walkdir::WalkDir;

use crate::{
    error::{Error, Result},
    toolchain::{
        cache::{self, Recipe},
        language::{Build, Call, Function, Language},
        outline,
        source::{Source, regex},
    },
    worker::{Launch, MEMORY_MIB},
};

pub(super) struct Java;

/// A class of the solution's own package hides any that is imported with a star.
const IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
                       import java.util.regex.*; import java.math.*; import javafx.util.*; import solverlab.*; ";

impl Java {
    /// The folder of the compiled classes, and a line for each method as the driver describes it.
    fn compile(&self, source: &Source, imports: &str) -> Result<(PathBuf, String)> {
        let javac = cache::find("javac", "a JDK, 11 or later", source)?;
        let code = outline::code_only(&source.text);
        let package = regex(r"\A\s*package\s+([\w.\s]+);").captures(&code);
        // They go on an existing line, so that all line numbers stay the user's.
        let with_imports = |file: &Source| {
            let end = regex(r"\A\s*package\s[^;]+;")
                .find(&outline::code_only(&file.text))
                .map_or(0, |found| found.end());
            [&file.text[..end], imports, &file.text[end..]].concat()
        };
        let public = regex(r"\bpublic\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+(\w+)");
        let mut outermost =
            outline::items(&code).into_iter().filter(|item| item.headers.len() == 1);
        let name = outermost.find_map(|item| Some(public.captures(item.header())?[1].to_string()));
        let file = format!("{}.java", name.as_deref().unwrap_or("solution"));

        // javac compiles what is on the source path only if it is needed.
        let home: PathBuf = package.iter().flat_map(|found| outline::words(&found[1])).collect();
        let root = source
            .folder()
            .ancestors()
            .nth(home.iter().count())
            .filter(|_| source.folder().ends_with(&home));
        let mut recipe = Recipe::new(self, source, &javac)
            .file(&file, with_imports(source))
            .file("SolverlabDriver.java", include_str!("SolverlabDriver.java"))
            .file("near/javafx/util/Pair.java", include_str!("Pair.java"))
            .file("near/solverlab/ListNode.java", include_str!("ListNode.java"))
            .file("near/solverlab/TreeNode.java", include_str!("TreeNode.java"));
        for near in self.beside(source).iter().filter(|near| near.folder() == source.folder()) {
            recipe = recipe
                .file(PathBuf::from("near").join(&home).join(near.name()), with_imports(near));
        }
        let root = root.filter(|_| package.is_some());
        let search =
            env::join_paths(["near".as_ref()].into_iter().chain(root)).unwrap_or("near".into());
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
            cache::run(
                compile.arg("-sourcepath").arg(&search).args(["SolverlabDriver.java", &file]),
                folder,
                source,
            )?;

            let classes = folder.join("classes");
            let declared: Vec<String> = regex(r"\b(?:class|enum|record)\s+(\w+)")
                .captures_iter(&code)
                .map(|found| found[1].into())
                .collect();
            let own = WalkDir::new(classes.join(&home))
                .max_depth(1)
                .sort_by_file_name()
                .into_iter()
                .flatten()
                .filter_map(|entry| {
                    let class = entry.file_name().to_str()?.strip_suffix(".class")?;
                    let is_own =
                        class.split('$').all(|part| declared.iter().any(|name| name == part));
                    is_own.then(|| home.join(class).to_string_lossy().replace(['/', '\\'], "."))
                });
            let mut describe = Command::new(cache::find("java", "a JDK, 11 or later", source)?);
            let methods = cache::run(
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

fn launch(source: &Source, classes: PathBuf, words: &[&str]) -> Result<Launch> {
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
    let java = cache::find("java", "a JDK, 11 or later", source)?.into_os_string();
    let all = [java]
        .into_iter()
        .chain(options.map(OsString::from))
        .chain([classes.into()])
        .chain(words.iter().map(OsString::from));
    Ok(Launch { limits_itself: true, has_jit: true, ..Launch::new(all) })
}

impl Language for Java {
    fn extensions(&self) -> &'static [&'static str] {
        &["java"]
    }

    /// The classes of its folder that it names and does not declare, and those that it imports from its project.
    fn imports(&self, source: &Source) -> Vec<PathBuf> {
        let code = Source::of("", &outline::code_only(&source.text));
        let declared = code.mentions(r"\b(?:class|interface|enum|record)\s+(\w+)");
        let mut named = code.mentions(r"\b(\p{Lu}\w*)");
        named.retain(|name| !declared.contains(name));
        named.sort_unstable();
        named.dedup();
        let depth = code
            .mentions(r"\bpackage\s+([\w.]+)")
            .pop()
            .map_or(0, |package| package.split('.').count());
        let root = source.folder().ancestors().nth(depth).unwrap_or(source.folder());
        let packages = code
            .mentions(r"\bimport\s+(?:static\s+)?((?:[a-z_]\w*\.)+)")
            .into_iter()
            .map(|package| root.join(package.replace('.', "/")));
        let folders: Vec<PathBuf> =
            packages.filter(|folder| folder.is_dir()).chain([source.folder().into()]).collect();
        folders
            .iter()
            .flat_map(|folder| named.iter().map(|name| folder.join(format!("{name}.java"))))
            .collect()
    }

    fn functions(&self, source: &Source, names: &[String]) -> Result<Vec<Function>> {
        let (_, methods) = self.compile(source, IMPORTS)?;
        let found = methods.lines().filter_map(|line| {
            let words: Vec<String> = line.split(' ').map(String::from).collect();
            let [class, name, _, parameters @ ..] = &words[..] else { return None };
            names.contains(name).then(|| Function {
                owners: class
                    .rsplit('.')
                    .next()
                    .unwrap_or_default()
                    .split('$')
                    .map(String::from)
                    .collect(),
                name: name.clone(),
                parameters: parameters.into(),
                optional: 0,
                callee: class.clone(),
                written: Vec::new(),
            })
        });
        Ok(found.collect())
    }

    fn driver(&self, source: &Source, call: &Call, _: Build) -> Result<Launch> {
        let changes = call.changes.map_or("-1".into(), |place| place.to_string());
        let words = [
            "SolverlabDriver",
            &call.function.callee,
            &call.function.name,
            &call.arguments.len().to_string(),
            &changes,
        ];
        launch(source, self.compile(source, IMPORTS)?.0, &words)
    }

    fn program(&self, source: &Source, _: Build) -> Result<Launch> {
        let (classes, methods) = self.compile(source, "")?;
        let mains = methods.lines().filter_map(|line| Some(line.split_once(" main main")?.0));
        let stem = source.path.file_stem().unwrap_or_default().to_string_lossy();
        let main = mains.max_by_key(|class| (class.ends_with(&*stem), class.ends_with("Main")));
        launch(source, classes, &[main.ok_or_else(|| source.fault("it has no method `main`"))?])
    }

    fn template(&self) -> &'static str {
        include_str!("template.txt")
    }

    fn empty_program(&self) -> &'static str {
        "class Main { public static void main(String[] args) {} }"
    }
}
