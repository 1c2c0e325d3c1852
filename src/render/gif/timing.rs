//! A GIF's clock, which counts whole hundredths of a second.

use crate::render::video::Video;

const TICKS_PER_SECOND: f64 = 100.0;
/// Browsers play a delay of fewer ticks than this as a tenth of a second.
const SHORTEST_DELAY: u32 = 2;

pub(crate) const HIGHEST_FPS: f64 = TICKS_PER_SECOND / SHORTEST_DELAY as f64;

/// The scene's time that a frame shows.
pub(super) fn time_shown(video: &Video<'_>, frame: usize) -> f64 {
    video.time_shown(frame, f64::from(start_tick(video, frame)) / TICKS_PER_SECOND)
}

/// The ticks for which a frame stays. Each start is rounded by itself, so errors do not add up.
pub(super) fn delay(video: &Video<'_>, frame: usize) -> u16 {
    let end_tick = if frame + 1 == video.frame_count {
        ((TICKS_PER_SECOND * video.scene.duration).round() as u32).max(SHORTEST_DELAY)
    } else {
        start_tick(video, frame + 1)
    };
    (end_tick - start_tick(video, frame)) as u16
}

fn start_tick(video: &Video<'_>, frame: usize) -> u32 {
    (TICKS_PER_SECOND * frame as f64 / video.fps).round() as u32
}
