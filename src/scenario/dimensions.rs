//! Whether a scenario is in two dimensions or three. Nothing here reports a mistake.

use super::files::Files;
use crate::spec::{Number, Origin, SiteId, Sites, Spec, TargetSpec, UpAxis};

/// The number of components that every vector of a file must have.
#[derive(Clone)]
pub(super) struct Dimensions {
    /// 2 or 3.
    pub count: usize,
    /// The dotted key that decided it.
    pub key: String,
    /// Whether a vector may leave out its z, which is then 0.
    pub is_z_optional: bool,
}

impl Dimensions {
    /// Whether a vector can have this many components.
    pub fn is_possible(count: usize) -> bool {
        matches!(count, 2 | 3)
    }

    fn new(sites: &Sites<'_>, key: SiteId, count: usize) -> Option<Self> {
        Self::is_possible(count).then(|| Self { count, key: sites.name(key), is_z_optional: false })
    }

    /// Whether a vector of the file can have this many components.
    pub fn allow(&self, count: usize) -> bool {
        count == self.count || (self.is_z_optional && Self::is_possible(count))
    }
}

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
        return of_target(sites, spec.target.value.as_ref()?, files);
    }
    let weapon = spec.weapon.value.as_ref()?;
    if sites.is_written(weapon.motion.site) {
        return of_target(sites, weapon.motion.value.as_ref()?, files);
    }
    let world = spec.world.value.as_ref()?;
    let corners = world.obstacle.items().iter().filter_map(|table| Some(&table.value.as_ref()?.min));
    let mut vectors = [&weapon.position, &weapon.velocity, &world.wind].into_iter().chain(corners);
    vectors.find_map(|vector| Dimensions::new(sites, vector.site, vector.items().len()))
}

fn of_target(sites: &Sites<'_>, spec: &TargetSpec, files: &mut Files) -> Option<Dimensions> {
    let form = *sites.latest(&spec.forms()).first()?;
    let count = if form == spec.position.site {
        spec.position.items().len()
    } else if form == spec.formula.site {
        spec.formula.items().len()
    } else if form == spec.waypoints.site {
        spec.waypoints.items().first()?.items().len()
    } else {
        files.recording(spec.track.value.as_ref()?, sites, form).ok()?.dimensions
    };
    Dimensions::new(sites, form, count)
}

/// For a given aim with no target and no vector: three if the shot can leave the plane.
pub(super) fn of_aim(sites: &Sites<'_>, spec: &Spec) -> Option<Dimensions> {
    let solver = spec.solver.value.as_ref().filter(|solver| solver.is_given())?;
    if sites.is_written(spec.target.site) {
        return None;
    }

    let stays_in_plane = match solver.yaw.value {
        _ if sites.origin(solver.yaw.site) == Some(Origin::Sweep) => false,
        None => true,
        Some(Number::Whole(yaw)) => yaw % 180 == 0,
        Some(Number::Real(yaw)) => yaw % 180.0 == 0.0,
        Some(Number::Formula(_)) => false,
    };
    let lift = spec.weapon.value.as_ref().and_then(|weapon| weapon.lift.value.as_ref());
    let curves_aside = lift.is_some_and(|lift| sites.is_written(lift.side.site));
    Dimensions::new(sites, solver.method.site, if stays_in_plane && !curves_aside { 2 } else { 3 })
}
