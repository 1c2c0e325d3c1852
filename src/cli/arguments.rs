//! The commands and their flags. The doc comments are the text of `--help`.

use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args, Parser, ValueHint};

use super::examples::EXAMPLES;
use super::format::Format;
use crate::api::Loader;
use crate::color::Theme;
use crate::scenario::Scenario;

/// Turns a short TOML scenario into an animated figure of a shot at a moving target, and tells you whether
/// the shot hits and why not.
#[derive(Parser)]
#[command(
    name = "lobshot",
    version,
    // Only the command that is named has its flags built.
    defer = true,
    after_help = "\
Examples:
  lobshot new first                       Write first.toml, a scenario to start from
  lobshot render first.toml               Draw first.svg
  lobshot watch first.toml                Preview it in a browser while you edit
  lobshot solve first.toml                Print each shot's angle, time and outcome
  lobshot score first.toml --predictors linear,kalman

Exit status: 0 done, 1 a requested check failed, 2 bad input or any other error."
)]
pub(super) enum Command {
    /// Draw scenarios as SVG, PNG, GIF, MP4 or an HTML player
    Render(Render),
    /// Print every shot's aim and outcome
    Solve(Solve),
    /// Compare predictors over many launches, and name the cause of their misses
    Score(Score),
    /// Preview a scenario in a browser, and redraw it whenever it is saved
    Watch(Watch),
    /// Write a scenario to start from: a commented one, any of the gallery's, or one that suits a recording
    New(New),
    /// Print every phrase of a figure and its player, as a table to translate
    #[command(after_help = "Example:\n  lobshot words > german.toml")]
    Words,
    /// Print the scenario format as a JSON Schema, from which an editor can complete and check keys
    #[command(after_help = "Example:\n  lobshot schema > lobshot.schema.json")]
    Schema,
    /// Print a script that completes commands and flags in a shell
    #[command(after_help = "\
Examples:
  source <(lobshot completions bash)
  lobshot completions fish > ~/.config/fish/completions/lobshot.fish")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  lobshot render first.toml                             Write first.svg beside it
  lobshot render first.toml -o first.gif --theme dark
  lobshot render first.toml -o first.svg -o first.gif   Several formats at once
  lobshot render first.toml -o still.png --at 1.5 --scale 2
  lobshot render first.toml --sweep weapon.speed=700:500
  lobshot render scenarios -o output                    A whole folder, keeping its structure
  lobshot render scenarios -o output --check            In CI: fail if a figure is stale
  lobshot render - < first.toml > first.svg")]
pub(super) struct Render {
    /// Scenarios, folders of them, or `-` for stdin
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// A file, a folder, or `-` for stdout; may be repeated [default: beside each input]
    #[arg(short, long, value_name = "OUT")]
    pub output: Vec<PathBuf>,
    /// [default: from OUT's extension, or else svg]
    #[arg(long, ignore_case = true)]
    pub format: Option<Format>,
    #[command(flatten)]
    pub appearance: Appearance,
    /// Draw a still, this far into the animation or at its `end`, as SVG or PNG [default for PNG: end]
    #[arg(long, value_name = "SECONDS", value_parser = parse_moment, allow_negative_numbers = true)]
    pub at: Option<Moment>,
    /// Pixels to each of the figure's own, for PNG, GIF and MP4 [default: 1]
    #[arg(long, value_name = "FACTOR", value_parser = parse_scale, allow_negative_numbers = true)]
    pub scale: Option<f64>,
    /// Frames a second [default: 25 for GIF, 30 for MP4]
    #[arg(long, value_name = "RATE", value_parser = parse_fps, allow_negative_numbers = true)]
    pub fps: Option<f64>,
    /// Write nothing, and exit with 1 if an output is stale or missing
    #[arg(long)]
    pub check: bool,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  lobshot solve first.toml
  lobshot solve first.toml --set weapon.speed=450 --set predictor.kind=hold
  lobshot solve first.toml --sweep target.position.x=100:800:15 --csv > table.csv
  lobshot solve - --json < first.toml")]
pub(super) struct Solve {
    /// A scenario, or `-` for stdin
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: PathBuf,
    #[command(flatten)]
    pub printing: Printing,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  lobshot score first.toml --set fire.count=200
  lobshot score patrol.toml zigzag.toml --predictors linear,turn,kalman
  lobshot score zigzag.toml --predictors linear --sweep predictor.window=0.1:1:10
  lobshot score zigzag.toml --predictors linear,kalman --against linear --seeds 10
  lobshot score mine.toml --allow-exec --min-hit-rate 0.8")]
pub(super) struct Score {
    /// Scenarios, folders of them, or `-` for stdin
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Score these kinds of predictor in place of the scenario's own
    #[arg(long, value_name = "KIND,...", value_delimiter = ',')]
    pub predictors: Vec<String>,
    /// Compare each row with this predictor or variant, and say whether it is better
    #[arg(long, value_name = "NAME")]
    pub against: Option<String>,
    /// Pool this many seeds, from the scenario's own on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1000))]
    pub seeds: u16,
    /// Fire the launches before this time, but leave them out of the count
    #[arg(long, value_name = "SECONDS", value_parser = parse_warmup, allow_negative_numbers = true)]
    pub warmup: Option<f64>,
    /// Do not look for the cause of misses, which takes more runs
    #[arg(long)]
    pub no_cause: bool,
    /// Exit with 1 if a row other than a baseline hits less often than this, from 0 to 1
    #[arg(long, value_name = "RATE", value_parser = parse_hit_rate, allow_negative_numbers = true)]
    pub min_hit_rate: Option<f64>,
    #[command(flatten)]
    pub printing: Printing,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  lobshot watch first.toml
  lobshot watch mine.toml --allow-exec --no-open --port 8000")]
pub(super) struct Watch {
    /// A scenario. Its track, its log and its scripts are watched too
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: PathBuf,
    /// Print the address, but do not open a browser
    #[arg(long)]
    pub no_open: bool,
    /// The port to serve on, at 127.0.0.1 [default: any free one]
    #[arg(long)]
    pub port: Option<u16>,
    #[command(flatten)]
    pub appearance: Appearance,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  lobshot new first && lobshot render first.toml
  lobshot new mine --from lead && lobshot watch mine.toml
  lobshot new walk --track run.csv && lobshot score walk.toml
  lobshot new walk --track '{ file = \"run.csv\", rate = 25, where = { id = 6 } }'")]
pub(super) struct New {
    /// The file to write, with or without `.toml`, or `-` for stdout. It is never overwritten
    #[arg(value_hint = ValueHint::FilePath)]
    pub name: PathBuf,
    /// Say what is in this recording, and write a scenario that shoots at it. It may be a table of keys
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub track: Option<String>,
    /// Copy this scenario of the gallery, and any files that it needs beside it
    #[arg(long, value_name = "EXAMPLE", value_parser = ExampleParser)]
    pub from: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Printing {
    /// Print JSON, at full precision
    #[arg(long)]
    pub json: bool,
    /// Print CSV, at full precision
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
}

#[derive(Args)]
pub(super) struct Appearance {
    /// In place of the scenario's `figure.theme`
    #[arg(long, ignore_case = true, value_parser = theme_parser())]
    theme: Option<Theme>,
}

impl Appearance {
    pub fn apply(&self, scenario: Scenario) -> Scenario {
        match self.theme {
            Some(theme) => scenario.with_theme(theme),
            None => scenario,
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Reading scenarios")]
pub(super) struct Reading {
    /// Override a key in the scenario and all its variants; may be repeated
    #[arg(long, value_name = "TABLE.KEY=VALUE")]
    set: Vec<String>,
    /// Run at each of a key's values, in place of the scenario's sweep; several make a grid
    #[arg(long, value_name = "KEY=FROM:TO:STEPS|KEY=A,B,C")]
    sweep: Vec<String>,
    /// Let a `command` run, to predict or to aim. It can do anything, so only for files that you trust
    #[arg(long)]
    allow_exec: bool,
}

impl Reading {
    pub fn loader(&self) -> Loader {
        let mut loader = Loader::new().allow_exec(self.allow_exec);
        for assignment in &self.set {
            loader = loader.set(assignment);
        }
        for sweep in &self.sweep {
            loader = loader.sweep(sweep);
        }
        loader
    }
}

/// Accepts the themes' names, and lists them in `--help` and in completions.
fn theme_parser() -> impl TypedValueParser<Value = Theme> {
    PossibleValuesParser::new(Theme::ALL.map(Theme::name)).map(|word| {
        Theme::ALL.into_iter().find(|theme| theme.name().eq_ignore_ascii_case(&word)).unwrap_or_default()
    })
}

/// Lists the examples in `--help` and in completions. It accepts any text, since each has several spellings.
#[derive(Clone)]
struct ExampleParser;

impl TypedValueParser for ExampleParser {
    type Value = PathBuf;

    fn parse_ref(&self, _: &clap::Command, _: Option<&Arg>, text: &OsStr) -> Result<PathBuf, clap::Error> {
        Ok(text.into())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(EXAMPLES.iter().map(|example| PossibleValue::new(example.name).help(example.title))))
    }
}

/// When a still is taken.
#[derive(Clone, Copy)]
pub(super) enum Moment {
    /// From the start of the animation.
    Seconds(f64),
    End,
}

fn parse_moment(text: &str) -> Result<Moment, &'static str> {
    if text.eq_ignore_ascii_case("end") {
        return Ok(Moment::End);
    }
    let advice = "write a number of seconds from the start, such as 1.5, or `end`";
    parse_number(text, 0.0..=f64::MAX, advice).map(Moment::Seconds)
}

fn parse_scale(text: &str) -> Result<f64, &'static str> {
    parse_number(text, f64::MIN_POSITIVE..=f64::MAX, "write a number above 0, such as 2")
}

fn parse_fps(text: &str) -> Result<f64, &'static str> {
    parse_number(text, 1.0..=240.0, "write a number from 1 to 240")
}

fn parse_warmup(text: &str) -> Result<f64, &'static str> {
    parse_number(text, 0.0..=f64::MAX, "write a number of seconds, such as 5")
}

fn parse_hit_rate(text: &str) -> Result<f64, &'static str> {
    parse_number(text, 0.0..=1.0, "write a number from 0 to 1, such as 0.8 for 80%")
}

fn parse_number(text: &str, range: RangeInclusive<f64>, advice: &'static str) -> Result<f64, &'static str> {
    match text.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => Err(advice),
    }
}
