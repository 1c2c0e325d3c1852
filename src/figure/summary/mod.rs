//! What a figure says of the whole scenario, all computed: its parameters, and its shots' outcomes.

mod captions;
mod outcomes;
mod parameters;

pub(super) use captions::{Topics, caption, shared_launch};
pub(super) use outcomes::{
    Angles, Lead, aim, description, hit_count, hit_count_entry, lack_entries, outcome, range, role_name,
    wrong_lead,
};
pub(super) use parameters::{default_title, parameters};
