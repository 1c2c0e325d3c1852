//! `[solver]`: how to aim, and which shots to fire.

use std::fmt;

use super::checker::{Checker, Decision};
use super::findings::Checked;
use super::values::{choice, each, number, positive, whole};
use super::weapon::CheckedWeapon;
use crate::solver::{Choice, Fixed, Method, Role, Settings};
use crate::spec::{self, Key, MethodName, ShotName, SolverSpec};

/// These two keep one launch's work, and the steps that the search view records, within bounds.
const MOST_STEPS: f64 = 1e6;
const MOST_ITERATIONS: u64 = 10_000;

/// The seconds between guesses, and the last guess, of the loop that games usually write.
const DEFAULT_STEP: f64 = 0.01;
const DEFAULT_STEPPING_TIME: f64 = 5.5;

const SHOTS_HINT: &str = "write [\"optimal\"], [\"lob\"], [\"optimal\", \"lob\"], \"all\" or \"clear\"";

/// `weapon` is the one that is aimed, which may be assumed.
pub(super) fn check(
    checker: &mut Checker<'_>,
    spec: &SolverSpec,
    weapon: Checked<CheckedWeapon>,
    has_target: bool,
) -> Checked<Settings> {
    let name = checker.optional(&spec.method, choice);
    let is_given = spec.given_method().is_some();
    let lead = if is_given { Ok(None) } else { checker.optional(&spec.lead, number) };
    let name = name?.unwrap_or(MethodName::Exact);
    let with_method = WithMethod(name);
    let decision = with_method.decision(checker, spec);
    let method = method(checker, spec, name, &decision, weapon);
    let max_time = max_time(checker, spec, name, &decision, weapon);
    let shots = if is_given {
        for key in [spec.lead.site, spec.shots.site] {
            checker.idle(key, &decision, "a method that solves for the aim");
        }
        Ok(Shots { roles: vec![Role::Given], choice: Choice::Named })
    } else {
        shots(checker, spec, name, &decision, weapon)
    };
    let method = method?;
    let mut max_time = max_time?;
    if let Method::Stepping { step } = method {
        let last_guess = max_time.unwrap_or(DEFAULT_STEPPING_TIME);
        if last_guess / step > MOST_STEPS {
            let culprit = if checker.sites.is_written(spec.step.site) { &spec.step } else { &spec.max_time };
            let is = "takes stepping over the limit of 1,000,000 steps";
            return checker.refuse(culprit.site, is, "raise `step`, or lower `max_time`");
        }
        max_time = Some(last_guess);
    }
    if !has_target && max_time.is_none() && !weapon?.weapon.flight.has_gravity() {
        let is = "would follow this shot for ever, since it has no gravity and no target";
        return checker.refuse(spec.method.site, is, "add `max_time = 5`");
    }
    let Shots { roles, choice } = shots?;
    Ok(Settings { method, roles, choice, max_time, lead: lead?.unwrap_or(1.0) })
}

/// The choice of a method, as the reason why a key has no effect.
pub(super) struct WithMethod(pub MethodName);

impl WithMethod {
    pub fn decision(&self, checker: &Checker<'_>, spec: &SolverSpec) -> Decision<'_> {
        Decision { origin: checker.sites.origin(spec.method.site), because: self }
    }
}

impl fmt::Display for WithMethod {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "with the \"{}\" method", spec::name_of(self.0))
    }
}

fn method(
    checker: &mut Checker<'_>,
    spec: &SolverSpec,
    name: MethodName,
    decision: &Decision<'_>,
    weapon: Checked<CheckedWeapon>,
) -> Checked<Method> {
    let is_stepping = name == MethodName::Stepping;
    let step = checker.optional_if(is_stepping, &spec.step, positive, decision, "`method = \"stepping\"`");
    let is_iterate = name == MethodName::Iterate;
    let read = whole(0..=MOST_ITERATIONS);
    let iterations =
        checker.optional_if(is_iterate, &spec.iterations, read, decision, "`method = \"iterate\"`");
    if name != MethodName::Given {
        for key in [spec.pitch.site, spec.yaw.site] {
            checker.idle(key, decision, "`method = \"given\"`");
        }
    }
    if name != MethodName::Command {
        checker.idle(spec.command.site, decision, "`method = \"command\"`");
    }
    if name != MethodName::Log {
        checker.idle(spec.log.first.site, decision, "`method = \"log\"`");
    }
    let takes_any_weapon = matches!(name, MethodName::Exact | MethodName::Command | MethodName::Log);
    if !takes_any_weapon && weapon.is_ok_and(|checked| checked.weapon.speed().is_none()) {
        let hint = "use \"exact\", or give the weapon a `speed`";
        return checker.refuse(spec.method.site, "needs a weapon of fixed speed", hint);
    }
    Ok(match name {
        MethodName::Exact => Method::Exact,
        MethodName::Stepping => Method::Stepping { step: step?.unwrap_or(DEFAULT_STEP) },
        MethodName::Iterate => Method::Iterate { iterations: iterations?.unwrap_or(1) as usize },
        MethodName::Heading => Method::Heading,
        MethodName::Given | MethodName::Command | MethodName::Log => Method::Given,
    })
}

