//! Animated sweeps in Chromium and Firefox, against physics that is worked out here.

use glam::DVec2;
use lobshot::Scenario;

use crate::browser::{Browser, both};

const MERGING: &str = include_str!("../../scenarios/merging.toml");
const GRAVITY: f64 = 9.81;
const MOMENTS: u32 = 300;

/// The true path of the optimal or given shot, and then of any lob, at a swept value.
type Truth<'a> = &'a dyn Fn(f64) -> Vec<Vec<DVec2>>;

struct Sweep {
    from: f64,
    to: f64,
    poster: f64,
}

impl Sweep {
    /// The value at a time, as the manual describes it.
    fn value(&self, mut t: f64) -> f64 {
        let rate = (self.to - self.from).abs() / 4.0;
        let Self { from, to, poster } = *self;
        for [start, end] in [[poster, poster], [poster, to], [to, from], [from, poster]] {
            let running = (end - start).abs() / rate;
            if t < running + 0.6 {
                return if t < running { start + (end - start) * t / running } else { end };
            }
            t -= running + 0.6;
        }
        self.poster
    }
}

/// The furthest in pixels that a drawn path is from the true one, in either browser. It is infinite if a path is
/// drawn that does not exist, or the other way round. The scale is taken from the first path's ends at the start.
fn worst_error(text: &str, sweep: &Sweep, truth: Truth) -> f64 {
    let figure = Scenario::parse(text).unwrap().figure().unwrap();
    // Firefox can stop an SVG's clock only on a whole millisecond.
    let milliseconds = (1000.0 * figure.duration()) as u32;
    let mut times: Vec<u32> = (0..MOMENTS).map(|step| milliseconds * step / MOMENTS).collect();
    // A path changes fastest just before it ends, so every millisecond around there is looked at.
    let count = |time: u32| truth(sweep.value(f64::from(time) / 1000.0)).len();
    let edges: Vec<_> = times
        .windows(2)
        .filter(|pair| count(pair[0]) != count(pair[1]))
        .map(|pair| pair[0]..pair[1])
        .collect();
    times.extend(edges.into_iter().flatten());
    let truths: Vec<_> = times.iter().map(|&time| truth(sweep.value(f64::from(time) / 1000.0))).collect();

    let mut worst = 0.0_f64;
    for mut browser in both() {
        let frames = drawn_paths(&mut browser, &figure.svg(), &times);
        let [page, world] = [&frames[0][0], &truths[0][0]];
        let scale = (page[page.len() - 1].x - page[0].x) / (world[world.len() - 1].x - world[0].x);
        let on_page = |point: &DVec2| page[0] + (*point - world[0]) * DVec2::new(scale, -scale);
        let mut own = 0.0_f64;
        for (drawn, truths) in frames.iter().zip(&truths) {
            own = own.max(if drawn.len() == truths.len() { 0.0 } else { f64::INFINITY });
            for (drawn, truth) in drawn.iter().zip(truths) {
                let truth: Vec<DVec2> = truth.iter().map(on_page).collect();
                own = own.max(drawn[drawn.len() - 1].distance(truth[truth.len() - 1]));
                own = drawn.iter().map(|point| distance(*point, &truth)).fold(own, f64::max);
            }
        }
        println!("worst error {own:.3} px at {} moments", times.len());
        worst = worst.max(own);
    }
    worst
}

