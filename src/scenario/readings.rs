//! Holds a file's tracks and logs to their limits before any is read, since reading up to a limit takes seconds.

use super::checker::Checker;
use super::files::{Files, WayId};
use super::findings::Findings;
use super::recipe::Recipe;
use super::sweep::Sweep;
use super::{given, mapping, mount, params};
use crate::diagnostic::Diagnostic;
use crate::spec::{self, Deserialized, Node, Spec, TargetSpec};

/// Fails at the first setup that goes over a limit. Every other mistake is left for the setups' own check.
pub(super) fn count(recipes: &[Recipe], sweep: Option<&Sweep>, files: &mut Files) -> Result<(), Diagnostic> {
    // The dimensions are not known yet, so a swept vector may be shorter than it will be, and must not count twice.
    let mut counted = files.afresh();
    let is_swept = sweep.is_some_and(Sweep::names_recording);
    let mut recorded = recipes.iter().filter(|recipe| is_swept || recipe.tree.names_recording());
    let result = recorded.try_for_each(|recipe| count_points(recipe, sweep, &mut counted));
    if result.is_err() {
        // Only these know which files were named.
        *files = counted;
    }
    result
}

fn count_points(recipe: &Recipe, sweep: Option<&Sweep>, files: &mut Files) -> Result<(), Diagnostic> {
    let Some(sweep) = sweep else { return count_setup(&recipe.tree, files) };
    for assignment in (0..sweep.point_count()).map(|index| sweep.assignment(index)) {
        if let Ok(tree) = assignment.over(&recipe.tree, assignment.least_components()) {
            count_setup(&tree, files)
                .map_err(|mistake| mistake.during(&format!("at {}", assignment.point)))?;
        }
    }
    Ok(())
}

fn count_setup(tree: &Node, files: &mut Files) -> Result<(), Diagnostic> {
    let Deserialized { top, sites } = spec::deserialize::<Spec>(tree);
    let Some(spec) = &top.value else { return Ok(()) };
    let mut unreported = Findings::default();
    let checker = &mut Checker::new(&sites, None, &mut unreported);
    params::check(checker, &spec.params);
    let target = count_track(checker, spec.target.value.as_ref(), files)?;
    let carried = spec.weapon.value.as_ref().filter(|weapon| mount::follows_motion(checker, weapon));
    let weapon = count_track(checker, carried.and_then(|weapon| weapon.motion.value.as_ref()), files)?;
    if let Some(solver) = given::replaying(spec)
        && let Ok(log) = mapping::of_log(checker, &solver.log)
    {
        files.admit(&log, target.or(weapon), &sites)?;
    }
    Ok(())
}

/// `None` unless the motion is a track.
fn count_track(
    checker: &mut Checker<'_>,
    motion: Option<&TargetSpec>,
    files: &mut Files,
) -> Result<Option<WayId>, Diagnostic> {
    let tracked = motion.filter(|motion| motion.is_track(checker.sites));
    let written = tracked.and_then(|motion| mapping::of_track(checker, &motion.track).ok());
    written.map(|written| files.admit(&written, None, checker.sites)).transpose()
}
