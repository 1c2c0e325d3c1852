//! What a predictor is given when the target is a track.

use std::fmt::Write;
use std::fs;

use lobshot::{Knowledge, Scenario, Scores};
use tempfile::TempDir;

use crate::dice::Dice;
use crate::{AHEAD, distance, knowledge, predictions};

/// A track in a folder of its own.
pub struct Track(TempDir);

impl Track {
    /// Rows of `position` at this `rate`, with `noise` on each axis, written to so many `decimals`.
    pub fn of(
        position: impl Fn(f64) -> [f64; 2],
        rate: f64,
        seconds: f64,
        noise: f64,
        decimals: usize,
    ) -> Self {
        let mut dice = Dice::new(7);
        let mut text = "t,x,y\n".to_owned();
        for t in (0..=(rate * seconds) as u32).map(|row| f64::from(row) / rate) {
            let [x, y] = position(t).map(|value| value + noise * dice.normal());
            writeln!(text, "{t:.6},{x:.decimals$},{y:.decimals$}").unwrap();
        }
        Self::written(&text)
    }

    pub fn written(text: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("run.csv"), text).unwrap();
        Self(folder)
    }

    /// A scenario's text, with this track as its target.
    pub fn with(&self, tables: &str) -> String {
        format!("target.track = '{}'\n{tables}", self.0.path().join("run.csv").display())
    }

    /// Shots take about 1.2 s.
    pub fn score(&self, tables: &str) -> Scores {
        let text =
            self.with(&format!("target.radius = 0.3\nweapon = {{ speed = 25, gravity = 0 }}\n{tables}"));
        Scenario::parse(&text).unwrap().score().unwrap()
    }
}

pub fn circle(t: f64) -> [f64; 2] {
    [30.0 + 5.0 * t.cos(), 5.0 * t.sin()]
}

pub fn line(t: f64) -> [f64; 2] {
    [30.0, 2.0 * t]
}

fn assert_state(seen: &Knowledge, velocity: [f64; 2], acceleration: [f64; 2], within: f64) {
    let errors = [
        distance(&seen.velocity().unwrap(), &velocity),
        distance(&seen.acceleration().unwrap(), &acceleration),
    ];
    assert!(errors.iter().all(|&error| error < within), "{errors:?} at {}", seen.now());
}

#[test]
fn a_smooth_track_has_the_derivatives_of_its_motion() {
    // Both have a length of 5, and the legs alone would give no acceleration at all.
    for (rate, noise, decimals, within) in [(60.0, 0.0, 4, 0.05), (10.0, 0.0, 9, 0.05), (60.0, 0.01, 4, 0.25)]
    {
        let track = Track::of(circle, rate, 8.0, noise, decimals);
        for seen in knowledge(&track.with("fire = { count = 22, every = 0.37 }")) {
            let (sin, cos) = seen.now().sin_cos();
            // At either end the rows lie on one side alone, and noise counts for more.
            let within = if noise > 0.0 && !(0.5..7.5).contains(&seen.now()) { 1.0 } else { within };
            assert_state(&seen, [-5.0 * sin, 5.0 * cos], [-5.0 * cos, -5.0 * sin], within);
        }
    }
    let track = Track::of(circle, 60.0, 8.0, 0.0, 4);
    let scores = track.score("predictor.kind = 'turn'\nfire = { count = 20, every = 0.25 }");
    assert_eq!((scores.rows[0].hit_rate, scores.warnings.len()), (1.0, 0));
}

#[test]
fn whole_pixels_do_not_make_a_slow_target_lurch() {
    // It moves 3 px in most rows, and 4 px in every twentieth.
    let track = Track::of(|t| [100.0 + 183.0 * t, 50.0], 60.0, 8.0, 0.0, 0);
    for seen in knowledge(&track.with("fire = { count = 40, every = 0.19 }")) {
        assert_state(&seen, [183.0, 0.0], [0.0, 0.0], 0.2);
    }
}

