//! A scenario whose weapon, radius and launches suit a track.

use std::path::Path;

use glam::DVec3;

use super::survey::Survey;
use crate::diagnostic::Error;
use crate::motion::Axes;
use crate::recording::Mapping;
use crate::statistics::percentile;
use crate::text::{printable, quoted};

const GRAVITY: f64 = 9.81;
/// The weapon stands this share of the track's size away from it.
const STANDOFF: f64 = 0.6;
/// It stands before the least x, unless the track is this many times as long in x as it is wide.
const LENGTHWISE: f64 = 2.0;
/// The size that is taken for a track that does not move.
const STILL_SIZE: f64 = 10.0;
/// A shot is at least this many times as fast as the target, flies for at most this share of the track's duration, and
/// has a greatest range of at least this many times the distance.
const SPEED_RATIO: f64 = 6.0;
const FLIGHT_SHARE: f64 = 0.12;
const RANGE_RATIO: f64 = 2.5;
/// The last launch leaves this many flights before the track ends.
const FLIGHTS_TO_SPARE: f64 = 1.6;
/// The predictor fits the rows of this share of a flight, but at least this many rows.
const WINDOW_SHARE: f64 = 0.4;
const LEAST_WINDOW_ROWS: f64 = 3.0;
/// The sensor keeps no more than this share of the track, unless the window needs it.
const HISTORY_SHARE: f64 = 0.2;
/// The sensor has no more samples than this in its window.
const MOST_SAMPLES: f64 = 60.0;
/// There is a launch for each row, within these counts.
const LEAST_LAUNCHES: f64 = 20.0;
const MOST_LAUNCHES: f64 = 120.0;
/// The radius lets this share of the shots hit, which leaves room to do better. It is within these shares of the distance.
const HIT_SHARE: f64 = 0.6;
const LEAST_RADIUS: f64 = 0.002;
const GREATEST_RADIUS: f64 = 0.05;

struct Plan<'a> {
    survey: &'a Survey,
    axes: Axes,
    position: DVec3,
    gravity: f64,
    speed: f64,
    /// To the track's far corner.
    distance: f64,
    sensor_rate: f64,
    window: f64,
    /// The first launch waits this long, so that no miss can be put down to the unknown past.
    history: f64,
    count: usize,
    every: f64,
    radius: f64,
}

/// The text of a scenario whose track is at `file`.
pub(crate) fn scenario(survey: &Survey, file: String) -> Result<String, Error> {
    let title = &format!("Shots at {}", Path::new(&file).file_name().unwrap_or_default().display());
    let mut plan = Plan::for_track(survey);
    let shots = survey.parse(&plan.text(title, &survey.mapping))?.solve()?.shots;
    let mut misses: Vec<f64> = shots.iter().map(|shot| shot.miss).collect();
    let radius = percentile(&mut misses, HIT_SHARE).unwrap_or(0.0);
    plan.radius =
        round(radius.clamp(LEAST_RADIUS * plan.distance, GREATEST_RADIUS * plan.distance), f64::ceil);
    Ok(plan.text(title, &Mapping { file, ..survey.mapping.clone() }))
}

