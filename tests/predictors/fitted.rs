//! Each fitted predictor recovers its own motion exactly from noiseless, delayed samples.

use std::f64::consts::TAU;

use lobshot::Observation;

use crate::{AHEAD, Prediction, distance, knowledge, predictions, solve_linear};

/// No sensor, the usual one, a sparse one, and one that keeps just three samples.
const SENSORS: [&str; 4] = [
    "",
    "sensor = { latency = 0.21 }",
    "sensor = { rate = 3, latency = 0.8 }",
    "sensor = { rate = 20, latency = 0.1, history = 0.1 }",
];

const QUADRATIC: &str = "kind = 'quadratic'";
const QUADRATIC_KALMAN: &str = "kind = 'kalman', model = 'quadratic'";
/// The built-in predictors that can follow a constant velocity.
const LINEAR: [&str; 5] =
    ["kind = 'linear'", "kind = 'turn'", "kind = 'kalman'", QUADRATIC, QUADRATIC_KALMAN];

fn assert_recovers(predictors: &[&str], target: &str, truth: impl Fn(f64) -> Vec<f64>) {
    for predictor in predictors {
        for sensor in SENSORS {
            let tables = format!(
                "fire = {{ start = -0.3, count = 5, every = 0.77 }}\ntarget = {{ {target} }}\n\
                 predictor = {{ {predictor} }}\n{sensor}"
            );
            for Prediction { t, position } in predictions(&tables) {
                let expected = truth(t);
                assert!(
                    distance(&position, &expected) < 1e-7,
                    "{tables}\nat {t}: {position:?}, not {expected:?}"
                );
            }
        }
    }
}

#[test]
fn rest() {
    assert_recovers(&[&["kind = 'hold'"], &LINEAR[..]].concat(), "position = [450, 20]", |_| {
        vec![450.0, 20.0]
    });
}

#[test]
fn constant_velocity() {
    let predictors =
        [&["kind = 'formula', formula = ['x + vx*t', 'y + vy*t', 'z + vz*t']"], &LINEAR[..]].concat();
    assert_recovers(&predictors, "position = [450, 20, -7], velocity = [-31, 9, 55]", |t| {
        vec![450.0 - 31.0 * t, 20.0 + 9.0 * t, -7.0 + 55.0 * t]
    });
}

#[test]
fn constant_acceleration() {
    assert_recovers(
        &[
            QUADRATIC,
            QUADRATIC_KALMAN,
            "kind = 'formula', formula = ['x + vx*t + ax*t^2/2', 'y + vy*t + ay*t^2/2']",
        ],
        "position = [450, 20], velocity = [-31, 90], acceleration = [6, 0], gravity = 50",
        |t| vec![450.0 - 31.0 * t + 3.0 * t * t, 20.0 + 90.0 * t - 25.0 * t * t],
    );
}

#[test]
fn constant_turn() {
    for period in [3.0, -7.0, 0.9, 40.0] {
        let target = format!("position = [450, 20], orbit = {{ radius = 80, period = {period} }}");
        assert_recovers(&["kind = 'turn'"], &target, |t| {
            vec![450.0 + 80.0 * (TAU * t / period).cos(), 20.0 + 80.0 * (TAU * t / period).sin()]
        });
    }
    assert_recovers(
        &["kind = 'turn'"],
        "formula = ['450 + 50*cos(2*t)', '30*sin(2*t)', '40*sin(2*t)']",
        |t| vec![450.0 + 50.0 * (2.0 * t).cos(), 30.0 * (2.0 * t).sin(), 40.0 * (2.0 * t).sin()],
    );
}

#[test]
fn too_simple_a_model_is_off_by_what_it_leaves_out() {
    let target = "target = { position = [450, 0], velocity = [10, 0], acceleration = [0, 8] }";
    let predicted =
        |kind: &str| predictions(&format!("{target}\npredictor.kind = '{kind}'")).remove(0).position;
    assert_eq!(predicted("hold"), [450.0, 0.0]);
    assert_eq!(predicted("linear"), [450.0 + 10.0 * AHEAD, 0.0]);
}

/// The value at [`AHEAD`] of the best polynomial through one axis, from the normal equations.
fn least_squares(observations: &[Observation], degree: i32, axis: usize) -> f64 {
    let mut equations = Vec::new();
    for row in 0..=degree {
        let mut equation = Vec::new();
        for column in 0..=degree {
            equation.push(observations.iter().map(|one| one.t.powi(row + column)).sum());
        }
        equation.push(observations.iter().map(|one| one.t.powi(row) * one.position[axis]).sum());
        equations.push(equation);
    }
    (0..=degree).zip(solve_linear(equations)).map(|(power, factor)| factor * AHEAD.powi(power)).sum()
}

#[test]
fn noisy_samples_are_fitted_by_least_squares_over_the_window() {
    let scene =
        "target.formula = ['450 + 60*sin(t)', '20*t']\nsensor = { rate = 20, noise = 3, latency = 0.12 }";
    let seen = knowledge(scene).remove(0);
    let window = &seen.observations()[seen.observations().len() - 16..];
    for (degree, kind) in ["hold", "linear", "quadratic"].into_iter().enumerate() {
        let expected = [0, 1].map(|axis| least_squares(window, degree as i32, axis));
        let tables = format!("{scene}\npredictor = {{ kind = '{kind}', window = 0.75 }}");
        let predicted = predictions(&tables).remove(0).position;
        assert!(distance(&predicted, &expected) < 1e-8, "{kind}: {predicted:?}, not {expected:?}");
    }
}

#[test]
fn a_single_sample_is_held() {
    for predictor in LINEAR {
        let tables = format!(
            "target = {{ position = [450, 0], velocity = [10, 0] }}\nsensor = {{ history = 0, latency = 1 }}\npredictor = {{ {predictor} }}"
        );
        assert_eq!(predictions(&tables)[0].position, [440.0, 0.0], "{predictor}");
    }
}

#[test]
fn defaults_behave_the_same_in_any_unit_of_length() {
    for predictor in LINEAR {
        let at_scale = |scale: f64| {
            predictions(&format!(
                "target.formula = ['{scale:e} * (450 + 60*sin(t))', '{scale:e} * 20*cos(2*t)']\n\
                 sensor = {{ noise = {scale:e}, latency = 0.1 }}\nfire.count = 12\npredictor = {{ {predictor} }}"
            ))
        };
        for scale in [1e-6, 1e9] {
            for (usual, scaled) in at_scale(1.0).into_iter().zip(at_scale(scale)) {
                let usual = usual.position;
                let scaled: Vec<f64> = scaled.position.iter().map(|component| component / scale).collect();
                assert!(
                    distance(&usual, &scaled) < 1e-6,
                    "{predictor} at {scale}: {scaled:?}, not {usual:?}"
                );
            }
        }
    }
}
