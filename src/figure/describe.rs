//! Runs as a [`Page`]: the clock, the views' marks, the header, the legend and the time bar.

use super::clock::Clock;
use super::context::Context;
use super::layers::names;
use super::marks::{Chart, Glyph, LegendEntry, NarratedPanel, Page, Plots, Section, Swatch};
use super::replay::Replay;
use super::summary::Topics;
use super::views::{self, Notes, Plays, View};
use super::warning::Warning;
use super::{playback, slider, summary};
use crate::diagnostic::Error;
use crate::scenario::{SCATTER_VIEW, SWEEP_VIEW, Scenario, TOP_VIEW};
use crate::solver::Role;

/// A lob that takes more than this many times as long as the optimal shot leaves that hardly any room.
const DOMINANT_LOB: f64 = 20.0;

pub(super) struct Described {
    pub page: Page,
    /// The clock that the time bar shows.
    pub clock: Clock,
    pub warnings: Vec<Warning>,
}

#[inline(never)]
pub(super) fn describe(scenario: &Scenario, context: Context<'_>) -> Result<Described, Error> {
    let Context { options, replays, .. } = context;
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
    let shows_parameters = options.shows(names::PARAMETERS, shows_title || scenario.subtitle.is_some());
    let subtitle = || scenario.subtitle.clone().unwrap_or_else(|| summary::parameters(context));
    let shows_clock = has_launches && !context.hides(names::CLOCK);
    let mut warnings: Vec<Warning> = Vec::new();
    if options.views != [SWEEP_VIEW] {
        warnings.extend(replays.iter().find_map(dominant_lob));
    }
    warnings.extend(views.iter().flat_map(|view| view.warnings.clone()));
    warnings.extend(context.study.and_then(|study| study.warning.clone()));
    let animation = context.study.and_then(|study| Some((study, study.schedule.as_ref()?)));
    let time_bar = || match animation {
        Some((study, schedule)) => slider::bar(context, study, schedule),
        None => playback::time_bar(Context { clock, ..context }),
    };
    let legend = legend(context, &views, has_launches && animation.is_none());
    let mut sections = sections(context, views);
    let launches = if views::keep_time(options) { Replay::played } else { Replay::first_played };
    let notes = Notes::new(Context { clock, ..context }, launches);
    warnings.extend(notes.warnings.iter().cloned());
    // A run's own captions go under its panel, if it has one among others.
    let of_runs = sections.iter_mut().find(|section| section.captions.len() > 1);
    let footnotes = notes.shared_captions(context, of_runs.is_some());
    if let Some(section) = of_runs {
        section.footnotes = (0..section.captions.len()).map(|run| notes.captions_of(run)).collect();
    }
    let mut description = vec![scenario.description.clone().unwrap_or_else(|| summary::description(context))];
    description.extend(notes.sentences(context));
    let page = Page {
        heading: if shows_title { Some(title.clone()) } else { None },
        subheading: shows_parameters.then(subtitle).filter(|text| !text.is_empty()),
        title,
        description: description.join(" "),
        footnotes,
        legend,
        most_panels: sections.iter().map(|section| section.captions.len()).max().unwrap_or(1),
        sections,
        time_bar: shows_clock.then(time_bar),
        shows_axes: !context.hides(names::AXES),
        shows_grid: !context.hides(names::GRID),
        shows_scale: options.shows(names::SCALE, context.hides(names::AXES)),
        duration: playback::duration(context, delay)?,
        repeat: options.repeat,
    };
    Ok(Described { page, clock, warnings })
}

/// With one variant, the legend says which shots there are none of. With several, their captions do.
fn legend(context: Context<'_>, views: &[View], has_launches: bool) -> Vec<LegendEntry> {
    if context.hides(names::LEGEND) {
        return Vec::new();
    }
    let mut entries = Vec::new();
    if let [only] = context.replays
        && has_launches
    {
        entries = summary::lack_entries(context.words, only);
    }
    for entry in views.iter().flat_map(|view| &view.legend) {
        match entries.iter_mut().find(|known| known.wording == entry.wording) {
            Some(known) => known.join(entry),
            None => entries.push(entry.clone()),
        }
    }
    for entry in &mut entries {
        if let Some(swatch) = pictured(context, &entry.swatch) {
            entry.swatch = swatch;
        }
    }
    entries
}

