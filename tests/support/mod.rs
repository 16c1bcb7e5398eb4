//! Runs a command line in a folder of its own.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use serde_json::Value;
use tempfile::TempDir;

pub struct Lab {
    program: PathBuf,
    env: Vec<(String, String)>,
    folder: TempDir,
}

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Lab {
    pub fn new(program: impl Into<PathBuf>, env: &[(&str, &str)]) -> Self {
        let env = env.iter().map(|(key, value)| (key.to_string(), value.to_string())).collect();
        Self { program: program.into(), env, folder: TempDir::new().unwrap() }
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// Runs the program with `args`, which are split as a shell would.
    pub fn run(&self, args: &str) -> Run {
        self.feed(args, "")
    }

    pub fn feed(&self, args: &str, stdin: &str) -> Run {
        self.start(Command::new(&self.program).args(shlex::split(args).unwrap()), stdin)
    }

    /// Runs a whole command line through the shell.
    pub fn shell(&self, line: &str) -> Run {
        self.start(Command::new("sh").args(["-c", line]), "")
    }

    fn start(&self, command: &mut Command, stdin: &str) -> Run {
        command.current_dir(self.folder.path()).envs(self.env.clone());
        command
            .env_remove("CARGO_MANIFEST_DIR")
            .env("CRITERION_HOME", self.path("target/criterion"));
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let _ = child.stdin.take().unwrap().write_all(stdin.as_bytes());
        let output = child.wait_with_output().unwrap();
        Run {
            code: output.status.code().expect("it ends by itself"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text) || self.stderr.contains(text),
            "no `{text}` in {self:#?}"
        );
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

/// The first object of a JSON array that has all of these values.
#[track_caller]
pub fn find<'a>(rows: &'a Value, values: &[(&str, &str)]) -> &'a Value {
    let mut rows = rows.as_array().expect("an array").iter();
    rows.find(|row| values.iter().all(|(key, value)| row[key] == *value))
        .unwrap_or_else(|| panic!("no row with {values:?}"))
}
