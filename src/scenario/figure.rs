//! `[figure]`: what the reader sees.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use super::checker::{Checker, Decision, Reader};
use super::files::Files;
use super::findings::Checked;
use super::pictures::{self, Pictures};
use super::values::{choice, color, each, flag, name_among, number, positive, whole, within};
use super::views::{
    Catalog, SEARCH_VIEW, SIDE_VIEW, SWEEP_VIEW, Subject, THREE_D_VIEW, TIMELINE_VIEW, TOP_VIEW, WORLD_VIEWS,
    layout, plotted, views,
};
use super::{font, handle};
use crate::color::{ColorPair, Theme};
use crate::diagnostic::Place;
use crate::geometry::Interval;
use crate::spec::{
    CameraSpec, ColorsSpec, DragName, Either, FigureSpec, Key, LaunchName, LayoutName, List, Number, Plotted,
    StretchName, ThemeName,
};
use crate::typeface::Typeface;

#[derive(Clone, Debug)]
pub(crate) struct FigureOptions {
    /// In whole pixels.
    pub width: f64,
    /// In whole pixels. `None` fits the panels.
    pub height: Option<f64>,
    /// Their names in the [`Catalog`]. There is at least one, and none is repeated.
    pub views: Vec<&'static str>,
    pub layout: LayoutName,
    /// What the sweep view plots.
    pub plot: Plotted,
    pub camera: Camera,
    /// Whether views from above are mirrored, top to bottom.
    pub flip: bool,
    pub theme: Theme,
    /// `None` is the theme's.
    pub background: Option<ColorPair>,
    pub colors: Colors,
    pub typeface: Typeface,
    /// The size of the labels' text in pixels, if the author chose one.
    pub text_size: Option<f64>,
    pub pictures: Pictures,
    /// Scenario seconds for each second of animation. `None` suits the flights.
    pub playback: Option<f64>,
    /// Seconds that the last frame is held.
    pub pause: f64,
    /// Whether the animation loops.
    pub repeat: bool,
    pub launch: LaunchChoice,
    /// What the side and top views show across the page.
    pub x_range: Option<Interval>,
    /// What the side and top views show up the page.
    pub y_range: Option<Interval>,
    /// The seconds that the timeline shows.
    pub time_range: Option<Interval>,
    /// Where that is written, since only a run can tell that it shows nothing.
    pub time_range_place: Place,
    /// `None` if the author has said nothing of it.
    pub stretch: Option<Stretch>,
    layers: LayerChoice,
    /// The kinds of handle that a live figure has, where it can.
    pub drag: Vec<DragName>,
    /// Where the table is written, for a figure that turns out not to fit.
    pub place: Place,
}

impl FigureOptions {
    /// Whether a layer is drawn, given whether it is when the author says nothing.
    pub fn shows(&self, layer: &str, by_default: bool) -> bool {
        self.layers.shown.contains(&layer) || (by_default && !self.layers.hidden.contains(&layer))
    }

    /// Whether it has a view of the world.
    pub fn shows_world(&self) -> bool {
        self.views.iter().any(|view| WORLD_VIEWS.contains(view))
    }

    /// Whether any view draws each run by itself, and not a sweep as a whole.
    pub fn shows_each_run(&self) -> bool {
        self.layout != LayoutName::Animate && self.views != [SWEEP_VIEW]
    }

    /// Whether the world is seen only from above.
    pub fn shows_no_height(&self) -> bool {
        self.views.contains(&TOP_VIEW)
            && !self.views.contains(&SIDE_VIEW)
            && !self.views.contains(&THREE_D_VIEW)
    }
}

/// The layers that the author named. None is in both lists.
#[derive(Clone, Debug)]
struct LayerChoice {
    shown: Vec<&'static str>,
    hidden: Vec<&'static str>,
}

/// In degrees. What is not given is chosen to suit the scene.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Camera {
    pub azimuth: Option<f64>,
    pub elevation: Option<f64>,
}

