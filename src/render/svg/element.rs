//! An element of the document, and its text.

use std::borrow::Cow;

use kurbo::{BezPath, Rect};
use quick_xml::escape::{escape, partial_escape};

use super::number::{number, path_data};

pub(super) struct Element {
    name: &'static str,
    /// In order of name, and each name once.
    attributes: Vec<Attribute>,
    children: Vec<Child>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Attribute {
    pub name: &'static str,
    pub value: Cow<'static, str>,
}

enum Child {
    Element(Element),
    /// Text or elements, as they are written.
    Markup(String),
}

impl Element {
    pub fn new(name: &'static str) -> Self {
        Self { name, attributes: Vec::new(), children: Vec::new() }
    }

    pub fn assign(&mut self, name: &'static str, value: impl Into<Cow<'static, str>>) {
        let value = value.into();
        // Names nearly always differ in their first letters, which this compares without a call.
        match self.attributes.binary_search_by(|attribute| attribute.name.bytes().cmp(name.bytes())) {
            Ok(index) => self.attributes[index].value = value,
            Err(index) => self.attributes.insert(index, Attribute { name, value }),
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.attributes.iter().any(|attribute| attribute.name == name)
    }

    pub fn append(&mut self, child: Self) {
        self.children.push(Child::Element(child));
    }

    pub fn append_text(&mut self, text: &str) {
        self.append_markup(partial_escape(text).into());
    }

    /// Any text in it must have been escaped.
    pub fn append_markup(&mut self, markup: String) {
        self.children.push(Child::Markup(markup));
    }

    /// Each child of the root has a line, so that a change to a figure can be read in a diff.
    pub fn write(&self, xml: &mut String) {
        xml.extend(["<", self.name]);
        for Attribute { name, value } in &self.attributes {
            xml.push(' ');
            xml.push_str(name);
            xml.push_str("=\"");
            xml.push_str(&escape(&**value));
            xml.push('"');
        }
        if self.children.is_empty() {
            xml.push_str("/>");
            return;
        }
        let separator = if self.name == "svg" { "\n" } else { "" };
        xml.extend([">", separator]);
        for child in &self.children {
            match child {
                Child::Element(element) => element.write(xml),
                Child::Markup(markup) => xml.push_str(markup),
            }
            xml.push_str(separator);
        }
        xml.extend(["</", self.name, ">"]);
    }
}

pub(super) fn parent(name: &'static str, children: impl IntoIterator<Item = Element>) -> Element {
    Element { children: children.into_iter().map(Child::Element).collect(), ..Element::new(name) }
}

/// One element to put the attribute `name` on for all of these: the only one if it lacks that, or else a group.
pub(super) fn holder(mut members: Vec<Element>, name: &str) -> Element {
    match members.as_slice() {
        [only] if !only.has("data-marker") && !only.has(name) => members.remove(0),
        _ => parent("g", members),
    }
}

/// An element that holds only this text.
pub(super) fn with_text(name: &'static str, text: &str) -> Element {
    let mut element = Element::new(name);
    element.append_text(text);
    element
}

pub(super) fn path(outline: &BezPath) -> Element {
    let mut element = Element::new("path");
    element.assign("d", path_data(outline));
    element
}

pub(super) fn rect(area: &Rect) -> Element {
    let mut element = Element::new("rect");
    for (name, value) in [("x", area.x0), ("y", area.y0), ("width", area.width()), ("height", area.height())]
    {
        if value != 0.0 {
            element.assign(name, number(value, 1));
        }
    }
    element
}
