//! The names of an enum's choices, which are derived from its declaration.

use serde::de::DeserializeOwned;
use serde::de::value::StrDeserializer;

use super::deserializer::{Mismatch, sites_of};
use super::sites::Sites;

/// The names of an enum's choices, as a file writes them.
pub(crate) fn choice_names<T: DeserializeOwned>() -> &'static [&'static str] {
    sites_of::<T>().choices(Sites::TOP)
}

/// The choice with this name, in any letter case.
#[cfg(feature = "cli")]
pub(crate) fn choice_named<T: DeserializeOwned>(name: &str) -> Option<T> {
    exactly_named(&name.to_ascii_lowercase())
}

fn exactly_named<T: DeserializeOwned>(name: &str) -> Option<T> {
    T::deserialize(StrDeserializer::<Mismatch>::new(name)).ok()
}

/// The name of a choice, as a file writes it.
pub(crate) fn name_of<T: DeserializeOwned + PartialEq>(choice: T) -> &'static str {
    let is_its_name = |name: &&str| exactly_named::<T>(name).is_some_and(|named| named == choice);
    choice_names::<T>().iter().copied().find(is_its_name).unwrap_or_default()
}
