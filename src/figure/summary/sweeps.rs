//! What is said of a sweep as a whole: what is plotted, where a shot stops existing, and which value is best.

use super::outcomes::role_name;
use crate::figure::context::Context;
use crate::figure::marks::{LegendEntry, Phrasing, Swatch, Wording};
use crate::figure::replay::Replay;
use crate::figure::sweep::{Best, Digits, Edge, Line, Study, VariantStudy};
use crate::figure::swept::value_indices;
use crate::report::reason_text;
use crate::scenario::SWEEP_VIEW;
use crate::solver::{Choice, Role};
use crate::words::Phrase;

/// As in "Range (m) against pitch". A sign such as ° is left to the numbers.
pub(crate) fn plotted(context: Context<'_>, study: &Study<'_>) -> Phrasing {
    let words = context.words;
    let mut name = study.quantity.name(words);
    if !study.quantity.is_hit_rate() && context.replays.iter().any(|replay| replay.launches().len() > 1) {
        name = words.fill(Phrase::MedianOf, &[("quantity", &name)]);
    }
    let unit = study.quantity.unit(words, &context.world().unit);
    let titled = |name: &str, unit: &str| words.titled(name, if words.is_sign(unit) { "" } else { unit });
    let quantity = titled(&words.capitalised(&name), &unit);
    let full = match context.keys {
        [across, up] => {
            let up = titled(&up.name, &up.unit);
            words.fill(Phrase::AgainstBoth, &[("quantity", &quantity), ("across", &across.name), ("up", &up)])
        }
        keys => words.fill(Phrase::Against, &[("quantity", &quantity), ("key", &keys[0].name)]),
    };
    Wording::bold(full).or(Wording::bold(quantity))
}

/// A value of the one swept key that was found, with its unit.
fn found(Context { words, keys, .. }: Context<'_>, place: f64) -> String {
    let key = &keys[0];
    words.with_unit(&Digits::of(key.places.iter().copied()).text(words, place), &key.unit)
}

/// As in "No shot with speed below 24.0 m/s", and then without the key.
pub(crate) fn lack(context: Context<'_>, variant: &VariantStudy<'_>, edge: &Edge) -> Phrasing {
    let words = context.words;
    // Where only the first clear shot is fired, the others may well exist.
    let fires_one = variant.setup().solver.choice == Choice::Clear;
    let lack = words.say(match edge.role {
        _ if edge.leaves_none => Phrase::NoShot,
        Role::Lob if fires_one => Phrase::LobNotChosen,
        Role::Lob => Phrase::NoLobEdge,
        _ if fires_one => Phrase::OptimalNotChosen,
        _ => Phrase::NoOptimalEdge,
    });
    let value = found(context, edge.place);
    let side = words.fill(if edge.lacks_below { Phrase::Below } else { Phrase::Above }, &[("value", &value)]);
    let full =
        words.fill(Phrase::LacksWith, &[("lack", &lack), ("key", &context.keys[0].name), ("side", &side)]);
    Wording::plain(full).or(Wording::new(&lack, side)).or(Wording::bold(lack))
}

pub(crate) fn edge_label(context: Context<'_>, edge: &Edge) -> Phrasing {
    let value = found(context, edge.place);
    let phrase = if edge.is_merge {
        Phrase::MergeLabel
    } else if edge.lacks_below {
        Phrase::StartLabel
    } else {
        Phrase::EndLabel
    };
    Wording::plain(context.words.fill(phrase, &[("value", &value)])).or(Wording::plain(value))
}

pub(crate) fn edge_entry(context: Context<'_>, variant: &VariantStudy<'_>, edge: &Edge) -> LegendEntry {
    let mut text = lack(context, variant, edge).fullest().joined();
    if edge.is_merge {
        text = context.words.fill(Phrase::MergeThen, &[("lack", &text)]);
    }
    LegendEntry::worded(Swatch::None, Wording::new(variant_name(variant), text)).essential()
}

