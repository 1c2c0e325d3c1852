//! What is measured of a shot only when it is reported, since a score has no use for it.

use super::effort::Effort;
use super::launch::{FiredShot, Launch};
use crate::scenario::Setup;
use crate::solver::{Aim, Choice, Fixed, Role, Settings, Solver, Weapon};

/// Of the exact shots at the true target, the one whose barrel is nearest to a given shot's. They have that shot's speed,
/// unless it is one that cannot reach and the weapon has another.
pub(crate) fn nearest_exact(
    setup: &Setup,
    launch: &Launch,
    shot: &FiredShot,
    effort: &Effort,
) -> Option<Aim> {
    if shot.role != Role::Given || setup.target.is_none() {
        return None;
    }
    let nearest = |weapon: Weapon| {
        let solver = Solver::new(weapon, launch.truth.path(), None);
        let aims = solver.solve(&Settings::exact(Choice::All)).into_iter().filter_map(|(_, aim)| aim.ok());
        effort.add_work(solver.work());
        let distance = |aim: &Aim| aim.departure.direction.distance(shot.aim.departure.direction);
        aims.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    };
    let own = setup.weapon_at(launch.time);
    let as_fired = Weapon { fixed: Fixed::Speed(shot.aim.speed()), ..own };
    nearest(as_fired).or_else(|| if own.speed().is_none() { nearest(own) } else { None })
}
