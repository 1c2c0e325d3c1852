//! What a figure says of the whole scenario, all computed: its parameters, and its shots' outcomes.

mod outcomes;
mod parameters;

pub(super) use outcomes::{Lead, description, fired_roles, hit_count, outcome_entries, wrong_lead};
pub(super) use parameters::{default_title, parameters};