/// It is empty where there are no variants.
pub(crate) fn variant_name(variant: &VariantStudy<'_>) -> String {
    variant.setup().variant.clone().unwrap_or_default()
}

/// Where the best value is, as in "farthest at 45.0°: 91.7 m", and at last only "45.0°".
pub(crate) fn best_label(context: Context<'_>, study: &Study<'_>, best: Best) -> Phrasing {
    let Context { words, keys, .. } = context;
    let value = match best {
        Best::Between { share, .. } => found(context, keys[0].place_at(share)),
        Best::Point { index, .. } => {
            let values =
                keys.iter().zip(value_indices(keys, index)).map(|(key, index)| key.value(words, index));
            values.collect::<Vec<_>>().join(&words.say(Phrase::Comma))
        }
    };
    let is_rate = study.quantity.is_hit_rate();
    let phrase = if is_rate { Phrase::BestLabel } else { Phrase::FarthestLabel };
    let result = if is_rate { words.percent(best.value() / 100.0) } else { context.length(best.value()) };
    let place = words.fill(phrase, &[("value", &value)]);
    let full = words.fill(Phrase::BestSentence, &[("best", &place), ("result", &result)]);
    Wording::plain(full).or(Wording::plain(place)).or(Wording::plain(value))
}

/// The same in full, and whose it is.
pub(crate) fn best_entry(
    context: Context<'_>,
    study: &Study<'_>,
    variant: &VariantStudy<'_>,
    line: &Line,
) -> Option<LegendEntry> {
    let text = best_label(context, study, line.best?).fullest().joined();
    let name = line_name(context, variant, line);
    let text = if name.is_empty() { context.words.capitalised(&text) } else { text };
    Some(LegendEntry::worded(Swatch::None, Wording::new(name, text)).essential())
}

/// Its variant, and its role if the variant has another. It may be empty.
pub(crate) fn line_name(context: Context<'_>, variant: &VariantStudy<'_>, line: &Line) -> String {
    let role = (variant.lines.len() > 1).then(|| context.words.say(role_name(line.role)));
    let parts: Vec<String> = variant.setup().variant.iter().cloned().chain(role).collect();
    parts.join(&context.words.say(Phrase::Comma))
}

/// The sweep in words, for readers who cannot see it.
#[inline(never)]
pub(super) fn sweep_sentences(context: Context<'_>, study: &Study<'_>) -> Vec<String> {
    let words = context.words;
    let mut texts: Vec<String> =
        context.keys.iter().map(|key| words.capitalised(&key.extent(words))).collect();
    if context.options.views.contains(&SWEEP_VIEW) {
        texts.push(plotted(context, study).fullest().joined());
    }
    for variant in &study.variants {
        let edges = variant.edges.iter().map(|edge| edge_entry(context, variant, edge));
        let bests = variant.lines.iter().filter_map(|line| best_entry(context, study, variant, line));
        texts.extend(
            edges.chain(bests).chain(barren_entry(context, variant)).map(|entry| entry.wording.joined()),
        );
    }
    texts.iter().map(|text| words.fill(Phrase::VariantSentence, &[("name", text)])).collect()
}

/// Says so if no value has a shot, with the reason at the first.
pub(crate) fn barren_entry(context: Context<'_>, variant: &VariantStudy<'_>) -> Option<LegendEntry> {
    let words = context.words;
    let has_shot = variant.runs.iter().flat_map(Replay::launches).any(|launch| !launch.shots.is_empty())
        || variant.frames.iter().any(|frame| !frame.pose.shots.is_empty());
    if has_shot {
        return None;
    }
    let first = &variant.runs[0];
    let reason = reason_text(words, first.missing().next()?.reason, &context.world().unit);
    let text = words.fill(Phrase::NoShotAnywhere, &[("point", &context.name(first)?), ("reason", &reason)]);
    Some(LegendEntry::worded(Swatch::None, Wording::plain(text)).essential())
}
