//! `solver.assume`: the weapon that shots are aimed for, where that is not the one that fires them.

use glam::DVec3;

use super::checker::{Checker, Decision};
use super::findings::Checked;
use super::flight::{self, Air};
use super::quantity::Quantity;
use super::solver;
use super::values::{amount, choice, non_negative, vector};
use super::weapon::CheckedWeapon;
use crate::flight::Flight;
use crate::solver::{Fixed, Weapon};
use crate::spec::{AssumeName, AssumeSpec, SolverSpec};

#[derive(Clone, Copy)]
pub(crate) struct Assumption {
    pub fixed: Fixed,
    pub flight: Flight,
    /// The weapon's velocity. With none, the real one is known.
    pub velocity: Option<DVec3>,
}

impl Assumption {
    /// What a real weapon is taken for.
    pub fn of(&self, real: Weapon) -> Weapon {
        Weapon {
            fixed: self.fixed,
            flight: self.flight,
            velocity: self.velocity.unwrap_or(real.velocity),
            ..real
        }
    }

    fn textbook(real: &Weapon) -> Self {
        let flight = Flight::in_vacuum(real.flight.up, real.flight.gravity);
        Self { fixed: real.fixed, flight, velocity: Some(DVec3::ZERO) }
    }
}

pub(super) fn check(
    checker: &mut Checker<'_>,
    spec: &SolverSpec,
    weapon: Checked<CheckedWeapon>,
) -> Checked<Option<Assumption>> {
    let key = &spec.assume;
    let site = key.first.site;
    if !checker.sites.is_written(site) {
        return Ok(None);
    }
    if let Some(method) = spec.given_method() {
        let with_method = solver::WithMethod(method);
        let decision = with_method.decision(checker, spec);
        checker.idle(site, &decision, "a method that solves for the aim");
        return Ok(None);
    }
    let CheckedWeapon { weapon: real, decided_by } = weapon?;
    if real.flight.is_faked() {
        let because = &"on a weapon of kind \"parabola\", whose flight is drawn to its aim point";
        checker.idle(site, &Decision { origin: decided_by, because }, "`kind = \"ballistic\"`");
        return Ok(None);
    }
    let assumption = if checker.sites.text(site).is_none() {
        let table = checker.table(&key.first)?;
        of_table(checker, table, &real)?
    } else if choice(checker, &key.second)? == AssumeName::Textbook {
        Assumption::textbook(&real)
    } else {
        return Ok(None);
    };
    if assumption.of(real).is_inert() {
        let hint = "assume a `speed` or a `thrust`, like `assume = { speed = 100 }`";
        return checker.refuse(site, "leaves a shot with no speed and no thrust", hint);
    }
    Ok(Some(assumption))
}

fn of_table(checker: &mut Checker<'_>, spec: &AssumeSpec, real: &Weapon) -> Checked<Assumption> {
    let gravity = checker.optional(&spec.gravity, amount(Quantity::Gravity));
    let gravity = gravity.map(|gravity| gravity.unwrap_or(real.flight.gravity));
    let speed = checker.optional(&spec.speed, non_negative);
    let velocity = if checker.sites.text(spec.velocity.first.site).is_some() {
        choice(checker, &spec.velocity.second).map(|_| None)
    } else {
        checker.optional(&spec.velocity.first, vector).map(|velocity| velocity.or(Some(DVec3::ZERO)))
    };
    let air = Air::of(checker, spec.flight());
    let flight = flight::check(checker, spec.flight(), air, gravity, Ok(real.axes));
    let wind = air.wind(checker, spec.flight(), &spec.wind, air.decided_by);
    if speed?.is_some() && real.speed().is_none() {
        let hint = "this one chooses its speed for each shot: remove it";
        return checker.refuse(spec.speed.site, "needs a weapon of fixed speed", hint);
    }
    if let Some(why) = real.fixed.need_of_gravity()
        && gravity? == 0.0
    {
        return checker.refuse(
            spec.gravity.site,
            &format!("cannot be 0 for this weapon: {why}"),
            "give the weapon a `speed`",
        );
    }
    let fixed = speed?.map_or(real.fixed, Fixed::Speed);
    Ok(Assumption { fixed, flight: Flight { wind: wind?, ..flight? }, velocity: velocity? })
}
