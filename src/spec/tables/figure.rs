//! `[figure]`.

use serde::Deserialize;

use super::color::ColorKey;
use crate::spec::key::{Either, Key, List, Number, Vector};

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct FigureSpec {
    /// The figure's width in pixels.
    pub width: Key<Number>,
    /// The figure's height in pixels.
    pub height: Key<Number>,
    /// The names of the views to draw, in order.
    pub view: Key<List<String>>,
    /// How variants and the points of a sweep share the world views.
    pub layout: Key<LayoutName>,
    /// What the `"sweep"` view plots.
    pub plot: Key<Plotted>,
    /// Where the `"3d"` view looks from.
    pub camera: Key<CameraSpec>,
    /// Whether views from above are mirrored, top to bottom.
    pub flip: Key<bool>,
    /// Light or dark colours.
    pub theme: Key<ThemeName>,
    /// A CSS colour, or `"none"`.
    pub background: ColorKey,
    /// CSS colours in place of the theme's.
    pub colors: Key<ColorsSpec>,
    /// CSS families, or the files of a regular and a bold font.
    pub font: Key<List<String>>,
    /// The size of the labels' text in pixels.
    pub text_size: Key<Number>,
    /// Pictures in place of the markers.
    pub pictures: Key<PicturesSpec>,
    /// Pictures that are only scenery.
    pub prop: Key<List<PropSpec>>,
    /// Scenario seconds for each second of animation.
    pub playback: Key<Number>,
    /// Seconds that the last frame is held.
    pub pause: Key<Number>,
    /// Whether the animation loops.
    pub repeat: Key<bool>,
    /// The launches that the world views play: by name, or one by its number from 1.
    pub launch: Either<LaunchName, Number>,
    /// `[low, high]` across the page, in the side and top views.
    pub x_range: Key<List<Number>>,
    /// `[low, high]` up the page, in the side and top views.
    pub y_range: Key<List<Number>>,
    /// `[from, to]` in seconds: what the `"timeline"` view shows.
    pub time_range: Key<List<Number>>,
    /// A factor for heights in the side and 3D views: by name, or as a number.
    pub stretch: Either<StretchName, Number>,
    /// The names of layers to add.
    pub show: Key<List<String>>,
    /// The names of layers to leave out.
    pub hide: Key<List<String>>,
    /// What the reader of a live figure can drag.
    pub drag: Key<List<DragName>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum DragName {
    /// The target, with all of its way.
    Target,
    /// The weapon, likewise.
    Weapon,
    /// The target's velocity.
    Velocity,
    /// Each of the target's waypoints.
    Waypoints,
    /// Each obstacle.
    Obstacles,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum LayoutName {
    /// Each has a panel.
    Panels,
    /// All share one plot.
    Overlay,
    /// The clock is the swept value.
    Animate,
}

/// A number in a shot's result, or the share of launches that hit.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Plotted {
    PitchDeg,
    YawDeg,
    Speed,
    FiredAt,
    FlightTime,
    Range,
    Apex,
    ArrivalSpeed,
    ArrivalPitchDeg,
    AimError,
    Miss,
    PitchErrorDeg,
    YawErrorDeg,
    HitRate,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct PicturesSpec {
    /// The weapon's picture.
    pub weapon: Key<PictureSpec>,
    /// That of every shot.
    pub shot: Key<PictureSpec>,
    /// That of the target.
    pub target: Key<PictureSpec>,
}

/// Text in place of the table is its `picture`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(extend("type" = ["string", "object"])))]
pub(crate) struct PictureSpec {
    /// A built-in picture's name, or the path of a file.
    pub picture: Key<String>,
    /// Its longer side, in the world's units.
    pub size: Key<Number>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct PropSpec {
    /// A built-in picture's name, or the path of a file.
    pub picture: Key<String>,
    /// Where it stands.
    pub at: Key<Vector>,
    /// Its longer side, in the world's units.
    pub size: Key<Number>,
    /// The colour of a built-in picture.
    pub color: ColorKey,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct CameraSpec {
    /// Degrees around the up axis.
    pub azimuth: Key<Number>,
    /// Degrees above level.
    pub elevation: Key<Number>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum ThemeName {
    /// Follows the reader's setting.
    Auto,
    Light,
    Dark,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct ColorsSpec {
    /// The colour of the optimal shot.
    pub optimal: ColorKey,
    /// The colour of the lob.
    pub lob: ColorKey,
    /// The colour of the target.
    pub target: ColorKey,
    /// The colour of the predicted path.
    pub prediction: ColorKey,
    /// The colour of the text and the weapon.
    pub text: ColorKey,
    /// The colour of the ground, the obstacles, the props and the axes.
    pub scenery: ColorKey,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum LaunchName {
    /// The launch that misses by most.
    Worst,
    /// Every launch, however many there are.
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum StretchName {
    /// Whatever factor makes the scene fill the plot.
    Fit,
}
