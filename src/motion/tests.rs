//! Each path's bend and floor, against the path itself at many moments of a chord.

use glam::{DVec3, dvec3};

use super::formula::FormulaPath;
use super::handle::Motion;
use super::path::Chord;
use super::polyline::{Polyline, Repeat};
use super::spline::Spline;
use crate::formula::parse;

const STEPS: u32 = 400;

/// Chords from much shorter than a leg or a turn to much longer, some of which start before time 0.
fn assert_bend_holds(name: &str, motion: &Motion) {
    let path = motion.path();
    for from in [-1.3, 0.0, 0.37, 2.0, 9.1] {
        for duration in [0.01, 0.3, 1.0, 4.7, 60.0, 700.0] {
            let chord = Chord::of(path, from, from + duration);
            let bend = path.bend(&chord);
            let step = duration / f64::from(STEPS);
            for index in 0..STEPS {
                let t = from + step * f64::from(index);
                let distance = path.position(t).distance(chord.at(t));
                // A mean of velocities is no farther from the chord's than the farthest of them.
                let mean_velocity = (path.position(t + step) - path.position(t)) / step;
                let difference = mean_velocity.distance(chord.velocity());
                assert!(distance <= bend.position_error + 1e-8, "{name} at {t}: {chord:?} {bend:?}");
                for direction in [DVec3::X, DVec3::NEG_Y, dvec3(-2.0, 3.0, 6.0) / 7.0] {
                    let floor = path.floor(&chord, direction);
                    let least = floor.start + (floor.end - floor.start) * (t - from) / duration;
                    assert!(direction.dot(path.position(t)) >= least - 1e-8, "{name} at {t}: {floor:?}");
                }
                assert!(difference <= bend.velocity_error + 1e-6, "{name} at {t}: {chord:?} {bend:?}");
            }
        }
    }
}

/// Points with no pattern, which drift along x.
fn scattered(count: u32) -> Vec<DVec3> {
    (0..count).map(f64::from).map(|n| dvec3(0.1 * n + (n * n).sin(), (7.0 * n * n).cos(), n.sin())).collect()
}

/// Uneven times that increase from 0, about ten to a second.
fn uneven_times(count: u32) -> Vec<f64> {
    (0..count).map(f64::from).map(|n| 0.1 * n + 0.04 * (n * n).sin()).collect()
}

#[test]
fn a_parabola_reaches_its_bounds() {
    // Under an acceleration of 10 for 2 s, it is 5 from the chord halfway, and 10 off its speed at each end.
    let motion = Motion::accelerating([1.0, 2.0, 3.0], [4.0, 5.0, 6.0], [6.0, -8.0, 0.0]);
    let bend = motion.path().bend(&Chord::of(motion.path(), 1.0, 3.0));
    assert_eq!(bend.position_error, 5.0);
    assert_eq!(bend.velocity_error, 10.0);
    assert_bend_holds("parabola", &motion);
}

#[test]
fn an_orbit_stays_within_its_bend() {
    let still = Motion::stationary([5.0, 0.0, 0.0]);
    let circle = still.clone().orbited([3.0, 0.0, 0.0], [0.0, 3.0, 0.0], 2.0);
    assert_bend_holds("circle", &circle);
    assert_bend_holds("skewed ellipse", &still.orbited([3.0, 1.0, 0.0], [2.5, 1.0, 1.0], 2.0));
    assert_bend_holds("epicycle", &circle.orbited([0.0, 0.0, 1.0], [1.0, 0.0, 0.0], 0.7));
    let falling = Motion::accelerating([0.0; 3], [1.0, 0.0, 0.0], [0.0, -9.0, 0.0]);
    assert_bend_holds("falling circle", &falling.orbited([1.0, 0.0, 0.0], [0.0, 1.0, 0.0], 5.0));
}

#[test]
fn a_polyline_stays_within_its_bend() {
    let track = Motion::new(Polyline::timed(uneven_times(6000), scattered(6000)));
    assert_bend_holds("track", &track);
    assert_bend_holds("track on a later clock", &track.starting(33.3));
    for repeat in [Repeat::Stop, Repeat::Loop, Repeat::Bounce] {
        let waypoints = Motion::new(Polyline::waypoints(scattered(5), 3.0, repeat));
        assert_bend_holds(&format!("{repeat:?}"), &waypoints);
    }
}

#[test]
fn a_spline_stays_within_its_bend() {
    assert_bend_holds("spline", &Motion::new(Spline::through(&uneven_times(40), &scattered(40))));
}

#[test]
fn a_formula_stays_within_its_bend() {
    for texts in [
        ["3*cos(2*t)", "t^2/50"],
        ["abs(t - 0.5)", "0"],
        ["t % 1.7", "floor(t + 0.05)"],
        ["9 - 2*t + sin(5*t)*3", "-(t + cos(t))/4"],
    ] {
        let formulas = texts.map(|text| parse(text, &["t"], &[]).unwrap());
        assert_bend_holds(texts[0], &Motion::new(FormulaPath::new(formulas.into(), Vec::new())));
    }
}