/// The colours that the author chose in place of the theme's.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Colors {
    pub optimal: Option<ColorPair>,
    pub lob: Option<ColorPair>,
    pub target: Option<ColorPair>,
    pub prediction: Option<ColorPair>,
    pub text: Option<ColorPair>,
    pub scenery: Option<ColorPair>,
}

/// The launches that the world views play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LaunchChoice {
    All,
    /// Counted from 0.
    One(usize),
    Worst,
}

/// How many times as large as other lengths heights are drawn.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stretch {
    By(f64),
    ToFit,
}

/// Past these factors, one axis of a scene that fills the other is under a thousandth of a pixel.
pub(crate) const STRETCHES: RangeInclusive<f64> = 1e-6..=1e6;

/// A reader cannot follow more launches than this, so by default a longer run is summed up.
const MOST_FOLLOWED: usize = 24;

/// In pixels. The least size is a thumbnail of 16 by 9, and the greatest is a poster.
const LEAST_WIDTH: f64 = 160.0;
const LEAST_HEIGHT: f64 = 90.0;
const GREATEST_SIZE: f64 = 20_000.0;

pub(crate) const PAGE_WIDTHS: RangeInclusive<f64> = LEAST_WIDTH..=GREATEST_SIZE;

/// In pixels: a column of text on a page.
const DEFAULT_WIDTH: f64 = 800.0;

/// In pixels: from a footnote to a slide.
const TEXT_SIZES: RangeInclusive<f64> = 8.0..=48.0;

/// An hour, in seconds.
const LONGEST_PAUSE: f64 = 3600.0;

