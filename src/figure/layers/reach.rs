//! The envelope of the weapon's reach, and what its limits take from that. It is found by asking the solver, so it holds for every flight.

use std::f64::consts::FRAC_PI_2;

use glam::DVec3;

use super::input::LayerInput;
use super::layer::Layer;
use super::names::LABELS;
use crate::figure::marks::{
    Cut, Depth, Envelope, Label, Mark, Place, Ray, Series, Shape, Timed, Timing, Wavefront,
};
use crate::geometry::Interval;
use crate::ground::Ground;
use crate::motion::State;
use crate::solver::{Role, Solver, Standing, Weapon};
use crate::words::Phrase;

/// The frame holds the edge at this many steps from level to straight up.
const LANDMARK_STEPS: u32 = 6;
/// It does not hold an edge more than this many times as far as the target, which would shrink the scene to nothing.
const FARTHEST_LANDMARK: f64 = 4.0;
/// An edge is found to this share of its distance, which is under a pixel.
const ACCURACY: f64 = 5e-4;
/// A dead zone's is found to this share of the edge's, starting from these shares of it.
const DEAD_ZONE_ACCURACY: f64 = 2e-3;
const FIRST_PROBES: [f64; 6] = [5e-3, 0.03, 0.1, 0.25, 0.5, 1.0];
/// An edge that is nearer than this share of its ray is at the centre.
const NEAREST: f64 = 1e-6;
/// The label goes near this share of the edge, which for a whole arc is just short of its top.
const LABEL_SHARE: f64 = 0.45;

/// By default it is shown only when it explains why there is no shot.
pub(super) const LAYER: Layer =
    Layer { name: Some("reach"), is_default: |input| input.replay.played_shots().next().is_none(), marks };

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let weapon = &input.setup.weapon;
    let Some(speed) = weapon.speed() else { return Vec::new() };
    let text = input.context.words.say(Phrase::ReachLabel);
    let label = Label::detail(text, Series::Muted, Place::Along(LABEL_SHARE)).in_layer(LABELS);
    let mark = |shape| Mark::new(shape, Series::Muted, Depth::Guides);
    // With neither gravity nor drag a shot goes on for ever, and the reach is how far it has flown so far.
    if !weapon.flight.has_gravity() && weapon.flight.is_free_fall() && weapon.limits.are_none() {
        let label = label.timed(Timing::since(input.context.clock.end()));
        return vec![mark(Shape::Wavefront(wavefront(input, speed))).labelled(label)];
    }
    vec![mark(Shape::Envelope(envelope(input))).labelled(label)]
}

fn wavefront(input: &LayerInput<'_>, speed: f64) -> Wavefront {
    let launch = &input.launches[0];
    let clock = input.context.clock;
    let weapon = input.setup.weapon_at(launch.time);
    let flown = input.replay.start + clock.span - launch.time;
    Wavefront {
        from: Timed::new(input.when(launch, 0.0), launch.origin),
        to: Timed::new(clock.end(), launch.origin + weapon.velocity * flown),
        radii: [weapon.flight.barrel, weapon.flight.barrel + speed * flown],
    }
}

/// From above, the reach is cut at the target's height, and otherwise by the plane of fire.
fn envelope(input: &LayerInput<'_>) -> Envelope {
    let launch = &input.launches[0];
    let up = input.setup.world.axes.up();
    let weapon = input.setup.weapon_at(launch.time);
    let text = input.context.words.say(Phrase::DeadZoneLabel);
    let dead_zone_label = Label::detail(text, Series::Muted, Place::Inside);
    let in_plane = |centre: DVec3, zero: DVec3, quarter: DVec3, ground: Option<Ground>| Envelope {
        dead_zone_label: (!input.context.hides(LABELS)).then_some(dead_zone_label),
        centre,
        zero,
        quarter,
        ground,
        landmarks: landmarks(input),
        cutter: Box::new(move || Box::new(cutter(weapon, centre))),
    };
    if input.viewpoint.is_top() {
        let centre = launch.origin + up * (launch.true_position(0.0) - launch.origin).dot(up);
        in_plane(centre, -input.forward, up.cross(input.forward), None)
    } else {
        in_plane(launch.origin, -up, input.forward, input.setup.world.ground.clone())
    }
}

