//! How each launch's shot is to leave the barrel, where that is not for the solver to say.

use std::ops::Range;

use glam::DVec3;

use super::errors::launch_context;
use super::forecast::knowledge;
use crate::diagnostic::{Error, Place};
use crate::flight::Departure;
use crate::predict::{Gun, Session};
use crate::recording::Log;
use crate::scenario::{GivenAim, Setup};

/// Gives the orders of one run.
pub(super) struct Orders<'a> {
    setup: &'a Setup,
    source: Source<'a>,
}

/// A [`GivenAim`] whose command, if it has one, is running.
enum Source<'a> {
    Fixed(DVec3),
    Log(&'a Log),
    Command { session: Session, place: &'a Place },
}

impl<'a> Orders<'a> {
    /// `None` if the solver aims.
    pub fn start(setup: &'a Setup) -> Result<Option<Self>, Error> {
        let source = match &setup.given {
            None => return Ok(None),
            Some(GivenAim::Fixed(direction)) => Source::Fixed(*direction),
            Some(GivenAim::Log(log)) => Source::Log(log),
            Some(GivenAim::Command { command, place }) => {
                let session = command.start().map_err(|error| error.placed(Some(place)))?;
                Source::Command { session, place }
            }
        };
        Ok(Some(Self { setup, source }))
    }

    /// Those of the next launches, with `None` to hold fire. A command may keep state, so it is asked about every one, in order.
    pub fn next(&mut self, launches: Range<usize>) -> Result<Vec<Option<Departure>>, Error> {
        launches.map(|index| self.of_launch(index)).collect()
    }

    pub fn finish(self) -> Result<(), Error> {
        let Source::Command { session, place } = self.source else { return Ok(()) };
        session.finish().map_err(|error| error.placed(Some(place)))
    }

    #[inline(never)]
    fn of_launch(&mut self, index: usize) -> Result<Option<Departure>, Error> {
        let setup = self.setup;
        let own_speed = setup.weapon.speed().unwrap_or(0.0);
        match &mut self.source {
            Source::Fixed(direction) => Ok(Some(Departure { direction: *direction, speed: own_speed })),
            Source::Log(log) => Ok(log.shots.get(index).map(|shot| Departure {
                direction: setup.world.axes.direction(shot.pitch, shot.yaw),
                speed: shot.speed.unwrap_or(own_speed),
            })),
            Source::Command { session, place } => {
                let weapon = setup.weapon_at(setup.fire.time(index));
                let gun = Gun {
                    position: weapon.position,
                    velocity: weapon.velocity,
                    speed: weapon.speed(),
                    gravity: weapon.flight.gravity,
                };
                let order = session.aim(&knowledge(setup, index)?, &gun);
                let order =
                    order.map_err(|error| error.during(&launch_context(setup, index)).placed(Some(place)))?;
                Ok(order.map(|order| Departure { direction: order.direction, speed: order.speed }))
            }
        }
    }
}
