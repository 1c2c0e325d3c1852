//! Runs as a [`Page`]: the clock, the views' marks, the header, the legend and the time bar.

use super::clock::Clock;
use super::context::{Context, series_of};
use super::layers::names;
use super::marks::{Caption, LegendEntry, Notches, Page, Section, TimeBar};
use super::replay::{Replay, longest_span};
use super::round::round_up;
use super::summary;
use super::views::{Plays, VIEWS, View, ViewKind};
use crate::diagnostic::Error;
use crate::scenario::{FigureOptions, LaunchChoice, Scenario};
use crate::solver::Role;
use crate::words::{Phrase, Words};

const MOST_SHOTS: f64 = 1000.0;
/// A loop longer than a day is a mistake in `playback` or `fire.every`.
const LONGEST_LOOP: f64 = 86_400.0;
/// A flight of this many seconds can be followed in real time.
const FOLLOWABLE: std::ops::RangeInclusive<f64> = 1.0..=10.0;
/// Any other is played in no more than this many, at a round rate.
const SCALED_FLIGHT: f64 = 4.0;
/// A lob that takes more than this many times as long as the optimal shot leaves that hardly any room.
const DOMINANT_LOB: f64 = 20.0;

pub(super) struct Described {
    pub page: Page,
    /// The clock that the time bar shows.
    pub clock: Clock,
    pub warnings: Vec<String>,
}

pub(super) fn describe(
    scenario: &Scenario,
    replays: &[Replay<'_>],
    words: &Words,
) -> Result<Described, Error> {
    let options = &scenario.figure;
    let volleys = replays.iter().map(|replay| Volley {
        launches: replay.launches().len(),
        shots_in_each: replay.played_shots().count() as f64 / replay.played().len() as f64,
    });
    check_shot_count(options, volleys)?;
    let context = Context { options, words, replays, clock: clock(options, replays)? };
    let mut views = Vec::new();
    for kind in chosen_views(options) {
        views.push((kind.describe)(context)?);
    }

    let delay = views.iter().map(|view| view.delay).fold(0.0, f64::max);
    // Beside a view that keeps the scenario's own time, the time bar does too.
    let clock = Clock { delay: if keeps_time(options) { 0.0 } else { delay }, ..context.clock };
    let has_launches = chosen_views(options).any(|kind| kind.plays != Plays::Nothing);
    let title = scenario.title.clone().unwrap_or_else(|| summary::default_title(context));
    let shows_title = !context.hides(names::TITLE);
    let mut warnings: Vec<String> = replays.iter().find_map(dominant_lob).into_iter().collect();
    warnings.extend(views.iter().flat_map(|view| view.warnings.clone()));
    let page = Page {
        width: options.width,
        height: options.height,
        heading: shows_title.then(|| title.clone()),
        subheading: options.shows(names::PARAMETERS, shows_title).then(|| summary::parameters(context)),
        title,
        description: scenario.description.clone().unwrap_or_else(|| summary::description(context)),
        legend: legend(context, &views, has_launches),
        sections: sections(context, views),
        variants: replays.len(),
        time_bar: (has_launches && !context.hides(names::CLOCK))
            .then(|| time_bar(Context { clock, ..context })),
        shows_axes: !context.hides(names::AXES),
        shows_grid: !context.hides(names::GRID),
        duration: whole_milliseconds(delay + context.clock.end() + options.pause),
        repeat: options.repeat,
    };
    Ok(Described { page, clock, warnings })
}

fn chosen_views(options: &FigureOptions) -> impl Iterator<Item = &'static ViewKind> {
    options.views.iter().filter_map(|name| VIEWS.iter().find(|kind| kind.name == *name))
}

fn keeps_time(options: &FigureOptions) -> bool {
    chosen_views(options).any(|kind| kind.plays.keeps_time())
}

/// Refuses a figure that is sure to hold too many shots, before any is simulated. With `shots = "all"`
/// there may turn out to be more, so [`describe`] counts again.
pub(super) fn check_size(scenario: &Scenario) -> Result<(), Error> {
    let volleys = scenario
        .setups
        .iter()
        .map(|setup| Volley { launches: setup.fire.count, shots_in_each: setup.solver.roles.len() as f64 });
    check_shot_count(&scenario.figure, volleys)
}