/// At each time, points along the blue path and then the red one, of those that are seen.
fn drawn_paths(browser: &mut Browser, svg: &str, milliseconds: &[u32]) -> Vec<Vec<Vec<DVec2>>> {
    browser.show(svg);
    let seen = browser.eval(&format!(
        "const svg = document.querySelector('svg');
         svg.pauseAnimations();
         const paths = ['#1a66d9', '#d92d20'].map(ink => [...svg.querySelectorAll('animate[attributeName=d]')]
             .map(one => one.parentNode).find(path => path.closest('[stroke]').getAttribute('stroke') == ink)).filter(Boolean);
         {milliseconds:?}.map(t => {{
             svg.setCurrentTime(t / 1000);
             return paths.filter(path => getComputedStyle(path).opacity > 0.5).map(path => {{
                 const length = path.getTotalLength();
                 return Array.from({{ length: 21 }}, (_, step) => path.getPointAtLength(length * step / 20)).map(at => [at.x, at.y]);
             }});
         }})"
    ));
    let frames: Vec<Vec<Vec<[f64; 2]>>> = serde_json::from_value(seen).unwrap();
    let points = |path: Vec<[f64; 2]>| path.into_iter().map(DVec2::from).collect();
    frames.into_iter().map(|paths| paths.into_iter().map(points).collect()).collect()
}

fn distance(point: DVec2, line: &[DVec2]) -> f64 {
    let to_piece = |ends: &[DVec2]| {
        let along = ends[1] - ends[0];
        point.distance(
            ends[0] + along * ((point - ends[0]).dot(along) / along.length_squared()).clamp(0.0, 1.0),
        )
    };
    line.windows(2).map(to_piece).fold(f64::INFINITY, f64::min)
}

fn parabola(velocity: DVec2, duration: f64) -> Vec<DVec2> {
    let times = (0..=200).map(|step| duration * f64::from(step) / 200.0);
    times.map(|t| velocity * t - DVec2::Y * GRAVITY * t * t / 2.0).collect()
}

fn both_arcs(speed: f64) -> Vec<Vec<DVec2>> {
    let root = (speed.powi(4) - GRAVITY * (GRAVITY * 2500.0 + 16.0 * speed * speed)).sqrt();
    let arc = |root: f64| {
        let velocity = DVec2::new(GRAVITY * 50.0, speed * speed + root).normalize() * speed;
        parabola(velocity, 50.0 / velocity.x)
    };
    if root.is_nan() { Vec::new() } else { vec![arc(-root), arc(root)] }
}

const SLOWING: Sweep = Sweep { from: 28.0, to: 22.0, poster: 26.0 };

#[test]
fn merging_arcs_are_within_half_a_pixel_right_up_to_the_merge() {
    assert!(worst_error(MERGING, &SLOWING, &both_arcs) < 0.5);
    assert!(worst_error(&format!("{MERGING}width = 2400"), &SLOWING, &both_arcs) < 0.5);
}

#[test]
fn paths_for_a_slightly_wrong_value_are_caught() {
    assert!(worst_error(MERGING, &SLOWING, &|speed| both_arcs(speed + 0.01 * (speed - 24.0).max(0.0))) > 0.5);
}

#[test]
fn throws_into_a_headwind_are_within_half_a_pixel() {
    let text = "world = { ground = -20, wind = [-9, 0] }\nweapon = { speed = 40, gravity = 9.81, drag.quadratic = 0.02 }
        solver.method = 'given'\nsweep = { key = 'solver.pitch', from = 30, to = 90, steps = 7 }";
    let wind = DVec2::X * -9.0;
    let acceleration =
        |velocity: DVec2| DVec2::NEG_Y * GRAVITY - (velocity - wind) * velocity.distance(wind) * 0.02;
    let truth = |pitch: f64| {
        let step = 0.002;
        let mut velocity = DVec2::from_angle(pitch.to_radians()) * 40.0;
        let mut path = vec![DVec2::ZERO];
        loop {
            let middle = velocity + acceleration(velocity) * step / 2.0;
            let last = path[path.len() - 1];
            if last.y + middle.y * step < -20.0 {
                path.push(last + middle * (-20.0 - last.y) / middle.y);
                return vec![path];
            }
            path.push(last + middle * step);
            velocity += acceleration(middle) * step;
        }
    };
    assert!(worst_error(text, &Sweep { from: 30.0, to: 90.0, poster: 60.0 }, &truth) < 0.5);
}

