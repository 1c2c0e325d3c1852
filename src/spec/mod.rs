//! The scenario format as typed structs, and the way from text to them.
//!
//! The file, its bases and each `--set` are parsed once, into [`Layers`]. Those are merged into one tree, which
//! is deserialized into a [`Spec`]. Every key is declared in `tables/`, and nowhere else.

mod bases;
mod choices;
mod declared;
mod deserializer;
mod dotted;
mod edit;
#[cfg(feature = "cli")]
mod foreign;
mod habits;
mod key;
mod layers;
mod parse;
mod rewrite;
#[cfg(test)]
mod shapes;
mod sites;
mod swept;
mod syntax;
mod tables;
mod tree;
mod unknown;

pub(crate) use bases::{Base, Bases};
pub(crate) use choices::name_of;
#[cfg(feature = "cli")]
pub(crate) use choices::{choice_named, choice_names};
pub(crate) use declared::terms;
pub(crate) use deserializer::{Deserialized, deserialize};
pub(crate) use dotted::DottedKey;
pub(crate) use edit::Edit;
#[cfg(feature = "cli")]
pub(crate) use foreign::is_foreign;
pub(crate) use key::{Either, Key, LONGEST_LIST, Label, List, Number, Vector};
pub(crate) use layers::{Flags, Layers, VariantLayer};
pub(crate) use sites::{SiteId, Sites};
pub(crate) use swept::SweptValue;
pub(crate) use tables::*;
pub(crate) use tree::{Node, Origin};
pub(crate) use unknown::{is_misspelt, unknown_keys};
