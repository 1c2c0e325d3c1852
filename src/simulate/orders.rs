//! How each launch's shot is to leave the barrel, where that is not for the solver to say.

use std::ops::Range;

use super::errors::launch_context;
use super::forecast::knowledge;
use crate::diagnostic::Error;
use crate::flight::Departure;
use crate::predict::{Gun, Session};
use crate::scenario::{GivenAim, Setup};

/// Gives the orders of one run.
pub(super) struct Orders<'a> {
    setup: &'a Setup,
    given: &'a GivenAim,
    session: Option<Session>,
}

impl<'a> Orders<'a> {
    /// `None` if the solver aims.
    pub fn start(setup: &'a Setup) -> Result<Option<Self>, Error> {
        let Some(given) = &setup.given else { return Ok(None) };
        let mut session = None;
        if let GivenAim::Command { command, place } = given {
            session = Some(command.start().map_err(|error| error.placed(Some(place)))?);
        }
        Ok(Some(Self { setup, given, session }))
    }

    /// Those of the next launches, with `None` to hold fire. A command may keep state, so it is asked about every one, in order.
    pub fn next(&mut self, launches: Range<usize>) -> Result<Vec<Option<Departure>>, Error> {
        launches.map(|index| self.of_launch(index)).collect()
    }

    pub fn finish(self) -> Result<(), Error> {
        match (self.session, self.given) {
            (Some(session), GivenAim::Command { place, .. }) => {
                session.finish().map_err(|error| error.placed(Some(place)))
            }
            _ => Ok(()),
        }
    }

    fn of_launch(&mut self, index: usize) -> Result<Option<Departure>, Error> {
        let setup = self.setup;
        let own_speed = setup.weapon.speed().unwrap_or(0.0);
        match (self.given, &mut self.session) {
            (GivenAim::Fixed(direction), _) => {
                Ok(Some(Departure { direction: *direction, speed: own_speed }))
            }
            (GivenAim::Log(log), _) => Ok(log.shots.get(index).map(|shot| Departure {
                direction: setup.world.axes.direction(shot.pitch, shot.yaw),
                speed: shot.speed.unwrap_or(own_speed),
            })),
            (GivenAim::Command { place, .. }, Some(session)) => {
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
            (GivenAim::Command { .. }, None) => Ok(None),
        }
    }
}
