//! Whether a file's numbers agree on their decimal mark.
//!
//! `1,250` and `1.250` are both read as one and a quarter, which the rest of the file must bear out.

use super::number::{DecimalMark, Number};
use super::row::Cell;

/// How a file has used the two marks so far.
#[derive(Default)]
pub(super) struct DecimalMarks<'a> {
    point: Usage<'a>,
    comma: Usage<'a>,
}

#[derive(Default)]
struct Usage<'a> {
    /// Whether some number can be read only with this as its decimal mark.
    is_clearly_decimal: bool,
    /// The first cell in which this mark could also be setting thousands apart.
    first_ambiguous: Option<Cell<'a>>,
}

impl<'a> DecimalMarks<'a> {
    /// Takes note of the `number` that was read from `cell`.
    pub fn record(&mut self, number: &Number<'_>, cell: Cell<'a>) {
        let usage = match number.mark {
            Some(DecimalMark::Point) => &mut self.point,
            Some(DecimalMark::Comma) => &mut self.comma,
            None => return,
        };
        if number.is_ambiguous {
            usage.first_ambiguous.get_or_insert(cell);
        } else {
            usage.is_clearly_decimal = true;
        }
    }

    /// A cell that the rest of the file leaves ambiguous. A point is taken as decimal unless there is
    /// evidence against it, and a comma only if all the evidence is for it.
    pub fn unresolved(&self) -> Option<Cell<'a>> {
        let is_comma_trusted = self.comma.is_clearly_decimal && !self.point.is_clearly_decimal;
        if !is_comma_trusted && self.comma.first_ambiguous.is_some() {
            return self.comma.first_ambiguous;
        }
        let is_point_trusted = !self.comma.is_clearly_decimal;
        if is_point_trusted { None } else { self.point.first_ambiguous }
    }
}