/// `setups` are those that have no mistake.
#[inline(never)]
pub(super) fn check(
    checker: &mut Checker<'_>,
    table: &Key<FigureSpec>,
    catalog: &Catalog,
    subject: Subject<'_>,
    files: &mut Files,
) -> Checked<FigureOptions> {
    let launches: Vec<usize> = subject.setups.iter().map(|setup| setup.fire.count).collect();
    let spec = checker.table(table)?;
    let width = checker.optional(&spec.width, pixels(LEAST_WIDTH));
    let height = checker.optional(&spec.height, pixels(LEAST_HEIGHT));
    let theme = checker.optional(&spec.theme, theme);
    let background = checker.optional(&spec.background, color);
    let colors = colors(checker, &spec.colors);
    let typeface = font::check(checker, &spec.font, files);
    let text_size = checker.optional(&spec.text_size, within(TEXT_SIZES));
    let playback = checker.optional(&spec.playback, positive);
    let pause = checker.optional(&spec.pause, within(0.0..=LONGEST_PAUSE));
    let repeat = checker.optional(&spec.repeat, flag);
    let launch = launch(checker, &spec.launch, launches.iter().copied().min());
    let is_summary = matches!(launch, Ok(None)) && launches.iter().any(|&count| count > MOST_FOLLOWED);
    let layers = layers(checker, spec, catalog);

    let views = views(checker, spec, catalog, subject, is_summary);
    let layout = views.clone().and_then(|views| layout(checker, spec, catalog, subject, &views));
    // While the views are a mistake, any of them may be meant, and no key is called idle.
    let may_have = |view: &str| views.as_ref().ok().is_none_or(|views| views.contains(&view));
    let decision =
        Decision { origin: checker.sites.origin(spec.view.site), because: &"in this figure's views" };
    let camera =
        checker.optional_if(may_have(THREE_D_VIEW), &spec.camera, camera, &decision, "the \"3d\" view");
    let looks_down = may_have(TOP_VIEW) || may_have(SEARCH_VIEW);
    let needs = "the \"top\" view (in two dimensions, write `world.up = \"-y\"`)";
    let flip = checker.optional_if(looks_down, &spec.flip, flag, &decision, needs);
    let has_world = WORLD_VIEWS.into_iter().chain([SEARCH_VIEW]).any(may_have);
    let pictures = if has_world {
        pictures::check(checker, spec, files)
    } else {
        for key in [spec.pictures.site, spec.prop.site] {
            checker.idle(key, &decision, "a view of the world");
        }
        Ok(Pictures::default())
    };
    let mut drag = handle::kinds(checker, &spec.drag);
    if !has_world && !spec.drag.items().is_empty() {
        checker.idle(spec.drag.site, &decision, "a view of the world");
        drag = Ok(Vec::new());
    }
    let is_flat = may_have(SIDE_VIEW) || may_have(TOP_VIEW);
    let needs = "the \"side\" or \"top\" view";
    let x_range = checker.optional_if(is_flat, &spec.x_range, interval, &decision, needs);
    let y_range = checker.optional_if(is_flat, &spec.y_range, interval, &decision, needs);
    let has_timeline = may_have(TIMELINE_VIEW) || launches.is_empty();
    let time_range =
        checker.optional_if(has_timeline, &spec.time_range, interval, &decision, "the \"timeline\" view");
    let plot = plotted(checker, spec, subject, may_have(SWEEP_VIEW), &decision);
    let is_worst = is_summary || matches!(layout, Ok(LayoutName::Animate));
    let stretch = if may_have(SIDE_VIEW) || may_have(THREE_D_VIEW) {
        stretch(checker, &spec.stretch)
    } else {
        checker.idle(spec.stretch.first.site, &decision, "the \"side\" or \"3d\" view");
        Ok(None)
    };

    Ok(FigureOptions {
        width: width?.unwrap_or(DEFAULT_WIDTH),
        height: height?,
        views: views?,
        layout: layout?,
        plot: plot?,
        camera: camera?.unwrap_or_default(),
        flip: flip?.unwrap_or(false),
        theme: theme?.unwrap_or_default(),
        background: background?,
        colors: colors?,
        typeface: typeface?,
        text_size: text_size?,
        pictures: pictures?,
        playback: playback?,
        pause: pause?.unwrap_or(1.0),
        repeat: repeat?.unwrap_or(true),
        launch: launch?.unwrap_or(if is_worst { LaunchChoice::Worst } else { LaunchChoice::All }),
        x_range: x_range?,
        y_range: y_range?,
        time_range: time_range?,
        time_range_place: checker.sites.place(spec.time_range.site).clone(),
        stretch: stretch?,
        layers: layers?,
        drag: drag?,
        place: checker.sites.place(table.site).clone(),
    })
}

fn pixels(least: f64) -> impl Reader<Number, f64> {
    move |checker: &mut Checker<'_>, key: &Key<Number>| {
        within(least..=GREATEST_SIZE)(checker, key).map(f64::round)
    }
}

fn camera(checker: &mut Checker<'_>, table: &Key<CameraSpec>) -> Checked<Camera> {
    let spec = checker.table(table)?;
    let azimuth = checker.optional(&spec.azimuth, number);
    let elevation = checker.optional(&spec.elevation, within(0.0..=90.0));
    Ok(Camera { azimuth: azimuth?, elevation: elevation? })
}

fn theme(checker: &mut Checker<'_>, key: &Key<ThemeName>) -> Checked<Theme> {
    Ok(match choice(checker, key)? {
        ThemeName::Auto => Theme::Auto,
        ThemeName::Light => Theme::Light,
        ThemeName::Dark => Theme::Dark,
    })
}

fn colors(checker: &mut Checker<'_>, table: &Key<ColorsSpec>) -> Checked<Colors> {
    let spec = checker.table(table)?;
    let optimal = checker.optional(&spec.optimal, color);
    let lob = checker.optional(&spec.lob, color);
    let target = checker.optional(&spec.target, color);
    let prediction = checker.optional(&spec.prediction, color);
    let text = checker.optional(&spec.text, color);
    let scenery = checker.optional(&spec.scenery, color);
    Ok(Colors {
        optimal: optimal?,
        lob: lob?,
        target: target?,
        prediction: prediction?,
        text: text?,
        scenery: scenery?,
    })
}

