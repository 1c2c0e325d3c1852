//! Which key decides a scenario's dimensions. Nothing here reports a mistake.

use super::checker::Checker;
use super::dimensions::Dimensions;
use super::files::Files;
use super::findings::Findings;
use super::{params, target};
use crate::spec::{Key, Number, Origin, ParamsSpec, Sites, Spec, TargetSpec, UpAxis};

/// With z up there are always three. Otherwise they are those of the file's vectors.
pub(super) fn of_file(sites: &Sites<'_>, spec: &Spec, files: &mut Files) -> Option<Dimensions> {
    match spec.world.value.as_ref().filter(|world| world.up.value == Some(UpAxis::Z)) {
        Some(world) => Some(Dimensions { count: 3, key: sites.name(world.up.site), is_z_optional: true }),
        None => of_vectors(sites, spec, files),
    }
}

/// Those of the target's motion or, with no target, of the first other vector.
fn of_vectors(sites: &Sites<'_>, spec: &Spec, files: &mut Files) -> Option<Dimensions> {
    if sites.is_written(spec.target.site) {
        return of_motion(sites, spec.target.value.as_ref()?, &spec.params, files);
    }
    let weapon = spec.weapon.value.as_ref()?;
    if sites.is_written(weapon.motion.site) {
        return of_motion(sites, weapon.motion.value.as_ref()?, &spec.params, files);
    }
    let world = spec.world.value.as_ref()?;
    let corners = world.obstacle.items().iter().filter_map(|table| Some(&table.value.as_ref()?.min));
    let mut vectors = [&weapon.position, &weapon.velocity, &world.wind].into_iter().chain(corners);
    vectors.find_map(|vector| Dimensions::new(sites, vector.site, vector.items().len()))
}

fn of_motion(
    sites: &Sites<'_>,
    spec: &TargetSpec,
    params: &Key<ParamsSpec>,
    files: &mut Files,
) -> Option<Dimensions> {
    let form = spec.form(sites)?;
    let count = if form == spec.position.site {
        spec.position.items().len()
    } else if form == spec.formula.site {
        spec.formula.items().len()
    } else if form == spec.waypoints.site {
        spec.waypoints.items().first()?.items().len()
    } else {
        // The track's own check meets any mistakes again, and reports them.
        let mut unreported = Findings::default();
        let mut checker = Checker::new(sites, None, &mut unreported);
        params::check(&mut checker, params);
        target::recording(&mut checker, spec, files).ok()?.dimensions
    };
    Dimensions::new(sites, form, count)
}

/// For a given aim with no target and no vector: three if the shot can leave the plane.
pub(super) fn of_aim(sites: &Sites<'_>, spec: &Spec) -> Option<Dimensions> {
    let solver = spec.solver.value.as_ref().filter(|solver| solver.given_method().is_some())?;
    if sites.is_written(spec.target.site) {
        return None;
    }

    let stays_in_plane = match solver.yaw.value {
        _ if sites.origin(solver.yaw.site) == Some(Origin::Sweep) => false,
        None => true,
        Some(Number::Whole(yaw)) => yaw % 180 == 0,
        Some(Number::Real(yaw)) => yaw % 180.0 == 0.0,
        Some(Number::Formula(_) | Number::Open) => false,
    };
    let lift = spec.weapon.value.as_ref().and_then(|weapon| weapon.lift.value.as_ref());
    let curves_aside = lift.is_some_and(|lift| sites.is_written(lift.side.site));
    Dimensions::new(sites, solver.method.site, if stays_in_plane && !curves_aside { 2 } else { 3 })
}
