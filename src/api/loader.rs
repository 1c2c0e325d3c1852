//! The ways in: from a text or a file, with any overrides, to a scenario.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::assets::{self, Assets, Disk, Limit};
use crate::diagnostic::{Diagnostic, Error, Source};
use crate::figure;
use crate::input;
use crate::scenario::{self, Files, Scenario};
use crate::spec::{Bases, Flags, Layers};
use crate::text::printable;

/// Reads scenarios with the options that the command line has.
///
/// ```
/// let text = "weapon = { speed = 30, gravity = 9.81 }\ntarget.position = [100, 0]";
/// let scenario = lobshot::Loader::new().set("weapon.speed=35").parse(text)?;
/// assert_eq!(scenario.solve()?.shots.len(), 2);
/// # Ok::<(), lobshot::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Loader {
    flags: Flags,
    allow_exec: bool,
}

impl Loader {
    /// With no overrides, and commands not allowed.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lays `table.key=VALUE` over the file and all of its variants.
    #[must_use]
    pub fn set(mut self, assignment: &str) -> Self {
        self.flags.assignments.push(assignment.into());
        self
    }

    /// Adds a sweep, written as `KEY=FROM:TO:STEPS` or `KEY=a,b,c`. Those that are added replace the file's.
    #[must_use]
    pub fn sweep(mut self, sweep: &str) -> Self {
        self.flags.sweeps.push(sweep.into());
        self
    }

    /// Lets a `command` run, to predict or to aim. It can do anything, so allow it only for files that you trust.
    #[must_use]
    pub fn allow_exec(self, allow_exec: bool) -> Self {
        Self { allow_exec, ..self }
    }

    /// As [`Scenario::parse`].
    ///
    /// # Errors
    ///
    /// With every mistake found in the text and the overrides.
    pub fn parse(&self, text: &str) -> Result<Scenario, Error> {
        self.parse_among(Arc::new(Disk), text)
    }

    /// The same, with the files and programs of `assets`.
    pub(crate) fn parse_among(&self, assets: Arc<dyn Assets>, text: &str) -> Result<Scenario, Error> {
        Limit::SCENARIO.check("the text", text.len() as u64)?;
        let source = Source::new("scenario", input::normalize_marks_and_line_ends(text.into()));
        self.read(assets, &source, Path::new(&source.name)).scenario
    }

    /// As [`Scenario::load`].
    ///
    /// # Errors
    ///
    /// With every mistake found in the file and the overrides, or if the file cannot be read.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Scenario, Error> {
        self.read_file(path.as_ref()).scenario
    }

    /// Reads scenarios for a score of these kinds of predictor in place of their own.
    #[cfg(feature = "cli")]
    pub(crate) fn scoring(mut self, kinds: &[crate::spec::PredictorKind]) -> Self {
        self.flags.scored = kinds.into();
        self
    }

    /// Lays the table that `--track` gives over `target.track`.
    pub(crate) fn tracking(mut self, table: &str) -> Self {
        self.flags.track = Some(table.into());
        self
    }

    /// Reads a file on the disk.
    pub(crate) fn read_file(&self, path: &Path) -> Loaded {
        self.read_asset(Arc::new(Disk), path)
    }

    /// Reads a text as if it were a file of its name in the current folder on the disk.
    #[cfg(feature = "cli")]
    pub(crate) fn read_source(&self, source: &Arc<Source>) -> Loaded {
        self.read(Arc::new(Disk), source, Path::new(&source.name))
    }

    /// Reads a file of `assets`, which also supply the files and programs that it names.
    pub(crate) fn read_asset(&self, assets: Arc<dyn Assets>, path: &Path) -> Loaded {
        match assets::read_scenario(&*assets, path) {
            Ok(source) => self.read(assets, &source, path),
            Err(mistake) => Loaded::unreadable(mistake),
        }
    }

    fn read(&self, assets: Arc<dyn Assets>, source: &Arc<Source>, path: &Path) -> Loaded {
        let name = printable(&path.file_stem().unwrap_or_default().to_string_lossy());
        let mut bases = Bases::new(&*assets, path);
        let layers = Layers::parse(source, &self.flags, &mut bases);
        let contents = match &layers {
            Ok(layers) if layers.has_subject() => Contents::Subject,
            Ok(_) => Contents::Style,
            Err(_) => Contents::Unreadable,
        };
        let bases = bases.into_named();
        let mut files = Files::new(assets, path.parent().unwrap_or(Path::new("")), bases, self.allow_exec);
        let scenario =
            layers.and_then(|layers| scenario::check(layers, name, &figure::catalog(), &mut files));
        Loaded { scenario, inputs: files.into_named(), contents }
    }
}

