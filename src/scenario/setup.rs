//! The tables of one variant, together.

use std::sync::Arc;

use super::assumption::{self, Assumption};
use super::checker::Checker;
use super::files::Files;
use super::findings::{Checked, Reported};
use super::fire::{self, Fire};
use super::given::{self, GivenAim};
use super::mount::{self, Mount};
use super::point::SweepPoint;
use super::predictor::{self, NamedBelief, Predictors};
use super::target::{self, Target};
use super::values::whole;
use super::variant::Variant;
use super::weapon::{self, CheckedWeapon, Surroundings};
use super::world::{self, World};
use super::{params, sensor, solver};
use crate::color::ColorPair;
use crate::flight::Flight;
use crate::formula::Param;
use crate::predict::{Belief, Sensor};
use crate::solver::{Method, Settings, Weapon};
use crate::spec::{MethodName, PredictorKind, SiteId, Spec};

/// Everything that decides where one variant's shots go, at one point of any sweep.
#[derive(Clone)]
pub(crate) struct Setup {
    /// The variant's name. A file without variants has one setup, with none.
    pub variant: Option<String>,
    /// The colour that the author chose for its shots.
    pub color: Option<ColorPair>,
    pub point: Option<SweepPoint>,
    /// Whether the variant changes anything but the predictor, and so needs baselines of its own.
    pub changes_scene: bool,
    pub params: Arc<[Param]>,
    pub seed: u64,
    pub world: World,
    /// As it is at t = 0.
    pub weapon: Weapon,
    pub mount: Mount,
    pub assumption: Option<Assumption>,
    /// Only a given aim can do without one.
    pub target: Option<Target>,
    pub sensor: Option<Sensor>,
    pub predictor: NamedBelief,
    /// The kinds that are scored in its place, as `--set` sets them up.
    pub scored: Vec<NamedBelief>,
    pub solver: Settings,
    /// Where its aims come from, if they are not the solver's.
    pub given: Option<GivenAim>,
    pub fire: Fire,
}

impl Setup {
    /// The weapon where it is at time `t`.
    pub fn weapon_at(&self, t: f64) -> Weapon {
        let state = self.mount.state(t);
        Weapon { position: state.position, velocity: state.velocity, ..self.weapon }
    }

    /// The same as its aim takes it to be.
    pub fn assumed_weapon_at(&self, t: f64) -> Weapon {
        let real = self.weapon_at(t);
        self.assumption.as_ref().map_or(real, |assumption| assumption.of(real))
    }

    /// Whether its seed makes any difference.
    pub fn is_random(&self) -> bool {
        self.mount.spread > 0.0 || self.sensor.is_some_and(|sensor| sensor.noise > 0.0)
    }

    /// The same with the seed that is so many later.
    pub fn reseeded(&self, offset: u64) -> Self {
        let seed = self.seed.wrapping_add(offset);
        Self { seed, sensor: self.sensor.map(|sensor| Sensor { seed, ..sensor }), ..self.clone() }
    }

    /// Whether its aim is written, asked for or logged, and not solved for.
    pub fn is_given(&self) -> bool {
        self.given.is_some()
    }

    /// Whether a run of it is one exact launch, in which all moves on parabolas and nothing is predicted.
    pub(super) fn is_quick(&self) -> bool {
        let is_parabola = |target: &Target| target.motion().path().as_parabola().is_some();
        let has_parabolas = self.weapon.flight.is_free_fall() && self.target.iter().all(is_parabola);
        let knows_all = matches!(self.predictor.belief, Belief::Perfect) && self.scored.is_empty();
        let is_exact = matches!(self.solver.method, Method::Exact) && self.given.is_none();
        self.fire.count == 1 && has_parabolas && knows_all && is_exact
    }

    /// Whether it is in two dimensions, and its shots or its target leave the weapon's level.
    pub(super) fn is_plane_with_heights(&self) -> bool {
        self.world.axes.is_plane() && !self.stays_level()
    }

    /// Whether it is in three dimensions, and all that happens is in one level plane.
    pub fn is_level(&self) -> bool {
        !self.world.axes.is_plane() && self.stays_level()
    }

    fn stays_level(&self) -> bool {
        /// The target is looked at this many times, up to the arrival of the last straight shot.
        const PROBES: u32 = 16;
        let axes = self.world.axes;
        let flight = &self.weapon.flight;
        let given = match &self.given {
            Some(GivenAim::Fixed(direction)) => vec![*direction],
            Some(GivenAim::Log(log)) => {
                log.shots.iter().map(|shot| axes.direction(shot.pitch, shot.yaw)).collect()
            }
            Some(GivenAim::Command { .. }) | None => Vec::new(),
        };
        let facing = self.mount.turret.and_then(|turret| turret.facing);
        let is_aimed_off_level =
            given.into_iter().chain(facing).any(|direction| axes.height(direction) != 0.0);
        let curves_up =
            |flight: &Flight| flight.has_gravity() || flight.is_faked() || flight.spin.back != 0.0;
        let first = self.assumed_weapon_at(self.fire.start);
        if curves_up(flight) || curves_up(&first.flight) || is_aimed_off_level {
            return false;
        }
        let weapon = self.mount.motion.path();
        let target = self.target.as_ref().map_or(weapon, |target| target.motion().path());
        let last_launch = self.fire.time(self.fire.count - 1);
        let end = last_launch + self.weapon_at(last_launch).typical_time(target.position(last_launch));
        (0..=PROBES).all(|probe| {
            let t = self.fire.start + (end - self.fire.start) * f64::from(probe) / f64::from(PROBES);
            [weapon, target].iter().all(|path| axes.height(path.position(t)) == axes.height(first.position))
        })
    }
}

