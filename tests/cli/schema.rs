//! `lobshot schema`. The tests in `web/` hold scenarios to it with a validator.

use serde_json::Value;

use crate::sandbox::Sandbox;

#[test]
fn every_key_is_described_in_words_for_an_author() {
    let schema: Value = serde_json::from_str(&Sandbox::new(&[]).run("schema").ok().stdout).unwrap();
    let tables = schema["definitions"].as_object().unwrap().values().chain([&schema]);
    let keys: Vec<_> = tables.filter_map(|table| table["properties"].as_object()).flatten().collect();
    assert!(keys.len() > 150);
    for (key, declared) in keys {
        let description = declared["description"].as_str().unwrap_or_default();
        assert!(description.ends_with('.') && !description.contains("Spec"), "{key}: {description}");
    }
}