/// A scenario or its mistakes, and the other files that it names, whether or not they could be read.
pub(crate) struct Loaded {
    pub scenario: Result<Scenario, Error>,
    pub inputs: Vec<PathBuf>,
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub contents: Contents,
}

/// What a file and its bases speak of, whether or not that makes a scenario.
#[derive(Clone, Copy)]
pub(crate) enum Contents {
    Unreadable,
    /// Neither a weapon nor a target.
    Style,
    Subject,
}

impl Loaded {
    /// For a scenario whose own text could not be read.
    pub fn unreadable(mistake: Diagnostic) -> Self {
        Self { scenario: Err(mistake.into()), inputs: Vec::new(), contents: Contents::Unreadable }
    }
}

#[cfg(test)]
mod tests {
    use std::io::{self, Read};
    use std::sync::Mutex;

    use serde_json::{Value, json};

    use super::*;
    use crate::assets::{Entry, Fault, Memory, Program, Remains};

    /// Files in memory, and one program. It notes what is opened and started.
    struct Noting {
        files: Memory,
        uses: Mutex<Vec<String>>,
    }

    impl Assets for Noting {
        fn entry(&self, path: &Path) -> Option<Entry> {
            self.files.entry(path)
        }

        fn identity(&self, path: &Path) -> PathBuf {
            self.files.identity(path)
        }

        fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
            self.uses.lock().unwrap().push(format!("open {}", path.file_name().unwrap().display()));
            self.files.open(path)
        }

        fn start(&self, words: &[String], folder: &Path) -> io::Result<Box<dyn Program>> {
            self.uses.lock().unwrap().push(format!("start {} in {}", words.join(" "), folder.display()));
            Ok(Box::new(Stationary))
        }
    }

    /// Predicts that the target stays at [7, 3].
    struct Stationary;

    impl Program for Stationary {
        fn exchange(&mut self, request: String) -> Result<String, Fault> {
            let request: Value = serde_json::from_str(&request).unwrap();
            let count = request["times"].as_array().unwrap().len();
            Ok(json!({ "positions": vec![[7, 3]; count] }).to_string())
        }

        fn waiting_line(&mut self) -> Option<String> {
            None
        }

        fn finish(&mut self) -> Remains {
            Remains::default()
        }
    }

    const SCENARIO: &str = "
        weapon = { flight_time = 1, gravity = 10 }
        target.track = 'walk.csv'
        [[variant]]
        name = 'Truth'
        [[variant]]
        name = 'Program'
        predictor = { kind = 'command', command = ['run', 'guess.txt'] }
    ";

    #[test]
    fn files_and_programs_come_from_the_assets() {
        let folder = Path::new("memory");
        let mut files = Memory::default();
        for (name, text) in
            [("shot.toml", SCENARIO), ("walk.csv", "t,x,y\n0,40,0\n2,60,10"), ("guess.txt", "")]
        {
            files.insert(&folder.join(name), text.as_bytes().into());
        }
        let memory = Arc::new(Noting { files, uses: Mutex::default() });
        let loaded = Loader::new().allow_exec(true).read_asset(memory.clone(), &folder.join("shot.toml"));
        assert_eq!(loaded.inputs, [folder.join("walk.csv"), folder.join("guess.txt")]);

        let shots = loaded.scenario.unwrap().solve().unwrap().shots;
        // After one second the target is halfway between the two rows.
        assert_eq!(shots[0].aim_point, [50.0, 5.0]);
        assert!((shots[1].aim_point[0] - 7.0).hypot(shots[1].aim_point[1] - 3.0) < 1e-9);
        assert_eq!(
            *memory.uses.lock().unwrap(),
            ["open shot.toml", "open walk.csv", "start run guess.txt in memory"]
        );
    }
}
