//! Chooses the formats, and refuses flags that do not suit them.

use std::path::{Path, PathBuf};

use super::destination::Destination;
use crate::cli::arguments::Render;
use crate::cli::format::Format;
use crate::cli::source::{self, Found};
use crate::cli::terminal;
use crate::diagnostic::{Diagnostic, Error};

/// A place for figures, and their format there.
#[derive(Clone, Copy)]
pub(super) struct Outlet<'a> {
    pub destination: Destination<'a>,
    pub format: Format,
}

impl Outlet<'_> {
    pub fn output_for(self, scenario: &Found) -> PathBuf {
        self.destination.output_for(scenario, self.format)
    }
}

/// Each format is from `--format`, or else from the extension of its file, or else SVG.
pub(super) fn outlets(arguments: &Render) -> Result<Vec<Outlet<'_>>, Error> {
    let mut outlets = Vec::new();
    for destination in Destination::all(arguments)? {
        let format = match destination.file() {
            Some(file) => format_for_file(arguments.format, file)?,
            None => arguments.format.unwrap_or(Format::Svg),
        };
        outlets.push(Outlet { destination, format });
    }
    refuse_idle_flags(arguments, &outlets)?;
    for outlet in &outlets {
        refuse_unplayable(arguments, outlet.format, outlet.destination.file())?;
    }
    Ok(outlets)
}

fn refuse_unplayable(
    #[cfg_attr(not(feature = "raster"), expect(unused_variables))] arguments: &Render,
    format: Format,
    file: Option<&Path>,
) -> Result<(), Error> {
    #[cfg(feature = "raster")]
    if format == Format::Gif && arguments.fps.is_some_and(|fps| fps > crate::render::gif::HIGHEST_FPS) {
        let error = Diagnostic::new("browsers play a GIF at no more than 50 frames a second");
        return Err(error.hint("lower --fps, or write an MP4").into());
    }
    if format.is_raster() && file.is_some_and(source::is_standard) && terminal::stdout_is_terminal() {
        let error = Diagnostic::new(format!("a terminal cannot show {format}"));
        return Err(error.hint("name a file with -o, or redirect the output").into());
    }
    Ok(())
}

fn format_for_file(requested: Option<Format>, file: &Path) -> Result<Format, Error> {
    let implied = Format::of_file(file);
    if let Some(requested) = requested {
        if implied.is_some_and(|implied| implied != requested) {
            let message = format!("--format {} does not suit {}", requested.extension(), file.display());
            return Err(Diagnostic::new(message).hint("leave --format out, or change the extension").into());
        }
        return Ok(requested);
    }
    if implied.is_none()
        && let Some(extension) = file.extension()
    {
        let message = format!("{}: lobshot writes no .{} files", file.display(), extension.display());
        let hint = "end it in .svg, .png, .gif, .mp4 or .html, or in / if it is a folder";
        return Err(Diagnostic::new(message).hint(hint).into());
    }
    Ok(implied.unwrap_or(Format::Svg))
}

/// Fails with every flag that was given and has no effect on any of the formats.
fn refuse_idle_flags(arguments: &Render, outlets: &[Outlet<'_>]) -> Result<(), Error> {
    let has = |kind: fn(Format) -> bool| outlets.iter().any(|outlet| kind(outlet.format));
    let mut names: Vec<String> = outlets.iter().map(|outlet| outlet.format.to_string()).collect();
    names.dedup();
    let mut mistakes = Vec::new();
    let mut refuse = |flag: &str, hint: &str| {
        mistakes.push(Diagnostic::new(format!("{flag} has no effect on {}", names.join(" or "))).hint(hint));
    };
    if arguments.at.is_some() && !has(Format::can_be_still) {
        refuse("--at", "a still is an SVG or a PNG");
    }
    if arguments.scale.is_some() && !has(Format::is_raster) {
        refuse("--scale", "it is for PNG, GIF and MP4; set `figure.width` instead");
    }
    if arguments.fps.is_some() && !has(Format::is_video) {
        refuse("--fps", "it is for GIF and MP4");
    }
    Error::unless_empty(mistakes)
}
