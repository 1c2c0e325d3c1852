//! What is measured of a shot only when it is reported, since a score has no use for it.

use super::effort::Effort;
use super::launch::{FiredShot, Launch};
use crate::scenario::Setup;
use crate::solver::{Aim, Choice, Role, Settings, Solver};

/// Of the exact shots at the true target, the one whose barrel is nearest to a given shot's.
pub(crate) fn nearest_exact(
    setup: &Setup,
    launch: &Launch,
    shot: &FiredShot,
    effort: &Effort,
) -> Option<Aim> {
    if shot.role != Role::Given || setup.target.is_none() {
        return None;
    }
    let every_intercept = Settings::exact(Choice::All);
    let solver = Solver::new(setup.weapon_at(launch.time), launch.truth.path(), None);
    let aims = solver.solve(&every_intercept).into_iter().filter_map(|(_, aim)| aim.ok());
    effort.add_work(solver.work());
    let distance = |aim: &Aim| aim.departure.direction.distance(shot.aim.departure.direction);
    aims.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}
