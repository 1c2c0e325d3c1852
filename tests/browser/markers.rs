//! Where Chromium and Firefox draw each marker, against physics that is integrated here.
//!
//! The page's projection is found by least squares from all markers at all times, and must itself
//! be orthographic with one scale. So nothing is taken from the figure but what a reader sees.

use glam::{DMat4, DVec2, DVec3, DVec4};
use lobshot::{Scenario, Shot};

use crate::browser::{Browser, both};

type Path<'a> = &'a dyn Fn(f64) -> DVec3;
/// A shot's displacement, from its launch velocity and the time since.
type Flight<'a> = &'a dyn Fn(DVec3, f64) -> DVec3;

const MOMENTS: u32 = 240;
const DOWN: DVec3 = DVec3::NEG_Y;

fn vector(components: &[f64]) -> DVec3 {
    DVec3::new(components[0], components[1], components.get(2).copied().unwrap_or(0.0))
}

/// The greatest error of any marker while it flies, in pixels and in either browser; infinite if the page is
/// not to one scale, but for the scenario's `stretch`. Shots start from `weapon`.
fn worst_error(text: &str, playback: f64, weapon: Path, flight: Flight, target: Path) -> f64 {
    both()
        .map(|mut browser| error_in(&mut browser, text, playback, weapon, flight, target))
        .fold(0.0, f64::max)
}

fn error_in(
    browser: &mut Browser,
    text: &str,
    playback: f64,
    weapon: Path,
    flight: Flight,
    target: Path,
) -> f64 {
    let stretch = text.split_once("stretch = ").map_or(1.0, |(_, factor)| factor.trim().parse().unwrap());
    let scenario = lobshot::Loader::new().set(&format!("figure.playback={playback}")).parse(text).unwrap();
    let shots = scenario.solve().unwrap().shots;
    let end = shots.iter().map(|shot| shot.fired_at + shot.flight_time).fold(0.0, f64::max);
    // Firefox can stop an SVG's clock only on a whole millisecond.
    let tick = playback / 1000.0;
    let moment = |step| (end * f64::from(step) / f64::from(MOMENTS) / tick).floor() * tick;
    let times: Vec<f64> = (0..=MOMENTS).map(moment).collect();
    browser.show(&scenario.figure().unwrap().svg());
    let seen = browser.eval(&format!(
        "const svg = document.querySelector('svg'); svg.pauseAnimations();
         {times:?}.map(t => {{
             svg.setCurrentTime(t / {playback});
             return [...svg.querySelectorAll('[data-marker]')].map(marker => {{
                 const box = marker.getBBox();
                 const at = new DOMPoint(box.x + box.width / 2, box.y + box.height / 2).matrixTransform(marker.getScreenCTM());
                 return [marker.dataset.marker, at.x, at.y];
             }});
         }})"
    ));
    let frames: Vec<Vec<(String, f64, f64)>> = serde_json::from_value(seen).unwrap();
    let mut pairs = Vec::new();
    for (t, markers) in times.iter().zip(frames) {
        let roles = shots.iter().map(|shot| format!("{:?}", shot.role).to_lowercase());
        assert!(markers.iter().map(|marker| marker.0.clone()).eq(["target".into()].into_iter().chain(roles)));
        let flying = |shot: &Shot| {
            let since = t - shot.fired_at;
            (0.0..=shot.flight_time)
                .contains(&since)
                .then(|| weapon(shot.fired_at) + flight(vector(&shot.velocity), since))
        };
        let places = [Some(target(*t))].into_iter().chain(shots.iter().map(flying));
        pairs.extend(places.zip(markers).filter_map(|(place, (_, x, y))| {
            Some(((place? * DVec3::new(1.0, stretch, 1.0)).extend(1.0), DVec2::new(x, y)))
        }));
    }
    let [across, down] = projection(&pairs);
    let (right, up) = (across.truncate(), down.truncate());
    if (right.length() / up.length() - 1.0).abs() > 1e-3 || right.normalize().dot(up.normalize()).abs() > 1e-3
    {
        return f64::INFINITY;
    }
    let worst = pairs
        .iter()
        .map(|(place, seen)| seen.distance(DVec2::new(across.dot(*place), down.dot(*place))))
        .fold(0.0, f64::max);
    println!("worst error {worst:.3} px");
    worst
}

fn projection(pairs: &[(DVec4, DVec2)]) -> [DVec4; 2] {
    let outer = |v: DVec4| DMat4::from_cols(v * v.x, v * v.y, v * v.z, v * v.w);
    let mut normal: DMat4 = pairs.iter().map(|(place, _)| outer(*place)).sum();
    // In two dimensions nothing says what z does, so it does nothing.
    normal.z_axis.z += f64::from(normal.z_axis.z == 0.0);
    [0, 1].map(|axis| normal.inverse() * pairs.iter().map(|(place, seen)| *place * seen[axis]).sum::<DVec4>())
}

