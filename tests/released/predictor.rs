//! `Predictor`, `Knowledge`, `Observation` and `Error`: a predictor written in Rust.

use std::sync::mpsc::{Sender, channel};

use lobshot::{Error, Knowledge, Motion, Predictor, Scenario};

use crate::support::vector::{Vector, vector};
use crate::support::{EXACT, LEVEL, assert_near};

/// Reports what it is told, and believes that the target leaves [30, 40] along +x at 10 u/s.
struct Reporter(Sender<Knowledge>);

impl Predictor for Reporter {
    fn predict(&self, knowledge: &Knowledge) -> Result<Motion, Error> {
        self.0.send(knowledge.clone()).unwrap();
        Ok(Motion::linear([30.0, 40.0, 0.0], [10.0, 0.0, 0.0]))
    }
}

/// What a predictor is told at a launch at t = 3.
fn knowledge(tables: &str) -> Knowledge {
    let (sender, receiver) = channel();
    let text = format!("weapon = {{ speed = 50, gravity = 10 }}\nfire.start = 3\n{tables}");
    Scenario::parse(&text).unwrap().with_predictor("mine", Reporter(sender)).solve().unwrap();
    receiver.try_recv().unwrap()
}

const TARGET: &str = "target = { position = [100, 0], velocity = [2, 1], acceleration = [0, 4] }";

fn target_at(t: f64) -> Vector {
    vector(100.0 + 2.0 * t, t + 2.0 * t * t, 0.0)
}

#[test]
fn without_a_sensor_it_knows_the_true_state() {
    let known = knowledge(TARGET);
    assert_eq!(known.now(), 3.0);
    assert_eq!(known.noise(), 0.0);
    assert_eq!(known.up(), [0.0, 1.0, 0.0]);
    assert_eq!(known.dimensions(), 2);
    Vector::from(known.velocity().unwrap()).assert_near(vector(2.0, 13.0, 0.0), EXACT);
    Vector::from(known.acceleration().unwrap()).assert_near(vector(0.0, 4.0, 0.0), EXACT);
    assert_eq!(known.observations().last(), Some(&known.latest()));
    assert_near(known.latest().t, 3.0, EXACT);
    assert_ne!(known.observations()[0], known.latest());
    for observation in known.observations() {
        Vector::from(observation.position).assert_near(target_at(observation.t), EXACT);
    }
}

#[test]
fn with_a_sensor_it_knows_only_the_samples_that_have_arrived() {
    let known = knowledge(&format!("{TARGET}\nsensor = {{ rate = 10, latency = 0.25, history = 1 }}"));
    assert_eq!(known.velocity(), None);
    assert_eq!(known.acceleration(), None);
    assert_eq!(known.observations().len(), 11);
    for (observation, tenths) in known.observations().iter().zip(17..) {
        assert_near(observation.t, f64::from(tenths) / 10.0, EXACT);
        Vector::from(observation.position).assert_near(target_at(observation.t), EXACT);
    }
}

#[test]
fn it_is_told_the_noise_and_the_axes() {
    let known =
        knowledge("world.up = 'z'\ntarget.position = [100, 0, 0]\nsensor = { noise = 2, rate = 500 }");
    assert_eq!(known.noise(), 2.0);
    assert_eq!(known.up(), [0.0, 0.0, 1.0]);
    assert_eq!(known.dimensions(), 3);
    let squares: f64 = known.observations().iter().map(|one| one.position[2].powi(2)).sum();
    // The deviation of 1,000 samples has a standard error of 0.045.
    assert_near((squares / known.observations().len() as f64).sqrt(), 2.0, 0.25);
}

#[test]
fn its_motion_starts_at_the_launch_and_replaces_every_variants_predictor() {
    let (sender, _receiver) = channel();
    let text = "
        weapon = { flight_time = 2, gravity = 10 }
        target.position = [125, 0]
        fire.start = 3
        variant = [{ name = 'a' }, { name = 'b', predictor.kind = 'linear' }]";
    let scenario = Scenario::parse(text).unwrap().with_predictor("mine", Reporter(sender));
    let shots = scenario.solve().unwrap().shots;
    assert_eq!(shots.len(), 2);
    for shot in shots {
        assert_near(shot.aim_point[0], 50.0, EXACT);
        assert_near(shot.aim_point[1], 40.0, EXACT);
    }
    let rows = scenario.score().unwrap().rows;
    assert_eq!(rows.iter().filter(|row| row.predictor == "mine" && !row.baseline).count(), 2);
}

struct Failing;

impl Predictor for Failing {
    fn predict(&self, _: &Knowledge) -> Result<Motion, Error> {
        Err(Error::new("lost the target"))
    }
}

#[test]
fn its_error_ends_the_run_and_keeps_its_message() {
    let scenario = Scenario::parse(LEVEL).unwrap().with_predictor("mine", Failing);
    let errors =
        [scenario.solve().unwrap_err(), scenario.score().unwrap_err(), scenario.figure().unwrap_err()];
    for error in errors {
        assert!(format!("{error:?}").contains("lost the target"));
        let boxed: Box<dyn std::error::Error + Send + Sync> = error.clone().into();
        assert!(boxed.to_string().contains("lost the target"));
    }
}
