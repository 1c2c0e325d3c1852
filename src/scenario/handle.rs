//! `figure.drag`: what a reader can drag, and the written numbers that each such handle changes.

use glam::DVec3;

use super::checker::Checker;
use super::findings::Checked;
use super::recipe::Recipe;
use super::setup::Setup;
use super::sweep::Sweep;
use super::values::{choice, constant, each};
use crate::motion::Axes;
use crate::spec::{
    self, Deserialized, DragName, Key, List, Number, Origin, SiteId, Sites, Spec, TargetSpec, Vector,
};

const BY_DEFAULT: [DragName; 3] = [DragName::Target, DragName::Velocity, DragName::Weapon];
/// Of waypoints, and of obstacles. More handles than this would cover one another.
const MOST_OF_A_KIND: usize = 100;

#[derive(Clone)]
pub(crate) struct Handle {
    pub kind: DragName,
    /// Which waypoint or obstacle it is, counted from 0.
    pub index: usize,
    /// The name of the variant whose panel has it.
    pub variant: Option<String>,
    /// They move together, and there is at least one. An obstacle has its `min` and its `max`.
    pub vectors: Vec<WrittenVector>,
    /// For a velocity: the position that it starts from, unless that is swept.
    pub origin: Option<WrittenVector>,
}

#[derive(Clone)]
pub(crate) struct WrittenVector {
    /// As in an [`Edit`](crate::spec::Edit).
    pub key: String,
    pub value: DVec3,
    /// 1 for each component that is a plain number, and 0 for a formula, which a drag would destroy.
    pub free: DVec3,
}

impl Handle {
    /// 1 on each axis along which it can move, and 0 on any other.
    pub fn free(&self) -> DVec3 {
        self.vectors.iter().map(|vector| vector.free).product()
    }
}

/// The kinds that the author chose, or else the usual ones.
pub(super) fn kinds(checker: &mut Checker<'_>, key: &Key<List<DragName>>) -> Checked<Vec<DragName>> {
    Ok(checker.optional(key, each(choice))?.unwrap_or_else(|| BY_DEFAULT.into()))
}

/// The handles of every variant. `setups` are in order of variant.
pub(super) fn handles(
    kinds: &[DragName],
    recipes: &[Recipe],
    setups: &[Setup],
    sweep: Option<&Sweep>,
) -> Vec<Handle> {
    let mut handles = Vec::new();
    let firsts = setups.iter().step_by(sweep.map_or(1, Sweep::point_count));
    for (index, (recipe, setup)) in recipes.iter().zip(firsts).enumerate() {
        let Deserialized { top, sites } = spec::deserialize::<Spec>(&recipe.tree);
        let Some(spec) = &top.value else { continue };
        let written = Written { sites: &sites, setup, variant: index + 1, sweep };
        let is_route_dragged = kinds.contains(&DragName::Waypoints) && written.has_waypoints(spec);
        for (place, &kind) in kinds.iter().enumerate() {
            // The target's own handle would lie on that of its first waypoint.
            let is_covered = kind == DragName::Target && is_route_dragged;
            if !is_covered && !kinds[..place].contains(&kind) {
                handles.extend(written.handles(spec, kind));
            }
        }
    }
    handles
}

/// Refuses each kind that the file itself names, and that no variant has.
pub(super) fn check_named(checker: &mut Checker<'_>, key: &Key<List<DragName>>, handles: &[Handle]) {
    let has = |kind: DragName| handles.iter().any(|handle| handle.kind == kind);
    // A list is not merged, so all of its items are from one layer.
    if !checker.is_own(key.site) {
        return;
    }
    for item in key.items() {
        let needs = match item.value {
            Some(kind) if has(kind) => continue,
            Some(DragName::Target) if has(DragName::Waypoints) => continue,
            Some(DragName::Target) => "a target that is given by `position`, or by at most 100 `waypoints`",
            Some(DragName::Velocity) => "a target that is given by `position`",
            Some(DragName::Weapon) => "a weapon whose motion is no formula and no track",
            Some(DragName::Waypoints) => "a target with at most 100 `waypoints`",
            Some(DragName::Obstacles) => "from 1 to 100 of [[world.obstacle]]",
            None => continue,
        };
        let hint = format!("it needs {needs}, in plain numbers that are not swept");
        checker.report(checker.sites.mistake(item.site, "names what cannot be dragged here", hint));
    }
}

/// One variant as it is written.
struct Written<'a> {
    sites: &'a Sites<'a>,
    setup: &'a Setup,
    /// Counted from 1.
    variant: usize,
    sweep: Option<&'a Sweep>,
}

