//! The scatter view: where each shot was, seen from the target, at its closest approach.

mod bearings;
mod cloud;

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use super::thinning::{stride, thinned, thinning_entry};
use super::view::{Plays, View, ViewKind};
use crate::diagnostic::Error;
use crate::figure::context::Context;
use crate::figure::layers::names::{AXES, LABELS, RADIUS};
use crate::figure::marks::{
    Axis, Chart, Curve, Depth, Fill, Glyph, Label, LegendEntry, Mark, Pen, Phrasing, Pick, Place, Plots,
    Priority, Scatter, Series, Shape, Swatch, Ticks, Wording, legend_of,
};
use crate::figure::replay::Replay;
use crate::figure::summary::{hit_count, launch_name, role_name};
use crate::scenario::{LaunchChoice, SCATTER_VIEW};
use crate::statistics::percentile;
use crate::words::{Phrase, SEPARATOR};
use bearings::{Bearings, Names};
use cloud::{Cloud, Moments, Point};

/// The axes reach this many times the furthest point, and at least this many radii.
const HEADROOM: f64 = 1.15;
const LEAST_RADII: f64 = 1.7;
/// A flat cloud gets a plot that is no less than this share of its width high.
const FLATTEST: f64 = 0.5;
/// A few wild shots must not shrink the rest to a dot. So the axes reach no further than this many times the distance
/// within which this share of the points are.
const WILD: f64 = 2.5;
const USUAL_SHARE: f64 = 0.9;
/// A bias or a spread under this share of the radius is only the arithmetic's.
const NEGLIGIBLE_SHARE: f64 = 1e-4;
/// A level axis is named this far along it.
const NAME_SHARE: f64 = 0.88;
/// A circle is drawn through this many points.
const CIRCLE_POINTS: u32 = 48;

pub(super) const VIEW: ViewKind = ViewKind { name: SCATTER_VIEW, plays: Plays::Nothing, describe };

/// What all panels share.
struct Sheet<'a> {
    context: Context<'a>,
    names: Names,
    /// How far the axes go from the centre.
    reach: DVec2,
    /// One point in so many is drawn.
    stride: usize,
}

fn describe(context: Context<'_>) -> Result<View, Error> {
    let words = context.words;
    let bearings = Bearings::of(context.replays, context.options.flip);
    let clouds_of = |replay: &Replay<'_>| -> Vec<Cloud> {
        replay.setup().solver.counted_roles().iter().map(|&role| Cloud::of(replay, role, &bearings)).collect()
    };
    let runs: Vec<Vec<Cloud>> = context.replays.iter().map(clouds_of).collect();
    let clouds = || runs.iter().flatten();
    let stride = stride(&clouds().map(|cloud| cloud.points.len()).collect::<Vec<_>>());
    let least = context.replays.iter().map(|replay| LEAST_RADII * radius(replay)).fold(0.0, f64::max);
    let needed = clouds().map(reach).fold(DVec2::splat(least), DVec2::max);
    let width = if needed.max_element().is_normal() { needed.max_element() } else { 1.0 };
    let sheet = Sheet {
        context,
        names: bearings.names(),
        reach: DVec2::new(width, needed.y.max(FLATTEST * width)),
        stride,
    };

    let scatters: Vec<Scatter> =
        context.replays.iter().zip(&runs).map(|(replay, clouds)| sheet.scatter(replay, clouds)).collect();
    let mut legend: Vec<LegendEntry> =
        scatters.iter().flat_map(|scatter| legend_of(&scatter.chart.marks)).collect();
    legend.extend(thinning_entry(words, stride));
    let heading = Wording::bold(words.say(Phrase::ScatterHeading))
        .or(Wording::bold(words.say(Phrase::ScatterHeadingBriefly)));
    Ok(View::new(heading, Plots::Scatters { world: None, scatters }, legend))
}

fn radius(replay: &Replay<'_>) -> f64 {
    replay.median_radius().unwrap_or(0.0)
}

/// How far each axis must go for a cloud and, unless wild shots have made that huge, the ring of its spread.
fn reach(cloud: &Cloud) -> DVec2 {
    let mut sizes: Vec<f64> = cloud.points.iter().map(|point| point.at.abs().max_element()).collect();
    let limit = WILD * percentile(&mut sizes, USUAL_SHARE).unwrap_or(0.0);
    let ring = cloud.moments().map(|Moments { bias, spread }| bias.abs() + spread);
    let extents = cloud.points.iter().map(|point| point.at.abs()).chain(ring);
    HEADROOM * extents.fold(DVec2::ZERO, DVec2::max).min(DVec2::splat(limit))
}