fn vacuum(gravity: f64) -> impl Fn(DVec3, f64) -> DVec3 {
    move |velocity, t| velocity * t + DOWN * (gravity * t * t / 2.0)
}

/// By the midpoint method, in steps far finer than a pixel.
fn integrated(acceleration: impl Fn(DVec3) -> DVec3) -> impl Fn(DVec3, f64) -> DVec3 {
    move |mut velocity, t| {
        let (step, mut position) = (t / 2000.0, DVec3::ZERO);
        for _ in 0..2000 {
            let middle = velocity + acceleration(velocity) * (step / 2.0);
            (position, velocity) = (position + middle * step, velocity + acceleration(middle) * step);
        }
        position
    }
}

fn origin(_: f64) -> DVec3 {
    DVec3::ZERO
}

fn thrown(t: f64) -> DVec3 {
    DVec3::new(450.0 + 100.0 * t, 100.0 * t - 25.0 * t * t, 0.0)
}

#[test]
fn parabolas_are_within_a_tenth_of_a_pixel() {
    let text = include_str!("../../scenarios/moving.toml");
    for playback in [1.0, 0.05] {
        assert!(worst_error(text, playback, &origin, &vacuum(400.0), &thrown) < 0.1);
    }
}

#[test]
fn wrong_physics_is_caught() {
    assert!(
        worst_error(include_str!("../../scenarios/moving.toml"), 1.0, &origin, &vacuum(400.0), &|t| thrown(
            t
        )
            + DVec3::Y * 0.5)
            > 0.1
    );
}

#[test]
fn a_volley_from_a_moving_weapon_is_within_a_tenth_of_a_pixel() {
    let target = |t: f64| DVec3::new(54.0 + 4.5 * t, 5.0 + 1.5 * t, 0.0);
    assert!(
        worst_error(
            include_str!("../../scenarios/volley.toml"),
            1.0,
            &|t| DVec3::X * 3.0 * t,
            &vacuum(9.81),
            &target
        ) < 0.1
    );
}

#[test]
fn orbits_and_corners_are_within_three_tenths() {
    let circling = |t: f64| {
        DVec3::new(650.0 - 30.0 * t + 100.0 * (2.0 * t).cos(), 50.0 + 20.0 * t + 100.0 * (2.0 * t).sin(), 0.0)
    };
    assert!(
        worst_error(include_str!("../../scenarios/circling.toml"), 1.0, &origin, &vacuum(400.0), &circling)
            < 0.3
    );
    let text = "weapon = { speed = 600, gravity = 400 }\ntarget = { waypoints = [[500, 0], [500, 90]], speed = 270, repeat = 'bounce' }";
    let bouncing = |t: f64| DVec3::new(500.0, 90.0 - (270.0 * t % 180.0 - 90.0).abs(), 0.0);
    assert!(worst_error(text, 1.0, &origin, &vacuum(400.0), &bouncing) < 0.3);
}

#[test]
fn drag_and_ticks_are_within_three_tenths() {
    let (wind, target) = (DVec3::X * -6.0, |t: f64| DVec3::new(50.0 + 2.0 * t, 5.0, 0.0));
    let text = |air: &str| {
        format!(
            "world.wind = [-6, 0]\nweapon = {{ speed = 42, gravity = 9.81, {air} }}\ntarget = {{ position = [50, 5], velocity = [2, 0] }}"
        )
    };
    let linear = integrated(|velocity| DOWN * 9.81 - (velocity - wind) * 0.2);
    let quadratic = integrated(|velocity| DOWN * 9.81 - (velocity - wind) * velocity.distance(wind) * 0.008);
    let ticks = |mut velocity: DVec3, t: f64| {
        let mut position = DVec3::ZERO;
        for tick in 0..(t * 8.0).ceil() as u32 {
            velocity = wind + (velocity + DOWN * 9.81 / 8.0 - wind) * 0.98;
            position += velocity * (t - f64::from(tick) / 8.0).min(1.0 / 8.0);
        }
        position
    };
    let flights: [(&str, Flight); 3] = [
        ("drag.linear = 0.2", &linear),
        ("drag.quadratic = 0.008", &quadratic),
        ("tick = { rate = 8, keep = 0.98 }", &ticks),
    ];
    for (air, flight) in flights {
        assert!(worst_error(&text(air), 1.0, &origin, flight, &target) < 0.3, "{air}");
    }
}