impl Written<'_> {
    fn handles(&self, spec: &Spec, kind: DragName) -> Vec<Handle> {
        let handle = |(index, vectors): (usize, Option<Vec<WrittenVector>>)| {
            let vectors = vectors.filter(|vectors| !vectors.is_empty())?;
            let target = if kind == DragName::Velocity { spec.target.value.as_ref() } else { None };
            let origin = target.and_then(|target| self.vector(&target.position, None, target.position.site));
            let handle = Handle { kind, index, variant: self.setup.variant.clone(), vectors, origin };
            (handle.free() != DVec3::ZERO).then_some(handle)
        };
        let groups = self.groups(spec, kind).filter(|groups| groups.len() <= MOST_OF_A_KIND);
        groups.into_iter().flatten().enumerate().filter_map(handle).collect()
    }

    /// The vectors of each handle of a kind, or `None` for one that cannot be moved.
    fn groups(&self, spec: &Spec, kind: DragName) -> Option<Vec<Option<Vec<WrittenVector>>>> {
        let alone = |vector: Option<WrittenVector>| vector.map(|vector| vec![vector]);
        let target = spec.target.value.as_ref()?;
        Some(match kind {
            DragName::Target => vec![self.course(target)],
            DragName::Velocity if target.form(self.sites)? == target.position.site => {
                vec![alone(self.vector(&target.velocity, None, target.position.site))]
            }
            DragName::Waypoints if self.has_waypoints(spec) => self.waypoints(target).map(alone).collect(),
            DragName::Velocity | DragName::Waypoints => return None,
            DragName::Weapon if self.setup.mount.place.is_some() => {
                vec![self.course(spec.weapon.value.as_ref()?.motion.value.as_ref()?)]
            }
            DragName::Weapon => {
                let weapon = spec.weapon.value.as_ref()?;
                vec![alone(self.vector(&weapon.position, None, weapon.velocity.site))]
            }
            DragName::Obstacles => {
                let corners = |(index, item): (usize, &Key<spec::ObstacleSpec>)| {
                    let corners = item.value.as_ref()?;
                    let corner = |key: &Key<Vector>| {
                        let name = format!("world.obstacle.{}.{}", index + 1, self.sites.key(key.site));
                        self.vector(key, Some(name), key.site)
                    };
                    Some(vec![corner(&corners.min)?, corner(&corners.max)?])
                };
                spec.world.value.as_ref()?.obstacle.items().iter().enumerate().map(corners).collect()
            }
        })
    }

    fn has_waypoints(&self, spec: &Spec) -> bool {
        spec.target
            .value
            .as_ref()
            .is_some_and(|target| target.form(self.sites) == Some(target.waypoints.site))
    }

    /// The vectors that shift a whole motion.
    fn course(&self, motion: &TargetSpec) -> Option<Vec<WrittenVector>> {
        let form = motion.form(self.sites)?;
        if form == motion.position.site {
            Some(vec![self.vector(&motion.position, None, form)?])
        } else if form == motion.waypoints.site && motion.waypoints.items().len() <= MOST_OF_A_KIND {
            self.waypoints(motion).collect()
        } else {
            None
        }
    }

    fn waypoints(&self, motion: &TargetSpec) -> impl Iterator<Item = Option<WrittenVector>> {
        let list = self.sites.name(motion.waypoints.site);
        let points = motion.waypoints.items().iter().enumerate();
        points
            .map(move |(index, point)| self.vector(point, Some(format!("{list}.{}", index + 1)), point.site))
    }

    /// `None` if a sweep moves it. `name` is needed for what is in a list. A vector that is not written is zero, and
    /// belongs to the layer of its `companion`.
    fn vector(&self, key: &Key<Vector>, name: Option<String>, companion: SiteId) -> Option<WrittenVector> {
        let name = name.unwrap_or_else(|| self.sites.name(key.site));
        let is_swept = |name: &str| self.sweep.is_some_and(|sweep| sweep.changes(name));
        if is_swept(&name) {
            return None;
        }
        let mut value = DVec3::ZERO;
        let mut free =
            if self.sites.is_written(key.site) { DVec3::ZERO } else { self.setup.world.axes.mask() };
        for (axis, component) in key.items().iter().enumerate().take(Axes::NAMES.len()) {
            let number = component.value.as_ref()?;
            let is_formula = matches!(number, Number::Formula(_));
            if is_formula && is_swept("params") {
                return None;
            }
            value[axis] = constant(number, &self.setup.params)?;
            free[axis] = f64::from(!is_formula);
        }
        let origin = self.sites.origin(key.site).or(self.sites.origin(companion));
        let key =
            if origin == Some(Origin::Variant) { format!("variant.{}.{name}", self.variant) } else { name };
        Some(WrittenVector { key, value, free })
    }
}
