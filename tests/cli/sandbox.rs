//! A temporary folder to run `lobshot` in. Other test targets share this file, and each uses a part.
#![allow(dead_code)]

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub const LOBSHOT: &str = env!("CARGO_BIN_EXE_lobshot");

/// Range 250 sin 2θ, so the shots leave at 15° and 75°, and fly for 10 sin θ = 2.588 s and 9.659 s.
pub const LEVEL: &str = "[weapon]\nspeed = 50\ngravity = 10\n[target]\nposition = [125, 0]\n";

pub const MOVING: &str = r#"
title = "Moving"
weapon = { speed = 600, gravity = 400 }
target = { position = [450, 0], velocity = [100, 100], gravity = 50 }
"#;

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        for (name, text) in files {
            sandbox.write(name, text);
        }
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), text).unwrap();
    }

    /// Saves as editors do that never write in place.
    pub fn write_by_rename(&self, name: &str, text: &str) {
        self.write("swap", text);
        std::fs::rename(self.path("swap"), self.path(name)).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    /// Every file, hidden ones too.
    pub fn files(&self) -> Vec<String> {
        let entries =
            walkdir::WalkDir::new(self.0.path()).sort_by_file_name().into_iter().map(Result::unwrap);
        let name = |entry: walkdir::DirEntry| {
            entry.path().strip_prefix(self.0.path()).unwrap().to_string_lossy().replace('\\', "/")
        };
        entries.filter(|entry| !entry.file_type().is_dir()).map(name).collect()
    }

    /// `lobshot` with these space-separated arguments.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(LOBSHOT);
        command.args(arguments.split(' ').filter(|word| !word.is_empty())).current_dir(self.0.path());
        command.env_remove("NO_COLOR").env_remove("CLICOLOR").env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.command(arguments).output().unwrap().into()
    }

    pub fn pipe(&self, arguments: &str, stdin: &str) -> Ran {
        assert_cmd::Command::from_std(self.command(arguments)).write_stdin(stdin).output().unwrap().into()
    }

    /// Starts `lobshot watch`, and gives the address that it prints.
    pub fn watch(&self, arguments: &str) -> (Running, String) {
        let mut command = self.command(&format!("watch --no-open {arguments}"));
        let mut running = Running(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let url = BufReader::new(running.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        (running, url)
    }
}

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }
}

impl Ran {
    #[track_caller]
    pub fn ok(self) -> Self {
        self.ends(0, "")
    }

    /// Has this exit status, and says this on stderr.
    #[track_caller]
    pub fn ends(self, status: i32, words: &str) -> Self {
        assert!(
            self.status == Some(status) && self.stderr.contains(words),
            "wanted {status}, {words:?}: {self:#?}"
        );
        self
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    /// The cells of the first line of a table that has all these words.
    #[track_caller]
    pub fn row(&self, words: &[&str]) -> Vec<&str> {
        let line = self.stdout.lines().find(|line| words.iter().all(|word| line.contains(word)));
        let line = line.unwrap_or_else(|| panic!("no row has {words:?}:\n{}", self.stdout));
        line.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).collect()
    }
}

/// A process that does not outlive its test.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Waits for something that must happen. Only a failing test waits long.
#[track_caller]
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(60);
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(Instant::now() < deadline, "this never happened: {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}