impl<'a> Plan<'a> {
    fn for_track(survey: &'a Survey) -> Self {
        let extent = survey.high - survey.low;
        let axes = survey.axes();
        let size = if extent.length() > 0.0 { extent.length() } else { STILL_SIZE };
        // From the end of a long track, every shot would run along it, and a wrong lead would hardly show.
        let inward = if extent.x > LENGTHWISE * extent.dot(axes.across()) { axes.across() } else { DVec3::X };
        let beside = survey.low.midpoint(survey.high) - inward * (extent.dot(inward) / 2.0 + STANDOFF * size);
        let position = axes
            .at_height(beside, axes.height(survey.low))
            .map(|coordinate| round_to(coordinate, size, f64::round));
        let distance = (position - survey.low).abs().max((position - survey.high).abs()).length();
        let gravity = if survey.dimensions == 3 { GRAVITY } else { 0.0 };
        let in_time =
            if survey.duration > 0.0 { distance / (FLIGHT_SHARE * survey.duration) } else { distance };
        let in_range = (RANGE_RATIO * gravity * distance).sqrt();
        let speed = round(in_time.max(in_range).max(SPEED_RATIO * survey.top_speed), f64::ceil);

        let flight = distance / speed;
        let interval = survey.interval.unwrap_or(flight);
        let window = (WINDOW_SHARE * flight)
            .max(LEAST_WINDOW_ROWS * interval)
            .min(survey.duration / LEAST_WINDOW_ROWS);
        let window = round(window.max(WINDOW_SHARE * flight), f64::ceil);
        let history =
            round((LEAST_WINDOW_ROWS * window).min(HISTORY_SHARE * survey.duration), f64::ceil).max(window);
        let span = (survey.duration - history - FLIGHTS_TO_SPARE * flight).max(0.0);
        let count =
            if span > 0.0 { (span / interval).round().clamp(LEAST_LAUNCHES, MOST_LAUNCHES) } else { 1.0 };
        Self {
            survey,
            axes,
            position,
            gravity,
            speed,
            distance,
            sensor_rate: round(
                interval.recip().clamp(LEAST_WINDOW_ROWS / window, MOST_SAMPLES / window),
                f64::round,
            ),
            window,
            history,
            count: count as usize,
            every: round(span / (count - 1.0).max(1.0), f64::floor),
            radius: GREATEST_RADIUS * distance,
        }
    }

    fn text(&self, title: &str, track: &Mapping) -> String {
        let Self { survey, gravity, speed, sensor_rate, window, history, count, every, radius, .. } = self;
        let account: String = survey.account.iter().map(|line| format!("#   {line}\n")).collect();
        let title = quoted(&printable(title));
        let up = Axes::NAMES[self.axes.up_index()];
        let (why_up, view) = match survey.dimensions {
            2 => (
                "The track is taken for a map. For a side view, write \"y\", or \"-y\" for pixels, and add gravity.",
                "top",
            ),
            _ => ("Of y and z, the track moves least along this one.", "3d"),
        };
        let position = format!("{:?}", &self.position.to_array()[..survey.dimensions]);
        let advice =
            if survey.advice.is_empty() { String::new() } else { format!("# Do {}.\n", survey.advice) };
        format!(
            "\
# Shots at a recorded target. What was read from its track:
{account}#
# The numbers below only suit its size and pace: put in your own.

title = {title}

[world]
up = \"{up}\"    # {why_up}

[weapon]
position = {position}
speed = {speed:?}
gravity = {gravity:?}    # On Earth, 9.81 if lengths are in metres.

[target]
{advice}{track}
radius = {radius:?}    # A shot that comes this close is a hit.

# What the shooter sees. Try `noise` and `latency` here.
[sensor]
rate = {sensor_rate:?}
history = {history:?}

# `lobshot score FILE --predictors linear,quadratic,kalman` compares it with others.
[predictor]
kind = \"linear\"
window = {window:?}
# For a program of your own, write these two lines in place of those, and pass --allow-exec:
# kind = \"command\"
# command = [\"python3\", \"mine.py\"]

[solver]
shots = [\"optimal\"]

[fire]
start = {history:?}
count = {count}
every = {every:?}

[figure]
view = [\"{view}\", \"scatter\", \"timeline\"]
launch = \"worst\"
",
        )
    }
}

/// To two significant digits.
fn round(value: f64, direction: fn(f64) -> f64) -> f64 {
    round_to(value, value, direction)
}

/// To the second significant digit of `size`.
fn round_to(value: f64, size: f64, direction: fn(f64) -> f64) -> f64 {
    let power = size.abs().log10().floor() - 1.0;
    // Going through text gives the number that prints as the digits alone.
    format!("{}e{power}", direction(value / 10_f64.powf(power)))
        .parse()
        .map_or(0.0, |rounded: f64| rounded + 0.0)
}
