//! C and C++.

mod call;
mod declarations;

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
    sync::Mutex,
};

use call::{c_calls, cpp_calls};

use super::{
    call::{Calls, Function},
    language::{Language, Source},
    recipe::{self, Recipe},
    syntax::Syntax,
};
use crate::{
    catalog::Build,
    error::Result,
    toolchain::{counter, layout::SHIFTS},
    worker::{Launch, MEMORY_MIB, execute},
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum C {
    Plain,
    PlusPlus,
}

const ALL_HEADERS: &str = "bits/stdc++.h";

impl C {
    fn file(self, stem: &str) -> String {
        format!("{stem}.{}", self.extensions()[0])
    }

    /// The compiler, with the flags of every build.
    fn compiler(self, source: &Source) -> Result<Command> {
        let (variable, usual, standard, package) = match self {
            Self::Plain => ("CC", "cc", "-std=gnu17", "GCC or Clang"),
            Self::PlusPlus => ("CXX", "c++", "-std=gnu++2b", "g++ or Clang"),
        };
        let mut command = Command::new(recipe::find(
            env::var_os(variable).unwrap_or(usual.into()),
            package,
            source,
        )?);
        command
            .args([standard, "-w", "-DONLINE_JUDGE", "-pthread", "-iquote"])
            .arg(source.folder())
            .args(source.include.iter().flat_map(|folder| ["-I".as_ref(), folder.as_os_str()]));
        Ok(command)
    }

    /// The files of every build, and its compiler.
    fn start(self, source: &Source) -> Result<(Recipe, Command)> {
        let mut command = self.compiler(source)?;
        let mut recipe = Recipe::new(source, command.get_program().as_ref(), "--version")?
            .file(self.file("solution"), source.bytes.clone());
        // A repository's catch-all header is often left behind, and the judge's own replace it.
        for header in source.missing().iter().filter(|name| {
            !name.contains("..") && !name.starts_with('/') && !name.contains("testlib")
        }) {
            recipe = recipe.file(Path::new("absent").join(header), "");
        }
        command.args(["-iquote", "absent"]);
        Ok((recipe, command))
    }

    /// The user's own code, as the preprocessor leaves it.
    fn code(self, source: &Source) -> Result<String> {
        let (recipe, mut command) = self.start(source)?;
        recipe.key("preprocessed").text(|folder| {
            let (all, mut is_own) =
                (recipe::run(command.arg("-E").arg(self.file("solution")), folder, source)?, true);
            let own = all.split_inclusive('\n').filter(|line| {
                // The flags of a line marker: 1 and 2 change the file, and 3 is a system header or its macro.
                let flags =
                    line.strip_prefix("# ").and_then(|marker| Some(marker.rsplit_once('"')?.1));
                if let Some(flags) = flags.filter(|flags| flags.contains(['1', '2'])) {
                    is_own = !flags.contains('3');
                }
                is_own && !line.starts_with('#')
            });
            Ok(own.collect())
        })
    }

    fn parse(self, code: &str) -> Syntax<'_> {
        Syntax::new(
            if self == Self::Plain { tree_sitter_c::LANGUAGE } else { tree_sitter_cpp::LANGUAGE },
            code,
        )
    }

    /// A folder with GCC's catch-all header, compiled with these flags.
    ///
    /// Only a file's first include can use the compiled header. Any other finds the plain one beside it, which
    /// leads on to the compiler's own.
    fn precompiled(self, source: &Source, flags: &[&str]) -> Result<PathBuf> {
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let all = Source::of("all.h", &format!("#include <{ALL_HEADERS}>\n"), source.language);
        let (mut command, _turn) = (self.compiler(&all)?, ONE_AT_A_TIME.lock());
        let recipe = Recipe::of_tool(command.get_program().as_ref(), "--version")?
            .key(flags)
            .file("bits/all.h", all.text.clone())
            .file(ALL_HEADERS, format!("#include_next <{ALL_HEADERS}>\n"));
        recipe.make(|folder| {
            recipe::run(
                command.args(flags).args([
                    "-x",
                    "c++-header",
                    "bits/all.h",
                    "-o",
                    &format!("{ALL_HEADERS}.gch"),
                ]),
                folder,
                &all,
            )
            .map(drop)
        })
    }

    fn compile(
        self,
        source: &Source,
        (recipe, mut command): (Recipe, Command),
        flags: &[String],
        build: Build,
    ) -> Result<Launch> {
        let own: &[&str] = match build {
            Build::Strict => {
                &["-O1", "-g1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
            }
            Build::Counting => &counter::C_FLAGS,
            _ => &["-O2"],
        };
        let wants_all = flags.contains(&self.file("driver"))
            || source.uses()?.iter().any(|path| path.ends_with(ALL_HEADERS));
        let is_shifted = matches!(build, Build::Shifted(_));
        let is_counted = build == Build::Counting;
        let recipe = recipe.file("shift.S", include_str!("shift.S"));
        let recipe = recipe.key((own, flags, is_shifted, is_counted.then_some(counter::SOURCE)));
        let folder = recipe.make(|folder| {
            let can_precompile = self == Self::PlusPlus && build != Build::Recording;
            let header =
                (can_precompile && wants_all).then(|| self.precompiled(source, own).ok()).flatten();
            // The layouts are all linked from one object file.
            let output: &[&str] = if is_shifted {
                &["-r", "-nostdlib", "-o", "worker.o"]
            } else {
                &["-o", "worker", "-lm"]
            };
            command.args(own).args(flags).args(output);
            if is_counted {
                command.arg("-DSOLVERLAB_COUNTS").args(counter::link_flags(folder)?);
            }
            let with_header = header.map(|header| {
                let mut quick = Command::new(command.get_program());
                recipe::attempt(quick.arg("-I").arg(header).args(command.get_args()), folder)
            });
            // A file is refused only as it would be without our header.
            let built = match with_header.transpose()? {
                Some(Ok(said)) => Ok(said),
                _ => recipe::attempt(&mut command, folder)?,
            };
            built.map(drop).map_err(|complaints| {
                match complaints.contains("libasan") || complaints.contains("clang_rt") {
                    true => source.fault(
                        "the compiler has no sanitizers. Install them, or pass --no-sanitizers",
                    ),
                    false => recipe::refusal(&command, &complaints, source),
                }
            })?;
            if is_counted {
                let copy = folder.join(self.file("solution"));
                counter::write_table(&folder.join("worker"), &|file, line| {
                    source.place(if file == copy { &source.path } else { file }, line)
                })?;
            }
            for shift in SHIFTS.into_iter().filter(|_| is_shifted) {
                let mut link = self.compiler(source)?;
                link.args([&format!("-DSHIFT={shift}"), "shift.S", "worker.o", "-lm", "-o"]);
                recipe::run(link.arg(recipe::executable(Build::Shifted(shift))), folder, source)?;
            }
            Ok(())
        })?;
        let mut launch =
            Launch { stack_mib: 256, ..Launch::new([folder.join(recipe::executable(build))]) };
        // The sanitizer reserves terabytes, so the system cannot limit its memory. A judge minds no leaks.
        if build == Build::Strict {
            let options = format!(
                "detect_leaks=0:handle_abort=1:print_legend=0:hard_rss_limit_mb={MEMORY_MIB}"
            );
            launch.env = vec![
                ("ASAN_OPTIONS".into(), options),
                ("UBSAN_OPTIONS".into(), "print_stacktrace=1".into()),
            ];
            launch.limits_itself = true;
        }
        Ok(launch)
    }
}

impl Language for C {
    fn name(&self) -> &'static str {
        self.extensions()[0]
    }

    fn extensions(&self) -> &'static [&'static str] {
        match self {
            Self::Plain => &["c"],
            Self::PlusPlus => &["cpp", "cc", "cxx", "c++", "h", "hpp", "hh"],
        }
    }

    fn has(&self, build: Build) -> bool {
        matches!(
            build,
            Build::Plain | Build::Shifted(_) | Build::Strict | Build::Counting | Build::Recording
        )
    }

    fn uses(&self, source: &Source) -> Result<Vec<PathBuf>> {
        let (mut command, language) =
            (self.compiler(source)?, if *self == Self::Plain { "c" } else { "c++" });
        command.args(["-M", "-MG", "-MT", "all", "-x", language, "-"]).current_dir(source.folder());
        let done = execute(&mut command, &source.bytes, recipe::BUILD_LIMIT)?;
        // If the file is at fault, the build will say how.
        Ok(recipe::prerequisites(&String::from_utf8_lossy(&done.stdout), source))
    }

    fn functions(&self, source: &Source) -> Result<Vec<Function>> {
        Ok(declarations::functions(*self == Self::Plain, &self.parse(&self.code(source)?)))
    }

    fn driver(&self, source: &Source, calls: &Calls, build: Build) -> Result<Launch> {
        let (code, (recipe, command)) = (self.code(source)?, self.start(source)?);
        let syntax = self.parse(&code);
        let functions = declarations::functions(*self == Self::Plain, &syntax);
        let (driver, call) = match self {
            Self::Plain => (include_str!("driver.c"), c_calls(calls, &functions)),
            Self::PlusPlus => (include_str!("driver.cpp"), cpp_calls(calls)),
        };
        let recipe = recipe
            .file(self.file("driver"), driver)
            .file("call.h", call)
            .file("serve.h", include_str!("serve.h"))
            .file("threads.h", include_str!("threads.h"));
        let defined = syntax
            .all(&["struct_specifier", "class_specifier"], &[])
            .into_iter()
            .filter(|node| node.child_by_field_name("body").is_some());
        let own = defined
            .map(|node| syntax.field(node, "name"))
            .chain(functions.iter().map(|function| function.name.as_str()))
            .filter(|name| ["ListNode", "TreeNode", "assume"].contains(name));
        let flags: Vec<String> = own
            .map(|node| format!("-DSOLVERLAB_HAS_{node}"))
            .chain(["-D_GNU_SOURCE".into(), self.file("driver")])
            .collect();
        self.compile(source, (recipe, command), &flags, build)
    }

    fn program(&self, source: &Source, build: Build) -> Result<Launch> {
        let (mut recipe, command) = self.start(source)?;
        recipe = recipe.file(self.file("threads"), include_str!("threads.h"));
        let linked = source.linked.iter().map(|path| path.display().to_string());
        let mut flags: Vec<String> = [self.file("solution")].into_iter().chain(linked).collect();
        // Every file would get the header that records, and only one may.
        flags.extend((build != Build::Recording).then(|| self.file("threads")));
        if source.needs_assume() {
            recipe = recipe.file("assume.h", include_str!("assume.h"));
            flags.extend(["-include".into(), "assume.h".into()]);
        }
        if build == Build::Recording {
            recipe = recipe.file("choices.h", include_str!("choices.h"));

            flags.extend(["-include".into(), "choices.h".into()]);
            if let Some(testlib) = source.uses()?.iter().find(|path| path.ends_with("testlib.h")) {
                let testlib = Source::read(testlib, source.language)?;
                let recorded = "long long nextBits(int bits) { return bits > 48 ? ownBits(bits) : \
                                solverlab_choose(ownBits(bits), 0, (1LL << bits) - 1); } long long ownBits(int bits) {";
                recipe = recipe.file(
                    "solverlab_testlib.h",
                    testlib.text.replace("long long nextBits(int bits) {", recorded),
                );
                flags.push("-DSOLVERLAB_TESTLIB".into());
            }
        }
        self.compile(source, (recipe, command), &flags, build)
    }

    fn template(&self) -> &'static str {
        match self {
            Self::Plain => include_str!("template.c.txt"),
            Self::PlusPlus => include_str!("template.cpp.txt"),
        }
    }

    fn empty_program(&self) -> &'static str {
        match self {
            Self::Plain => "int main(void) { return 0; }",
            Self::PlusPlus => "#include <iostream>\nint main() { std::cout << std::flush; }",
        }
    }
}
