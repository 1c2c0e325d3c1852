//! Why a file cannot be read as it is mapped.

use crate::diagnostic::Diagnostic;

/// It has at least one mistake.
pub(super) struct Refusal {
    pub mistakes: Vec<Diagnostic>,
    /// What would mend the first that a key can mend.
    pub need: Option<Need>,
}

/// What the mapping has to say.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Need {
    /// Which columns hold the time and the values.
    Columns,
    /// The unit of a time that is too large for seconds.
    TimeUnit,
    /// How many frames there are in a second.
    Rate,
    /// Which rows belong together, or that a column is no time.
    Order,
    /// That rows which cannot be read are left out.
    SkipRows,
    /// Which mark is the decimal one.
    Decimal,
    /// How to bring the axes to one unit.
    Scale,
}

impl Need {
    pub fn because(self, mistake: Diagnostic) -> Refusal {
        Refusal { mistakes: vec![mistake], need: Some(self) }
    }
}

impl Refusal {
    /// Both refusals' mistakes.
    pub fn and(mut self, other: Self) -> Self {
        self.mistakes.extend(other.mistakes);
        Self { mistakes: self.mistakes, need: self.need.or(other.need) }
    }
}

impl From<Diagnostic> for Refusal {
    fn from(mistake: Diagnostic) -> Self {
        Self { mistakes: vec![mistake], need: None }
    }
}