/// `spec` has the `variant` merged in. Its world must agree with that of the `first` sound variant.
#[inline(never)]
pub(super) fn check(
    checker: &mut Checker<'_>,
    spec: &Spec,
    variant: Option<&Variant>,
    first: Option<&World>,
    scored: &[PredictorKind],
    files: &mut Files,
) -> Checked<Setup> {
    params::check(checker, &spec.params);
    let seed = checker.optional(&spec.seed, whole(0..=u64::MAX)).map(Option::unwrap_or_default);
    let given_method = spec.solver.value.as_ref().and_then(|solver| solver.given_method());
    let log = given::log(checker, spec, files);
    let launches = match &log {
        Ok(None) => fire::check(checker, &spec.fire),
        Ok(Some(log)) => Ok(Fire::of_log(Arc::clone(log))),
        Err(Reported) => Err(Reported),
    };
    let fire = launches.as_ref().map_err(|&reported| reported);
    let world_spec = checker.table(&spec.world);
    let axes = world_spec.and_then(|world_spec| world::axes(checker, world_spec, first));
    let weapon_spec = weapon::table(checker, &spec.weapon);
    let mount = weapon_spec.and_then(|weapon_spec| mount::check(checker, weapon_spec, axes, fire, files));
    let around =
        Surroundings { world: world_spec, axes, mount: mount.as_ref().map_err(|&reported| reported) };
    let checked_weapon = weapon_spec.and_then(|weapon_spec| weapon::check(checker, weapon_spec, around));
    let weapon = checked_weapon.map(|checked| checked.weapon);
    let world = world_spec.and_then(|world_spec| world::check(checker, world_spec, axes, weapon, first));
    let has_target = given_method != Some(MethodName::Given) || checker.sites.is_written(spec.target.site);
    let target = has_target.then(|| target::check(checker, &spec.target, axes, fire, files)).transpose();
    note_idle_for_given(checker, spec);
    let sensor = match given_method {
        None | Some(MethodName::Command) => sensor::check(checker, &spec.sensor, seed, fire),
        Some(_) => Ok(None),
    };
    let predictors = if given_method.is_some() {
        Ok(Predictors::unused())
    } else {
        let has_sensor = checker.sites.is_written(spec.sensor.site);
        predictor::check(checker, &spec.predictor, has_sensor, scored, files)
    };
    let solver_spec = checker.table(&spec.solver);
    let assumption =
        solver_spec.and_then(|solver_spec| assumption::check(checker, solver_spec, checked_weapon));
    let aimed = checked_weapon.map(|checked| match &assumption {
        Ok(Some(assumption)) => CheckedWeapon { weapon: assumption.of(checked.weapon), ..checked },
        _ => checked,
    });
    let solver = solver_spec.and_then(|solver_spec| solver::check(checker, solver_spec, aimed, has_target));
    let given = solver_spec.and_then(|solver_spec| given::check(checker, solver_spec, weapon, log, files))?;
    let predictors = predictors?;
    let is_command = |predictor: &NamedBelief| matches!(predictor.belief, Belief::Command(_));
    let has_command = given_method == Some(MethodName::Command)
        || is_command(&predictors.own)
        || predictors.scored.iter().any(is_command);
    // A command is given every param, and a table with a mistake may not have been read to its end.
    if !has_command && !checker.has_mistakes() {
        params::note_unused(checker, &spec.params);
    }
    let mut mount = mount?;
    if given_method == Some(MethodName::Log) {
        mount = Mount { turret: None, spread: 0.0, ..mount };
    }
    Ok(Setup {
        variant: variant.map(|variant| variant.name.clone()).transpose()?,
        color: variant.and_then(|variant| variant.color),
        point: None,
        changes_scene: variant.is_some_and(Variant::changes_scene),
        params: checker.params.as_slice().into(),
        seed: seed?,
        world: world?,
        weapon: weapon?,
        mount,
        assumption: assumption?,
        target: target?,
        sensor: sensor?,
        predictor: predictors.own,
        scored: predictors.scored,
        solver: solver?,
        given,
        fire: launches?,
    })
}

/// Notes the keys of other tables on which an aim that is not the solver's does not rest.
fn note_idle_for_given(checker: &mut Checker<'_>, spec: &Spec) {
    let Some(solver) = &spec.solver.value else { return };
    let Some(method) = solver.given_method() else { return };
    let with_method = solver::WithMethod(method);
    let decision = with_method.decision(checker, solver);
    let mut idle =
        |keys: &[SiteId], needs: &str| keys.iter().for_each(|&key| checker.idle(key, &decision, needs));
    idle(&[spec.predictor.site], "a method that aims at a prediction");
    if method != MethodName::Command {
        idle(&[spec.sensor.site], "a method that aims at a prediction");
    }
    if method == MethodName::Log {
        idle(&[spec.fire.site], "a method that has no times of its own");
        if let Some(weapon) = &spec.weapon.value {
            let keys = [weapon.spread.site, weapon.turn_rate.site];
            idle(&keys, "aims that are not yet fired, since a log's include it");
        }
    }
}
