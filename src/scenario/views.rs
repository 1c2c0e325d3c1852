//! The part of `[figure]` that says what is drawn: its views, its layout and what it plots. Each must suit the rest
//! of the scenario.

use super::checker::{Checker, Decision};
use super::findings::Checked;
use super::setup::Setup;
use super::sweep::Sweep;
use super::values::{choice, each, name_among};
use crate::motion::Axes;
use crate::spec::{FigureSpec, LaunchName, LayoutName, Origin, Plotted};

/// The names of the views and the layers that there are. The check is told them, so that each is registered
/// only where it is drawn.
pub(crate) struct Catalog {
    pub views: Vec<&'static str>,
    pub layers: Vec<&'static str>,
    /// The layers that an animated sweep cannot draw.
    pub unanimated_layers: Vec<&'static str>,
}

/// The views that are the defaults, and that have keys of their own.
pub(crate) const SIDE_VIEW: &str = "side";
pub(crate) const TOP_VIEW: &str = "top";
pub(crate) const THREE_D_VIEW: &str = "3d";
pub(crate) const WORLD_VIEWS: [&str; 3] = [SIDE_VIEW, TOP_VIEW, THREE_D_VIEW];
pub(crate) const SEARCH_VIEW: &str = "search";
pub(crate) const TIMELINE_VIEW: &str = "timeline";
pub(crate) const ERROR_VIEW: &str = "error";
pub(crate) const SCATTER_VIEW: &str = "scatter";
pub(crate) const SWEEP_VIEW: &str = "sweep";

/// What a figure is of.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    /// Those that have no mistake.
    pub setups: &'a [&'a Setup],
    pub sweep: Option<&'a Sweep>,
    /// The layer that wrote the sweeps, or that removed them.
    pub sweep_origin: Option<Origin>,
}

impl Subject<'_> {
    fn any(self, holds: impl Fn(&Setup) -> bool) -> bool {
        self.setups.iter().any(|setup| holds(setup))
    }

    fn swept_keys(self) -> usize {
        self.sweep.map_or(0, |sweep| sweep.axes.len())
    }

    /// Why a view cannot be drawn of it, if it cannot.
    fn objection(self, view: &str) -> Option<&'static str> {
        match view {
            SWEEP_VIEW if self.sweep.is_none() => Some("needs a [sweep]"),
            SWEEP_VIEW if self.swept_keys() > 2 => Some("can plot against one sweep or two, and no more"),
            SEARCH_VIEW | ERROR_VIEW if self.any(Setup::is_given) => {
                Some("shows how an aim is found, and this one is not the solver's")
            }
            TIMELINE_VIEW | SCATTER_VIEW if self.any(|setup| setup.target.is_none()) => {
                Some("needs a [target]")
            }
            _ => None,
        }
    }
}

/// `is_summary` says that there are too many launches to follow.
pub(super) fn views(
    checker: &mut Checker<'_>,
    spec: &FigureSpec,
    catalog: &Catalog,
    subject: Subject<'_>,
    is_summary: bool,
) -> Checked<Vec<&'static str>> {
    let key = &spec.view;
    let Some(views) = checker.optional(key, each(name_among(&catalog.views)))? else {
        return default_views(checker, spec, subject, is_summary);
    };
    let has_repeat = views.iter().enumerate().any(|(index, view)| views[..index].contains(view));
    if views.is_empty() || has_repeat {
        let hint = "write it like [\"top\", \"side\"]";
        return checker.refuse(key.site, "must name one or more views, each once", hint);
    }
    for (view, item) in views.iter().zip(key.items()) {
        if let Some(objection) = subject.objection(view) {
            return checker.refuse(
                item.site,
                &format!("cannot be \"{view}\", which {objection}"),
                "choose another view",
            );
        }
    }
    Ok(views)
}

fn default_views(
    checker: &Checker<'_>,
    spec: &FigureSpec,
    subject: Subject<'_>,
    is_summary: bool,
) -> Checked<Vec<&'static str>> {
    let is_map = |setup: &Setup| setup.world.axes == Axes::ZUp && setup.is_level();
    // A key that only one of the two views has says which is meant.
    let asks_for_3d = [spec.camera.site, spec.stretch.first.site].into_iter().any(|key| checker.is_own(key));
    let asks_for_top = spec.flip.value == Some(true) && checker.is_own(spec.flip.site);
    let world = if checker.is_plane()? {
        SIDE_VIEW
    } else if !asks_for_3d && (asks_for_top || !subject.any(|setup| !is_map(setup))) {
        TOP_VIEW
    } else {
        THREE_D_VIEW
    };
    let has_layout = checker.sites.is_written(spec.layout.site);
    let has_plot = checker.sites.is_written(spec.plot.site);
    let mut views = match subject.swept_keys() {
        0 if is_summary && subject.any(Setup::is_given) => vec![world, SCATTER_VIEW],
        0 if is_summary => vec![world, TIMELINE_VIEW],
        1 | 2 if has_layout && has_plot => vec![world, SWEEP_VIEW],
        1 | 2 if has_layout => vec![world],
        1 if is_summary => vec![SWEEP_VIEW],
        1 if has_plot => vec![world, SWEEP_VIEW],
        2 => vec![SWEEP_VIEW],
        _ => vec![world],
    };
    views.retain(|view| subject.objection(view).is_none());
    Ok(views)
}

