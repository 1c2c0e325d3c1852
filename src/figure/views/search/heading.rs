//! `heading`: the lead is scaled by 1 + cos θ, where θ is between the line of sight and the target's velocity.

use glam::DVec3;

use super::working::{SearchInput, Working, title};
use crate::figure::context::series_of;
use crate::figure::layers::entries;
use crate::figure::layers::names::LABELS;
use crate::figure::marks::{
    Angle, AngleSize, Axis, Chart, Curve, Depth, Glyph, Label, LegendEntry, Mark, Pen, Place, Priority,
    Series, Shape, Swatch, Ticks, Timed, Timing, Wording,
};
use crate::solver::Heading;
use crate::words::{Phrase, Words};

/// The figure's times for its steps, which leave each sentence time to be read.
const SIGHT: f64 = 0.0;
const LEAD: f64 = 2.2;
const ANGLE: f64 = 4.4;
const AIM: f64 = 6.8;
const FIRE: f64 = 9.0;
/// The barrel takes this long to turn from the line of sight to the aim.
const TURNING: f64 = 0.4;
const SIGHT_LABEL_SHARE: f64 = 0.5;
/// The line of sight runs on past the target by this share of its length, to measure the angle from.
const OVERSHOOT: f64 = 0.2;
/// The chart's top leaves room for a label above the greatest factor, which is 2.
const CHART_TOP: f64 = 2.3;
const TICK_DEGREES: f64 = 45.0;
const CURVE_STEP_DEGREES: usize = 5;
const CASES: [Case; 3] = [
    Case { share: 0.1, name: Phrase::FleeingLabel },
    Case { share: 0.5, name: Phrase::CrossingLabel },
    Case { share: 0.9, name: Phrase::ChargingLabel },
];

/// What the target is doing at a share of the way from 0° to 180°.
struct Case {
    share: f64,
    name: Phrase,
}

pub(super) fn working(input: SearchInput<'_>) -> Working {
    let words = input.context.words;
    let heading = input.solver().heading(input.setup.solver.roles[0]).ok();
    let Some(heading) = heading.filter(|heading| heading.step.point.length().is_finite()) else {
        // The target is out of range at the launch.
        let narration = vec![Timed::new(0.0, input.ending(String::new()))];
        return Working { narration, marks: Vec::new(), chart: chart(words, None), warning: None };
    };
    Working {
        narration: narration(input, &heading),
        marks: world_marks(input, &heading),
        chart: chart(words, Some(&heading)),
        warning: None,
    }
}

/// In radians.
fn theta(heading: &Heading) -> f64 {
    heading.cosine.clamp(-1.0, 1.0).acos()
}

fn plain_lead(heading: &Heading) -> DVec3 {
    heading.velocity * heading.direct.flight_time
}

fn narration(input: SearchInput<'_>, heading: &Heading) -> Vec<Timed<String>> {
    let words = input.context.words;
    let factor = 1.0 + heading.cosine;
    let plain = input.context.length(plain_lead(heading).length());
    let scaled = input.context.length(plain_lead(heading).length() * factor);
    let angle = words.degrees(theta(heading).to_degrees(), 0);
    let summary =
        words.fill(Phrase::HeadingSummary, &[("plain", &plain), ("angle", &angle), ("length", &scaled)]);
    vec![
        Timed::new(
            SIGHT,
            words.fill(Phrase::SightStep, &[("time", &words.seconds(heading.direct.flight_time))]),
        ),
        Timed::new(LEAD, words.fill(Phrase::LeadStep, &[("length", &plain)])),
        Timed::new(
            ANGLE,
            words.fill(Phrase::AngleStep, &[("angle", &angle), ("factor", &words.fixed(factor, 2))]),
        ),
        Timed::new(AIM, words.fill(Phrase::AimStep, &[("summary", &summary)])),
        Timed::new(FIRE, input.ending(summary)),
    ]
}

