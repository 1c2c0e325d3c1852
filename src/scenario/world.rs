//! `[world]`: which way is up, and what stops a shot. Its `wind` is checked with the weapon that feels it.

use super::checker::Checker;
use super::findings::Checked;
use super::values::{SMALLEST, choice, each, label, number, vector};
use crate::geometry::Block;
use crate::ground::{Corner, Ground, GroundFlaw};
use crate::motion::Axes;
use crate::solver::Weapon;
use crate::spec::{Key, LONGEST_LIST, Label, List, ObstacleSpec, UpAxis, WorldSpec};

#[derive(Clone, Debug)]
pub(crate) struct World {
    pub axes: Axes,
    /// The label for lengths.
    pub unit: String,
    /// It is not above the weapon at t = 0.
    pub ground: Option<Ground>,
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
    let ground = ground(checker, spec, axes);
    let obstacles = checker.optional(&spec.obstacle, obstacles);
    if let Ok(Some(ground)) = &ground
        && weapon
            .is_ok_and(|weapon| weapon.axes.height(weapon.position) < ground.height_at(weapon.position.x))
    {
        let is = "is above the weapon, so it would stop every shot";
        return checker.refuse(spec.ground.first.site, is, "lower it, or raise `weapon.position`");
    }
    Ok(World { axes: axes?, unit: unit?, ground: ground?, obstacles: obstacles?.unwrap_or_default() })
}

fn ground(checker: &mut Checker<'_>, spec: &WorldSpec, axes: Checked<Axes>) -> Checked<Option<Ground>> {
    const EXAMPLE: &str = "write it like [[0, 0], [20, 0], [25, 14]], with each corner's x and height";
    let list = &spec.ground.second;
    if !checker.sites.is_list(list.site) {
        let level = checker.optional(&spec.ground.first, number)?;
        return level.map(|level| Ok(Ground::level(axes?.coordinate(level)))).transpose();
    }
    checker.at_most(list, LONGEST_LIST, "corners", "keep every other one")?;
    if let Some(odd) = list.items().iter().find(|corner| corner.items().len() != 2) {
        return checker.refuse(
            odd.site,
            "must be a height, or a list of corners that are two numbers each",
            EXAMPLE,
        );
    }
    let pairs = each(each(number))(checker, list)?;
    let axes = axes?;
    let corners = pairs.iter().map(|pair| Corner { x: pair[0], height: axes.coordinate(pair[1]) });
    match Ground::through(corners.collect()) {
        Ok(ground) => Ok(Some(ground)),
        Err(GroundFlaw::Empty) => checker.refuse(list.site, "is empty", EXAMPLE),
        Err(GroundFlaw::Backward(index)) => {
            let hint = "list the corners in order of x; for an overhang, add an obstacle";
            checker.refuse(list.items()[index].site, "goes back in x", hint)
        }
    }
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
    checker.at_most(list, MOST_OBSTACLES, "obstacles", "join small boxes into larger ones")?;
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
