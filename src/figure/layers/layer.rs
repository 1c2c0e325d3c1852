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
        let context = input.context;
        if self.name.is_some_and(|name| !context.options.shows(name, (self.is_default)(input))) {
            return Vec::new();
        }
        let mut marks = (self.marks)(input);
        for mark in &mut marks {
            mark.layer = mark.layer.or(self.name);
        }
        context.without_hidden(marks)
    }
}