fn world_marks(input: SearchInput<'_>, heading: &Heading) -> Vec<Mark> {
    let words = input.context.words;
    let weapon = input.launch.origin;
    let target = heading.direct.point;
    let beyond = target + (target - weapon) * OVERSHOOT;
    let aim_point = heading.step.point;
    let sight = (target - weapon).normalize_or_zero();
    let angle = Angle {
        vertex: target,
        zero: sight,
        quarter: heading
            .velocity
            .reject_from_normalized(sight)
            .try_normalize()
            .unwrap_or(input.setup.world.axes.up()),
        radians: theta(heading),
        size: AngleSize::Reaching(beyond),
        pen: Pen::Medium,
    };
    let text = words.fill(Phrase::ThetaLabel, &[("angle", &words.degrees(theta(heading).to_degrees(), 0))]);
    let label = Label::new(Wording::bold(text), Series::Accent, Place::Middle, Priority::Measure);
    let sight_name = words.say(Phrase::LineOfSight);
    let sight_label = Label::detail(&sight_name, Series::Muted, Place::Along(SIGHT_LABEL_SHARE));
    let sight_line = Mark::segment(weapon, beyond, Pen::FineDashed, Series::Muted, Depth::Scenery)
        .labelled(sight_label.small().in_layer(LABELS))
        .explained(LegendEntry::new(Swatch::Dashes(Series::Muted), sight_name));
    // Both leads lie along the target's path, so they are measured in turn, on the side that the angle leaves free.
    let lead = |to: DVec3, phrase: Phrase, series: Series, timing: Timing| {
        let phrasing = input.context.measure(phrase, target.distance(to));
        let label = Label::new(phrasing, series, Place::Middle, Priority::Measure).timed(timing.clone());
        let dimension = Shape::Dimension { from: target, to, tier: 0, toward: Some(weapon) };
        Mark::new(dimension, series, Depth::Details).timed(timing).labelled(label.in_layer(LABELS))
    };
    let aim_ring = Mark::glyph(Glyph::AimPoint, aim_point, Series::Prediction, Depth::Details);
    let aim_label = Wording::plain(words.say(Phrase::AimLabel)).wide_only();
    let aim_label = Label::new(aim_label, Series::Prediction, Place::Around, Priority::Detail).small();
    let aiming = Timing::during(AIM, FIRE);
    let mut marks = vec![
        sight_line,
        aim_ring
            .timed(aiming.clone())
            .labelled(aim_label.timed(aiming).in_layer(LABELS))
            .explained(entries::aim_point(words)),
        Mark::new(Shape::Angle(angle), Series::Accent, Depth::Details)
            .timed(Timing::since(ANGLE))
            .labelled(label.timed(Timing::since(ANGLE))),
        lead(aim_point, Phrase::LeadLabel, Series::Prediction, Timing::since(AIM)),
        lead(target + plain_lead(heading), Phrase::PlainLead, Series::Foreground, Timing::during(LEAD, AIM)),
    ];
    let mut aims = vec![Timed::new(AIM - TURNING, heading.direct)];
    aims.extend(heading.step.aim.map(|aim| Timed::new(AIM, aim)));
    let series = series_of(input.setup.solver.roles[0]);
    marks.extend(input.barrel(aims.into_iter(), series, Timing::during(SIGHT, FIRE)));
    marks
}

/// The factor against θ, with this launch's own marked on it.
fn chart(words: &Words, heading: Option<&Heading>) -> Chart {
    let on_curve = |radians: f64| Chart::point(radians.to_degrees(), 1.0 + radians.cos());
    let degrees = (0..=180).step_by(CURVE_STEP_DEGREES);
    let curve = Curve::through(degrees.map(|degrees| on_curve(f64::from(degrees).to_radians())));
    let mut marks = vec![Mark::line(curve.clone(), Pen::Medium, Series::Accent, Depth::Guides)];
    if let Some(heading) = heading {
        let point = on_curve(theta(heading));
        let timing = Timing::since(ANGLE);
        let to_axes = [point.with_x(0.0), point.with_y(0.0)].map(|end| Curve::through([point, end]));
        let guides = Shape::Lines { curves: to_axes.into(), pen: Pen::HairlineDashed };
        let text = words.fill(Phrase::FactorLabel, &[("factor", &words.fixed(1.0 + heading.cosine, 2))]);
        let label = Label::new(Wording::bold(text), Series::Accent, Place::Around, Priority::Measure)
            .timed(timing.clone());
        marks.push(Mark::new(guides, Series::Muted, Depth::Details).timed(timing.clone()));
        marks.push(
            Mark::glyph(Glyph::Answer, point, Series::Accent, Depth::Details).timed(timing).labelled(label),
        );
    }
    for Case { share, name } in CASES {
        let label = Label::detail(words.say(name), Series::Muted, Place::Near(share)).small();
        marks.push(Mark::invisible(curve.clone()).labelled(label));
    }
    let x =
        Axis::new(0.0, 180.0).with_unit(words.say(Phrase::DegreeUnit)).with_ticks(Ticks::Every(TICK_DEGREES));
    Chart::new(x, Axis::new(0.0, CHART_TOP), marks)
        .titled(title(words.say(Phrase::FactorChart), words.say(Phrase::FactorChartBriefly)))
}
