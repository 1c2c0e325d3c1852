//! The two directions in which a miss is measured. However they are chosen, a point's distance from the centre is the miss.

use glam::{DVec2, DVec3};

use crate::figure::replay::Replay;
use crate::motion::Axes;
use crate::scenario::Setup;
use crate::simulate::{FiredShot, Launch};
use crate::words::Phrase;

/// A target counts as moving, or as turning, if that takes it this share of its radius during most flights.
const TELLING_SHARE: f64 = 0.5;
/// The choice is made from an even sample of this many launches of each run.
const MOST_SAMPLED: usize = 100;
/// The target's heading is taken from this share of the flight until its end.
const RECENT: f64 = 0.8;

#[derive(Clone, Copy)]
pub(super) struct Bearings {
    axes: Axes,
    /// The normal of the one plane in which all happens, if there is one. It points at whoever sees it from its usual side.
    plane: Option<DVec3>,
    has_heights: bool,
    target_moves: bool,
    target_turns: bool,
}

/// What the ends of the axes are called.
pub(super) struct Names {
    pub left: Phrase,
    pub right: Phrase,
    pub top: Phrase,
    pub bottom: Phrase,
}

/// A shot and its target at their closest approach.
pub(super) struct Pass {
    /// From the target to the shot.
    offset: DVec3,
    /// The shot's velocity, relative to the target.
    closing: DVec3,
    /// From the weapon to the target.
    line_of_sight: DVec3,
    target_velocity: DVec3,
    /// How far the target has gone during the flight, and how far from a straight line.
    travel: f64,
    swerve: DVec3,
    radius: f64,
}

impl Pass {
    pub fn of(setup: &Setup, launch: &Launch, shot: &FiredShot) -> Self {
        let time = shot.approach.time;
        let own = launch.path_of(setup, shot).path().state(time);
        let target = launch.truth.path().state(time);
        let [start, middle] = [0.0, time / 2.0].map(|t| launch.true_position(t));
        let chord = target.position - start;
        Self {
            offset: own.position - target.position,
            closing: own.velocity - target.velocity,
            line_of_sight: target.position - launch.origin,
            // A recording's own velocity is that of one short leg, which is mostly noise.
            target_velocity: (target.position - launch.true_position(RECENT * time))
                / ((1.0 - RECENT) * time),
            travel: chord.length(),
            // A parabola leaves its first tangent by four times its bulge from the chord.
            swerve: 4.0
                * (start.midpoint(target.position) - middle)
                    .reject_from_normalized(chord.normalize_or_zero()),
            radius: launch.radius,
        }
    }
}

impl Bearings {
    /// Those that suit all of the runs.
    pub fn of(replays: &[Replay<'_>], is_flipped: bool) -> Self {
        let mut passes = Vec::new();
        for replay in replays {
            let sample = replay.launches().iter().step_by(replay.launches().len().div_ceil(MOST_SAMPLED));
            passes.extend(
                sample.filter_map(|launch| Some(Pass::of(replay.setup(), launch, launch.shots.first()?))),
            );
        }
        let mostly = |length: fn(&Pass) -> f64| {
            2 * passes.iter().filter(|pass| length(pass) > TELLING_SHARE * pass.radius).count() > passes.len()
        };
        let setup = replays[0].setup();
        let axes = setup.world.axes;
        let is_level = replays.iter().all(|replay| replay.setup().is_level());
        let from_above = if is_flipped { -axes.up() } else { axes.up() };
        let plane =
            if axes.is_plane() { Some(DVec3::X.cross(axes.up())) } else { is_level.then_some(from_above) };
        Self {
            axes,
            plane,
            has_heights: axes.is_plane() && setup.weapon.flight.has_gravity(),
            target_moves: mostly(|pass| pass.travel),
            target_turns: mostly(|pass| pass.swerve.length()),
        }
    }

    pub fn names(&self) -> Names {
        let [left, right] = match self.plane {
            _ if self.target_moves => [Phrase::BehindLabel, Phrase::AheadLabel],
            Some(_) => [Phrase::ShortLabel, Phrase::BeyondLabel],
            None => [Phrase::LeftLabel, Phrase::RightLabel],
        };
        let [top, bottom] = match self.plane {
            Some(_) if self.target_turns => [Phrase::OutsideTurnLabel, Phrase::InsideTurnLabel],
            Some(_) if !self.has_heights => [Phrase::LeftLabel, Phrase::RightLabel],
            _ => [Phrase::HighLabel, Phrase::LowLabel],
        };
        Names { left, right, top, bottom }
    }

    /// Where a pass is drawn.
    pub fn place(&self, pass: &Pass) -> DVec2 {
        let [across, upward] = match self.plane {
            Some(normal) => self.in_plane(pass, normal),
            None => self.facing_the_shot(pass),
        };
        DVec2::new(pass.offset.dot(across), pass.offset.dot(upward)).normalize_or(DVec2::Y)
            * pass.offset.length()
    }

    /// Along the target's course, or else the line of sight, and across that.
    fn in_plane(&self, pass: &Pass, normal: DVec3) -> [DVec3; 2] {
        let course = if self.target_moves { pass.target_velocity.try_normalize() } else { None };
        let ahead = course.unwrap_or_else(|| pass.line_of_sight.normalize_or(DVec3::X));
        let left = normal.cross(ahead);
        let wanted = if self.target_turns {
            -pass.swerve
        } else if self.has_heights {
            self.axes.up()
        } else {
            left
        };
        [ahead, toward(left, wanted)]
    }

    /// A shot's miss is square to its way past the target, so in that plane nothing of it is lost.
    fn facing_the_shot(&self, pass: &Pass) -> [DVec3; 2] {
        let up = self.axes.up();
        let right = pass
            .closing
            .cross(up)
            .try_normalize()
            .unwrap_or_else(|| pass.line_of_sight.cross(up).normalize_or(DVec3::X));
        let high = right.cross(pass.closing.normalize_or(-up));
        [if self.target_moves { toward(right, pass.target_velocity) } else { right }, high]
    }
}

/// `direction` or its opposite, whichever is nearer to `wanted`.
fn toward(direction: DVec3, wanted: DVec3) -> DVec3 {
    if direction.dot(wanted) < 0.0 { -direction } else { direction }
}
