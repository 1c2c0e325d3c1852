//! The proving ground's generated track, and what its scenarios say of themselves.

use std::fmt::Write;

use lobshot::Loader;

use crate::dice::Dice;

const TRACK: &str = "scenarios/proving-ground/strafe.csv";

/// A drone that accelerates toward a climb rate, and picks another after a random while.
fn strafe() -> String {
    const STEP: f64 = 0.05;
    let mut dice = Dice::new(2);
    let mut text =
        "# Generated from a fixed seed, by tests/predictors/proving_ground.rs in lobshot's source.\nt,x,y\n"
            .to_owned();
    let mut y = 7.0;
    let mut velocity = 0.0;
    let mut wanted = 0.0;
    let mut until = 0.0;
    for t in (0..=440).map(|step| f64::from(step) * STEP) {
        writeln!(text, "{t:.2},{:.3},{y:.3}", 26.0 - 0.3 * t).unwrap();
        if t >= until {
            // The further it is from the middle, the likelier it is to head back.
            let direction = if dice.between(4.0, 10.0) > y { 1.0 } else { -1.0 };
            wanted = direction * dice.between(1.5, 3.0);
            until = t + dice.between(0.6, 2.0);
        }
        velocity += f64::clamp(wanted - velocity, -20.0 * STEP, 20.0 * STEP);
        y += velocity * STEP;
    }
    text
}

#[test]
fn the_track_is_what_its_generator_makes() {
    if std::fs::read_to_string(TRACK).unwrap_or_default() != strafe() {
        assert!(std::env::var_os("LOBSHOT_BLESS").is_some(), "{TRACK} is stale: set LOBSHOT_BLESS=1");
        std::fs::write(TRACK, strafe()).unwrap();
    }
}

/// The hit rates of a scenario's own predictor and of the two baselines.
struct Rates {
    own: f64,
    hold: f64,
    perfect: f64,
}

fn rates(name: &str, loader: Loader) -> Rates {
    let rows = loader.load(format!("scenarios/proving-ground/{name}.toml")).unwrap().score().unwrap().rows;
    Rates { own: rows[0].hit_rate, hold: rows[1].hit_rate, perfect: rows[2].hit_rate }
}

#[test]
fn every_course_can_be_hit_and_rewards_prediction() {
    for name in ["patrol", "zigzag", "circle", "jump", "strafe"] {
        let Rates { own, hold, perfect } = rates(name, Loader::new());
        assert!(perfect == 1.0 && own > hold + 0.15, "{name}: {own}, {hold}, {perfect}");
    }
}

#[test]
fn the_comments_are_true() {
    assert!(rates("circle", Loader::new().set("predictor.kind=linear")).own < 0.25);
    assert!(
        rates("zigzag", Loader::new()).own > rates("zigzag", Loader::new().set("predictor.window=0.5")).own
    );
}
