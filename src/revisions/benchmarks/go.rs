//! `go test -bench`, taken apart so that each benchmark runs alone and the layout can be shuffled.

use std::{
    env, fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use indexmap::IndexSet;

use crate::{
    commands::suite::Job,
    error::{Error, Result},
    executor::Call,
    measurements,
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
        // Go takes `-C` only as its first flag.
        let first = regex::Regex::new(r#"^\s*--?C[= ]\s*('[^']*'|"[^"]*"|\S+)"#)
            .expect("the pattern is valid");
        let (folder, flags) =
            self.flags.split_at(first.find(&self.flags).map_or(0, |found| found.end()));
        call.in_shell(&format!("go test {folder} -exec \"$SOLVERLAB_EXEC\" {more_flags} {flags}"))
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
    fs::create_dir_all(&tests.folder)
        .and_then(|()| fs::write(tests.folder.join("keep.sh"), KEEP))
        .map_err(Error::file("write to", &tests.folder))?;
    let mut jobs = Vec::new();
    for place in tests.build("")? {
        let words = fs::read_to_string(place.join("words")).map_err(Error::file("read", &place))?;
        let mut words = words.split_terminator('\0');
        let folder = Path::new(words.next().unwrap_or_default());
        let program = Call { folder: folder.into(), ..call.clone() }.with([place.join("program")]);
        let asked = words.clone().filter_map(|word| word.strip_prefix("-test.cpu=")).next_back();
        // The user's flags come first, so that ours win. Their tests run only here.
        let program = program
            .with(words.filter(|word| *word != "-test.v=test2json"))
            .with(["-test.count=1", "-test.benchmem=true"]);
        let once = program.with(["-test.benchtime=1x"]).output()?;
        let package = match folder.strip_prefix(here).map(|inside| inside.to_string_lossy()) {
            Ok(inside) if inside.is_empty() => String::new(),
            Ok(inside) => format!("{inside}."),
            Err(_) => format!("{}.", folder.strip_prefix(scratch).unwrap_or(folder).display()),
        };
        for name in names(&once, asked) {
            let levels: Vec<String> =
                name.split('/').map(|level| format!("^{}$", regex::escape(level))).collect();
            let one = program.with([
                "-test.run=^$",
                "-test.benchtime=10ms",
                &format!("-test.bench={}", levels.join("/")),
            ]);
            jobs.push(Job {
                name: Some(format!("{package}{name}")),
                parameter: None,
                ways: vec![one],
            });
        }
    }
    Ok((jobs, Some(Arc::new(tests))))
}

/// The benchmarks that a run has printed. Go adds the number of processors to each name, unless that is 1.
/// The user may have `asked` for a list of such numbers.
fn names<'a>(printed: &'a str, asked: Option<&str>) -> Vec<&'a str> {
    let full: Vec<&str> = printed.lines().filter_map(measurements::go_benchmark_in).collect();
    let suffix =
        |name: &'a str| name.rsplit_once('-').filter(|(_, end)| end.parse::<u32>().is_ok());
    let is_one_processor = env::var("GOMAXPROCS").is_ok_and(|own| own == "1")
        || full.iter().any(|name| suffix(name).is_none());
    let bare = full.iter().map(|&name| match (suffix(name), asked) {
        (Some((bare, count)), Some(list))
            if count != "1" && list.split(',').any(|own| own == count) =>
        {
            bare
        }
        (Some((bare, _)), None) if !is_one_processor => bare,
        _ => name,
    });
    IndexSet::<&str>::from_iter(bare).into_iter().collect()
}

#[cfg(all(test, unix))]
mod tests {
    #[test]
    fn a_name_loses_only_its_number_of_processors() {
        let names = |all: &[&str], asked| {
            let printed: String =
                all.iter().map(|name| format!("loading... {name} \t 1\t 5 ns/op\n")).collect();
            super::names(&printed, asked).join(" ")
        };
        assert_eq!(names(&["BenchmarkA/n-2-8", "BenchmarkB-8"], None), "BenchmarkA/n-2 BenchmarkB");
        assert_eq!(names(&["BenchmarkA/n-2", "BenchmarkB"], None), "BenchmarkA/n-2 BenchmarkB");
        assert_eq!(names(&["BenchmarkA/n-2", "BenchmarkA/n-2-4"], Some("1,4")), "BenchmarkA/n-2");
    }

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
