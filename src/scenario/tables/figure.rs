//! `[figure]`: what the reader sees.

use crate::color::{Color, Theme};
use crate::diagnostic::Place;
use crate::motion::Axes;
use crate::scenario::Setup;
use crate::scenario::reader::Table;
use crate::scenario::tree::Data;
use crate::scenario::value::Value;

#[derive(Clone, Debug)]
pub(crate) struct FigureOptions {
    pub width: f64,
    /// `None` fits the panels.
    pub height: Option<f64>,
    /// Never empty, and without repeats.
    pub views: Vec<View>,
    pub camera: Camera,
    pub theme: Theme,
    pub background: Option<Color>,
    pub colors: Colors,
    pub playback: Option<f64>,
    pub pause: f64,
    pub repeat: bool,
    pub launch: LaunchChoice,
    /// What the side and top views show across the page.
    pub x_range: Option<Interval>,
    /// What they show up the page.
    pub y_range: Option<Interval>,
    show: Vec<Layer>,
    hide: Vec<Layer>,
    /// For a figure that turns out not to fit.
    pub place: Place,
}

/// The colours that the author chose in place of the theme's.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Colors {
    pub optimal: Option<Color>,
    pub lob: Option<Color>,
    pub target: Option<Color>,
    pub prediction: Option<Color>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Interval {
    pub low: f64,
    pub high: f64,
}

impl FigureOptions {
    pub fn shows(&self, layer: Layer) -> bool {
        self.shows_if(layer, !matches!(layer, Layer::Reach | Layer::Angles | Layer::Velocity | Layer::Dots))
    }

