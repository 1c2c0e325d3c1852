//! Pictures in place of markers, and as scenery.

use roxmltree::Document;

use crate::{drawn, layout, marker, markers, moving, place, poster, texts};

/// A picture in a still.
struct Shown {
    id: String,
    at: glam::DVec2,
    /// The pixels for each of its hundred units, which are negative if it is mirrored.
    scale: f64,
    degrees: f64,
}

fn shown(svg: &str) -> Vec<Shown> {
    let document = Document::parse(svg).unwrap();
    let first_argument = |node: roxmltree::Node, kind: &str| {
        node.attribute("transform")?.strip_prefix(kind)?.split(['(', ' ', ')']).nth(1)?.parse::<f64>().ok()
    };
    let shown = |node: roxmltree::Node| {
        Some(Shown {
            id: node.attribute("href")?.into(),
            at: place(node),
            scale: first_argument(node, "scale")?,
            degrees: first_argument(node.parent()?, "rotate").unwrap_or(0.0),
        })
    };
    document.descendants().filter_map(shown).collect()
}

#[test]
fn every_built_in_picture_is_drawn_at_its_size() {
    // The target is 100 from the weapon, which gives the scale.
    let scene = "weapon = { speed = 50, gravity = 10 }\ntarget.position = [100, 0]\nsolver.shots = 'optimal'\nfigure.theme = 'light'";
    for name in "cannon turret archer robot ball shell arrow rocket runner drone ship hoop tree".split(' ') {
        let figure =
            drawn(scene, &[&format!("figure.prop={{ picture = '{name}', at = [50, 20], size = 20 }}")])
                .unwrap();
        let still = figure.still_svg(0.0);
        let unit = marker(&still, "target").distance(marker(&still, "optimal")) / 100.0;
        let picture = crate::picture::Picture::from_png(&figure.png(0.0, 1.0).unwrap());
        let above_paths = (marker(&still, "target").y - 19.0 * unit) as usize;
        let grey = (0..above_paths * picture.width)
            .filter(|&index| picture.pixels[index] == [0x8c, 0x95, 0x9f, 255]);
        let (across, down): (Vec<usize>, Vec<usize>) =
            grey.map(|index| (index % picture.width, index / picture.width)).filter(|&(_, y)| y > 50).unzip();
        let side =
            |values: &[usize]| (values.iter().max().unwrap() - values.iter().min().unwrap()) as f64 / unit;
        let longer = side(&across).max(side(&down));
        assert!((18.0..=21.0).contains(&longer), "{name} is {longer} long");
    }
}

#[test]
fn a_shot_points_along_its_velocity_and_its_marker_stays() {
    // The lob leaves at 75° with a speed of 50, under a gravity of 10.
    let scene = "weapon = { speed = 50, gravity = 10 }\ntarget.position = [125, 0]\nsolver.shots = 'lob'\nfigure.pictures.shot = 'arrow'";
    let figure = drawn(scene, &[]).unwrap();
    let (rise, run) = 75_f64.to_radians().sin_cos();
    for t in (0..=96).map(|step| f64::from(step) / 10.0) {
        let still = figure.still_svg(t);
        let [arrow] = &shown(&still)[..] else { panic!("there is not one arrow") };
        let expected = -(50.0 * rise - 10.0 * t).atan2(50.0 * run).to_degrees();
        assert!((arrow.degrees - expected).abs() < 1.5, "at {t} s: {} for {expected}", arrow.degrees);
        assert!(arrow.at.distance(marker(&still, "lob")) < 0.01);
    }
}

#[test]
fn a_walker_faces_its_way_and_stands_on_the_ground() {
    let scene = "weapon = { speed = 30, gravity = 10 }\nworld.ground = 0\nfigure.hide = ['trails', 'impacts', 'legend']\n\
                 target = { waypoints = [[40, 0], [50, 0]], speed = 5, repeat = 'bounce' }\nfigure.pictures.target = 'runner'";
    let figure = drawn(scene, &[]).unwrap();
    for (t, facing) in [(0.0, 1.0), (1.95, 1.0), (2.05, -1.0), (3.95, -1.0), (4.05, 1.0)] {
        let still = figure.still_svg(t);
        let [runner] = &shown(&still)[..] else { panic!("there is not one runner") };
        assert_eq!(runner.scale.signum(), facing, "at {t} s");
        // Its feet are 57.5 of its units under its chest.
        assert!((runner.at.y + 57.5 * runner.scale.abs() - marker(&still, "target").y).abs() < 0.5);
    }
}

#[test]
fn the_authors_picture_is_held_once_as_an_image_and_reaches_nothing_outside() {
    let folder = tempfile::tempdir().unwrap();
    let svg =
        |body: &str| format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 20 10'>{body}</svg>");
    let outside = folder.path().join("outside.svg");
    std::fs::write(&outside, svg("<rect width='20' height='10' fill='#00ff00'/>")).unwrap();
    let body = format!(
        "<script>alert(1)</script><rect width='20' height='10' fill='#ff00ff'/><image href='{}' width='20' height='10'/>",
        outside.display()
    );
    let path = folder.path().join("mine.svg");
    std::fs::write(&path, svg(&body)).unwrap();
    let figure =
        moving(&[&format!("figure.pictures.shot={path:?}"), &format!("figure.pictures.target={path:?}")]);
    let document = figure.svg();
    assert_eq!(document.matches("<image").count(), 1);
    assert!(
        !document.contains("script")
            && !document.contains("outside")
            && markers(&document, "target").len() == 1
    );
    assert!(shown(&poster(&figure)).windows(2).all(|pair| pair[0].id == pair[1].id));
    let pixels = crate::picture::Picture::from_png(&figure.png(1.0, 1.0).unwrap()).pixels;
    assert!(pixels.contains(&[255, 0, 255, 255]) && !pixels.contains(&[0, 255, 0, 255]));
}

