//! What a predictor is shown.

use crate::{knowledge, predictions};

const TARGET: &str = "target = { position = [450, 0], velocity = [10, 4] }";

#[test]
fn only_samples_that_have_arrived_are_seen() {
    let seen = knowledge(&format!(
        "{TARGET}\nsensor = {{ rate = 4, latency = 0.3, history = 1 }}\nfire.start = 0.6"
    ))
    .remove(0);
    let samples: Vec<_> = seen.observations().iter().map(|one| (one.t, one.position)).collect();
    assert_eq!(samples, [-0.75, -0.5, -0.25, 0.0, 0.25].map(|t| (t, [450.0 + 10.0 * t, 4.0 * t, 0.0])));
    assert_eq!((seen.velocity(), seen.acceleration()), (None, None));
}

#[test]
fn without_a_sensor_the_true_state_is_known() {
    let seen = knowledge(&format!("{TARGET}\nfire.start = 0.5")).remove(0);
    assert_eq!((seen.latest().t, seen.latest().position), (0.5, [455.0, 2.0, 0.0]));
    assert_eq!((seen.velocity(), seen.acceleration()), (Some([10.0, 4.0, 0.0]), Some([0.0; 3])));
}

#[test]
fn noise_is_normal_independent_and_of_the_stated_size() {
    let seen = knowledge("target.position = [0, 0]\nsensor = { rate = 10000, noise = 3 }").remove(0);
    let mean = |of: &dyn Fn([f64; 3], [f64; 3]) -> f64| {
        seen.observations().windows(2).map(|pair| of(pair[0].position, pair[1].position)).sum::<f64>()
            / 20_000.0
    };
    // Each allowance is about four standard errors.
    assert!(mean(&|one, _| one[0]).abs() < 0.09);
    assert!((mean(&|one, _| one[1] * one[1]) - 9.0).abs() < 0.36);
    assert!((mean(&|one, _| f64::from(one[0].abs() < 3.0)) - 0.6827).abs() < 0.013);
    assert!(mean(&|one, _| one[0] * one[1]).abs() < 0.26);
    assert!(mean(&|one, next| one[0] * next[0]).abs() < 0.26);
    assert_eq!(mean(&|one, _| one[2].abs()), 0.0);
}

#[test]
fn every_launch_and_predictor_sees_the_same_samples() {
    let scene = format!("{TARGET}\nsensor.noise = 5\nfire = {{ count = 2, every = 1 }}\n");
    let variants = "[[variant]]\nname = 'A'\npredictor.kind = 'hold'\n\
                    [[variant]]\nname = 'B'\npredictor = { kind = 'formula', formula = ['x', 'y'] }";
    let seen = knowledge(&scene);
    assert_eq!(seen[0].observations()[30..], seen[1].observations()[..31]);
    let last_seen = |launch: usize| seen[launch].latest().position[..2].to_vec();
    let held: Vec<_> = predictions(&format!("{scene}{variants}"))
        .into_iter()
        .map(|prediction| prediction.position)
        .collect();
    assert_eq!(held, [0, 1, 0, 1].map(last_seen));
    assert_ne!(knowledge(&format!("seed = 1\n{scene}"))[0].latest(), seen[0].latest());
}
