//! The scenarios in `scenarios/`, and their figures in `output/`.

use std::fs;
use std::path::{Path, PathBuf};

use lobshot::{Figure, Scenario};

use crate::{layout, moving, says, smil};

fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let found = entries.flat_map(|path| if path.is_dir() { files(&path, extension) } else { vec![path] });
    let mut found: Vec<PathBuf> =
        found.filter(|path| path.extension().is_some_and(|own| own == extension)).collect();
    found.sort();
    found
}

/// Every file but those that are only a base for others.
fn scenarios() -> Vec<PathBuf> {
    let mut paths = files(Path::new("scenarios"), "toml");
    paths.retain(|path| fs::read_to_string(path).unwrap().contains("[weapon]"));
    paths
}

/// Each with its path below `scenarios/`, less the extension.
fn shipped() -> impl Iterator<Item = (String, Figure)> {
    scenarios().into_iter().map(|path| {
        let name = path.strip_prefix("scenarios").unwrap().with_extension("");
        (name.to_str().unwrap().replace('\\', "/"), Scenario::load(&path).unwrap().figure().unwrap())
    })
}

#[test]
fn figures_match_their_snapshots() {
    for (name, figure) in shipped() {
        insta::assert_snapshot!(name.replace('/', "-"), figure.svg());
    }
}

/// Platforms' mathematics differ in the last digit, which must not show in a snapshot.
#[test]
fn figures_do_not_depend_on_the_last_digit() {
    for path in scenarios() {
        let text = fs::read_to_string(&path).unwrap();
        // A swept speed is not the file's to set.
        let written = |key: &str| {
            text.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(" = ")?.parse::<f64>().ok())
        };
        let (key, number) =
            ["speed", "gravity"].into_iter().find_map(|key| Some((key, written(key)?))).unwrap();
        let svg = |number: f64| {
            lobshot::Loader::new()
                .set(&format!("weapon.{key}={number:?}"))
                .load(&path)
                .unwrap()
                .figure()
                .unwrap()
                .svg()
        };
        let exact = svg(number);
        assert!(svg(number.next_up().next_up()) == exact && svg(number.next_down()) == exact, "{path:?}");
    }
}

#[test]
fn output_is_current() {
    let mut expected = Vec::new();
    for (name, figure) in shipped() {
        let path = PathBuf::from(format!("output/{name}.svg"));
        let is_current = fs::read_to_string(&path).is_ok_and(|svg| svg == figure.svg());
        assert!(is_current, "{path:?} is stale: cargo run --release -- render scenarios -o output");
        expected.push(path);
    }
    assert_eq!(files(Path::new("output"), "svg"), expected);
}

#[test]
fn the_gallery_shows_every_scenario() {
    let gallery = fs::read_to_string("docs/gallery.md").unwrap();
    for path in files(Path::new("output"), "svg") {
        assert!(
            gallery.contains(&path.to_str().unwrap().replace('\\', "/")),
            "{path:?} is not in docs/gallery.md"
        );
    }
}

#[test]
fn figures_are_sound_at_every_moment_and_on_a_phone() {
    for path in scenarios() {
        for width in ["figure.width=800", "figure.width=400"] {
            let figure = lobshot::Loader::new().set(width).load(&path).unwrap().figure().unwrap();
            assert_eq!((smil::fault(&figure.svg()), figure.warnings()), (None, &[][..]), "{path:?} {width}");
            for share in [0.0, 0.3, 0.6, 1.0] {
                assert_eq!(
                    layout::fault(&figure.still_svg(share * figure.duration())),
                    None,
                    "{path:?} {width} {share}"
                );
            }
        }
    }
}

#[test]
fn labels_give_the_independently_computed_shots() {
    for (name, labels) in [
        ("stationary", ["Optimal 34.27°", "hits at 1.21 s", "Lob 68.73°", "hits at 2.76 s"]),
        ("moving", ["Optimal 28.22°", "hits at 1.05 s", "Lob 61.78°", "hits at 2.45 s"]),
        ("circling", ["Optimal 33.61°", "hits at 1.05 s", "Lob 69.97°", "hits at 2.94 s"]),
    ] {
        let svg = Scenario::load(format!("scenarios/{name}.toml")).unwrap().figure().unwrap().svg();
        assert!(labels.iter().all(|label| says(&svg, label)), "{name}");
    }
}

#[test]
fn the_plain_figure_stays_small() {
    let bare = moving(&[
        "figure.hide=['title', 'axes', 'scale', 'grid', 'trails', 'impacts', 'clock', 'barrels', 'legend']",
    ]);
    let sizes = [moving(&[]).svg().len(), bare.svg().len()];
    assert!(sizes[0] <= 10_000 && sizes[1] <= 2860, "{sizes:?}");
}
