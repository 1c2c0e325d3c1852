//! The player's controls and the help for its keys, in the figure's words.

use serde_json::{Value, json};

use super::html::escaped;
use crate::words::{Field, Phrase, Piece, Words, pieces};

/// The factors on the animation's pace that can be chosen.
const SPEEDS: [f64; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];

pub(super) fn controls(words: &Words) -> String {
    let say = |phrase| escaped(&words.say(phrase));
    let speed = |factor: f64| {
        let selected = if factor == 1.0 { " selected" } else { "" };
        format!("<option value=\"{factor}\"{selected}>{}×</option>", escaped(&words.trimmed(factor)))
    };
    format!(
        include_str!("controls.html"),
        back = say(Phrase::StepBack),
        forward = say(Phrase::StepForward),
        play = say(Phrase::Play),
        play_or_pause = say(Phrase::PlayOrPause),
        space = say(Phrase::SpaceKey),
        time = say(Phrase::TimeControl),
        speed = say(Phrase::SpeedControl),
        speeds = SPEEDS.map(speed).concat(),
        theme = say(Phrase::ThemeControl),
        auto = say(Phrase::AutoTheme),
        light = say(Phrase::LightTheme),
        dark = say(Phrase::DarkTheme),
    )
}

pub(super) fn key_help(words: &Words) -> String {
    let caps = |keys: &[&str]| {
        keys.iter().map(|key| format!("<kbd>{}</kbd>", escaped(key))).collect::<Vec<_>>().join(" ")
    };
    let help = |phrase, keys: &[&str]| {
        let html = |piece| match piece {
            Piece::Text(text) => escaped(text),
            Piece::Field(Field { name: "shift", .. }) => caps(&[&words.say(Phrase::ShiftKey)]),
            Piece::Field(_) | Piece::StrayBrace(_) => caps(keys),
        };
        format!("<span>{}</span>", pieces(words.template(phrase)).map(html).collect::<String>())
    };
    [
        help(Phrase::PlayHelp, &[&words.say(Phrase::SpaceKey)]),
        help(Phrase::StepHelp, &["←", "→"]),
        help(Phrase::JumpHelp, &[&words.say(Phrase::HomeKey), &words.say(Phrase::EndKey)]),
        help(Phrase::SpeedHelp, &["−", "+"]),
        help(Phrase::ThemeHelp, &["T"]),
    ]
    .join(" ")
}

/// What the page's script says. It puts a number in the place of each `{time}`.
pub(super) fn script_words(words: &Words) -> Value {
    let seconds = words.with_unit("{time}", &words.say(Phrase::SecondUnit));
    let timed = |phrase| words.fill(phrase, &[("time", &seconds)]);
    json!({
        "decimal": words.decimal, "seconds": seconds,
        "play": words.say(Phrase::Play), "pause": words.say(Phrase::Pause), "time": words.say(Phrase::TimeControl),
        "reading": timed(Phrase::TimeReading), "fires": timed(Phrase::FiresIn),
        "restarts": timed(Phrase::RestartsIn), "ends": timed(Phrase::EndsIn),
    })
}
