//! One producer of marks.

use super::input::LayerInput;
use crate::figure::marks::Mark;

pub(crate) struct Layer {
    /// What `figure.show` and `figure.hide` call it. Layers may share a name. One with none is always shown.
    pub name: Option<&'static str>,
    /// Whether it is shown when the author names it in neither list.
    pub is_default: fn(&LayerInput<'_>) -> bool,
    pub marks: fn(&LayerInput<'_>) -> Vec<Mark>,
}

impl Layer {
    /// Its marks in one panel, or none if it is not shown there.
    pub fn shown_marks(&self, input: &LayerInput<'_>) -> Vec<Mark> {
        let Some(name) = self.name else { return input.context.without_hidden((self.marks)(input)) };
        if !input.context.options.shows(name, (self.is_default)(input)) {
            return Vec::new();
        }
        let marks = (self.marks)(input).into_iter();
        input
            .context
            .without_hidden(marks.map(|mark| Mark { layer: mark.layer.or(Some(name)), ..mark }).collect())
    }
}