pub(super) fn layout(
    checker: &mut Checker<'_>,
    spec: &FigureSpec,
    catalog: &Catalog,
    subject: Subject<'_>,
    views: &[&str],
) -> Checked<LayoutName> {
    let chosen = checker.optional(&spec.layout, choice)?;
    let has_world = views.iter().any(|view| WORLD_VIEWS.contains(view));
    if chosen.is_some_and(|layout| layout != LayoutName::Panels) && !has_world {
        let hint = "add \"side\", \"top\" or \"3d\" to `view`; otherwise remove it";
        return checker.refuse(spec.layout.site, "has no effect in this figure's views", hint);
    }
    let objection = objection_to_animating(checker, spec, catalog, subject, views);
    if let (Some(LayoutName::Animate), Some(objection)) = (chosen, &objection) {
        let is = format!("cannot be \"animate\" {objection}");
        return checker.refuse(spec.layout.site, &is, "write \"overlay\" or \"panels\"");
    }
    Ok(chosen.unwrap_or(match subject.sweep {
        Some(sweep) if has_world && sweep.axes[0].is_range && objection.is_none() => LayoutName::Animate,
        Some(_) if has_world => LayoutName::Overlay,
        _ => LayoutName::Panels,
    }))
}

/// The end of the sentence "it cannot be animated …", if it cannot.
fn objection_to_animating(
    checker: &Checker<'_>,
    spec: &FigureSpec,
    catalog: &Catalog,
    subject: Subject<'_>,
    views: &[&str],
) -> Option<String> {
    if subject.swept_keys() != 1 {
        return Some("without exactly one [sweep], whose value is the clock".into());
    }
    if let Some(view) = views.iter().find(|&&view| view != SWEEP_VIEW && !WORLD_VIEWS.contains(&view)) {
        return Some(format!("with the \"{view}\" view, which is of one value at a time"));
    }
    let shown = spec.show.items().iter().filter_map(|item| checker.sites.text(item.site));
    let mut shown = shown.map(|name| name.trim().to_lowercase());
    if let Some(layer) = shown.find(|name| catalog.unanimated_layers.contains(&name.as_str())) {
        return Some(format!("with the \"{layer}\" layer, which cannot follow a sweep"));
    }
    let plays_all =
        spec.launch.first.value == Some(LaunchName::All) && subject.any(|setup| setup.fire.count > 1);
    plays_all.then(|| "with `launch = \"all\"`, since it follows one launch".into())
}

/// What is chosen, or else what the sweep most likely changes. `by_views` is the decision of which views there are.
pub(super) fn plotted(
    checker: &mut Checker<'_>,
    spec: &FigureSpec,
    subject: Subject<'_>,
    has_view: bool,
    by_views: &Decision<'_>,
) -> Checked<Plotted> {
    let by_sweeps = Decision { origin: subject.sweep_origin, because: &"without a sweep" };
    let (decision, needs) = match subject.sweep {
        Some(_) => (by_views, "\"sweep\" in `view`, like [\"side\", \"sweep\"]"),
        None => (&by_sweeps, "a [sweep]"),
    };
    let chosen = checker.optional_if(has_view, &spec.plot, choice, decision, needs)?;
    let lacks_target = subject.any(|setup| setup.target.is_none());
    match chosen {
        Some(
            Plotted::HitRate
            | Plotted::Miss
            | Plotted::AimError
            | Plotted::PitchErrorDeg
            | Plotted::YawErrorDeg,
        ) if lacks_target => {
            checker.refuse(spec.plot.site, "needs a [target]", "plot \"range\", \"apex\" or \"flight_time\"")
        }
        Some(Plotted::PitchErrorDeg | Plotted::YawErrorDeg) if subject.any(|setup| !setup.is_given()) => {
            checker.refuse(
                spec.plot.site,
                "needs a `solver.method` of \"given\", \"command\" or \"log\"",
                "plot \"miss\"",
            )
        }
        Some(chosen) => Ok(chosen),
        None if lacks_target => Ok(Plotted::Range),
        None if subject.any(|setup| setup.fire.count > 1) => Ok(Plotted::HitRate),
        None if subject.any(Setup::is_given) => Ok(Plotted::Miss),
        None => Ok(Plotted::PitchDeg),
    }
}
