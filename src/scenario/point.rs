//! One point of a sweep.

use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::text::{printable, trimmed};

/// The value of each swept key at one point of a sweep.
///
/// It displays as `weapon.speed = 28`, and is serialized as `{"weapon.speed": 28}`.
#[derive(Clone, Debug, PartialEq)]
pub struct SweepPoint {
    /// Its place among the points, of which the first key's values vary slowest.
    pub(crate) index: usize,
    /// In the order of the sweeps.
    pub(crate) settings: Arc<[Setting]>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Setting {
    pub key: Arc<str>,
    pub value: Value,
}

impl SweepPoint {
    /// The value of a key such as `"weapon.speed"`, if that is swept and its value is a number.
    pub fn number(&self, key: &str) -> Option<f64> {
        self.settings.iter().find(|setting| setting.key.eq_ignore_ascii_case(key))?.value.as_f64()
    }
}

impl Setting {
    /// The value for a table, in which a third is not written out to its last digit.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn brief(&self) -> String {
        if let Some(number) = self.value.as_f64()
            && self.value.is_f64()
        {
            trimmed(number)
        } else {
            self.text()
        }
    }

    /// The value as it could be written in a flag, with every digit.
    pub fn text(&self) -> String {
        printable(&text(&self.value))
    }
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => format!("[{}]", items.iter().map(text).collect::<Vec<_>>().join(", ")),
        Value::Object(entries) => {
            let entries: Vec<String> =
                entries.iter().map(|(key, value)| format!("{key} = {}", text(value))).collect();
            format!("{{ {} }}", entries.join(", "))
        }
        other => other.to_string().trim_end_matches(".0").into(),
    }
}

impl fmt::Display for SweepPoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let said = |setting: &Setting| format!("{} = {}", printable(&setting.key), setting.text());
        f.write_str(&self.settings.iter().map(said).collect::<Vec<_>>().join(", "))
    }
}

impl Serialize for SweepPoint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.settings.iter().map(|setting| (&*setting.key, &setting.value)))
    }
}
