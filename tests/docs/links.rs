//! Every link within the manual leads to a file, and to a heading if it names one.

use std::fs;
use std::path::Path;

use crate::markdown::{pages, prose, section};

/// Where each link and image on a line points.
fn destinations(line: &str) -> Vec<String> {
    let outside_code: String = line.split('`').step_by(2).collect();
    outside_code.split("](").skip(1).map(|rest| rest.split(')').next().unwrap().to_owned()).collect()
}

/// The fragment that GitHub gives a heading.
fn anchor(heading: &str) -> String {
    // Of a heading that is a link, only the words count.
    let words = heading.split("](").next().unwrap().trim_start_matches('#').trim().to_lowercase();
    words
        .replace(' ', "-")
        .chars()
        .filter(|&letter| letter.is_alphanumeric() || "-_".contains(letter))
        .collect()
}

fn leads_somewhere(page: &Path, destination: &str) -> bool {
    let (file, fragment) = destination.split_once('#').unwrap_or((destination, ""));
    let path = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
    if fragment.is_empty() {
        return path.exists();
    }
    let has_heading =
        |text: String| prose(&text).any(|line| line.starts_with('#') && anchor(line) == fragment);
    fs::read_to_string(path).is_ok_and(has_heading)
}

#[test]
fn every_link_leads_somewhere() {
    let mut count = 0;
    let mut broken = Vec::new();
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for destination in prose(&text).flat_map(destinations).filter(|link| !link.starts_with("https://")) {
            count += 1;
            if !leads_somewhere(&page, &destination) {
                broken.push(format!("{}: {destination}", page.display()));
            }
        }
    }
    assert!(count > 100 && broken.is_empty(), "{count} links, and {broken:#?}");
}

#[test]
fn a_broken_link_is_found() {
    let readme = Path::new("README.md");
    assert!(leads_somewhere(readme, "docs/scenario.md#weapon"));
    assert!(!leads_somewhere(readme, "docs/scenario.md#weapons"));
    assert!(!leads_somewhere(readme, "docs/scenarios.md"));
}

#[test]
fn the_readme_lists_every_page() {
    let readme = fs::read_to_string("README.md").unwrap();
    let table = section(&readme, "Manual");
    for page in pages().iter().filter(|page| page.starts_with("docs")) {
        let link = format!("(docs/{})", page.file_name().unwrap().display());
        assert!(table.contains(&link), "the README's table lacks {link}");
    }
}
