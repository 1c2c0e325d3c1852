//! How long a figure plays and how fast, and the time bar that shows it.

use super::clock::Clock;
use super::context::Context;
use super::marks::{Notch, TimeBar};
use super::marks::{Readings, Timed, Timing};
use super::replay::{Replay, longest_span};
use super::round::round_up;
use super::views;
use crate::diagnostic::Error;
use crate::scenario::{FigureOptions, LaunchChoice, TIMELINE_VIEW};
use crate::scene::{LazyReadings, Reading};
use crate::spec::LayoutName;
use crate::words::{Around, Phrase, Words};

/// A loop longer than a day is a mistake in `playback` or `fire.every`.
const LONGEST_LOOP: f64 = 86_400.0;
/// A flight of this many seconds can be followed in real time.
const FOLLOWABLE: std::ops::RangeInclusive<f64> = 1.0..=10.0;
/// Any other is played in no more than this many, at a round rate.
const SCALED_FLIGHT: f64 = 4.0;

pub(super) fn clock(options: &FigureOptions, replays: &[Replay<'_>]) -> Result<Clock, Error> {
    if !options.shows_each_run() {
        return Ok(Clock { span: 0.0, playback: 1.0, delay: 0.0 });
    }
    let span = |replay: &Replay<'_>| {
        let launches = if views::keep_time(options) { replay.played() } else { &replay.played()[..1] };
        replay.end(launches) - replay.start
    };
    let span = replays.iter().map(span).fold(0.0, f64::max);
    let playback = options.playback.unwrap_or_else(|| default_playback(longest_span(replays)));
    if span / playback > LONGEST_LOOP || !span.is_finite() {
        return Err(too_long(options));
    }
    Ok(Clock { span, playback, delay: 0.0 })
}

/// The seconds of one loop, which starts with `delay`.
pub(super) fn duration(Context { options, clock, study, .. }: Context<'_>, delay: f64) -> Result<f64, Error> {
    match study.and_then(|study| study.schedule.as_ref()) {
        Some(schedule) if schedule.end > LONGEST_LOOP => Err(too_long(options)),
        Some(schedule) => Ok(whole_milliseconds(schedule.end)),
        None => Ok(whole_milliseconds(delay + clock.end() + options.pause)),
    }
}

fn too_long(options: &FigureOptions) -> Error {
    let mut hint = String::from("raise `figure.playback`");
    if options.launch == LaunchChoice::All && options.layout != LayoutName::Animate {
        hint.push_str(", or play one launch with `figure.launch`");
    }
    options.place.error("this figure would play for longer than the limit of 24 hours").hint(hint).into()
}

fn default_playback(longest_flight: f64) -> f64 {
    if FOLLOWABLE.contains(&longest_flight) || !longest_flight.is_normal() {
        1.0
    } else {
        round_up(longest_flight / SCALED_FLIGHT)
    }
}

/// Rounds seconds up to at least one millisecond, since Firefox rounds an animation's length to those.
fn whole_milliseconds(seconds: f64) -> f64 {
    // A length that is whole but for the arithmetic's error gains no millisecond.
    const SLACK: f64 = 1e-6;
    (seconds * 1000.0 - SLACK).ceil().max(1.0) / 1000.0
}

pub(super) fn time_bar(context: Context<'_>) -> TimeBar {
    let Context { options, words, replays, clock, .. } = context;
    // The last impact is at the clock's end but for rounding.
    const ROUNDING: f64 = 1.0 + 1e-9;
    let mut notches = Vec::new();
    for replay in replays {
        for launch in replay.played() {
            for shot in &launch.shots {
                let t = clock.at(launch.time - replay.start + shot.end());
                if t <= ROUNDING * clock.end() {
                    let t = t.min(clock.end());
                    let share =
                        if t < clock.end() { (t - clock.delay) / (clock.end() - clock.delay) } else { 1.0 };
                    notches.push(Notch {
                        series: context.series(replay, shot.role),
                        share,
                        timing: Timing::since(t),
                    });
                }
            }
        }
    }
    let mut pace = None;
    if clock.playback != 1.0 {
        pace = Some(words.fill(Phrase::AtPlayback, &[("playback", &words.trimmed(clock.playback))]));
    }
    // A cursor that runs through a whole timeline must agree with the clock.
    let follows_timeline =
        options.views.contains(&TIMELINE_VIEW) && replays.iter().all(|replay| replay.played().len() > 1);
    let origin = if follows_timeline { replays[0].start } else { 0.0 };
    // The readings before the last would be a noticeable part of a drag's work.
    let readings = if context.liveness.is_held {
        Readings::in_steps(vec![Reading::new(0.0, words.seconds(origin + clock.span))])
    } else {
        let own_words = words.clone();
        Readings {
            exact: LazyReadings::new(clock.end(), move || readings(&own_words, clock, origin, EXACT)),
            coarse: readings(words, clock, origin, COARSE),
            longest: readings(words, clock, origin, EXACT_ENDS).into_iter().map(|end| end.words).collect(),
        }
    };
    TimeBar {
        filled: vec![Timed::new(clock.delay, 0.0), Timed::new(clock.end(), 1.0)],
        readings,
        pace,
        notches,
    }
}

/// How finely the clock's number counts.
#[derive(Clone, Copy)]
struct Counting {
    /// The significant digits that it has by the end.
    digits: i32,
    /// The share of a step by which each number comes early.
    early: f64,
    /// Whether it leaves out all between the first number and the last, which have the most digits.
    has_only_ends: bool,
}

/// A still rounds, as the times in its labels do.
const EXACT: Counting = Counting { digits: 3, early: 0.5, has_only_ends: false };
const EXACT_ENDS: Counting = Counting { has_only_ends: true, ..EXACT };
/// The animation drops the last digit, so it never runs past the final number and then back to it. It is early only
/// by the rounding of the file's times.
const COARSE: Counting = Counting { digits: 2, early: 0.02, has_only_ends: false };

/// The scenario's seconds, counted on from `origin`, from before the clock starts until it has stopped.
fn readings(words: &Words, clock: Clock, origin: f64, counting: Counting) -> Vec<Reading> {
    /// Outside these powers of ten, a time is easier to read with an exponent.
    const PLAIN_MAGNITUDES: std::ops::Range<i32> = -4..7;
    let mut readings = Vec::new();
    if clock.delay > 0.0 {
        readings.push(Reading::new(0.0, words.say(Phrase::Aiming)));
    }
    if clock.span.is_normal() {
        let magnitude = clock.span.log10().floor() as i32;
        let last_digit = magnitude + 1 - counting.digits;
        let step = 10_f64.powi(last_digit);
        let first = (origin / step + counting.early).floor() * step;
        let counts = ((origin - first + clock.span) / step).ceil().min(10_f64.powi(counting.digits) + 1.0);
        let seconds = Around::new(&|number| words.with_unit(number, &words.say(Phrase::SecondUnit)));
        let stride = if counting.has_only_ends { (counts - 1.0).max(1.0) as usize } else { 1 };
        for count in (0..counts as u32).step_by(stride) {
            let time = first + f64::from(count) * step;
            let number = if PLAIN_MAGNITUDES.contains(&magnitude) {
                words.fixed(time, (-last_digit).max(0) as usize)
            } else {
                words.scientific(time, (counting.digits - 1) as usize)
            };
            let t = clock.at((time - origin - counting.early * step).max(0.0));
            readings.push(Reading::new(t, seconds.with(&number)));
        }
    }
    readings.push(Reading::new(clock.end(), words.seconds(origin + clock.span)));
    readings
}