fn launch(
    checker: &mut Checker<'_>,
    key: &Either<LaunchName, Number>,
    launches: Option<usize>,
) -> Checked<Option<LaunchChoice>> {
    let Either { first: name, second: number } = key;
    match name.value {
        Some(LaunchName::Worst) => return Ok(Some(LaunchChoice::Worst)),
        Some(LaunchName::All) => return Ok(Some(LaunchChoice::All)),
        None => {}
    }
    if is_word(checker, name) {
        return checker.refuse(name.site, "names no launch", "write a number from 1, \"worst\" or \"all\"");
    }
    let Some(ordinal) = checker.optional(number, whole(1..=u64::MAX))? else {
        return Ok(None);
    };
    if let Some(last) = launches
        && ordinal > last as u64
    {
        let is = format!("is past the last launch, which is {last}");
        return checker.refuse(number.site, &is, "lower it, or raise `fire.count`");
    }
    Ok(Some(LaunchChoice::One((ordinal - 1) as usize)))
}

fn stretch(checker: &mut Checker<'_>, key: &Either<StretchName, Number>) -> Checked<Option<Stretch>> {
    let Either { first: name, second: factor } = key;
    if let Some(StretchName::Fit) = name.value {
        return Ok(Some(Stretch::ToFit));
    }
    if is_word(checker, name) {
        return checker.refuse(name.site, "is no factor", "write a number such as 20, or \"fit\"");
    }
    Ok(checker.optional(factor, within(STRETCHES))?.map(Stretch::By))
}

/// Whether a value is one word, and so is meant as a name and not as a formula.
fn is_word<T>(checker: &Checker<'_>, key: &Key<T>) -> bool {
    checker.sites.text(key.site).is_some_and(|text| text.trim().chars().all(char::is_alphabetic))
}

fn interval(checker: &mut Checker<'_>, key: &Key<List<Number>>) -> Checked<Interval> {
    /// An interval must be wider than this share of its end, or rounding would swallow its ticks.
    const LEAST_SHARE: f64 = 1e-12;
    /// An end nearer to 0 than this counts as this, so that no interval is narrower than 1e-18.
    const LEAST_END: f64 = 1e-6;
    match each(number)(checker, key)?[..] {
        [low, high] if high - low > LEAST_SHARE * high.abs().max(LEAST_END) => Ok(Interval { low, high }),
        _ => checker.refuse(key.site, "must be a low number and a higher one", "write it like [0, 800]"),
    }
}

/// A file overrules its base about a layer, but may not contradict itself.
fn layers(checker: &mut Checker<'_>, spec: &FigureSpec, catalog: &Catalog) -> Checked<LayerChoice> {
    let [shown, hidden] = [&spec.show, &spec.hide]
        .map(|key| checker.optional(key, each(name_among(&catalog.layers))).map(Option::unwrap_or_default));
    let mut choice = LayerChoice { shown: shown?, hidden: hidden? };
    match checker.sites.origin(spec.show.site).cmp(&checker.sites.origin(spec.hide.site)) {
        Ordering::Less if !checker.is_own(spec.show.site) => {
            choice.shown.retain(|layer| !choice.hidden.contains(layer));
        }
        Ordering::Greater if !checker.is_own(spec.hide.site) => {
            choice.hidden.retain(|layer| !choice.shown.contains(layer));
        }
        _ => {}
    }
    if let Some(layer) = choice.shown.iter().find(|layer| choice.hidden.contains(layer)) {
        let is = format!("hides \"{layer}\", which `show` shows");
        return checker.refuse(spec.hide.site, &is, "name it in one list only");
    }
    Ok(choice)
}