#[test]
fn with_the_axes_hidden_a_bar_gives_the_scale() {
    let scene = "weapon = { speed = 50, gravity = 10 }\ntarget.position = [100, 0]\nsolver.shots = 'optimal'\nworld.unit = 'm'";
    let still = drawn(scene, &["figure.hide=['axes', 'grid']"]).unwrap().still_svg(0.0);
    assert!(texts(&still).contains(&"10 m".into()) && layout::fault(&still).is_none());
    let tenth = marker(&still, "target").distance(marker(&still, "optimal")) / 10.0;
    let length = |node: roxmltree::Node| {
        let first = kurbo::BezPath::from_svg(node.attribute("d")?).unwrap().segments().next()?;
        let kurbo::PathSeg::Line(line) = first else { return None };
        Some(line.length())
    };
    assert!(
        Document::parse(&still)
            .unwrap()
            .descendants()
            .filter_map(length)
            .any(|length| (length - tenth).abs() < 0.2)
    );
    assert!(
        !texts(&drawn(scene, &["figure.hide=['axes', 'scale']"]).unwrap().svg()).contains(&"10 m".into())
    );
}

#[test]
fn the_legend_shows_a_picture_in_place_of_the_marker_that_it_replaces() {
    let still = poster(&moving(&["figure.pictures.target=runner", "figure.hide=labels"]));
    let mut runners = shown(&still);
    runners.sort_by(|a, b| b.at.y.total_cmp(&a.at.y));
    let [in_legend, in_plot, ..] = &runners[..] else { panic!("there is one runner") };
    assert!(in_legend.id == in_plot.id && in_legend.scale < in_plot.scale / 2.0);
    assert!(crate::page_size(&still).y - in_legend.at.y < 70.0);
}

#[test]
fn a_weapon_is_another_drawing_from_above() {
    let scene = "world.up = 'z'\nweapon = { speed = 50, gravity = 10 }\ntarget.position = [100, 0]\nsolver.shots = 'optimal'";
    for name in ["cannon", "turret", "archer", "robot"] {
        let figure =
            drawn(scene, &["figure.view=['side', 'top']", &format!("figure.pictures.weapon={name}")]);
        let mut parts: Vec<String> =
            shown(&poster(&figure.unwrap())).into_iter().map(|part| part.id).collect();
        parts.sort();
        parts.dedup();
        assert_eq!(parts.len(), 3, "{name} has a body, a plan and an arm");
    }
}

#[test]
fn an_archer_of_the_size_that_the_manual_gives_shoots_from_the_bow() {
    let scene = "weapon = { speed = 30, gravity = 10, position = [0, 1.4] }\nworld.ground = 0\ntarget.position = [70, 1]
        solver.shots = 'optimal'\nfigure.pictures.weapon = { picture = 'archer', size = 2 }";
    let still = drawn(scene, &[]).unwrap().still_svg(0.0);
    assert!(shown(&still)[0].at.distance(marker(&still, "optimal")) < 1.0);
}

#[test]
fn in_an_animated_sweep_the_targets_name_keeps_off_its_picture() {
    let scene = "weapon = { speed = 28, gravity = 9.81 }\ntarget = { position = [45, 1], velocity = [2, 0] }
        world.ground = 0\nsweep = { key = 'weapon.speed', from = 30, to = 24 }\nfigure.pictures.target = 'runner'";
    let still = poster(&drawn(scene, &[]).unwrap());
    let runner = shown(&still).into_iter().max_by(|a, b| a.scale.abs().total_cmp(&b.scale.abs())).unwrap();
    // A grid over the middle four fifths of its hundred units.
    let offsets = || (-4..=4).map(|step| 10.0 * f64::from(step) * runner.scale.abs());
    let body: Vec<_> =
        offsets().flat_map(|x| offsets().map(move |y| runner.at + glam::dvec2(x, y))).collect();
    assert!(crate::says(&still, "Target"));
    assert_eq!(layout::words_over(&still, &body), Vec::<String>::new());
}

const LARGE_SHIP: &str = "weapon = { speed = 14, gravity = 9.81, position = [0, 1.4] }\nsolver.shots = 'optimal'
    target = { position = [9, 1.2], velocity = [2, 0] }\nfigure.pictures.target = { picture = 'ship', size = 4 }";

#[test]
fn a_large_picture_hides_no_label() {
    let still = poster(&drawn(LARGE_SHIP, &[]).unwrap());
    let ship = shown(&still).pop().unwrap();
    // In its own units, the mast stands at x = 2, and reaches from the cabin up to y = -38.
    let mast: Vec<_> = (-38..0).map(|y| ship.at + ship.scale * glam::dvec2(2.0, f64::from(y))).collect();
    assert!(ship.scale > 1.5 && crate::says(&still, "0.780 s"), "{:?}", texts(&still));
    assert_eq!(layout::words_over(&still, &mast), Vec::<String>::new());
}

#[test]
fn the_name_of_a_long_low_picture_stands_close_above_it() {
    let still = poster(&drawn(LARGE_SHIP, &["target.velocity=[0, 0]"]).unwrap());
    let ship = shown(&still).pop().unwrap();
    let masthead = ship.at.y - 39.5 * ship.scale;
    let gap = masthead - f64::from(layout::ink_of(&still, "Target").bottom());
    assert!((0.0..20.0).contains(&gap), "{gap}");
}