fn max_time(
    checker: &mut Checker<'_>,
    spec: &SolverSpec,
    name: MethodName,
    decision: &Decision<'_>,
    weapon: Checked<CheckedWeapon>,
) -> Checked<Option<f64>> {
    let searches = !matches!(name, MethodName::Iterate | MethodName::Heading);
    let needs = "a method other than \"iterate\" and \"heading\"";
    let max_time = checker.optional_if(searches, &spec.max_time, positive, decision, needs)?;
    if let Ok(Fixed::FlightTime(flight_time)) = weapon.map(|checked| checked.weapon.fixed)
        && max_time.is_some_and(|max_time| max_time < flight_time)
    {
        return checker.refuse(spec.max_time.site, "is less than `weapon.flight_time`", "remove it");
    }
    Ok(max_time)
}

/// Which intercepts are fired.
struct Shots {
    /// The optimal, the lob, or both in that order.
    roles: Vec<Role>,
    choice: Choice,
}

/// A choice of shots that a later layer's weapon or method rules out is dropped.
fn shots(
    checker: &mut Checker<'_>,
    spec: &SolverSpec,
    method: MethodName,
    decision: &Decision<'_>,
    weapon: Checked<CheckedWeapon>,
) -> Checked<Shots> {
    let key = &spec.shots;
    let origin = checker.sites.origin(key.site);
    let is_all = matches!(key.items(), [Key { value: Some(ShotName::All), .. }]);
    let is_clear = matches!(key.items(), [Key { value: Some(ShotName::Clear), .. }]);
    if is_all && method != MethodName::Exact && origin >= decision.origin {
        let is = format!("cannot be \"all\" {}", decision.because);
        return checker.refuse(key.site, &is, "only \"exact\" finds every intercept");
    }
    let chosen = if is_all || is_clear { None } else { checker.optional(key, each(role))? };
    if chosen.as_ref().is_some_and(Vec::is_empty) {
        return checker.refuse(key.site, "is empty", SHOTS_HINT);
    }

    let CheckedWeapon { weapon, decided_by, .. } = weapon?;
    let wants_lob = chosen.as_ref().is_some_and(|chosen| chosen.contains(&Role::Lob));
    let mut roles = vec![Role::Optimal, Role::Lob];
    match chosen {
        Some(chosen) if weapon.has_lob() || origin >= decided_by => {
            roles.retain(|role| chosen.contains(role))
        }
        _ => roles.retain(|&role| role == Role::Optimal || weapon.has_lob()),
    }
    if is_all && method != MethodName::Exact {
        checker.drop_key(key.site, decision.origin, &format!("cannot be \"all\" {}", decision.because));
    } else if wants_lob && !weapon.has_lob() {
        checker.drop_key(key.site, decided_by, "asks for a lob, and this weapon has none");
    }
    if roles == [Role::Lob] && !weapon.has_lob() {
        let hint = "a lob needs a ballistic weapon with `speed` and gravity";
        return checker.refuse(key.site, "asks for a lob, and this weapon has none", hint);
    }
    let choice = if is_clear {
        Choice::Clear
    } else if is_all && method == MethodName::Exact {
        Choice::All
    } else {
        Choice::Named
    };
    Ok(Shots { roles, choice })
}

fn role(checker: &mut Checker<'_>, key: &Key<ShotName>) -> Checked<Role> {
    match key.value {
        Some(ShotName::Optimal) => Ok(Role::Optimal),
        Some(ShotName::Lob) => Ok(Role::Lob),
        Some(ShotName::All | ShotName::Clear) | None => {
            checker.refuse(key.site, "has no such shot", SHOTS_HINT)
        }
    }
}
