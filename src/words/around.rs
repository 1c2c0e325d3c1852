//! The words around a number that changes.

/// A figure may write one phrase with a thousand numbers, so the phrase is filled in only once.
pub(crate) struct Around {
    /// The number stands between each of these and the next.
    parts: Vec<String>,
}

impl Around {
    /// `phrase` puts any number in words.
    pub fn new(phrase: &dyn Fn(&str) -> String) -> Self {
        /// No author's text has a control character.
        const PLACE: &str = "\0";
        Self { parts: phrase(PLACE).split(PLACE).map(String::from).collect() }
    }

    pub fn with(&self, number: &str) -> String {
        self.parts.join(number)
    }
}
