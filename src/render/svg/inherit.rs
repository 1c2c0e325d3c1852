//! Neighbours that share attributes go in a group, which states those once.

use std::vec::IntoIter;

use super::element::{Attribute, Element, parent};

/// What a group costs in bytes.
const GROUP_LENGTH: usize = "<g></g>".len();
/// What an attribute costs beyond its name and its value.
const PUNCTUATION_LENGTH: usize = " =\"\"".len();

/// An element, and the attributes that it could inherit instead of having them.
pub(super) struct Styled {
    pub element: Element,
    pub style: Vec<Attribute>,
}

/// The elements in their order, each with its style on itself or on a group around it.
pub(super) fn with_shared_styles(members: Vec<Styled>) -> Vec<Element> {
    let mut elements = Vec::with_capacity(members.len());
    let mut rest = members.into_iter();
    while let Some(Styled { mut element, style }) = next_group(&mut rest).or_else(|| rest.next()) {
        for Attribute { name, value } in style {
            element.assign(name, value);
        }
        elements.push(element);
    }
    elements
}

/// Takes the next members as one group, if that saves any bytes.
fn next_group(rest: &mut IntoIter<Styled>) -> Option<Styled> {
    let Run { length, shared } = thriftiest_run(rest.as_slice())?;
    let mut run: Vec<Styled> = rest.take(length).collect();
    for member in &mut run {
        member.style.retain(|attribute| !shared.contains(attribute));
    }
    Some(Styled { element: parent("g", with_shared_styles(run)), style: shared })
}

/// Some members from the first on, and the attributes that they all have.
struct Run {
    length: usize,
    shared: Vec<Attribute>,
}

/// The run that saves the most bytes, if any saves some.
fn thriftiest_run(members: &[Styled]) -> Option<Run> {
    let [first, _, ..] = members else { return None };
    let mut shared: Vec<&Attribute> = first.style.iter().collect();
    let mut best_shared = Vec::new();
    let mut best_length = None;
    let mut best_saving = GROUP_LENGTH;
    for (repeats, member) in members.iter().enumerate().skip(1) {
        shared.retain(|attribute| member.style.contains(attribute));
        if shared.is_empty() {
            break;
        }
        let bytes =
            |attribute: &&Attribute| attribute.name.len() + attribute.value.len() + PUNCTUATION_LENGTH;
        let saving = repeats * shared.iter().map(bytes).sum::<usize>();
        if saving > best_saving {
            best_shared.clone_from(&shared);
            best_length = Some(repeats + 1);
            best_saving = saving;
        }
    }
    Some(Run { length: best_length?, shared: best_shared.into_iter().cloned().collect() })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(styles: &[&[(&'static str, &'static str)]]) -> String {
        let styled = |style: &&[(&'static str, &'static str)]| Styled {
            element: Element::new("path"),
            style: style.iter().map(|&(name, value)| Attribute { name, value: value.into() }).collect(),
        };
        let mut xml = String::new();
        with_shared_styles(styles.iter().map(styled).collect()).iter().for_each(|one| one.write(&mut xml));
        xml
    }

    #[test]
    fn groups_nest_and_hand_nothing_to_an_element_that_lacks_it() {
        let wide = ("stroke-width", "3");
        let red = ("stroke", "red");
        assert_eq!(
            written(&[&[wide, ("stroke", "tan")], &[wide, red], &[wide, red], &[], &[red]]),
            concat!(
                r#"<g stroke-width="3"><path stroke="tan"/><g stroke="red"><path/><path/></g></g>"#,
                r#"<path/><path stroke="red"/>"#
            )
        );
    }
}
