//! Screens with y down, and maps.

use crate::{drawn, marker, poster, says};

const MAP: &str = "world.up = 'z'\nweapon = { speed = 50, gravity = 0 }\ntarget = { waypoints = [[40, 0], [40, 90], [-200, 90]], speed = 30 }";

#[test]
fn a_scene_with_y_down_looks_like_its_mirror_image_with_y_up() {
    let scene = |up: &str, sign: f64| {
        let [ground, weapon, target, wall, climb] =
            [-20.0, 0.0, 30.0, 15.0, 4.0].map(|height: f64| sign * height + 0.0);
        format!(
            "world = {{ up = '{up}', ground = {ground}, obstacle = [{{ min = [30, {}], max = [32, {}] }}] }}\n\
             weapon = {{ position = [0, {weapon}], speed = 50, gravity = 10, drag.quadratic = 0.001 }}\n\
             target = {{ position = [100, {target}], velocity = [2, {climb}], gravity = 1 }}\n\
             figure = {{ hide = ['axes', 'labels', 'legend'], stretch = 0.5, show = 'reach' }}",
            ground.min(wall),
            ground.max(wall),
        )
    };
    let [up, down] = [scene("y", 1.0), scene("-y", -1.0)].map(|scene| drawn(&scene, &[]).unwrap());
    assert_eq!(up.duration(), down.duration());
    for t in [0.5, 3.0, up.duration()] {
        for name in ["optimal", "lob", "target"] {
            assert!(
                marker(&up.still_svg(t), name).distance(marker(&down.still_svg(t), name)) < 0.05,
                "{name} at {t}"
            );
        }
    }
}

#[test]
fn a_map_is_seen_from_above_with_y_up_the_page_unless_it_is_flipped() {
    for (flip, sign, name) in [("false", -1.0, "y ↑"), ("true", 1.0, "y ↓")] {
        let figure = drawn(MAP, &[&format!("figure.flip={flip}")]).unwrap();
        let moved = marker(&figure.still_svg(0.5), "target") - marker(&figure.still_svg(0.0), "target");
        assert!(moved.x == 0.0 && moved.y.signum() == sign && says(&poster(&figure), name));
        assert!(says(&poster(&figure), "seen from above"));
    }
    for leaving in ["weapon.gravity=1", "weapon.position=[0, 0, 2]", "figure.camera.azimuth=30"] {
        assert!(!says(&drawn(MAP, &[leaving]).unwrap().svg(), "seen from above"), "{leaving}");
    }
}

#[test]
fn a_map_holds_the_route_that_is_still_ahead() {
    assert!(says(&drawn(MAP, &[]).unwrap().svg(), "−200"));
    assert!(!says(&drawn(MAP, &["figure.hide=route"]).unwrap().svg(), "−200"));
}
