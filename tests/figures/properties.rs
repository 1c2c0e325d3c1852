//! What holds for every figure, over seeded scenarios. `LOBSHOT_SEEDS=first..last` tries others.

use lobshot::{Figure, Scenario};
use rayon::prelude::*;

use crate::{generate, layout, smil};

/// On a phone the text can be read and each shot that has a marker is named, unless a warning says otherwise.
/// It `may_lack_names` if it is cropped, or an overlay, which names runs instead.
fn phone_fault(figure: &Figure, may_lack_names: bool) -> Option<String> {
    let poster = figure.still_svg(figure.duration());
    let warns = |words: &str| figure.warnings().iter().any(|warning| warning.contains(words));
    let least = layout::least_size_on_a_phone(&poster);
    if least < 10.0 && !warns("a phone needs") {
        return Some(format!("text of {least} px on a phone"));
    }
    let seen = layout::seen_words(&layout::narrow(&poster));
    // A volley of one role may have its count in place of its name.
    let roles = ["optimal", "lob"].iter().filter(|role| poster.contains(&format!("data-marker=\"{role}\"")));
    let is_counted = roles.count() == 1 && seen.iter().any(|words| words.ends_with(" hit"));
    let is_unnamed = |name: &&str| {
        poster.contains(&format!("data-marker=\"{}\"", name.to_lowercase()))
            && !seen.iter().any(|words| words.contains(name))
            && !warns("no room")
            && !may_lack_names
            && !is_counted
    };
    ["Optimal", "Lob"].into_iter().find(is_unnamed).map(|name| format!("{name} has no name on a phone"))
}

#[test]
fn every_scenario_gives_a_sound_figure_with_nothing_clipped_or_overlapping_in_either_lettering() {
    assert_sound(generate::scenario);
}

#[test]
fn so_does_every_sweep() {
    assert_sound(generate::swept);
}

#[test]
fn so_does_every_figure_with_the_authors_own_notes_pictures_words_and_coordinates() {
    assert_sound(generate::authored);
}

#[test]
fn so_does_every_real_weapon() {
    assert_sound(generate::armed);
}

#[test]
fn so_does_every_scatter_and_every_log() {
    assert_sound(generate::debugged);
}

/// Fails with every fault that `check` finds. It is given a folder for the files of its scenarios.
pub fn for_each_seed(check: impl Fn(u64, &std::path::Path) -> Option<String> + Sync) {
    let seeds = std::env::var("LOBSHOT_SEEDS").unwrap_or("0..150".into());
    let [first, last] =
        <[&str; 2]>::from(seeds.split_once("..").unwrap()).map(|seed| seed.parse::<u64>().unwrap());
    let folder = tempfile::tempdir().unwrap();
    let fault = |seed: u64| check(seed, folder.path()).map(|fault| format!("seed {seed}: {fault}"));
    let faults: Vec<String> = (first..last).into_par_iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{} of {} are faulty\n{}", faults.len(), last - first, faults.join("\n"));
}

fn assert_sound(generate: fn(u64, &std::path::Path) -> String) {
    for_each_seed(|seed, folder| {
        let text = generate(seed, folder);
        let fault = match Scenario::parse(&text).and_then(|scenario| scenario.figure()) {
            Ok(figure) => {
                let mut stills =
                    [0.0, 0.45, 1.0].into_iter().map(|share| figure.still_svg(share * figure.duration()));
                smil::fault(&figure.svg())
                    .or_else(|| stills.find_map(|still| smil::fault(&still).or(layout::fault(&still))))
                    .or_else(|| {
                        phone_fault(&figure, text.contains("x_range") || text.contains("\"overlay\""))
                    })
            }
            Err(error) => Some(error.to_string()),
        };
        fault.map(|fault| format!("{fault}\n{text}"))
    });
}

/// Each number of a sound scenario in turn is made absurd.
#[test]
fn extreme_numbers_give_a_diagnostic_or_a_sound_figure() {
    let folder = tempfile::tempdir().unwrap();
    let check = |seed: u64| {
        let generate = [generate::scenario, generate::scenario, generate::swept, generate::armed]
            [(seed as usize - 1000) / 50];
        let text = generate(seed, folder.path()).replace("\"reach\"", "\"grid\"");
        // An absurd drag on an armed scene can take many seconds to draw.
        let is_armed = seed >= 1150;
        let numeric: Vec<&str> = text
            .lines()
            .filter(|line| !is_armed || !line.starts_with("weapon.drag"))
            .filter(|line| {
                line.split_once(" = ")
                    .is_some_and(|(_, value)| value.contains('.') && value.parse::<f64>().is_ok())
            })
            .collect();
        let line = numeric[seed as usize % numeric.len()];
        let value = ["1e18", "1e-18", "0", "-1e9", "1e9"][seed as usize % 5];
        let text = text.replace(line, &format!("{} = {value}", line.split_once(" = ").unwrap().0));
        let figure = Scenario::parse(&text).and_then(|scenario| scenario.figure()).ok()?;
        Some(smil::fault(&figure.svg()).map(|fault| format!("seed {seed}: {fault}\n{text}")))
    };
    let drawn: Vec<Option<String>> = (1000..1200).into_par_iter().filter_map(check).collect();
    assert!(drawn.len() > 60, "only {} were drawn", drawn.len());
    assert_eq!(drawn.into_iter().flatten().collect::<Vec<_>>().join("\n"), "");
}
