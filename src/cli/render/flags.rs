//! Chooses the format, and refuses flags that do not suit it.

use std::path::Path;

use crate::cli::arguments::Render;
use crate::cli::format::Format;
use crate::cli::{source, terminal};
use crate::diagnostic::{Diagnostic, Error};

/// The format from `--format`, or else from the extension of the one output `file`, or else SVG.
pub(super) fn choose_format(arguments: &Render, file: Option<&Path>) -> Result<Format, Error> {
    let format = match file {
        Some(file) => format_for_file(arguments.format, file)?,
        None => arguments.format.unwrap_or(Format::Svg),
    };
    refuse_idle_flags(arguments, format)?;
    #[cfg(feature = "raster")]
    if format == Format::Gif && arguments.fps.is_some_and(|fps| fps > crate::render::gif::HIGHEST_FPS) {
        let error = Diagnostic::new("browsers play a GIF at no more than 50 frames a second");
        return Err(error.hint("lower --fps, or write an MP4").into());
    }
    if format.is_raster() && file.is_some_and(source::is_standard) && terminal::stdout_is_terminal() {
        let error = Diagnostic::new(format!("a terminal cannot show {format}"));
        return Err(error.hint("name a file with -o, or redirect the output").into());
    }
    Ok(format)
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

/// Fails with every flag that was given and has no effect on the format.
fn refuse_idle_flags(arguments: &Render, format: Format) -> Result<(), Error> {
    let mut mistakes = Vec::new();
    let mut refuse = |flag: &str, hint: &str| {
        mistakes.push(Diagnostic::new(format!("{flag} has no effect on {format}")).hint(hint));
    };
    if arguments.at.is_some() && !format.can_be_still() {
        refuse("--at", "a still is an SVG or a PNG");
    }
    if arguments.scale.is_some() && !format.is_raster() {
        refuse("--scale", "it is for PNG, GIF and MP4; set `figure.width` instead");
    }
    if arguments.fps.is_some() && !format.is_video() {
        refuse("--fps", "it is for GIF and MP4");
    }
    Error::unless_empty(mistakes)
}
