//! The manual is true: its map of the source, its defaults, its examples and its links.

mod architecture;
mod defaults;
mod examples;
mod links;
mod markdown;
