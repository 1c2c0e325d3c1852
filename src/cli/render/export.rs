//! One scenario as the bytes of one format.

use std::sync::Arc;

use crate::cli::arguments::{Moment, Render};
use crate::cli::format::Format;
use crate::cli::player::Player;
use crate::cli::progress::ProgressBar;
use crate::diagnostic::{Diagnostic, Error};
use crate::figure::Figure;
use crate::scenario::Scenario;
use crate::text::trimmed;

pub(super) fn export(
    scenario: &Arc<Scenario>,
    format: Format,
    arguments: &Render,
    #[cfg_attr(not(feature = "raster"), expect(unused_variables))] progress: &ProgressBar,
) -> Result<Export, Error> {
    match format {
        Format::Svg => svg(scenario, arguments.at),
        Format::Html => html(scenario),
        #[cfg(feature = "raster")]
        Format::Png | Format::Gif | Format::Mp4 => raster(scenario, format, arguments, progress),
        #[cfg(not(feature = "raster"))]
        Format::Png | Format::Gif | Format::Mp4 => {
            let error = Diagnostic::new(format!("this lobshot was built without {format}"));
            Err(error.hint("build it with the `raster` feature").into())
        }
    }
}

pub(super) struct Export {
    /// The contents of the output file.
    pub bytes: Vec<u8>,
    pub warnings: Vec<String>,
}

/// The animation, or a still if there is a time `at` which to take it.
fn svg(scenario: &Scenario, at: Option<Moment>) -> Result<Export, Error> {
    let figure = scenario.figure()?;
    let document = match at {
        Some(at) => figure.still_svg(seconds_into(&figure, at)?),
        None => figure.svg(),
    };
    Ok(Export { bytes: document.into_bytes(), warnings: figure.warnings().to_vec() })
}

fn html(scenario: &Arc<Scenario>) -> Result<Export, Error> {
    let player = Player::new(Arc::clone(scenario), &|| true)?;
    Ok(Export { bytes: player.page().html().into_bytes(), warnings: player.warnings().to_vec() })
}

/// A PNG, a GIF or an MP4.
#[cfg(feature = "raster")]
fn raster(
    scenario: &Scenario,
    format: Format,
    arguments: &Render,
    progress: &ProgressBar,
) -> Result<Export, Error> {
    use crate::render::raster::{Grid, lacks_family, missing_characters};

    let scale = arguments.scale.unwrap_or(1.0);
    // A size that is known to be too large is refused before any shot is solved.
    let longest_known_side = scenario.figure.width.max(scenario.figure.height.unwrap_or(0.0));
    Grid::check_side(longest_known_side, scale)?;

    let figure = scenario.figure()?;
    let mut warnings = figure.raster_warnings(scale);
    let bytes = if format.is_video() {
        video(&figure.scene.lettered_for(scale), format, scale, arguments.fps, progress, &mut warnings)?
    } else {
        figure.png(seconds_into(&figure, arguments.at.unwrap_or(Moment::End))?, scale)?
    };
    if lacks_family(&figure.scene.typeface) {
        warnings.push(
            "this machine has no family of `figure.font`, so Inter is drawn; a font file works anywhere"
                .into(),
        );
    }
    let missing = missing_characters(&figure.scene);
    if !missing.is_empty() {
        warnings.push(format!("no font on this machine has \"{missing}\", so boxes are drawn instead"));
    }
    Ok(Export { bytes, warnings })
}

/// A GIF or an MP4.
#[cfg(feature = "raster")]
#[inline(never)]
fn video(
    scene: &crate::scene::Scene,
    format: Format,
    scale: f64,
    fps: Option<f64>,
    progress: &ProgressBar,
    warnings: &mut Vec<String>,
) -> Result<Vec<u8>, Error> {
    use crate::render::video::Video;
    use crate::render::{gif, mp4};
    use crate::scene::Ink;
    use crate::score::Progress;

    /// A GIF counts hundredths of a second, and at this rate every frame lasts a whole number of them.
    const DEFAULT_GIF_FPS: f64 = 25.0;
    /// This divides the 60 Hz of most screens, so every frame is shown for as long.
    const DEFAULT_MP4_FPS: f64 = 30.0;

    let is_gif = format == Format::Gif;
    let default_fps = if is_gif { DEFAULT_GIF_FPS } else { DEFAULT_MP4_FPS };
    let video = Video::new(scene, scale, fps.unwrap_or(default_fps))?;
    if !scene.palette.color(Ink::Background).is_opaque() {
        warnings.push(format!(
            "{format} cannot be translucent, so the figure is laid on {}; set `figure.background` to choose a colour",
            video.matte(),
        ));
    }
    progress.planned(video.frame_count);
    let encode = if is_gif { gif::encode } else { mp4::encode };
    encode(&video, &|frames| progress.done(frames))
}

/// Refuses a moment that is after the end.
fn seconds_into(figure: &Figure, moment: Moment) -> Result<f64, Error> {
    let duration = figure.duration();
    let Moment::Seconds(at) = moment else { return Ok(duration) };
    if at <= duration {
        return Ok(at);
    }
    let message =
        format!("--at {} is after the end of the animation, at {} s", trimmed(at), trimmed(duration));
    let mut hint = String::from("--at counts seconds from the start of the animation");
    if figure.playback != 1.0 {
        hint += &format!(", which plays at {}× speed", trimmed(figure.playback));
    }
    Err(Diagnostic::new(message).hint(hint + "; `--at end` is the last frame").into())
}
