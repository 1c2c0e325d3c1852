//! A shot that meets its target on the way to its aim point.

use glam::DVec2;
use lobshot::{Loader, Outcome};

use crate::{marker, says};

/// The target turns toward the line of fire, well short of where the linear predictor expects it.
const CORNER: &str = "
weapon = { position = [320, 240], speed = 260, gravity = 0 }
target = { waypoints = [[420, 80], [520, 80], [520, 400]], speed = 120, radius = 12 }
predictor.kind = 'linear'
";

fn target_at(t: f64) -> DVec2 {
    let walked = 120.0 * t;
    DVec2::new(420.0 + walked.min(100.0), 80.0 + (walked - 100.0).clamp(0.0, 320.0))
}

#[test]
fn the_picture_the_label_and_the_clock_agree_on_an_early_hit() {
    let scenario = Loader::new().set("fire.start=0.7").set("figure.playback=1").parse(CORNER).unwrap();
    let shot = scenario.solve().unwrap().shots.remove(0);
    let weapon = DVec2::new(320.0, 240.0);
    let shot_at = |t: f64| weapon + DVec2::from_slice(&shot.velocity) * t;
    let gap = |t: f64| shot_at(t).distance(target_at(0.7 + t));
    let times = (0..20_000).map(|step| f64::from(step) * 1e-4);
    let hit = times.min_by(|&a, &b| gap(a).total_cmp(&gap(b))).unwrap();
    assert!(shot.outcome == Outcome::Hit && hit < shot.flight_time - 0.5);

    let figure = scenario.figure().unwrap();
    assert!((figure.duration() - (hit + 1.0)).abs() < 2e-3, "the clock stops at the hit, and pauses for 1 s");
    let first = figure.still_svg(0.0);
    let last = figure.still_svg(figure.duration());
    assert!(says(&last, &format!("hits at {hit:.3} s")));
    let origin = marker(&first, "optimal");
    let scale = origin.distance(marker(&first, "target")) / weapon.distance(target_at(0.7));
    let on_page = |point: DVec2| origin + (point - weapon) * DVec2::new(scale, -scale);
    assert!(marker(&last, "optimal").distance(on_page(shot_at(hit))) < 0.5);
    assert!(marker(&last, "target").distance(on_page(target_at(0.7 + hit))) < 0.5);
}

#[test]
fn a_hit_at_the_muzzle_can_be_drawn() {
    let text = "weapon = { speed = 5, gravity = 0 }\npredictor.kind = 'hold'\n\
                target = { position = [1, 0], velocity = [50, 0], radius = 2 }";
    let figure = Loader::new().parse(text).unwrap().figure().unwrap();
    let poster = figure.still_svg(figure.duration());
    assert!(says(&poster, "hits at 0 s"));
    assert_eq!(crate::layout::fault(&poster), None);
    assert!(!figure.svg().contains("NaN"));
}
