//! The Kalman filter, against the same estimate found in one batch.

use lobshot::Knowledge;

use crate::{AHEAD, Prediction, distance, knowledge, predictions, solve_linear};

/// The best linear unbiased prediction (universal kriging) for a polynomial of unknown coefficients,
/// plus Brownian motion integrated `degree` times, plus a sample's `noise`. It has no recursion, no
/// state and no gain.
fn batch(seen: &Knowledge, degree: i32, process_noise: f64, noise: f64, axis: usize) -> f64 {
    let observations = seen.observations();
    let start = observations[0].t;
    let covariance = |a: f64, b: f64| {
        let s = a.min(b) - start;
        let t = a.max(b) - start;
        let unit = match degree {
            1 => s * s * (3.0 * t - s) / 6.0,
            _ => s.powi(3) * (10.0 * t * t - 5.0 * s * t + s * s) / 120.0,
        };
        unit * process_noise * process_noise
    };
    let basis = |t: f64| -> Vec<f64> {
        let random = observations.iter().map(|one| covariance(t, one.t));
        random.chain((0..=degree).map(|power| (t - start).powi(power))).collect()
    };
    let mut rows = Vec::new();
    for (at, one) in observations.iter().enumerate() {
        let mut row = basis(one.t);
        row[at] += noise * noise;
        row.push(one.position[axis]);
        rows.push(row);
    }
    for power in 0..=degree {
        let powers = observations.iter().map(|one| (one.t - start).powi(power));
        rows.push(powers.chain(vec![0.0; degree as usize + 2]).collect());
    }
    solve_linear(rows).iter().zip(basis(seen.now() + AHEAD)).map(|(weight, value)| weight * value).sum()
}

#[test]
fn it_agrees_with_a_batch_estimate() {
    let scene = "target.formula = ['450 + 60*sin(t)', '20*cos(2*t)']\nfire.count = 4\n\
                 sensor = { rate = 15, noise = 2, latency = 0.17 }";
    for (degree, model) in [(1, "linear"), (2, "quadratic")] {
        for (process_noise, noise, key) in
            [(0.01, 2.0, ""), (5.0, 2.0, ""), (300.0, 2.0, ""), (5.0, 0.3, "measurement_noise = 0.3")]
        {
            let tables = format!(
                "{scene}\npredictor = {{ kind = 'kalman', model = '{model}', process_noise = {process_noise}, {key} }}"
            );
            for (seen, prediction) in knowledge(scene).iter().zip(predictions(&tables)) {
                let predicted = prediction.position;
                let expected = [0, 1].map(|axis| batch(seen, degree, process_noise, noise, axis));
                // The filter starts from a very vague prior, and the batch from none.
                assert!(distance(&predicted, &expected) < 1e-5, "{tables}\n{predicted:?}, not {expected:?}");
            }
        }
    }
}

/// With no `process_noise`, the filter must come close to the best of a wide range of settings.
#[test]
fn its_default_suits_calm_and_lively_targets() {
    for (amplitude, rate, noise) in [(0.0, 0.0, 2.0), (60.0, 0.5, 2.0), (60.0, 1.0, 0.2), (100.0, 1.0, 8.0)] {
        for model in ["linear", "quadratic"] {
            let mean_error = |setting: &str| {
                let tables = format!(
                    "target.formula = ['450 + 20*t', '{amplitude}*sin({rate}*t)']\nfire = {{ count = 100, every = 0.7 }}\n\
                     sensor = {{ noise = {noise}, latency = 0.1 }}\npredictor = {{ kind = 'kalman', model = '{model}', {setting} }}"
                );
                let error = |Prediction { t, position }| {
                    distance(&position, &[450.0 + 20.0 * t, amplitude * f64::sin(rate * t)])
                };
                predictions(&tables).into_iter().map(error).sum::<f64>() / 100.0
            };
            let tuned = (-3..=7).map(|step| mean_error(&format!("process_noise = {}", 3_f64.powi(step))));
            let best = tuned.fold(f64::INFINITY, f64::min);
            let default = mean_error("");
            assert!(default < 1.5 * best, "{model}, {amplitude}, {rate}, {noise}: {default} against {best}");
        }
    }
}

#[test]
fn a_long_history_does_not_upset_it() {
    for (model, process_noise) in [("linear", 5.0), ("quadratic", 5.0), ("quadratic", 300.0)] {
        let after = |history: f64| {
            let tables = format!(
                "target.formula = ['450 + 60*sin(t)', '0']\nsensor = {{ noise = 2, history = {history} }}\n\
                 predictor = {{ kind = 'kalman', model = '{model}', process_noise = {process_noise} }}"
            );
            predictions(&tables).remove(0).position
        };
        // By 30 s it has forgotten all that came before.
        assert!(distance(&after(30.0), &after(3000.0)) < 1e-6, "{model}, {process_noise}");
    }
}
