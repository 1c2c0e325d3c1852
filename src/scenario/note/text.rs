//! A note's text, and the numbers in it.

use crate::diagnostic::suggest;
use crate::order::Order;
use crate::scenario::checker::Checker;
use crate::scenario::findings::Checked;
use crate::scenario::setup::Setup;
use crate::scenario::values::template;
use crate::spec::{Key, Label};
use crate::words::{Field, Piece, pieces};

/// An `f64` has few more.
const MOST_DECIMALS: usize = 12;

#[derive(Clone, Debug)]
pub(crate) enum Part {
    Text(String),
    /// With no `decimals`, it has three significant digits.
    Number {
        of: Measure,
        decimals: Option<usize>,
    },
}

/// What a field stands for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Measure {
    /// On the axis with this index.
    Coordinate(usize),
    Height,
    Time,
    Speed,
    Pitch,
    Yaw,
    Length,
    Miss,
    Param(String),
}

const FIELDS: [(&str, Measure); 10] = [
    ("x", Measure::Coordinate(0)),
    ("y", Measure::Coordinate(1)),
    ("z", Measure::Coordinate(2)),
    ("height", Measure::Height),
    ("time", Measure::Time),
    ("speed", Measure::Speed),
    ("pitch", Measure::Pitch),
    ("yaw", Measure::Yaw),
    ("length", Measure::Length),
    ("miss", Measure::Miss),
];

/// `objection` says why this note cannot have a field, if it cannot. A param of that name then takes its place.
pub(super) fn parts(
    checker: &mut Checker<'_>,
    key: &Key<Label>,
    setups: &[&Setup],
    objection: impl Fn(&Measure) -> Option<&'static str>,
) -> Checked<Vec<Part>> {
    let text = template(checker, key)?;
    let text = text.trim();
    if text.is_empty() {
        return checker.refuse(key.site, "is empty", "write what the note says");
    }
    let mut params: Vec<&str> =
        setups.iter().flat_map(|setup| &*setup.params).map(|param| param.name.as_str()).collect();
    params.order_by(Ord::cmp);
    params.dedup();
    let mut parts = Vec::new();
    for piece in pieces(text) {
        parts.push(match piece {
            Piece::Text(text) => Ok(Part::Text(text.into())),
            Piece::StrayBrace(_) => continue,
            Piece::Field(field) => match number(&field, &params, &objection) {
                Ok(number) => Ok(number),
                // Without a sound setup, no param is known.
                Err(_) if setups.is_empty() => continue,
                Err(Flaw { message, hint }) => {
                    let place = checker.sites.place(key.site).within_text(text, field.span);
                    Err(checker.report(place.error(message).hint(hint)))
                }
            },
        });
    }
    parts.into_iter().collect()
}

struct Flaw {
    message: String,
    hint: String,
}

fn number(
    field: &Field<'_>,
    params: &[&str],
    objection: impl Fn(&Measure) -> Option<&'static str>,
) -> Result<Part, Flaw> {
    let name = field.name.to_lowercase();
    let own = FIELDS.into_iter().find(|(known, _)| *known == name).map(|(_, measure)| measure);
    let param = params.contains(&name.as_str()).then(|| Measure::Param(name.clone()));
    let Some(of) = own.into_iter().chain(param).min_by_key(|measure| objection(measure).is_some()) else {
        let known = [&FIELDS.map(|(name, _)| name), params].concat();
        // The results have longer names for some of them, such as `flight_time` and `pitch_deg`.
        let meant = name.split('_').find(|word| known.contains(word));
        let hint = meant.map_or_else(|| suggest(&name, &known), |word| format!("did you mean `{word}`?"));
        return Err(Flaw { message: format!("a note has no field `{name}`"), hint });
    };
    if let Some(hint) = objection(&of) {
        return Err(Flaw { message: format!("this note has no `{name}`"), hint: hint.into() });
    }
    let Some(format) = field.format else { return Ok(Part::Number { of, decimals: None }) };
    match format.strip_prefix('.').and_then(|digits| digits.trim_end_matches('f').parse().ok()) {
        Some(decimals) if decimals <= MOST_DECIMALS => Ok(Part::Number { of, decimals: Some(decimals) }),
        _ => Err(Flaw {
            message: format!("`{format}` is no number of decimals"),
            hint: format!("write it like {{{name}:.1}}, with 0 to {MOST_DECIMALS}"),
        }),
    }
}
