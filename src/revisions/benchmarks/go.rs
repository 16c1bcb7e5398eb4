//! `go test -bench`, taken apart so that each benchmark runs alone and the layout can be shuffled.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::{commands::compare::benchmarks::Job, executor::Call};
use crate::{
    error::{Error, Result},
    toolchain::layout::{self, Layout, Linker, Relink},
};

/// `go test -exec` hands this script each test program. It keeps the program, its folder and its arguments.
const KEEP: &str = r#"set -e
place="$(dirname "$0")/$(pwd | cksum | tr ' ' -)"
mkdir -p "$place"
cp "$1" "$place/next"
mv "$place/next" "$place/program"
shift
printf '%s\0' "$PWD" "$@" >"$place/words"
"#;

/// What follows `go test`, if the command is that alone and asks for benchmarks.
pub(super) fn flags(command: &str) -> Option<&str> {
    let flags = command.trim().strip_prefix("go test ").filter(|_| cfg!(unix))?;
    let is_alone = ["&&", "||", ";", "\n", "-exec"].iter().all(|sign| !flags.contains(sign));
    let asks = |word: &str| word.trim_start_matches('-').split('=').next() == Some("bench");
    (is_alone && flags.split(' ').any(asks)).then_some(flags)
}

struct Tests {
    call: Call,
    flags: String,
    /// Where the programs are kept.
    folder: PathBuf,
}

impl Tests {
    /// Builds the programs, and returns the folder of each.
    fn build(&self, more_flags: &str) -> Result<Vec<PathBuf>> {
        let keep = format!("sh '{}'", self.folder.join("keep.sh").display());
        let call = self.call.clone().setting("SOLVERLAB_EXEC", Some(keep.into()));
        call.in_shell(&format!("go test -exec \"$SOLVERLAB_EXEC\" {more_flags} {}", self.flags))
            .output()?;
        let entries = self.folder.read_dir().map_err(Error::file("read", &self.folder))?.flatten();
        let mut places: Vec<PathBuf> =
            entries.map(|entry| entry.path()).filter(|path| path.is_dir()).collect();
        places.sort();
        Ok(places)
    }
}

impl Relink for Tests {
    /// It takes Go 1.25. At its usual alignment of 32 bytes, a loop would get only two of its four places.
    fn lay_out(&self, Layout { seed, .. }: Layout) -> Result<u64> {
        let places =
            self.build(&format!("-vet=off -ldflags='-randlayout={} -funcalign=16'", seed + 1))?;
        places
            .iter()
            .try_fold(0, |all, place| Ok(all ^ layout::fingerprint(&place.join("program"))?))
    }

    fn can_shift(&self) -> bool {
        false
    }
}

/// `call` runs in `here`, and `scratch` lasts as long as the jobs.
pub(super) fn jobs(
    call: &Call,
    flags: &str,
    (here, scratch): (&Path, &Path),
) -> Result<(Vec<Job>, Option<Linker>)> {
    let tests =
        Tests { call: call.clone(), flags: flags.into(), folder: scratch.join(".programs") };
    fs::create_dir(&tests.folder)
        .and_then(|()| fs::write(tests.folder.join("keep.sh"), KEEP))
        .map_err(Error::file("write to", &tests.folder))?;
    let mut jobs = Vec::new();
    for place in tests.build("")? {
        let words = fs::read_to_string(place.join("words")).map_err(Error::file("read", &place))?;
        let mut words = words.split_terminator('\0');
        let folder = Path::new(words.next().unwrap_or_default());
        let program = Call::new(call.about.clone(), folder).with([place.join("program")]);
        // The user's flags come first, so that ours win. Their tests run only here.
        let program =
            program.with(words.filter(|word| *word != "-test.v=test2json")).with(["-test.count=1"]);
        let once = program.with(["-test.benchtime=1x", "-test.cpu=1"]).output()?;
        let package = match folder.strip_prefix(here).map(|inside| inside.to_string_lossy()) {
            Ok(inside) if inside.is_empty() => String::new(),
            Ok(inside) => format!("{inside}."),
            Err(_) => format!("{}.", folder.strip_prefix(scratch).unwrap_or(folder).display()),
        };
        let names = once.lines().filter_map(|line| Some(line.split_once('\t')?.0.trim_end()));
        for name in names.filter(|name| name.starts_with("Benchmark")) {
            let levels: Vec<String> =
                name.split('/').map(|level| format!("^{}$", regex::escape(level))).collect();
            let one = program.with([
                "-test.run=^$",
                "-test.benchtime=10ms",
                &format!("-test.bench={}", levels.join("/")),
            ]);
            jobs.push(Job { name: Some(format!("{package}{name}")), ways: vec![one] });
        }
    }
    Ok((jobs, Some(Arc::new(tests))))
}

#[cfg(all(test, unix))]
mod tests {
    #[test]
    fn only_a_lone_go_test_with_benchmarks_is_taken_apart() {
        for (command, is_taken) in [
            ("go test -bench .", true),
            (" go test ./... -run='^$' --bench='A|B'", true),
            ("go test -benchmem", false),
            ("go test -bench . && ./other", false),
            ("cd x; go test -bench .", false),
        ] {
            assert_eq!(super::flags(command).is_some(), is_taken, "{command}");
        }
    }
}
