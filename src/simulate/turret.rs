//! Barrels that take time to turn, followed from launch to launch.

use glam::{DQuat, DVec3};

use super::aiming::Aimed;
use crate::motion::Axes;
use crate::scenario::{Setup, Turret};
use crate::solver::{Breach, Limits};

/// Two directions whose sine is under this are opposite, or the same, but for rounding.
const IN_LINE: f64 = 1e-12;

pub(super) struct Turning {
    turret: Turret,
    axes: Axes,
    limits: Limits,
    /// How far the barrel in each slot has got, once it has been aimed.
    directions: Vec<Option<DVec3>>,
    last_launch: f64,
}

impl Turning {
    /// `None` if the weapon turns at once.
    pub fn start(setup: &Setup) -> Option<Self> {
        Some(Self {
            turret: setup.mount.turret?,
            axes: setup.world.axes,
            limits: setup.weapon.limits,
            directions: Vec::new(),
            last_launch: 0.0,
        })
    }

    /// Leaves each barrel of the next launch where it has got to. One with nothing to aim at stays where it is.
    pub fn follow(&mut self, aimed: &mut Aimed) {
        let allowed = self.turret.rate.to_radians() * (aimed.launch.time - self.last_launch).max(0.0);
        self.last_launch = aimed.launch.time;
        for barrel in &mut aimed.barrels {
            if self.directions.len() <= barrel.slot {
                let start = self.turret.facing.map(|facing| self.within_range(facing));
                self.directions.resize(barrel.slot + 1, start);
            }
            if let Some(from) = self.directions[barrel.slot] {
                barrel.direction = turned(from, barrel.direction, allowed, self.axes);
            }
            self.directions[barrel.slot] = Some(barrel.direction);
            // The shortest way between two aims that are within the range can rise out of it.
            barrel.direction = self.within_range(barrel.direction);
        }
    }

    /// The nearest direction that the barrel can have.
    fn within_range(&self, direction: DVec3) -> DVec3 {
        let Some(Breach { degrees, range }) = self.limits.pitch_breach(self.axes.pitch(direction)) else {
            return direction;
        };
        self.axes.direction(range.nearest(degrees), self.axes.yaw(direction))
    }
}

/// A unit vector after it has turned toward another by at most so many radians.
fn turned(from: DVec3, toward: DVec3, most: f64, axes: Axes) -> DVec3 {
    let normal = from.cross(toward);
    if normal.length().atan2(from.dot(toward)) <= most {
        return toward;
    }
    // Every way round is as short from the opposite direction, and this one is over the top.
    let axis = if normal.length() > IN_LINE { normal } else { from.cross(axes.up()) };
    DQuat::from_axis_angle(axis.normalize_or(axes.across()), most) * from
}
