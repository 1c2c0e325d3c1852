//! Derives the schema, and holds the committed copy to it.

use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::{Map, Value, json};

use crate::figure;
use crate::spec::{self, Spec};
use crate::words::{Phrase, Words};

const COPY: &str = "docs/lobshot.schema.json";

#[test]
fn the_committed_schema_is_current() {
    let derived = format!("{:#}\n", schema());
    if std::env::var_os("LOBSHOT_BLESS").is_some() {
        std::fs::write(COPY, &derived).unwrap();
    }
    assert!(
        std::fs::read_to_string(COPY).unwrap() == derived,
        "{COPY} is stale: LOBSHOT_BLESS=1 cargo test --lib schema"
    );
}

fn schema() -> Value {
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
    schema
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