/// How much one variant fires.
struct Volley {
    launches: usize,
    shots_in_each: f64,
}

fn check_shot_count(options: &FigureOptions, volleys: impl Iterator<Item = Volley>) -> Result<(), Error> {
    let any_view = |plays: Plays| chosen_views(options).any(|kind| kind.plays == plays);
    let plays_all = options.launch == LaunchChoice::All && any_view(Plays::PlayedLaunches);
    let drawn = |volley: Volley| {
        let launches = volley.launches as f64;
        let played = if plays_all { launches * volley.shots_in_each } else { volley.shots_in_each };
        if any_view(Plays::EveryLaunch) { played.max(launches) } else { played }
    };
    let count = volleys.map(drawn).sum::<f64>().round();
    if count <= MOST_SHOTS {
        return Ok(());
    }
    let message = format!("this figure would draw {count} shots, over the limit of 1,000");
    let hint = "lower `fire.count`, or play one launch with `figure.launch` and leave out the timeline";
    Err(options.place.error(message).hint(hint).into())
}

fn clock(options: &FigureOptions, replays: &[Replay<'_>]) -> Result<Clock, Error> {
    let span = |replay: &Replay<'_>| {
        let launches = if keeps_time(options) { replay.played() } else { &replay.played()[..1] };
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
fn whole_milliseconds(seconds: f64) -> f64 {
    // A length that is whole but for the arithmetic's error gains no millisecond.
    const SLACK: f64 = 1e-6;
    (seconds * 1000.0 - SLACK).ceil().max(1.0) / 1000.0
}

/// With one variant its outcomes are in the legend. With several they are under the panels' names, and the
/// legend only names the roles.
fn legend(context: Context<'_>, views: &[View], has_launches: bool) -> Vec<LegendEntry> {
    if context.hides(names::LEGEND) {
        return Vec::new();
    }
    let mut entries = Vec::new();
    if has_launches {
        entries = match context.replays {
            [only] => summary::outcome_entries(context.words, only, true),
            _ => summary::fired_roles(context),
        };
    }
    for entry in views.iter().flat_map(|view| &view.legend) {
        if !entries.iter().any(|known| known.name == entry.name && known.detail == entry.detail) {
            entries.push(entry.clone());
        }
    }
    entries
}

fn sections(context: Context<'_>, views: Vec<View>) -> Vec<Section> {
    let is_one_of_several = views.len() > 1;
    // The outcomes are given once, in the first view that has a panel for each variant.
    let mut wants_outcomes = context.replays.len() > 1 && !context.hides(names::LEGEND);
    let mut sections = Vec::new();
    for view in views {
        if !view.plots.is_for_each_variant() {
            sections.push(Section {
                heading: Some(view.heading),
                captions: vec![Caption::default()],
                plots: view.plots,
            });
            continue;
        }
        let caption = |replay: &Replay<'_>| Caption {
            name: replay.setup().variant.clone(),
            outcomes: if wants_outcomes {
                summary::outcome_entries(context.words, replay, false)
            } else {
                Vec::new()
            },
        };
        let captions = context.replays.iter().map(caption).collect();
        sections.push(Section {
            heading: is_one_of_several.then_some(view.heading),
            captions,
            plots: view.plots,
        });
        wants_outcomes = false;
    }
    sections
}

fn time_bar(Context { words, replays, clock, .. }: Context<'_>) -> TimeBar {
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

/// A fast weapon's lob goes nearly straight up, and a frame that holds it shows little else.
fn dominant_lob(replay: &Replay<'_>) -> Option<String> {
    let [optimal, .., lob] = &replay.played()[0].shots[..] else { return None };
    let ratio = lob.aim.flight_time / optimal.aim.flight_time;
    if lob.role != Role::Lob || ratio <= DOMINANT_LOB {
        return None;
    }
    Some(format!(
        "the lob takes {ratio:.0} times as long as the optimal shot, and dwarfs it; \
         `solver.shots = \"optimal\"` leaves it out"
    ))
}
