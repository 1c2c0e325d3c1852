//! `lobshot schema`: the scenario format as a JSON Schema, for editors.

use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::{Map, Value, json};

use super::status::Status;
use super::terminal;
use crate::diagnostic::Error;
use crate::figure;
use crate::spec::{self, Spec};
use crate::words::{Phrase, Words};

pub(super) fn run() -> Result<Status, Error> {
    // TOML editors know no later draft.
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(close_table));
    let mut schema = settings.into_generator().into_root_schema_for::<Spec>().to_value();
    schema["title"] = "lobshot scenario".into();

    // These names are registered with what they draw or say, so `Spec` knows them only as text.
    let catalog = figure::catalog();
    let figure = &mut schema["definitions"]["FigureSpec"]["properties"];
    for (key, names) in [("view", &catalog.views), ("show", &catalog.layers), ("hide", &catalog.layers)] {
        figure[key]["anyOf"] = json!([{ "type": "array", "items": { "enum": names } }, { "enum": names }]);
    }
    let words = &mut schema["properties"]["words"];
    words["properties"] = phrases().into();
    words["additionalProperties"] = false.into();

    terminal::print_json(&schema)?;
    Ok(Status::Done)
}

/// A table has only its declared keys, and may leave any of them to a base, a variant or a sweep.
fn close_table(schema: &mut Schema) {
    if schema.get("properties").is_some() {
        schema.remove("required");
        schema.insert("additionalProperties".into(), false.into());
    }
}

fn phrases() -> Map<String, Value> {
    let text = |description: String| json!({ "type": "string", "description": description });
    let in_place_of = |english: &str| text(format!("In place of \"{english}\"."));
    let mut phrases = Map::new();
    phrases.insert("language".into(), text("The tag of the figure's language, like `\"de\"`.".into()));
    phrases.insert("decimal".into(), text("The decimal mark.".into()));
    phrases.extend(Phrase::ALL.iter().map(|phrase| (phrase.key(), in_place_of(phrase.english()))));
    let terms = spec::terms().into_iter();
    phrases.extend(
        terms.map(|term| (format!("{}{term}", Words::TERM_PREFIX), in_place_of(&term.replace('_', " ")))),
    );
    phrases
}
