//! How long a figure plays and how fast, and the time bar that shows it.

use super::clock::Clock;
use super::context::{Context, series_of};
use super::marks::{Notches, TimeBar};
use super::replay::{Replay, longest_span};
use super::round::round_up;
use super::views;
use crate::diagnostic::Error;
use crate::scenario::{FigureOptions, LaunchChoice};
use crate::solver::Role;
use crate::words::Phrase;

/// A loop longer than a day is a mistake in `playback` or `fire.every`.
const LONGEST_LOOP: f64 = 86_400.0;
/// A flight of this many seconds can be followed in real time.
const FOLLOWABLE: std::ops::RangeInclusive<f64> = 1.0..=10.0;
/// Any other is played in no more than this many, at a round rate.
const SCALED_FLIGHT: f64 = 4.0;

pub(super) fn clock(options: &FigureOptions, replays: &[Replay<'_>]) -> Result<Clock, Error> {
    let span = |replay: &Replay<'_>| {
        let launches = if views::keep_time(options) { replay.played() } else { &replay.played()[..1] };
        replay.end(launches) - replay.start
    };
    let span = replays.iter().map(span).fold(0.0, f64::max);
    let playback = options.playback.unwrap_or_else(|| default_playback(longest_span(replays)));
    if span / playback > LONGEST_LOOP || !span.is_finite() {
        let mut hint = String::from("raise `figure.playback`");
        if options.launch == LaunchChoice::All {
            hint.push_str(", or play one launch with `figure.launch`");
        }
        return Err(options
            .place
            .error("this figure would play for longer than the limit of 24 hours")
            .hint(hint)
            .into());
    }
    Ok(Clock { start: replays[0].start, span, playback, delay: 0.0 })
}

fn default_playback(longest_flight: f64) -> f64 {
    if FOLLOWABLE.contains(&longest_flight) || !longest_flight.is_normal() {
        1.0
    } else {
        round_up(longest_flight / SCALED_FLIGHT)
    }
}

/// Rounds seconds up to at least one millisecond, since Firefox rounds an animation's length to those.
pub(super) fn whole_milliseconds(seconds: f64) -> f64 {
    // A length that is whole but for the arithmetic's error gains no millisecond.
    const SLACK: f64 = 1e-6;
    (seconds * 1000.0 - SLACK).ceil().max(1.0) / 1000.0
}

pub(super) fn time_bar(Context { words, replays, clock, .. }: Context<'_>) -> TimeBar {
    // The last impact is at a share of 1 but for rounding.
    const LAST_SHARE: f64 = 1.0 + 1e-9;
    let mut label = words.seconds(clock.span);
    if clock.playback != 1.0 {
        label =
            words.fill(Phrase::AtPlayback, &[("time", &label), ("playback", &words.trimmed(clock.playback))]);
    }
    let impacts = |role: Role| {
        let mut shares = Vec::new();
        for replay in replays {
            for launch in replay.played() {
                shares.extend(
                    launch.shot(role).map(|shot| (launch.time - replay.start + shot.end()) / clock.span),
                );
            }
        }
        shares.retain(|share| *share <= LAST_SHARE);
        Notches { series: series_of(role), shares }
    };
    TimeBar {
        from: clock.delay,
        until: clock.end(),
        label,
        notches: vec![impacts(Role::Optimal), impacts(Role::Lob)],
    }
}