/// The swatch for a marker that a picture has replaced.
fn pictured(context: Context<'_>, swatch: &Swatch) -> Option<Swatch> {
    let pictures = &context.options.pictures;
    let Swatch::Glyph(glyph, series) = *swatch else { return None };
    let picture = match glyph {
        Glyph::Target => pictures.target.as_ref()?,
        // Not every picture takes its shot's colour, but a trail does.
        Glyph::Shot if pictures.shot.is_some() && !context.hides(names::TRAILS) => {
            return Some(Swatch::Line(series));
        }
        Glyph::Shot => pictures.shot.as_ref()?,
        _ => return None,
    };
    let body = picture.body_seen(context.options.views.first() == Some(&TOP_VIEW));
    Some(Swatch::Picture([body].into_iter().chain(&picture.arm).cloned().collect(), series))
}

fn sections(context: Context<'_>, views: Vec<View>) -> Vec<Section> {
    let kinds: Vec<Plays> = views::chosen(context.options).map(|kind| kind.plays).collect();
    let has_timeline = kinds.contains(&Plays::EveryLaunch);
    // A scatter counts the hits itself.
    let has_scatter = context.options.views.contains(&SCATTER_VIEW);
    let has_several_worlds = kinds.iter().filter(|plays| plays.shows_shots()).count() > 1;
    // What is played is said once, in the first view that plays it.
    let first_world = kinds.iter().position(|plays| plays.shows_shots());
    let mut sections = Vec::new();
    for (index, (view, plays)) in views.into_iter().zip(kinds).enumerate() {
        let topics = Topics {
            launch: first_world == Some(index),
            lacks: first_world.unwrap_or(0) == index && !context.hides(names::LEGEND),
            hits: !has_scatter
                && if has_timeline { plays == Plays::EveryLaunch } else { first_world == Some(index) },
        };
        let mut captions = vec![None];
        if let Some(own) = view.captions {
            captions = own;
        } else if view.plots.is_for_each_variant() {
            captions =
                context.replays.iter().map(|replay| summary::caption(context, replay, topics)).collect();
        }
        let mut heading = Some(view.heading);
        if plays.shows_shots() && !has_several_worlds {
            heading = None;
        } else if let [only] = &mut captions[..]
            && context.name(&context.replays[0]).is_none()
            && plays == Plays::EveryLaunch
        {
            // A lone timeline's axes say what it is, so at most it has its count.
            heading = only.take();
        }
        sections.push(Section { heading, captions, footnotes: Vec::new(), plots: view.plots });
    }
    let sections = scatter_beside_world(sections);
    if context.options.views.contains(&SWEEP_VIEW) && context.options.shows_world() {
        side_by_side(sections)
    } else {
        sections
    }
}

/// Puts a lone scatter beside the lone panel of the world that it follows, since the two are read together.
fn scatter_beside_world(sections: Vec<Section>) -> Vec<Section> {
    let mut joined: Vec<Section> = Vec::new();
    for mut section in sections {
        if let Plots::Scatters { world, scatters } = &mut section.plots
            && let [scatter] = &mut scatters[..]
            && let Some(Section { plots: Plots::World { space, panels }, heading, captions, .. }) =
                joined.pop_if(|last| matches!(&last.plots, Plots::World { panels, .. } if panels.len() == 1))
        {
            *world = Some((space, panels));
            scatter.chart.title = std::mem::replace(&mut section.heading, heading);
            section.captions = captions;
        }
        joined.push(section);
    }
    joined
}

/// Puts a lone chart beside a lone panel of the world, since the two are read together.
fn side_by_side(sections: Vec<Section>) -> Vec<Section> {
    let pair: [Section; 2] = match sections.try_into() {
        Ok(pair) => pair,
        Err(sections) => return sections,
    };
    match pair {
        [
            Section { plots: Plots::World { space, panels }, captions, .. },
            Section { plots: Plots::Chart(chart), heading, .. },
        ]
        | [
            Section { plots: Plots::Chart(chart), heading, .. },
            Section { plots: Plots::World { space, panels }, captions, .. },
        ] if panels.len() == 1 => {
            let charts = panels.into_iter().zip([Chart { title: heading, ..chart }]);
            let panels =
                charts.map(|(world, chart)| NarratedPanel { narration: Vec::new(), world, chart }).collect();
            vec![Section {
                heading: None,
                captions,
                footnotes: Vec::new(),
                plots: Plots::Narrated { space, panels },
            }]
        }
        pair => pair.into(),
    }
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
