//! What a figure says of the whole scenario, all computed: its parameters, and its shots' outcomes.

mod captions;
mod description;
mod outcomes;
mod parameters;
mod sweeps;

pub(super) use captions::{Topics, caption, launch_name, shared_launch};
pub(super) use description::description;
pub(super) use outcomes::{
    Angles, Lead, aim, hit_count, hit_count_entry, lack_entries, outcome, range, role_name, wrong_lead,
};
pub(super) use parameters::{default_title, parameters};
pub(super) use sweeps::{
    barren_entry, best_entry, best_label, edge_entry, edge_label, lack, line_name, plotted, variant_name,
};
