//! The sensor, the predictors and their scores, against calculations that share no code with them.

#[cfg(unix)]
mod aiming;
#[cfg(unix)]
mod blame;
mod causes;
#[cfg(unix)]
mod command;
mod diagnosis;
mod dice;
mod fitted;
mod kalman;
#[cfg(unix)]
mod oracle;
mod proving_ground;
mod recorded;
mod score;
mod sensor;
#[cfg(unix)]
mod times;

use std::sync::{Arc, Mutex};

use lobshot::{Error, Knowledge, Motion, Predictor, Scenario};

/// How far ahead [`probe`] looks.
const AHEAD: f64 = 1.25;

/// With a fixed flight time, each aim point is the prediction for that time.
fn probe(tables: &str) -> Scenario {
    Scenario::parse(&format!("weapon = {{ flight_time = {AHEAD}, gravity = 0 }}\n{tables}")).unwrap()
}

/// Where a launch believes that the target will be.
struct Prediction {
    /// On the scenario's clock.
    t: f64,
    position: Vec<f64>,
}

/// What each launch predicts for [`AHEAD`] seconds later.
fn predictions(tables: &str) -> Vec<Prediction> {
    let results = probe(tables).solve().unwrap();
    assert!(results.unsolved.is_empty() && !results.shots.is_empty());
    results
        .shots
        .into_iter()
        .map(|shot| Prediction { t: shot.fired_at + AHEAD, position: shot.aim_point })
        .collect()
}

/// What a predictor is given at each launch.
fn knowledge(tables: &str) -> Vec<Knowledge> {
    struct Spy(Arc<Mutex<Vec<Knowledge>>>);

    impl Predictor for Spy {
        fn predict(&self, knowledge: &Knowledge) -> Result<Motion, Error> {
            self.0.lock().unwrap().push(knowledge.clone());
            Ok(Motion::stationary(knowledge.latest().position))
        }
    }

    let seen = Arc::default();
    probe(tables).with_predictor("spy", Spy(Arc::clone(&seen))).solve().unwrap();
    let mut seen = seen.lock().unwrap().clone();
    seen.sort_by(|a, b| a.now().total_cmp(&b.now()));
    seen
}

fn distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt()
}

/// Gaussian elimination on rows that end with their right-hand side.
fn solve_linear(mut rows: Vec<Vec<f64>>) -> Vec<f64> {
    let size = rows.len();
    for column in 0..size {
        let best = (column..size).max_by(|&a, &b| rows[a][column].abs().total_cmp(&rows[b][column].abs()));
        rows.swap(column, best.unwrap());
        let pivot = rows[column].clone();
        for (index, row) in rows.iter_mut().enumerate() {
            if index == column {
                continue;
            }
            let factor = row[column] / pivot[column];
            for (cell, pivot_cell) in row.iter_mut().zip(&pivot) {
                *cell -= factor * pivot_cell;
            }
        }
    }
    rows.iter().enumerate().map(|(index, row)| row[size] / row[index]).collect()
}
