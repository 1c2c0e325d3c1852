//! The timeline's dots and crosses.

use glam::DVec3;

use super::marked::{MarkedRun, Timeline, arrival};
use crate::figure::layers::names::CLOCK;
use crate::figure::marks::{Chart, Depth, Glyph, LegendEntry, Mark, Pick, Series, Shape, Swatch, Timing};
use crate::simulate::Outcome;
use crate::words::Phrase;

/// What became of each launch's first shot. For a launch that is played, that shows when it happens.
pub(super) fn outcomes(timeline: &Timeline<'_>, run: &MarkedRun<'_>, axis: usize) -> Vec<Mark> {
    let replay = run.replay;
    let among = run.launches.len();
    let mut hits = Outcomes::new(|among| Glyph::Hit { among }, timeline.hit_series, Phrase::Hit);
    let mut misses = Outcomes::new(|among| Glyph::Miss { among }, Series::Miss, Phrase::Miss);
    let mut unfired = Outcomes::new(|among| Glyph::NoShot { among }, Series::Muted, Phrase::NoShot);
    let is_time_seen = !timeline.context.hides(CLOCK) || timeline.context.options.views.len() > 1;
    let mut marks = Vec::new();
    let mut picks = Vec::new();
    for launch in &run.launches {
        let (kind, after, point) = match launch.shots.first() {
            None => (&mut unfired, 0.0, launch.true_position(0.0)),
            // A shot can pass through the target on its way to a wrong aim point, so a hit is marked where it happens.
            Some(shot) if shot.outcome == Outcome::Hit => {
                (&mut hits, shot.end(), run.position(launch, shot, shot.end()))
            }
            Some(shot) => (&mut misses, arrival(shot), run.position(launch, shot, arrival(shot))),
        };
        kind.occurs = true;
        let at = Chart::point(launch.time + after, point[axis]);
        picks.push(Pick { launch: launch.index, at });
        if replay.plays_all() || (is_time_seen && launch.index == replay.played()[0].index) {
            let elapsed = (launch.time - replay.start + after).min(timeline.context.clock.span);
            let mark = Mark::glyph((kind.glyph)(among), at, kind.series, Depth::Front);
            marks.push(mark.timed(Timing::since(timeline.context.clock.at(elapsed))));
        } else {
            kind.points.push(at);
        }
    }
    for kind in [hits, misses, unfired].into_iter().filter(|kind| kind.occurs) {
        // The legend shows it as large as it ever is.
        let swatch = Swatch::Glyph((kind.glyph)(1), kind.series);
        let entry = LegendEntry::new(swatch, timeline.context.words.say(kind.name)).essential();
        let always_seen = Shape::Glyphs { at: kind.points, glyph: (kind.glyph)(among) };
        marks.push(Mark::new(always_seen, kind.series, Depth::Front).explained(entry));
    }
    marks.push(Mark::new(Shape::Picks(picks), Series::Foreground, Depth::Front));
    marks
}

/// The outcomes of one kind.
struct Outcomes {
    /// Its glyph among so many launches.
    glyph: fn(usize) -> Glyph,
    series: Series,
    name: Phrase,
    occurs: bool,
    /// Those that are always seen, which make one mark.
    points: Vec<DVec3>,
}

impl Outcomes {
    fn new(glyph: fn(usize) -> Glyph, series: Series, name: Phrase) -> Self {
        Self { glyph, series, name, occurs: false, points: Vec::new() }
    }
}