#[test]
fn every_view_of_three_dimensions_is_within_three_tenths() {
    let drone = |t: f64| {
        let (sin, cos) = (std::f64::consts::TAU * t / 6.0).sin_cos();
        DVec3::new(42.0 - 10.0 * cos, 9.0, -18.0 - 10.0 * sin)
    };
    for view in ["3d", "top", "side"] {
        let text = format!("{}\n[figure]\nview = '{view}'", include_str!("../../scenarios/drone.toml"));
        assert!(worst_error(&text, 1.0, &origin, &vacuum(9.81), &drone) < 0.3, "{view}");
    }
}

#[test]
fn a_stretch_multiplies_heights_and_nothing_else() {
    let text = "weapon = { speed = 800, gravity = 9.81 }\ntarget = { position = [300, 0], velocity = [0, 0.5] }\n\
                solver.shots = 'optimal'\nfigure.stretch = 700";
    assert!(worst_error(text, 0.1, &origin, &vacuum(9.81), &|t| DVec3::new(300.0, 0.5 * t, 0.0)) < 0.1);
}

#[test]
fn ticks_are_where_the_world_puts_their_values() {
    let mut browser = Browser::chromium();
    browser.show(&Scenario::load("scenarios/stationary.toml").unwrap().figure().unwrap().svg());
    // A number up the page stands on its line, so its place is that of the nearest line of the grid below it.
    let found = browser.eval(
        "const shown = [...document.querySelectorAll('text')].filter(text => text.getBoundingClientRect().width);
         const boxes = words => shown.filter(text => text.textContent == words).map(text => text.getBoundingClientRect());
         const middle = box => [box.x + box.width / 2, box.y + box.height / 2];
         const across = words => middle(boxes(words).sort((a, b) => b.y - a.y)[0])[0];
         const lines = [...document.querySelector('path').getAttribute('d').matchAll(/M\\S+ ([\\d.]+)H/g)].map(found => +found[1]);
         const up = words => Math.min(...lines.filter(y => y > middle(boxes(words).sort((a, b) => a.x - b.x)[0])[1]));
         [across('400'), across('500'), up('100'), up('200'), ...middle(document.querySelector('[data-marker=target]').getBoundingClientRect())]",
    );
    let [x400, x500, y100, y200, x, y]: [f64; 6] = serde_json::from_value(found).unwrap();
    assert!((x - (x500 + 1.5 * (x500 - x400))).abs() < 2.0 && (y - y100.midpoint(y200)).abs() < 1.5);
}

#[test]
fn reduced_motion_and_dark_are_followed() {
    let mut browser = Browser::chromium();
    browser.show(&Scenario::load("scenarios/moving.toml").unwrap().figure().unwrap().svg());
    let state = "[document.querySelector('[data-marker=optimal]').getBoundingClientRect().width > 0,
        [...document.querySelectorAll('circle')].filter(one => one.getAttribute('r') == 5 && one.getBoundingClientRect().width > 0)
            .map(one => getComputedStyle(one).fill)]";
    let light = "rgb(26, 102, 217)";
    let dark = "rgb(88, 166, 255)";
    assert_eq!(browser.eval(state), serde_json::json!([true, [light]]));
    browser.driver.prefer(&[("prefers-reduced-motion", "reduce"), ("prefers-color-scheme", "dark")]);
    assert_eq!(browser.eval(state), serde_json::json!([false, [dark]]));
}

/// Firefox cannot be given the preference while it runs, so the rules are made to hold always.
#[test]
fn under_reduced_motion_every_moment_is_the_poster() {
    /// An edge and its still copy may differ by one of four samples of anti-aliasing. A missing mark differs by far more.
    const SHADES: u8 = 64;
    for mut browser in both() {
        for name in ["moving", "linear-miss", "anatomy", "volley", "search-iterate"] {
            let figure = Scenario::load(format!("scenarios/{name}.toml")).unwrap().figure().unwrap();
            browser.show(&figure.svg());
            browser.freeze(figure.duration() - 0.002);
            let poster = browser.screenshot("svg");
            browser.freeze(0.3 * figure.duration());
            assert!(browser.screenshot("svg").worst_difference(&poster) > SHADES, "{name} does not move");

            browser.show(&figure.svg().replace("prefers-reduced-motion:reduce", "min-width:0px"));
            for share in [0.0, 0.3, 0.6] {
                browser.freeze(share * figure.duration());
                let difference = browser.screenshot("svg").worst_difference(&poster);
                assert!(difference <= SHADES, "{name} at {share}: {difference}");
            }
        }
    }
}
