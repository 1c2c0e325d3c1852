//! The readings of counters. SMIL cannot change what a text says, but it can change which text is referred to.

use std::collections::HashMap;
use std::sync::Arc;

use quick_xml::escape::partial_escape;

use super::animate::Animator;
use super::element::Element;
use super::number::list;
use super::scope::push_short_name;
use crate::scene::Counter;

/// Each distinct reading that has been referred to.
#[derive(Default)]
pub(super) struct ReadingTexts {
    /// The number in the id of each, by its words.
    numbers: HashMap<Arc<str>, usize>,
    /// Their `text` elements. There are hundreds, all alike, so they are written as they come.
    pub definitions: String,
}

impl ReadingTexts {
    /// An element that refers to each of a counter's readings in turn. The last is the poster's.
    pub fn reference(&mut self, counter: &Counter, animator: &Animator, scope: &str) -> Element {
        self.numbers.reserve(counter.coarse.len());
        let links = list(&counter.coarse, |links, reading| {
            links.push('#');
            push_id(links, scope, self.number_of(&reading.words, scope));
        });
        let mut element = Element::new("use");
        element.assign("href", links.rsplit(';').next().unwrap_or_default().to_owned());
        if counter.coarse.len() > 1 {
            let times = counter.coarse.iter().map(|reading| reading.t);
            element.append(animator.steps("href", times, links));
        }
        element
    }

    /// Words that are new are given the next number, and defined.
    fn number_of(&mut self, words: &Arc<str>, scope: &str) -> usize {
        let count = self.numbers.len();
        *self.numbers.entry(Arc::clone(words)).or_insert_with(|| {
            self.definitions.push_str("<text id=\"");
            push_id(&mut self.definitions, scope, count);
            self.definitions.extend(["\">", &partial_escape(&**words), "</text>"]);
            count
        })
    }
}

fn push_id(text: &mut String, scope: &str, number: usize) {
    text.push_str(scope);
    push_short_name(text, number);
}
