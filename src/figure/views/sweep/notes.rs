//! The points that a sweep's chart singles out.

use glam::DVec3;

use crate::figure::context::Context;
use crate::figure::layers::names::LABELS;
use crate::figure::marks::{
    Chart, Depth, Glyph, Label, LegendEntry, Mark, Phrasing, Place, Priority, Series,
};
use crate::figure::summary::{best_entry, best_label, edge_entry, edge_label};
use crate::figure::sweep::{Best, Edge, Line, Study, VariantStudy};
use crate::figure::swept::value_indices;

pub(super) fn edge(
    context: Context<'_>,
    study: &Study<'_>,
    variant: &VariantStudy<'_>,
    edge: &Edge,
) -> Option<Mark> {
    let at = Chart::point(edge.place, study.quantity.of(&edge.pose.shot(edge.role)?.result)?);
    Some(ring(at, edge_label(context, edge), edge_entry(context, variant, edge)))
}

pub(super) fn best(
    context: Context<'_>,
    study: &Study<'_>,
    variant: &VariantStudy<'_>,
    line: &Line,
) -> Option<Mark> {
    let keys = context.keys;
    let best = line.best?;
    let at = match best {
        Best::Between { share, value } => Chart::point(keys[0].place_at(share), value),
        Best::Point { index, value } => {
            let mut places =
                keys.iter().zip(value_indices(keys, index)).map(|(key, index)| key.places[index]);
            Chart::point(places.next()?, places.next().unwrap_or(value))
        }
    };
    Some(ring(at, best_label(context, study, best), best_entry(context, study, variant, line)?))
}

fn ring(at: DVec3, phrasing: Phrasing, entry: LegendEntry) -> Mark {
    let label = Label::new(phrasing, Series::Foreground, Place::Around, Priority::Measure).in_layer(LABELS);
    Mark::glyph(Glyph::Answer, at, Series::Foreground, Depth::Target).labelled(label).explained(entry)
}