    /// For a layer whose default depends on the scene.
    pub fn shows_if(&self, layer: Layer, by_default: bool) -> bool {
        self.show.contains(&layer) || (by_default && !self.hide.contains(&layer))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum View {
    Side,
    Top,
    ThreeD,
    Search,
    Timeline,
    Error,
}

impl View {
    /// Whether it plays the scenario in space, on the scenario's own time.
    pub fn is_world(self) -> bool {
        matches!(self, Self::Side | Self::Top | Self::ThreeD)
    }

    /// Whether it plays every launch from the figure's first instant.
    pub fn keeps_time(self) -> bool {
        self.is_world() || self == Self::Timeline
    }
}

const VIEWS: [(&str, View); 6] = [
    ("side", View::Side),
    ("top", View::Top),
    ("3d", View::ThreeD),
    ("search", View::Search),
    ("timeline", View::Timeline),
    ("error", View::Error),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Layer {
    Title,
    Parameters,
    Legend,
    Clock,
    Axes,
    Grid,
    Trails,
    Labels,
    Impacts,
    Prediction,
    Observations,
    Radius,
    Barrels,
    Shadows,
    Planes,
    Reach,
    Angles,
    Velocity,
    Dots,
}

pub(in crate::scenario) const LAYERS: [(&str, Layer); 19] = [
    ("title", Layer::Title),
    ("parameters", Layer::Parameters),
    ("legend", Layer::Legend),
    ("clock", Layer::Clock),
    ("axes", Layer::Axes),
    ("grid", Layer::Grid),
    ("trails", Layer::Trails),
    ("labels", Layer::Labels),
    ("impacts", Layer::Impacts),
    ("prediction", Layer::Prediction),
    ("observations", Layer::Observations),
    ("radius", Layer::Radius),
    ("barrels", Layer::Barrels),
    ("shadows", Layer::Shadows),
    ("planes", Layer::Planes),
    ("reach", Layer::Reach),
    ("angles", Layer::Angles),
    ("velocity", Layer::Velocity),
    ("dots", Layer::Dots),
];

/// In degrees. What is not given is chosen to suit the scene.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Camera {
    pub azimuth: Option<f64>,
    pub elevation: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LaunchChoice {
    All,
    /// Counted from 0.
    One(usize),
    Worst,
}

pub(in crate::scenario) fn read(table: &Table<'_>, setups: &[Setup]) -> FigureOptions {
    let is_plane = setups.first().is_none_or(|setup| setup.world.axes == Axes::Plane);
    let view = table.get("view").inspect(|value| table.chosen_by.set(value.node.origin));
    let chosen = view.map(|value| views(&value));
    let is_sure = !setups.is_empty() && !matches!(chosen, Some(None));
    let views = chosen.flatten().unwrap_or_else(|| vec![if is_plane { View::Side } else { View::ThreeD }]);
    let in_view = |key: &str, wanted: &[View]| {
        wanted.iter().any(|view| views.contains(view)).then(|| table.get(key))?
    };
    let size = |key: &str, least: f64| table.get(key)?.within(least..=20_000.0).map(f64::round);
    let (colors, camera) =
        (table.table("colors"), in_view("camera", &[View::ThreeD]).map(|value| value.table()));
    let layers = |key: &str| {
        table.get(key).and_then(|value| value.each(|item| item.choice(&LAYERS))).unwrap_or_default()
    };
    let chosen = |key: &str| color(&colors.get(key)?);
    let chosen_range = |key: &str| range(&in_view(key, &[View::Side, View::Top])?);
    let options = FigureOptions {
        width: size("width", 160.0).unwrap_or(800.0),
        height: size("height", 90.0),
        camera: camera.map_or_else(Camera::default, |camera| Camera {
            azimuth: camera.get("azimuth").and_then(|value| value.number()),
            elevation: camera.get("elevation").and_then(|value| value.within(0.0..=90.0)),
        }),
        theme: table.get("theme").and_then(|value| value.choice(&Theme::NAMES)).unwrap_or_default(),
        background: table.get("background").and_then(|value| color(&value)),
        colors: Colors {
            optimal: chosen("optimal"),
            lob: chosen("lob"),
            target: chosen("target"),
            prediction: chosen("prediction"),
        },
        playback: table.get("playback").and_then(|value| value.positive()),
        pause: table.get("pause").and_then(|value| value.within(0.0..=3600.0)).unwrap_or(1.0),
        repeat: table.get("repeat").and_then(|value| value.flag()).unwrap_or(true),
        launch: table.get("launch").and_then(|value| launch(&value, setups)).unwrap_or(LaunchChoice::All),
        x_range: chosen_range("x_range"),
        y_range: chosen_range("y_range"),
        show: layers("show"),
        hide: layers("hide"),
        place: table.place.clone(),
        views,
    };
    let both = LAYERS.iter().find(|(_, layer)| options.show.contains(layer) && options.hide.contains(layer));
    if let Some(((name, _), hide)) = both.zip(table.get("hide")) {
        hide.refuse::<()>(&format!("hides \"{name}\", which `show` shows"), "name it in one list only");
    }
    if is_sure {
        table.finish("in this figure's views");
    }
    options
}

fn views(value: &Value<'_>) -> Option<Vec<View>> {
    let views = value.each(|item| item.choice(&VIEWS))?;
    if views.is_empty()
        || VIEWS.iter().any(|(_, view)| views.iter().filter(|other| *other == view).count() > 1)
    {
        return value.refuse("must name one or more views, each once", "write it like [\"top\", \"side\"]");
    }
    Some(views)
}

fn color(value: &Value<'_>) -> Option<Color> {
    Color::parse(value.string()?)
        .or_else(|| value.refuse("is not a colour", "write it like \"#1a66d9\", \"teal\" or \"none\""))
}

fn launch(value: &Value<'_>, setups: &[Setup]) -> Option<LaunchChoice> {
    if matches!(&value.node.data, Data::Text(text) if text.trim().chars().all(char::is_alphabetic)) {
        let worst = value.is_word("worst").then_some(LaunchChoice::Worst);
        return worst.or_else(|| value.refuse("names no launch", "write a number from 1, or \"worst\""));
    }
    let (number, count) = (value.whole(1..=u64::MAX)?, setups.iter().map(|setup| setup.fire.count).min()?);
    if number > count as u64 {
        return value.refuse(
            &format!("is past the last launch, which is {count}"),
            "lower it, or raise `fire.count`",
        );
    }
    Some(LaunchChoice::One(number as usize - 1))
}

fn range(value: &Value<'_>) -> Option<Interval> {
    match value.each(Value::number)?[..] {
        [low, high] if high - low > 1e-12 * high.abs().max(1e-6) => Some(Interval { low, high }),
        _ => value.refuse("must be a low number and a higher one", "write it like [0, 800]"),
    }
}