#[test]
fn a_corner_stays_sharp() {
    let zigzag = |t: f64| [30.0, 3.0 * ((t % 2.0) - 1.0).abs()];
    let few = Track::written("t,x,y\n0,30,3\n1,30,0\n2,30,3\n3,30,0\n4,30,3\n5,30,0\n6,30,3\n");
    for track in [few, Track::of(zigzag, 1.0, 30.0, 0.0, 6), Track::of(zigzag, 20.0, 6.0, 0.0, 6)] {
        for seen in knowledge(&track.with("fire = { count = 96, every = 0.0625 }")) {
            let climb = if seen.now() % 2.0 < 1.0 { -3.0 } else { 3.0 };
            assert_state(&seen, [0.0, climb], [0.0, 0.0], 1e-6);
        }
    }
}

#[test]
fn rows_that_are_too_noisy_for_what_the_predictor_uses_get_a_warning() {
    let weave = |t: f64| [30.0, 3.0 * (3.0 * t).sin()];
    let warnings = |noise: f64, tables: &str| {
        let tables = format!("{tables}\nfire = {{ start = 1, count = 6 }}");
        Track::of(weave, 60.0, 8.0, noise, 6).score(&tables).warnings.join("\n")
    };
    assert!(
        warnings(0.1, "predictor.kind = 'quadratic'")
            .contains("too noisy or sparse to give its acceleration")
    );
    assert!(warnings(1.0, "predictor.kind = 'linear'").contains("too noisy or sparse to give its velocity"));
    assert_eq!(warnings(0.0, "predictor.kind = 'quadratic'"), "");
    assert_eq!(warnings(1.0, "predictor.kind = 'hold'"), "");
    assert_eq!(warnings(1.0, "predictor.kind = 'quadratic'\nsensor = {}"), "");
}

#[test]
fn kalman_filters_the_noise_of_a_recording_at_any_rate_of_the_sensor() {
    let track = Track::of(line, 30.0, 8.0, 0.03, 5);
    for rate in [10, 30, 47, 200] {
        let tables = format!("sensor.rate = {rate}\nfire = {{ start = 2.5, count = 16, every = 0.25 }}");
        let hit_rate = |keys: &str| {
            track.score(&format!("{tables}\npredictor = {{ kind = 'kalman', {keys} }}")).rows[0].hit_rate
        };
        assert_eq!(hit_rate(""), 1.0, "{rate}");
        assert!(hit_rate("measurement_noise = 1e-6") < 0.6, "{rate}");
    }
}

#[test]
fn the_past_before_the_first_row_continues_its_motion_and_is_marked() {
    let track = Track::written("t,x,y\n0,30,0\n20,30,40\n");
    for sensor in ["", "sensor = { rate = 10, latency = 0.15 }"] {
        for seen in knowledge(&track.with(&format!("{sensor}\nfire = {{ count = 3, every = 0.25 }}"))) {
            assert!(seen.observations()[0].t < -1.0);
            for observation in seen.observations() {
                assert!(distance(&observation.position, &line(observation.t)) < 1e-9);
                assert_eq!(observation.extrapolated, observation.t < 0.0);
            }
        }
    }
    // Before the first row the target really waits.
    let early = knowledge(&track.with("fire.start = -1")).remove(0);
    assert!(early.observations().iter().all(|seen| seen.position == [30.0, 0.0, 0.0] && !seen.extrapolated));
}

#[test]
fn a_built_in_predictor_fits_only_what_was_recorded() {
    // The past is continued as a parabola, which would bend a circle that was fitted to it.
    let track = Track::of(circle, 120.0, 4.0, 0.0, 9);
    let tables = "sensor = {}\npredictor.kind = 'turn'\nfire = { start = 0.2, count = 5, every = 0.1 }";
    for prediction in predictions(&track.with(tables)) {
        assert!(distance(&prediction.position, &circle(prediction.t)) < 1e-3, "{}", prediction.t - AHEAD);
    }
}
