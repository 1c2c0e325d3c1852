//! `[world]`: which way is up, and what stops a shot. Its `wind` is checked with the weapon that feels it.

use super::checker::Checker;
use super::findings::Checked;
use super::values::{SMALLEST, choice, each, label, number, vector};
use crate::geometry::Block;
use crate::motion::Axes;
use crate::solver::Weapon;
use crate::spec::{Key, Label, List, ObstacleSpec, UpAxis, WorldSpec};

#[derive(Clone, Debug)]
pub(crate) struct World {
    pub axes: Axes,
    /// The label for lengths.
    pub unit: String,
    /// A height that stops shots. It is not above the weapon.
    pub ground: Option<f64>,
    pub obstacles: Vec<Block>,
}

/// Every shot is tested against every obstacle.
const MOST_OBSTACLES: usize = 1000;

/// In characters. The unit follows each length in a figure.
const LONGEST_UNIT: usize = 16;

/// `first` is the world of the first variant, with which later ones must agree.
pub(super) fn check(
    checker: &mut Checker<'_>,
    spec: &WorldSpec,
    axes: Checked<Axes>,
    weapon: Checked<Weapon>,
    first: Option<&World>,
) -> Checked<World> {
    let unit = shared_unit(checker, &spec.unit, first);
    let ground = checker.optional(&spec.ground, number);
    let ground = ground.and_then(|ground| axes.map(|axes| ground.map(|ground| axes.coordinate(ground))));
    let obstacles = checker.optional(&spec.obstacle, obstacles);
    if let Ok(Some(ground)) = ground
        && weapon.is_ok_and(|weapon| weapon.axes.height(weapon.position) < ground)
    {
        let is = "is above the weapon, so it would stop every shot";
        return checker.refuse(spec.ground.site, is, "lower it, or raise `weapon.position`");
    }
    Ok(World { axes: axes?, unit: unit?, ground: ground?, obstacles: obstacles?.unwrap_or_default() })
}

/// The axes come apart from the rest, because the weapon and the target need them.
pub(super) fn axes(checker: &mut Checker<'_>, spec: &WorldSpec, first: Option<&World>) -> Checked<Axes> {
    let is_plane = matches!(checker.is_plane(), Ok(true));
    let up = checker.optional(&spec.up, choice)?;
    let axes = match up {
        Some(UpAxis::Z) => Axes::ZUp,
        Some(UpAxis::NegativeY) if is_plane => Axes::Screen,
        Some(UpAxis::NegativeY) => Axes::YDown,
        Some(UpAxis::Y) | None if is_plane => Axes::Plane,
        Some(UpAxis::Y) | None => Axes::YUp,
    };
    if first.is_some_and(|first| first.axes != axes) {
        return checker.refuse(
            spec.up.site,
            "differs between variants or sweep points",
            "set it once, in the file's own [world]",
        );
    }
    Ok(axes)
}

/// What follows a number in a figure.
pub(super) fn unit(checker: &mut Checker<'_>, key: &Key<Label>) -> Checked<String> {
    let unit = label(checker, key)?;
    if unit.chars().count() > LONGEST_UNIT {
        let is = format!("is over the limit of {LONGEST_UNIT} characters");
        return checker.refuse(key.site, &is, "it follows each number: write \"m\" or \"px\"");
    }
    Ok(unit)
}

fn shared_unit(checker: &mut Checker<'_>, key: &Key<Label>, first: Option<&World>) -> Checked<String> {
    let unit = checker.optional(key, unit)?.unwrap_or_else(|| "u".into());
    if first.is_some_and(|first| first.unit != unit) {
        let hint = "they share one scale: set it once, in the file's own [world]";
        return checker.refuse(key.site, "differs between variants or sweep points", hint);
    }
    Ok(unit)
}

fn obstacles(checker: &mut Checker<'_>, list: &Key<List<ObstacleSpec>>) -> Checked<Vec<Block>> {
    if let Some(surplus) = list.items().get(MOST_OBSTACLES) {
        let hint = "join small boxes into larger ones";
        return checker.refuse(surplus.site, "is over the limit of 1,000 obstacles", hint);
    }
    each(obstacle)(checker, list)
}

fn obstacle(checker: &mut Checker<'_>, table: &Key<ObstacleSpec>) -> Checked<Block> {
    let spec = checker.table(table)?;
    let min = checker.required(&spec.min, "[300, 0]", vector);
    let max = checker.required(&spec.max, "[320, 150]", vector);
    let mut block = Block { min: min?, max: max? };
    let is_on_a_map = [&spec.min, &spec.max].iter().all(|corner| corner.items().len() == 2);
    if is_on_a_map && checker.dimensions.is_some_and(|dimensions| dimensions.is_z_optional) {
        // With no thickness at all, a level shot would skim it.
        block.min.z = -SMALLEST;
        block.max.z = SMALLEST;
    }
    if let Some(axis) = (0..3).find(|&axis| block.max[axis] < block.min[axis]) {
        let is = format!("is below `min` in {}", Axes::NAMES[axis]);
        return checker.refuse(spec.max.site, &is, "swap those two components");
    }
    Ok(block)
}