fn landmarks(input: &LayerInput<'_>) -> Vec<DVec3> {
    let launch = &input.launches[0];
    // A stretch is there to show the shots, and would make the reach far taller than they are.
    if input.context.options.stretch.is_some() && !input.shots.is_empty() {
        return Vec::new();
    }
    let solver = Solver::new(input.setup.weapon_at(launch.time), launch.truth.path(), None);
    let limit = FARTHEST_LANDMARK * launch.origin.distance(launch.true_position(0.0));
    let mut landmarks = Vec::new();
    for step in 0..=LANDMARK_STEPS {
        let (sin, cos) = (FRAC_PI_2 * f64::from(step) / f64::from(LANDMARK_STEPS)).sin_cos();
        let direction = input.forward * cos + input.setup.world.axes.up() * sin;
        let distance = edge(&solver, launch.origin, Ray { direction, limit });
        if solver.gave_up() {
            break;
        }
        landmarks.extend(distance.map(|distance| launch.origin + direction * distance));
    }
    landmarks
}

/// One solver serves all the rays, so that they share one bound on work.
fn cutter(weapon: Weapon, centre: DVec3) -> impl Fn(Ray) -> Option<Cut> {
    // The solver is only asked about fixed points, for which it picks its own horizon, so its target does not matter.
    static NO_TARGET: State = State::at_rest(DVec3::ZERO);
    let solver = Solver::new(weapon, &NO_TARGET, Some(0.0));
    move |ray| {
        let edge = edge(&solver, centre, ray);
        let span = ray.direction * edge.unwrap_or(ray.limit);
        let dead = if weapon.limits.are_none() { Vec::new() } else { dead_stretches(&solver, centre, span) };
        (!solver.gave_up()).then_some(Cut { edge, dead })
    }
}

/// The shares of the way from `centre` along `span` that no shot within the limits goes to.
///
/// Between two of the first probes each arc's angles change steadily, so such a stretch begins and ends where one
/// arc's standing toward the limits changes. Those places are found by bisection, however narrow the limits are.
fn dead_stretches(solver: &Solver<'_>, centre: DVec3, span: DVec3) -> Vec<Interval> {
    let probe = |share: f64| {
        let arcs = solver.arcs_at(centre + span * share);
        Probe { share, standings: [arcs.optimal, arcs.lob].map(|aim| Some(solver.weapon.standing(&aim?))) }
    };
    let mut probes = Vec::from(FIRST_PROBES.map(probe));
    let mut index = 1;
    while let Some(&late) = probes.get(index) {
        let early = probes[index - 1];
        if early.standings != late.standings && late.share - early.share > DEAD_ZONE_ACCURACY {
            probes.insert(index, probe(early.share.midpoint(late.share)));
        } else {
            index += 1;
        }
    }
    // The centre has no aim of its own, so the nearest probe speaks for it.
    probes[0].share = 0.0;
    probes
        .chunk_by(|a, b| a.is_allowed() == b.is_allowed())
        .filter(|run| !run[0].is_allowed())
        .filter_map(|run| Interval::holding(run.iter().map(|probe| probe.share)))
        .collect()
}

#[derive(Clone, Copy)]
struct Probe {
    share: f64,
    /// Of the shot on each arc, if there is one.
    standings: [Option<Standing>; 2],
}

impl Probe {
    fn is_allowed(&self) -> bool {
        self.standings.contains(&Some(Standing::WITHIN))
    }
}

/// How far from `centre` shots can go along a ray, by bisection. `None` if they can go all the way.
fn edge(solver: &Solver<'_>, centre: DVec3, ray: Ray) -> Option<f64> {
    let reaches = |distance: f64| solver.aim_at(centre + ray.direction * distance, Role::Optimal).is_some();
    let has_edge = ray.limit > 0.0 && !reaches(ray.limit);
    if !has_edge {
        return None;
    }
    let mut near = 0.0;
    let mut far = ray.limit;
    while far - near > ACCURACY * far && far > NEAREST * ray.limit {
        let middle = near.midpoint(far);
        if reaches(middle) {
            near = middle;
        } else {
            far = middle;
        }
    }
    Some(near)
}
