//! The envelope of the weapon's reach. It is found by asking the solver, so it holds for every flight.

use std::f64::consts::FRAC_PI_2;

use glam::DVec3;

use super::input::LayerInput;
use super::layer::Layer;
use super::names::LABELS;
use crate::figure::marks::{
    Depth, Envelope, Label, Mark, Place, Priority, Ray, Series, Shape, Timed, Timing, Wavefront, Wording,
};
use crate::figure::warning::Warning;
use crate::motion::State;
use crate::solver::{Role, Solver, Weapon};
use crate::words::Phrase;

/// The frame holds the edge at this many steps from level to straight up.
const LANDMARK_STEPS: u32 = 6;
/// It does not hold an edge more than this many times as far as the target, which would shrink the scene to nothing.
const FARTHEST_LANDMARK: f64 = 4.0;
/// An edge is found to this share of its distance, which is under a pixel.
const ACCURACY: f64 = 5e-4;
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
    let label = Label::new(Wording::plain(text), Series::Muted, Place::Along(LABEL_SHARE), Priority::Detail)
        .in_layer(LABELS);
    let mark = |shape| Mark::new(shape, Series::Muted, Depth::Guides);
    // With neither gravity nor drag a shot goes on for ever, and the reach is how far it has flown so far.
    if !weapon.flight.has_gravity() && !weapon.flight.feels_air() {
        let label = label.timed(Timing::since(input.context.clock.end()));
        return vec![mark(Shape::Wavefront(wavefront(input, speed))).labelled(label)];
    }
    vec![mark(Shape::Envelope(envelope(input))).labelled(label)]
}

fn wavefront(input: &LayerInput<'_>, speed: f64) -> Wavefront {
    let launch = &input.launches[0];
    let clock = input.context.clock;
    let flown = input.replay.start + clock.span - launch.time;
    Wavefront {
        from: Timed::new(input.when(launch, 0.0), launch.origin),
        to: Timed::new(clock.end(), launch.origin + input.setup.weapon.velocity * flown),
        radius: speed * flown,
    }
}

/// From above, the reach is cut at the target's height, and otherwise by the plane of fire.
fn envelope(input: &LayerInput<'_>) -> Envelope {
    let launch = &input.launches[0];
    let up = input.setup.world.axes.up();
    let weapon = input.setup.weapon.after(launch.time);
    let in_plane = |centre: DVec3, zero: DVec3, quarter: DVec3, ground: Option<f64>| Envelope {
        centre,
        zero,
        quarter,
        ground,
        landmarks: landmarks(input),
        edges: Box::new(move |rays| edges(weapon, centre, rays)),
    };
    if input.viewpoint.is_top() {
        let centre = launch.origin + up * (launch.true_position(0.0) - launch.origin).dot(up);
        in_plane(centre, -input.forward, up.cross(input.forward), None)
    } else {
        in_plane(launch.origin, -up, input.forward, input.setup.world.ground)
    }
}

fn landmarks(input: &LayerInput<'_>) -> Vec<DVec3> {
    let launch = &input.launches[0];
    // A stretch is there to show the shots, and would make the reach far taller than they are.
    if input.context.options.stretch.is_some() && !input.shots.is_empty() {
        return Vec::new();
    }
    let solver = launch.solver(input.setup);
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
fn edges(weapon: Weapon, centre: DVec3, rays: &[Ray]) -> Result<Vec<Option<f64>>, Warning> {
    // The solver is only asked about fixed points, for which it picks its own horizon, so its target does not matter.
    let target = State::at_rest(centre);
    let solver = Solver::new(weapon, &target, None);
    let distances = rays.iter().map(|&ray| edge(&solver, centre, ray)).collect();
    if solver.gave_up() {
        return Err(Warning::ReachLeftOut);
    }
    Ok(distances)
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
