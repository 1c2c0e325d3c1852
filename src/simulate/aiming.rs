//! A launch up to the moment of firing: where each of its shots is meant to go, and where its barrel points.

use glam::DVec3;

use super::clear::first_clear;
use super::errors::prediction_has_no_value;
use super::given;
use super::launch::{FailedRole, Launch};
use crate::diagnostic::Error;
use crate::flight::Departure;
use crate::motion::Motion;
use crate::order::Order;
use crate::scenario::Setup;
use crate::solver::{Aim, Choice, Failure, Role};

#[derive(Clone)]
pub(super) struct Aimed {
    /// With no shot yet. Its work is that of the search.
    pub launch: Launch,
    pub barrels: Vec<Barrel>,
}

/// One shot that is about to be fired.
#[derive(Clone)]
pub(super) struct Barrel {
    pub role: Role,
    /// A number that it keeps from launch to launch, whether or not other roles are fired.
    pub slot: usize,
    pub intent: Intent,
    /// A unit vector. It is the aim's, until a turret has had its say.
    pub direction: DVec3,
}

#[derive(Clone)]
pub(super) enum Intent {
    Solved(Aim),
    Given(Departure),
}

impl Aimed {
    pub fn at(prediction: Motion, setup: &Setup, index: usize) -> Result<Self, Error> {
        let mut launch = Launch::unfired(setup, index)?;
        launch.prediction = prediction;
        if !launch.predicted_position(0.0).length().is_finite() {
            return Err(prediction_has_no_value(setup, index, 0.0));
        }
        let solver = launch.solver(setup);
        let is_one_shot = setup.solver.choice == Choice::Clear;
        let aims = if is_one_shot {
            first_clear(&solver, &setup.solver, &setup.world, launch.radius)
        } else {
            solver.solve(&setup.solver)
        };
        // The solver borrows the launch, so all is read from it before any is written.
        let work = solver.work();
        let gave_up = solver.gave_up();
        launch.is_in_doubt = solver.is_in_doubt();
        launch.gave_up = gave_up;
        launch.work = work;
        let mut barrels = Vec::with_capacity(aims.len());
        for (order, (role, aim)) in aims.into_iter().enumerate() {
            let slot = match role {
                _ if is_one_shot => 0,
                Role::Optimal | Role::Given => 0,
                Role::Lob => 1,
                Role::Other => 2 + order,
            };
            match aim {
                Ok(aim) => barrels.push(Barrel {
                    role,
                    slot,
                    intent: Intent::Solved(aim),
                    direction: aim.departure.direction,
                }),
                Err(failure) => launch.failures.push(FailedRole { role, failure }),
            }
        }
        Ok(Self { launch, barrels })
    }

    /// With no `order`, or one that the barrel cannot follow, there is no shot.
    pub fn as_given(order: Option<Departure>, setup: &Setup, index: usize) -> Result<Self, Error> {
        let mut aimed = Self { launch: Launch::unfired(setup, index)?, barrels: Vec::new() };
        let permit = |order: Departure| {
            let breach = setup.weapon.limits.pitch_breach(setup.world.axes.pitch(order.direction));
            breach.map_or(Ok(order), |breach| Err(Failure::Pitch(breach)))
        };
        let role = Role::Given;
        match order.ok_or(Failure::HeldFire).and_then(permit) {
            Ok(order) => aimed.barrels.push(Barrel {
                role,
                slot: 0,
                intent: Intent::Given(order),
                direction: order.direction,
            }),
            Err(failure) => aimed.launch.failures.push(FailedRole { role, failure }),
        }
        Ok(aimed)
    }

    /// Flies and judges its shots. The launch's work is then that of those alone.
    pub fn fire(self, setup: &Setup) -> Result<Launch, Error> {
        let Self { mut launch, barrels } = self;
        launch.work = 0;
        launch.shots.reserve_exact(barrels.len());
        for Barrel { role, slot, intent, direction } in barrels {
            let direction = launch.with_spread(setup, direction, slot);
            let shot = match intent {
                Intent::Solved(aim) => launch.fly(setup, role, aim, direction)?,
                Intent::Given(intended) => given::shot(setup, &mut launch, intended, direction)?,
            };
            launch.add(setup, shot);
        }
        launch.shots.order_by_number(|shot| shot.aim.flight_time);
        Ok(launch)
    }
}
