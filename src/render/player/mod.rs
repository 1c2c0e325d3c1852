//! A scene as one self-contained HTML page, with controls to play it and tables to go with it.

mod controls;
mod html;
mod launches;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde::Serialize;

use super::svg;
use super::table::Table;
use crate::color::Theme;
use crate::scene::{Control, Node, Scene, Slider};
use crate::words::{Phrase, Words};
use html::{escaped, table_html};

pub(crate) use launches::{LaunchList, LaunchRow};

/// What the player shows. The page has the same slots whatever is missing, so that one can replace another.
#[derive(Default)]
pub(crate) struct Page<'a> {
    pub animation: Option<Animation<'a>>,
    /// Without any, it is in English.
    pub words: Option<&'a Words>,
    /// Where the theme switch starts.
    pub theme: Theme,
    pub warnings: &'a [String],
    pub tables: &'a [Table],
    pub launches: Option<&'a LaunchList>,
    /// The author's sliders. Only a page that is served shows them, since they need its server.
    pub controls: &'a [Control],
    /// A message that is shown over the figure, unless it is empty.
    pub problem: &'a str,
    /// Whether a newer page is being drawn.
    pub is_redrawing: bool,
    /// Names this version of a page that is served. Such a page keeps asking its server for a newer one.
    pub edition: Option<&'a str>,
}

impl Page<'_> {
    pub fn html(&self) -> String {
        let english = Words::default();
        let words = self.words.unwrap_or(&english);
        let mut title = "lobshot";
        let mut figure = String::new();
        if let Some(animation) = &self.animation {
            title = &animation.scene.title;
            figure = animation.html(words, self.edition.is_some());
        }
        let mut edition_attribute = String::new();
        let mut reloading_script = "";
        let mut sliders = String::new();
        if let Some(edition) = self.edition {
            edition_attribute = format!(" data-edition=\"{}\"", escaped(edition));
            reloading_script = concat!(include_str!("generated/sliders.js"), include_str!("live.js"));
            sliders = sliders_html(self.controls, words);
        }
        let controls = controls::controls(words);
        let keys = controls::key_help(words);
        // A page that is served reloads when this changes.
        let wording = self.edition.map_or(0, |_| {
            BuildHasherDefault::<DefaultHasher>::new().hash_one((&words.language, &controls, &keys))
        });
        format!(
            include_str!("page.html"),
            title = escaped(title),
            style = include_str!("player.css"),
            script = include_str!("player.js"),
            problem = escaped(self.problem),
            theme = self.theme.name(),
            edition = edition_attribute,
            figure = figure,
            state = self.state(),
            language = words.language.as_deref().unwrap_or("en"),
            redrawing = escaped(&words.say(Phrase::Redrawing)),
            controls = controls,
            sliders = sliders,
            keys = keys,
            wording = wording,
            results_name = escaped(&words.say(Phrase::Results)),
            results = self.results_html(words),
            launches = include_str!("generated/launches.js"),
            live = reloading_script,
        )
    }

    /// The classes by which the page's style hides the controls, or says that it is busy.
    fn state(&self) -> String {
        let is_still = !self
            .animation
            .as_ref()
            .is_some_and(|animation| animation.scene.nodes.iter().any(Node::is_animated));
        let classes = [(is_still, "still"), (self.is_redrawing, "redrawing")];
        let classes: Vec<&str> =
            classes.into_iter().filter(|(holds, _)| *holds).map(|(_, class)| class).collect();
        classes.join(" ")
    }

    fn results_html(&self, words: &Words) -> String {
        let mut html = String::new();
        for warning in self.warnings {
            html += &format!("<p class=\"warning\">{}</p>\n", escaped(warning));
        }
        for table in self.tables.iter().filter(|table| !table.is_empty()) {
            html += &table_html(table, words);
        }
        html.extend(self.launches.map(|launches| launches.html(words, self.edition.is_some())));
        html
    }
}

/// The element that the page's script fills with sliders.
fn sliders_html(controls: &[Control], words: &Words) -> String {
    let sliders = serde_json::json!({
        "controls": controls, "reset": words.say(Phrase::Reset), "unset": words.say(Phrase::DefaultValue),
    });
    format!("<div id=\"sliders\" data-sliders=\"{}\"></div>\n", escaped(&sliders.to_string()))
}

/// A scene, and the scenario's time that the player shows beside it.
pub(crate) struct Animation<'a> {
    pub scene: &'a Scene,
    /// The same on a narrow page, which takes its place on a phone.
    pub phone_scene: Option<&'a Scene>,
    pub readout: Readout<'a>,
}

impl Animation<'_> {
    /// The SVG, inside an element that tells the page's script how to play it. The phone's waits in a template,
    /// so that the page has only one of each marker.
    fn html(&self, words: &Words, is_served: bool) -> String {
        let Scene { duration, repeat, width, height, .. } = self.scene;
        let Readout { starts, delay, rate, span, slider } = &self.readout;
        let timing = serde_json::json!({
            "duration": duration, "repeat": repeat, "width": width, "height": height,
            "starts": starts, "delay": delay, "rate": rate, "span": span,
            "slider": slider, "words": controls::script_words(words),
        });
        let phone = self.phone_scene.map(|scene| format!("<template>{}</template>", svg::document(scene)));
        let mut picks = String::new();
        if is_served {
            picks += &picks_attribute("data-picks", self.scene);
            picks.extend(self.phone_scene.map(|scene| picks_attribute("data-phone-picks", scene)));
        }
        format!(
            "<div data-timing=\"{}\"{picks}>{}{}</div>",
            escaped(&timing.to_string()),
            svg::document(self.scene),
            phone.unwrap_or_default(),
        )
    }
}

/// An attribute that lists each marked launch's number and place.
fn picks_attribute(name: &str, scene: &Scene) -> String {
    let picks = scene
        .launch_spots
        .iter()
        .map(|spot| format!("[{},{:.1},{:.1}]", spot.launch + 1, spot.at.x, spot.at.y));
    format!(" {name}=\"[{}]\"", picks.collect::<Vec<_>>().join(","))
}

/// How the number beside the scrubber follows the animation.
pub(crate) struct Readout<'a> {
    /// One for each variant.
    pub starts: Vec<Start<'a>>,
    /// The seconds of animation before it starts to count.
    pub delay: f64,
    /// How much it rises in each second of animation.
    pub rate: f64,
    /// How much it rises in all.
    pub span: f64,
    /// If there is one, the scrubber sets its value in place of the time.
    pub slider: Option<&'a Slider>,
}

/// The number that a variant shows at first.
#[derive(Serialize)]
pub(crate) struct Start<'a> {
    pub name: &'a str,
    pub time: f64,
}