#[test]
fn shots_at_a_walker_are_within_half_a_pixel() {
    // A shot that meets the walker after T has 25²·T² = (x + 2·T)² + (g·T²/2)².
    let truth = |start: f64| {
        let velocity = |time: f64| DVec2::new((25.0 + 2.0 * start) / time + 2.0, GRAVITY * time / 2.0);
        let bisect = |mut low: f64, mut high: f64, is_past: &dyn Fn(f64) -> bool| {
            for _ in 0..60 {
                let middle = f64::midpoint(low, high);
                *(if is_past(middle) { &mut high } else { &mut low }) = middle;
            }
            low
        };
        let speed = |time: f64| velocity(time).length();
        let easiest = bisect(0.1, 10.0, &|time| speed(time + 1e-6) > speed(time));
        let times = [
            bisect(0.1, easiest, &|time| speed(time) < 25.0),
            bisect(easiest, 10.0, &|time| speed(time) > 25.0),
        ];
        times.iter().filter(|_| speed(easiest) <= 25.0).map(|&time| parabola(velocity(time), time)).collect()
    };
    let text = include_str!("../../scenarios/walking-away.toml");
    assert!(worst_error(text, &Sweep { from: 0.0, to: 20.0, poster: 20.0 / 3.0 }, &truth) < 0.5);
}

#[test]
fn the_number_in_the_browser_is_the_value_rounded() {
    let figure = Scenario::parse(MERGING).unwrap().figure().unwrap();
    for mut browser in both() {
        browser.show(&figure.svg());
        for t in (0..100).map(|step| f64::from(step) * 0.101) {
            browser.freeze(t);
            let said = browser.eval(
                "[...document.querySelectorAll('use')].map(one => document.querySelector(one.href.animVal).textContent)
                     .find(words => words.startsWith('speed'))",
            );
            let shown: f64 = said.as_str().unwrap().split(' ').nth(1).unwrap().parse().unwrap();
            assert!((shown - SLOWING.value(t)).abs() < 0.055, "{said} at {t} s");
        }
    }
}

#[test]
fn the_players_scrubber_is_the_values_slider() {
    for mut browser in both() {
        let _sandbox = browser.play(MERGING);
        assert_eq!(browser.eval("document.getElementById('scrubber').ariaLabel"), "speed");
        let agrees = |browser: &mut Browser| {
            let shown: f64 = browser.text("#clock").split(' ').next().unwrap().parse().unwrap();
            let share = browser.eval("document.getElementById('scrubber').valueAsNumber").as_f64().unwrap();
            assert!((SLOWING.value(browser.time() as f64 / 1000.0) - shown).abs() < 0.002);
            assert!((28.0 - 6.0 * share - shown).abs() < 1e-6);
            shown
        };
        for (key, speed) in [
            ("Home", 28.0),
            ("ArrowLeft", 28.0),
            ("ArrowRight", 27.9),
            ("Shift+ArrowRight", 26.9),
            ("End", 22.0),
        ] {
            browser.press(key);
            assert_eq!(agrees(&mut browser), speed, "after {key}");
        }
        browser.click("#scrubber", 0.5);
        assert!((agrees(&mut browser) - 25.0).abs() < 0.15);
    }
}

/// Firefox cannot be given the preference while it runs, so the rules are made to hold always.
#[test]
fn under_reduced_motion_a_sweep_stands_still_at_its_poster() {
    /// An edge may differ by one of four samples of anti-aliasing. A missing mark differs by far more.
    const SHADES: u8 = 64;
    let figure = Scenario::parse(MERGING).unwrap().figure().unwrap();
    for mut browser in both() {
        browser.show(&figure.still_svg(figure.duration()));
        let poster = browser.screenshot("svg");
        let calm = figure.svg().replace("prefers-reduced-motion:reduce", "min-width:0px");
        for (svg, is_still) in [(figure.svg(), false), (calm, true)] {
            browser.show(&svg);
            for share in [0.15, 0.3, 0.45, 0.65] {
                browser.freeze(share * figure.duration());
                let difference = browser.screenshot("svg").worst_difference(&poster);
                assert_eq!(difference <= SHADES, is_still, "at {share}: {difference}");
            }
        }
    }
}
