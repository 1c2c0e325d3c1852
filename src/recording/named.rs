//! What a header says of its columns.

use super::heading::{Heading, Quantity};
use super::mapping::Content;
use super::refusal::{Need, Refusal};
use super::row::Row;
use super::table::{Header, Table};
use super::words::words;
use crate::diagnostic::Diagnostic;

pub(super) struct Headings<'a> {
    table: &'a Table<'a>,
    names: &'a Row<'a>,
    pub candidates: Vec<Candidate>,
}

/// A column that is named as a time or a value.
pub(super) struct Candidate {
    pub index: usize,
    pub heading: Heading,
}

impl<'a> Headings<'a> {
    pub fn read(table: &'a Table<'a>, header: &'a Header<'a>) -> Self {
        let mut candidates = Vec::new();
        for (index, name) in header.names.cells.iter().enumerate() {
            let Some(mut heading) = table.search.heading(name.text) else { continue };
            if heading.unit.is_none()
                && let Some(units) = &header.units
            {
                heading.unit = words(units.cell(index).text).pop();
            }
            candidates.push(Candidate { index, heading });
        }
        Self { table, names: &header.names, candidates }
    }

    /// The unit that is stated for a column, as it is written.
    pub fn unit(&self, index: usize) -> Option<&str> {
        self.candidates.iter().find(|candidate| candidate.index == index)?.heading.unit.as_deref()
    }

    /// The column of a quantity that every such file has.
    pub fn required(&self, quantity: Quantity) -> Result<&Candidate, Refusal> {
        self.best(quantity)?.ok_or_else(|| self.missing(quantity))
    }

    /// The column of each of the content's values. The first decides whose values are read.
    pub fn values(&self, content: Content) -> Result<[Option<usize>; 3], Refusal> {
        let quantities = content.values();
        let first = self.required(quantities[0])?;
        let mut columns = [Some(first.index), None, None];
        for (order, &quantity) in quantities.iter().enumerate().skip(1) {
            columns[order] = self.beside(first.index, quantity)?;
            if columns[order].is_none() && order < content.least_values() {
                return Err(self.missing(quantity));
            }
        }
        Ok(columns)
    }

    /// The column of `quantity` that has the owner of the column at `index`.
    pub fn beside(&self, index: usize, quantity: Quantity) -> Result<Option<usize>, Refusal> {
        let first = self.candidates.iter().find(|candidate| candidate.index == index);
        let owner = first.map_or("", |first| &first.heading.owner);
        Ok(self.only(quantity, |heading| heading.owner == owner)?.map(|found| found.index))
    }

    /// The column of `quantity`. A plain name wins, then the target's, and then anyone's.
    pub fn best(&self, quantity: Quantity) -> Result<Option<&Candidate>, Refusal> {
        for preferred in ["", "target"] {
            if let Some(found) = self.only(quantity, |heading| heading.owner == preferred)? {
                return Ok(Some(found));
            }
        }
        self.only(quantity, |_| true)
    }

    /// The column of `quantity` that is wanted. Two such columns are a mistake.
    fn only(
        &self,
        quantity: Quantity,
        is_wanted: impl Fn(&Heading) -> bool,
    ) -> Result<Option<&Candidate>, Refusal> {
        let mut found = self
            .candidates
            .iter()
            .filter(|candidate| candidate.heading.quantity == quantity && is_wanted(&candidate.heading));
        let Some(first) = found.next() else { return Ok(None) };
        let Some(second) = found.next() else { return Ok(Some(first)) };

        let first_name = self.names.cell(first.index).text;
        let second_name = self.names.cell(second.index).text;
        let message = format!("both `{first_name}` and `{second_name}` could be {}", quantity.in_words());
        let hint = format!("say which with the key `{}`", quantity.key());
        Err(Need::Columns.because(self.error_at(second.index, message).hint(hint)))
    }

    fn missing(&self, quantity: Quantity) -> Refusal {
        let mistake = self
            .table
            .place(self.names.span.clone())
            .error(format!("no column is named as {}", quantity.in_words()));
        let hint = format!("call it `{}`, or name it with the key `{}`", quantity.symbol(), quantity.key());
        Need::Columns.because(mistake.hint(hint))
    }

    pub fn error_at(&self, index: usize, message: String) -> Diagnostic {
        self.table.place(self.names.cell(index).span()).error(message)
    }
}
