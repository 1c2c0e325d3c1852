//! The approximate methods. Each shows its steps as it takes them, and the search view draws those.

use glam::DVec3;

use super::aim::{Aim, Failure, Role};
use super::exact;
use super::lateness::is_surely_late;
use super::problem::Problem;
use super::settings::{Method, Settings};

/// Iteration has converged when a round changes the time by only this share, which is a closed form's noise.
const CONVERGED: f64 = 1e-13;

/// A shot or a failure for each of the `roles`.
pub(super) fn solve(
    problem: Problem<'_>,
    method: Method,
    roles: &[Role],
) -> Vec<(Role, Result<Aim, Failure>)> {
    let mut aims = Vec::new();
    for &role in roles {
        if role == Role::Lob && !problem.weapon.has_lob() {
            aims.push((role, Err(Failure::NoLob)));
        } else {
            aims.push((role, run(problem, method, role, None)));
        }
    }
    aims
}

/// Runs a method, showing any `visit` each step. The exact search takes none of this kind.
pub(super) fn run(
    problem: Problem<'_>,
    method: Method,
    role: Role,
    mut visit: Option<&mut dyn FnMut(Step)>,
) -> Result<Aim, Failure> {
    let is_shown = visit.is_some();
    let mut take = |step: Step| {
        if let Some(visit) = &mut visit {
            visit(step);
        }
        step.shot()
    };
    match method {
        Method::Exact => {
            let (_, aim) = exact::solve(problem, &[role], false).swap_remove(0);
            aim
        }
        Method::Stepping { step } => {
            let is_skipped = |guess| !is_shown && is_surely_late(problem, guess, role);
            stepping(problem, step, is_skipped, |guess| take(trial(problem, guess, role)))
        }
        Method::Iterate { iterations } => iterate(iterations, |guess| take(trial(problem, guess, role))),
        Method::Heading => take(heading(problem, role)?.step),
        Method::Given => Err(Failure::NoIntercept),
    }
}

/// One trial: a shot at where the target is believed to be after `guess` seconds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub guess: f64,
    pub point: DVec3,
    /// `None` if the point is out of range.
    pub aim: Option<Aim>,
}

impl Step {
    fn shot(self) -> Result<Aim, Failure> {
        self.aim.ok_or(Failure::OutOfRange { guess: self.guess })
    }
}

/// Aims at where the target will be after `guess` seconds, as if it stood there.
pub(super) fn trial(problem: Problem<'_>, guess: f64, role: Role) -> Step {
    problem.budget.spend(problem.sample_cost());
    let point = problem.target.position(guess);
    Step { guess, point, aim: exact::aim_at(problem, point, role) }
}

/// Of guesses that are `step` apart, takes the first whose shot arrives sooner than guessed.
fn stepping(
    problem: Problem<'_>,
    step: f64,
    is_skipped: impl Fn(f64) -> bool,
    mut shoot: impl FnMut(f64) -> Result<Aim, Failure>,
) -> Result<Aim, Failure> {
    let last_guess = problem.latest_time();
    let mut steps = 0.0;
    while steps * step <= last_guess && !problem.budget.is_spent() {
        let guess = steps * step;
        if !is_skipped(guess) {
            let aim = shoot(guess)?;
            if aim.flight_time < guess {
                return Ok(aim);
            }
        }
        steps += 1.0;
    }
    Err(Failure::NeverSooner)
}

/// Starts with no lead, and takes each round's flight time as the next round's guess.
fn iterate(rounds: usize, mut shoot: impl FnMut(f64) -> Result<Aim, Failure>) -> Result<Aim, Failure> {
    let mut aim = shoot(0.0)?;
    for _ in 0..rounds {
        let guess = aim.flight_time;
        aim = shoot(guess)?;
        if (aim.flight_time - guess).abs() <= CONVERGED * guess {
            break;
        }
    }
    Ok(aim)
}

/// The working of the heading method.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Heading {
    /// The shot at where the target is at the launch.
    pub direct: Aim,
    /// The target's velocity at the launch.
    pub velocity: DVec3,
    /// The cosine of the angle between that velocity and the line of sight.
    pub cosine: f64,
    /// The shot that is fired.
    pub step: Step,
}

/// Leads along the target's velocity for the direct shot's time, scaled by 1 + cos θ.
pub(super) fn heading(problem: Problem<'_>, role: Role) -> Result<Heading, Failure> {
    let direct = trial(problem, 0.0, role).shot()?;
    let velocity = problem.target.state(0.0).velocity;
    let line_of_sight = direct.point - problem.weapon.position;
    let cosine = velocity.normalize_or_zero().dot(line_of_sight.normalize_or_zero());
    let guess = direct.flight_time * (1.0 + cosine);
    let point = direct.point + velocity * guess;
    let step = Step { guess, point, aim: exact::aim_at(problem, point, role) };
    Ok(Heading { direct, velocity, cosine, step })
}

/// Aims again on the same arc, at the share `lead` of the way from the target's start to the aim point.
pub(super) fn scale_lead(problem: Problem<'_>, role: Role, aim: Aim, lead: f64) -> Result<Aim, Failure> {
    let point = problem.target.position(0.0).lerp(aim.point, lead);
    let is_high = role == Role::Lob || (role == Role::Other && aim.is_high);
    let arc = if is_high { Role::Lob } else { Role::Optimal };
    exact::aim_at(problem, point, arc).ok_or(Failure::OutOfRange { guess: lead * aim.flight_time })
}

/// Aims at where the target is at the launch, which needs no intercept.
pub(super) fn without_lead(problem: Problem<'_>, settings: &Settings, role: Role) -> Result<Aim, Failure> {
    let aim = trial(problem, 0.0, role).shot()?;
    // Stepping's `max_time` bounds its guesses, and not its shots.
    let is_late = settings.method == Method::Exact && aim.flight_time > problem.horizon;
    if is_late { Err(Failure::OutOfRange { guess: 0.0 }) } else { Ok(aim) }
}