impl Sheet<'_> {
    #[inline(never)]
    fn scatter(&self, replay: &Replay<'_>, clouds: &[Cloud]) -> Scatter {
        let mut marks = self.hit_zone(radius(replay));
        marks.extend(self.axes());
        for cloud in clouds.iter().rev() {
            marks.extend(self.points(replay, cloud, clouds.len() == 1));
        }
        if clouds.len() > 1 {
            let entry = |cloud: &Cloud| {
                self.entry(
                    Glyph::ScatteredHit,
                    self.context.series(replay, cloud.role),
                    role_name(cloud.role),
                )
            };
            marks.extend(clouds.iter().map(entry).map(Mark::legend_only));
        }
        let moments = clouds.first().and_then(Cloud::moments);
        marks.extend(moments.iter().flat_map(|moments| self.moments(moments)));
        let [x, y] = self.reach.to_array().map(|reach| Axis::new(-reach, reach).with_ticks(Ticks::None));
        let chart = Chart::new(x, y, self.context.without_hidden(marks));
        Scatter {
            chart,
            unit: self.context.world().unit.clone(),
            summary: self.summary(replay, clouds, moments),
        }
    }

    fn entry(&self, glyph: Glyph, series: Series, phrase: Phrase) -> LegendEntry {
        LegendEntry::new(Swatch::Glyph(glyph, series), self.context.words.say(phrase)).essential()
    }

    fn holds(&self, extent: DVec2) -> bool {
        extent.cmple(self.reach).all()
    }

    /// The first role's hits, bias and spread.
    fn summary(&self, replay: &Replay<'_>, clouds: &[Cloud], moments: Option<Moments>) -> Vec<Phrasing> {
        let words = self.context.words;
        let Some(first) = clouds.first() else { return Vec::new() };
        let mut hits = hit_count(words, replay, first.role);
        let unfired = replay.launches().len() - first.points.len();
        if unfired > 0 {
            hits =
                [hits, words.fill(Phrase::UnfiredCount, &[("count", &unfired.to_string())])].join(SEPARATOR);
        }
        let count = if clouds.len() > 1 {
            Wording::new(words.say(role_name(first.role)), hits)
        } else {
            Wording::bold(hits)
        };
        let negligible = NEGLIGIBLE_SHARE * radius(replay);
        let say = |phrase, length: f64| {
            let length = if length < negligible { 0.0 } else { length };
            words.fill(phrase, &[("length", &self.context.length(length))])
        };
        let numbers = moments.map(|Moments { bias, spread }| {
            [say(Phrase::Bias, bias.length()), say(Phrase::ScatterSpread, spread)]
        });
        [count]
            .into_iter()
            .chain(numbers.map(|numbers| Wording::plain(numbers.join(SEPARATOR))))
            .map(Phrasing::from)
            .collect()
    }

    fn hit_zone(&self, radius: f64) -> Vec<Mark> {
        let disc = Shape::Disc {
            along: Curve::through([DVec3::ZERO]),
            radius,
            changes: Vec::new(),
            is_gradual: false,
            fill: Fill::HitZone,
        };
        vec![
            Mark::new(disc, Series::Target, Depth::Scenery).in_layer(RADIUS),
            Mark::line(circle(DVec2::ZERO, radius), Pen::Thin, Series::Target, Depth::Guides)
                .in_layer(RADIUS),
        ]
    }

    /// Four lines from the centre, each named at its end.
    fn axes(&self) -> [Mark; 4] {
        let Names { left, right, top, bottom } = self.names;
        let arm = |direction: DVec3, name: Phrase, place: Place| {
            let briefly =
                if matches!(name, Phrase::OutsideTurnLabel) { Phrase::OutsideTurnBriefly } else { name };
            let [full, brief] = [name, briefly].map(|phrase| Wording::plain(self.context.words.say(phrase)));
            let label =
                Label::new(full.or(brief), Series::Muted, place, Priority::Name).small().in_layer(LABELS);
            Mark::segment(
                DVec3::ZERO,
                direction * self.reach.extend(0.0),
                Pen::Hairline,
                Series::Scenery,
                Depth::Grid,
            )
            .labelled(label)
            .in_layer(AXES)
        };
        [
            arm(DVec3::Y, top, Place::Above),
            arm(-DVec3::Y, bottom, Place::Below),
            arm(-DVec3::X, left, Place::Along(NAME_SHARE)),
            arm(DVec3::X, right, Place::Along(NAME_SHARE)),
        ]
    }

    /// The misses of a cloud that `is_alone` have the colour that they have in a timeline. Among others, they need their role's.
    fn points(&self, replay: &Replay<'_>, cloud: &Cloud, is_alone: bool) -> Vec<Mark> {
        let words = self.context.words;
        let series = self.context.series(replay, cloud.role);
        let options = self.context.options;
        let singles_one_out = options.views.len() > 1 || matches!(options.launch, LaunchChoice::One(_));
        let is_played = |point: &Point| singles_one_out && replay.picks(point.launch);
        let points = thinned(&cloud.points, self.stride, is_played);
        let is_wild = |point: &Point| !self.holds(point.at.abs());
        let place =
            |point: &Point| (point.at * (self.reach / point.at.abs()).min_element().min(1.0)).extend(0.0);
        let cloud_of = |glyph: Glyph, series: Series, is_one: &dyn Fn(&Point) -> bool| {
            let at: Vec<DVec3> = points.iter().copied().filter(|point| is_one(point)).map(place).collect();
            (!at.is_empty()).then(|| Mark::new(Shape::Glyphs { at, glyph }, series, Depth::Shots))
        };
        let miss_series = if is_alone { Series::Miss } else { series };
        let mut marks = Vec::new();
        marks.extend(cloud_of(Glyph::ScatteredMiss, miss_series, &|point| !point.is_hit && !is_wild(point)));
        marks.extend(cloud_of(Glyph::ScatteredHit, series, &|point| point.is_hit && !is_wild(point)));
        for (series, is_hit) in [(miss_series, false), (series, true)] {
            let wild = cloud_of(Glyph::Beyond, series, &|point| point.is_hit == is_hit && is_wild(point));
            marks.extend(
                wild.map(|wild| wild.explained(self.entry(Glyph::Beyond, series, Phrase::OffTheScale))),
            );
        }
        for played in points.iter().filter(|point| is_played(point)) {
            let name = launch_name(words, played.launch);
            let label = Label::new(
                Wording::plain(name).wide_only(),
                Series::Foreground,
                Place::AroundOnce,
                Priority::Aside,
            );
            marks.push(
                Mark::glyph(Glyph::Ring, place(played), Series::Foreground, Depth::Front)
                    .labelled(label.small().in_layer(LABELS)),
            );
            let swatch = Swatch::Glyph(Glyph::Ring, Series::Foreground);
            marks.push(Mark::legend_only(LegendEntry::new(swatch, words.say(Phrase::PlayedLaunch))));
        }
        let picks = points.iter().map(|point| Pick { launch: point.launch, at: place(point) });
        marks.push(Mark::new(Shape::Picks(picks.collect()), series, Depth::Front));
        marks
    }

    /// An arrow to the mean, and a ring around it at the spread. What would leave the plot is left out.
    fn moments(&self, &Moments { bias, spread }: &Moments) -> Vec<Mark> {
        let entry = |swatch, phrase| LegendEntry::new(swatch, self.context.words.say(phrase));
        let mut marks = Vec::new();
        if self.holds(bias.abs() + spread) {
            let ring = Mark::line(circle(bias, spread), Pen::FineDashed, Series::Foreground, Depth::Front);
            marks.push(ring.explained(entry(Swatch::Dashes(Series::Foreground), Phrase::SpreadEntry)));
        }
        if self.holds(bias.abs()) {
            let line =
                Mark::segment(DVec3::ZERO, bias.extend(0.0), Pen::Medium, Series::Foreground, Depth::Front);
            marks.push(line.explained(entry(Swatch::Line(Series::Foreground), Phrase::BiasEntry)));
            marks.push(Mark::glyph(Glyph::LargeDot, bias.extend(0.0), Series::Foreground, Depth::Front));
        }
        marks
    }
}

fn circle(centre: DVec2, radius: f64) -> Curve {
    let point =
        |step: u32| centre + DVec2::from_angle(TAU * f64::from(step) / f64::from(CIRCLE_POINTS)) * radius;
    Curve::through((0..=CIRCLE_POINTS).map(|step| point(step).extend(0.0)))
}
