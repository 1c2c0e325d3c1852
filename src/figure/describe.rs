//! Runs as a [`Page`]: the clock, the views' marks, the header, the legend and the time bar.

use super::clock::Clock;
use super::context::Context;
use super::layers::names;
use super::marks::{Caption, LegendEntry, Page, Section};
use super::replay::Replay;
use super::views::{self, Plays, View};
use super::warning::Warning;
use super::{playback, summary};
use crate::diagnostic::Error;
use crate::scenario::Scenario;
use crate::solver::Role;
use crate::words::Words;

/// A lob that takes more than this many times as long as the optimal shot leaves that hardly any room.
const DOMINANT_LOB: f64 = 20.0;

pub(super) struct Described {
    pub page: Page,
    /// The clock that the time bar shows.
    pub clock: Clock,
    pub warnings: Vec<Warning>,
}

pub(super) fn describe(
    scenario: &Scenario,
    replays: &[Replay<'_>],
    words: &Words,
) -> Result<Described, Error> {
    let options = &scenario.figure;
    let context = Context { options, words, replays, clock: playback::clock(options, replays)? };
    let mut views = Vec::new();
    for kind in views::chosen(options) {
        views.push((kind.describe)(context)?);
    }

    let delay = views.iter().map(|view| view.delay).fold(0.0, f64::max);
    // Beside a view that keeps the scenario's own time, the time bar does too.
    let clock = Clock { delay: if views::keep_time(options) { 0.0 } else { delay }, ..context.clock };
    let has_launches = views::chosen(options).any(|kind| kind.plays != Plays::Nothing);
    let title = scenario.title.clone().unwrap_or_else(|| summary::default_title(context));
    let shows_title = !context.hides(names::TITLE);
    let shows_parameters = options.shows(names::PARAMETERS, shows_title);
    let shows_clock = has_launches && !context.hides(names::CLOCK);
    let mut warnings: Vec<Warning> = replays.iter().find_map(dominant_lob).into_iter().collect();
    warnings.extend(views.iter().flat_map(|view| view.warnings.clone()));
    let page = Page {
        width: options.width,
        height: options.height,
        heading: if shows_title { Some(title.clone()) } else { None },
        subheading: if shows_parameters { Some(summary::parameters(context)) } else { None },
        title,
        description: scenario.description.clone().unwrap_or_else(|| summary::description(context)),
        legend: legend(context, &views, has_launches),
        sections: sections(context, views),
        variants: replays.len(),
        time_bar: if shows_clock { Some(playback::time_bar(Context { clock, ..context })) } else { None },
        shows_axes: !context.hides(names::AXES),
        shows_grid: !context.hides(names::GRID),
        duration: playback::whole_milliseconds(delay + context.clock.end() + options.pause),
        repeat: options.repeat,
    };
    Ok(Described { page, clock, warnings })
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
            heading: if is_one_of_several { Some(view.heading) } else { None },
            captions,
            plots: view.plots,
        });
        wants_outcomes = false;
    }
    sections
}

/// A fast weapon's lob goes nearly straight up, and a frame that holds it shows little else.
fn dominant_lob(replay: &Replay<'_>) -> Option<Warning> {
    let [optimal, .., lob] = &replay.played()[0].shots[..] else { return None };
    let ratio = lob.aim.flight_time / optimal.aim.flight_time;
    if lob.role != Role::Lob || ratio <= DOMINANT_LOB {
        return None;
    }
    Some(Warning::DominantLob { ratio })
}
