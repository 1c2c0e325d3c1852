//! The sweep view: a result against the swept value or, for two sweeps, as a heat map.

mod heat;
mod lines;
mod notes;

use super::view::{Plays, View, ViewKind};
use crate::diagnostic::Error;
use crate::figure::context::Context;
use crate::figure::summary::barren_entry;
use crate::scenario::SWEEP_VIEW;

pub(super) const VIEW: ViewKind = ViewKind { name: SWEEP_VIEW, plays: Plays::Nothing, describe };

fn describe(context: Context<'_>) -> Result<View, Error> {
    let study = context.study.ok_or_else(|| Error::new("the \"sweep\" view needs a [sweep]"))?;
    let mut view = match context.keys {
        [across, up] => heat::view(context, study, across, up),
        _ => lines::view(context, study),
    };
    view.legend.extend(study.variants.iter().filter_map(|variant| barren_entry(context, variant)));
    Ok(view)
}
