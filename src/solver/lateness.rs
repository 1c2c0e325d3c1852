//! Tells that a trial of `stepping` would arrive late, without solving for its shot. All but the last trial do.
//!
//! The flight times to a fixed point are the roots of its [quartic](super::quartic), which starts positive. Written in
//! the Bernstein basis from time 0 to the guess, a polynomial has as many roots there as its coefficients have changes
//! of sign, or an even number fewer. So:
//!
//! - With no change, every shot is later than the guess. There is one if the quartic is negative at any time.
//! - With one change, only the optimal shot is sooner. There is a lob if the quartic is positive again by the horizon.

use super::aim::Role;
use super::problem::Problem;
use super::quartic::{DOUBTFUL, coefficients, free_fall_speed};
use crate::motion::State;

/// The work of the test, beyond looking at the target. It is the least that solving for the shot takes.
const COST: usize = 2;

/// Whether there is surely a shot of this role at where the target is after `guess` seconds, and it takes longer than
/// that. It is false wherever there is doubt, and for a weapon that has no quartic.
pub(super) fn is_surely_late(problem: Problem<'_>, guess: f64, role: Role) -> bool {
    let weapon = problem.weapon;
    let Some(speed) = free_fall_speed(weapon) else { return false };
    let point = problem.target.position(guess);
    let quartic = coefficients(weapon, speed, &State::at_rest(point));
    let horizon = weapon.horizon(point);
    let is_late = match roots_before(quartic, guess) {
        Some(0) => {
            // From a weapon at rest, this flight time needs the least speed.
            let easiest = (quartic[0] / quartic[4]).sqrt().sqrt();
            let terms = terms(quartic, easiest.min(horizon));
            sum(terms) < -margin(terms)
        }
        Some(_) if role == Role::Lob => {
            let terms = terms(quartic, horizon);
            guess < horizon && sum(terms) > margin(terms)
        }
        _ => false,
    };
    if is_late {
        problem.budget.spend(problem.sample_cost() + COST);
    }
    is_late
}

/// How many roots there are from time 0 to `t`, if that is surely 0 or 1.
fn roots_before(quartic: [f64; 5], t: f64) -> Option<usize> {
    let terms = terms(quartic, t);
    let margin = margin(terms);
    let [a, b, c, d, _] = terms;
    let bernstein = [a, a + b / 4.0, a + b / 2.0 + c / 6.0, a + 0.75 * b + c / 2.0 + d / 4.0, sum(terms)];
    let mut roots = 0;
    for coefficient in bernstein {
        if coefficient < -margin && a > margin {
            roots = 1;
        } else if !(coefficient > margin && roots == 0) {
            return None;
        }
    }
    Some(roots)
}

fn terms([c0, c1, c2, c3, c4]: [f64; 5], t: f64) -> [f64; 5] {
    let square = t * t;
    [c0, c1 * t, c2 * square, c3 * square * t, c4 * square * square]
}

fn sum([a, b, c, d, e]: [f64; 5]) -> f64 {
    a + b + c + d + e
}

/// A sum of these terms that is within this of zero may have either sign.
fn margin([a, b, c, d, e]: [f64; 5]) -> f64 {
    DOUBTFUL * sum([a.abs(), b.abs(), c.abs(), d.abs(), e.abs()])
}

#[cfg(test)]
mod tests {
    use crate::random::{Stream, normal};
    use crate::scenario::Scenario;
    use crate::solver::Solver;

    /// Steps that are shown are all solved, so they are the reference.
    #[test]
    fn skipping_late_trials_changes_no_shot_and_spares_work() {
        let mut shots = 0;
        let mut failures = 0;
        let mut work_when_skipping = 0;
        let mut work_when_solving = 0;
        for seed in 0..400 {
            let vector = |draw, size: f64| (normal(seed, Stream::Sensor, draw) * size).to_array();
            let text = format!(
                "weapon = {{ speed = 30, gravity = {}, barrel = {}, velocity = {:?} }}
                target = {{ position = {:?}, velocity = {:?} }}
                solver = {{ method = 'stepping', step = 0.02, max_time = 8 }}",
                [10, 10, 0][seed as usize % 3],
                [0, 4][seed as usize % 2],
                vector(0, [0.0, 0.0, 5.0, 15.0, 30.0][seed as usize % 5]),
                vector(1, 30.0),
                vector(2, 8.0),
            );
            let scenario = Scenario::parse(&text).unwrap();
            let setup = &scenario.setups[0];
            let target = setup.target.as_ref().unwrap().motion();
            let solver = || Solver::new(setup.weapon_at(0.0), target.path(), setup.solver.max_time);
            let [skipping, solving] = [solver(), solver()];
            let roles = if skipping.weapon.has_lob() { 2 } else { 1 };
            for (role, aim) in skipping.solve(&setup.solver).into_iter().take(roles) {
                let expected = solving.steps(setup.solver.method, role, |_| {});
                assert_eq!(aim.map(|aim| aim.velocity), expected.map(|aim| aim.velocity), "{text}");
                shots += usize::from(aim.is_ok());
                failures += usize::from(aim.is_err());
            }
            assert!(skipping.work() <= solving.work(), "{text}");
            work_when_skipping += skipping.work();
            work_when_solving += solving.work();
        }
        assert!(shots > 200 && failures > 50, "{shots} and {failures}");
        assert!(
            4 * work_when_skipping < 3 * work_when_solving,
            "{work_when_skipping} of {work_when_solving}"
        );
    }
}
