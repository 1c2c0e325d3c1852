//! Each cause of misses other than noise, latency and the model, planted alone.

use lobshot::{Error, Knowledge, Motion, Predictor, Scenario, Scores};

use crate::recorded::{Track, circle, line};

const STRAIGHT: &str = "target = { formula = ['30', '2*t'], radius = 0.3 }";

fn scenario(tables: &str) -> Scenario {
    Scenario::parse(&format!("weapon = {{ speed = 25, gravity = 0 }}\nfire.count = 8\n{tables}")).unwrap()
}

#[track_caller]
fn assert_cause(scores: &Scores, ending: &str) {
    let cause = scores.rows[0].cause.as_deref().unwrap();
    assert!(cause.ends_with(ending), "{cause}");
}

#[test]
fn a_sensor_with_too_few_samples_is_named() {
    // It goes round in the time between two samples, and so seems to stand still.
    let strobed = "target = { position = [30, 0], orbit = { radius = 3, period = 0.5 }, radius = 0.3 }";
    for (target, kind, sensor, ending) in [
        (STRAIGHT, "linear", "history = 0.01", "0% hit; 100% with a longer sensor history"),
        (STRAIGHT, "linear", "rate = 0.1", "0% hit; 100% with a higher sensor rate"),
        (
            STRAIGHT,
            "linear",
            "rate = 0.1, history = 0",
            "with a higher sensor rate and with a longer sensor history",
        ),
        (STRAIGHT, "linear", "history = 0, noise = 5", "100% without noise and with a longer sensor history"),
        (strobed, "turn", "rate = 2, noise = 1e-6", "100% with a higher sensor rate"),
    ] {
        let tables = format!("{target}\npredictor.kind = '{kind}'\nsensor = {{ {sensor} }}");
        assert_cause(&scenario(&tables).score().unwrap(), ending);
    }
}

#[test]
fn a_fit_that_lags_is_told_from_a_wrong_model() {
    // The formula is exact for a target that slows like this, but a straight fit gives it an older velocity.
    let tables = "target = { formula = ['30', '-40*exp(-t/4)'], radius = 0.1 }\nsensor = {}\n\
                  predictor = { kind = 'formula', formula = ['x', 'y + 4*vy*(1 - exp(-t/4))'] }";
    assert_cause(&scenario(tables).score().unwrap(), "100% with the true state in place of the sensor");
}

#[test]
fn the_wait_before_the_first_waypoint_is_named() {
    let tables = "target = { waypoints = [[30, 0], [30, 400]], speed = 4, radius = 0.3 }\nsensor = {}\n\
                  predictor.kind = 'linear'\nfire.every = 0.05";
    assert_cause(&scenario(tables).score().unwrap(), "come from the unknown past before the start");
}

#[test]
fn a_tracks_end_its_noise_and_its_gaps_are_named() {
    let fire = "fire = { start = 2, count = 8 }";
    let short = Track::of(line, 30.0, 4.0, 0.0, 6).score(&format!("predictor.kind = 'linear'\n{fire}"));
    assert_cause(&short, "come from the track's end");
    let noisy = Track::of(line, 30.0, 9.0, 0.5, 6)
        .score(&format!("predictor.kind = 'linear'\nsensor = {{}}\n{fire}"));
    assert_cause(&noisy, "come from noise or gaps in the track's rows");
    let coarse = Track::of(circle, 1.0, 20.0, 0.0, 6)
        .score(&format!("predictor.kind = 'turn'\nsensor = {{}}\n{fire}"));
    assert_cause(&coarse, "come from noise or gaps in the track's rows");
}

#[test]
fn sparse_noise_a_repeated_frame_and_a_dropout_are_the_tracks_and_a_sparse_zigzag_is_not() {
    const ROWS: &str = "come from noise or gaps in the track's rows";
    let linear = "predictor.kind = 'linear'\nfire = { start = 3, count = 8, every = 0.3 }";
    assert_cause(&Track::of(line, 1.0, 60.0, 2.0, 3).score(linear), ROWS);

    let stutter = |t: f64| line(if (t - 3.3).abs() < 1e-3 { t - 1.0 / 60.0 } else { t });
    let scores = Track::of(stutter, 60.0, 9.0, 0.0, 6).score(linear);
    assert_cause(&scores, ROWS);
    assert!(scores.warnings[0].contains("velocity in 1 of 8 launches"));

    let times = (0..540).map(|row| f64::from(row) / 60.0).filter(|t| !(4.0..5.0).contains(t));
    let rows: Vec<String> = times.map(|t| format!("{t},{},{}", circle(t)[0], circle(t)[1])).collect();
    assert_cause(&Track::written(&rows.join("\n")).score(&linear.replace("linear", "turn")), ROWS);

    let zigzag = |t: f64| [30.0, 3.0 * ((t % 2.0) - 1.0).abs()];
    assert_cause(
        &Track::of(zigzag, 1.0, 60.0, 0.0, 6).score(linear),
        "no sensor to blame: the model is wrong",
    );
}

/// Leads by the velocity between the newest sample and the one that is `back` before it, which `seconds` may be wrong about.
struct Counting {
    back: usize,
    seconds: fn(f64, f64) -> f64,
}

impl Predictor for Counting {
    fn predict(&self, knowledge: &Knowledge) -> Result<Motion, Error> {
        let seen = knowledge.observations();
        let old = &seen[seen.len().saturating_sub(self.back + 1)];
        let new = knowledge.latest();
        let seconds = (self.seconds)(old.t, new.t).max(1e-9);
        let speed = (new.position[1] - old.position[1]) / seconds;
        let y = new.position[1] + speed * (knowledge.now() - new.t);
        Ok(Motion::linear([new.position[0], y, 0.0], [0.0, speed, 0.0]))
    }
}

#[test]
fn the_samples_are_not_blamed_if_a_built_in_predictor_does_well_with_them() {
    const FAULT: &str = "100% with `linear` and the same samples: the fault is in the predictor";
    let score = |sensor: &str, predictor: Counting| {
        let tables = format!("{STRAIGHT}\nsensor = {{ {sensor} }}");
        scenario(&tables).with_predictor("mine", predictor).score().unwrap()
    };
    // These are the rates of the run with no sensor, and of the one with a better sensor.
    assert_cause(&score("rate = 20", Counting { back: 6, seconds: |_, _| 6.0 / 30.0 }), FAULT);
    assert_cause(&score("rate = 20", Counting { back: 6, seconds: |_, _| 6.0 / 120.0 }), FAULT);
    // Nothing can lead from one sample.
    let sound = Counting { back: 1, seconds: |old, new| new - old };
    assert_cause(&score("history = 0", sound), "100% with a longer sensor history");
}

/// Never leads, and refuses the true state.
struct Fussy;

impl Predictor for Fussy {
    fn predict(&self, knowledge: &Knowledge) -> Result<Motion, Error> {
        if knowledge.velocity().is_some() {
            return Err(Error::new("there is no sensor"));
        }
        Ok(Motion::stationary(knowledge.latest().position))
    }
}

#[test]
fn a_rerun_that_fails_is_a_warning_and_rules_nothing_out() {
    let scores =
        scenario(&format!("{STRAIGHT}\nsensor = {{}}")).with_predictor("fussy", Fussy).score().unwrap();
    assert_cause(&scores, "0% hit; the cause is not known, since a run to find it failed");
    assert!(matches!(&scores.warnings[..], [only] if only.contains("there is no sensor")));
}

#[test]
fn what_holds_the_weapon_back_is_named() {
    // Every shot needs a pitch of about 15°, and the target is 30 away.
    let target = "target = { position = [30, 0, 0], velocity = [0, 0, 1], radius = 0.3 }\nfire.count = 8";
    for (weapon, solver, ending) in [
        ("pitch_range = [-5, 10]", "", "0% hit; 100% without the limit on pitch: that is the cause"),
        ("arrival_range = [-90, -30]", "", "0% hit; 100% without the limit on arrival: that is the cause"),
        ("turn_rate = 0.01, facing.yaw = 90", "", "0% hit; 100% without the turn rate: that is the cause"),
        (
            "drag.linear = 0.3",
            "assume = 'textbook'",
            "0% hit; 100% without the wrong assumption: that is the cause",
        ),
        (
            "turn_rate = 900, pitch_range = [-5, 10]",
            "assume = 'textbook'",
            "100% without the limit on pitch: that is the cause",
        ),
        (
            "turn_rate = 0.01, facing.yaw = 90, pitch_range = [-5, 10]",
            "",
            "100% without the limit on pitch and the turn rate: that is the cause",
        ),
        ("turn_rate = 900, spread = 20", "", "the cause is range, obstacles, spread or the method"),
    ] {
        for kind in ["linear", "perfect"] {
            let text = format!(
                "weapon = {{ speed = 25, gravity = 10, {weapon} }}\nsolver = {{ shots = 'optimal', {solver} }}\npredictor.kind = '{kind}'\n{target}"
            );
            let scores = Scenario::parse(&text).unwrap().score().unwrap();
            let own = scores.rows.iter().find(|row| row.predictor == kind && !row.baseline).unwrap();
            let cause = own.cause.as_deref().unwrap();
            assert!(cause.ends_with(ending), "{weapon}: {cause}");
        }
    }
}

#[test]
fn clear_shots_of_either_role_are_counted_together() {
    // The target walks out from behind a wall.
    let text =
        "weapon = { speed = 25, gravity = 10 }\ntarget = { position = [30, 0, 0], velocity = [0, 0, 2] }
        world.obstacle = { min = [14, 0, -9], max = [15, 5, 3] }\nsolver.shots = 'clear'\nfire.count = 8";
    let scenario = Scenario::parse(text).unwrap();
    let shots = scenario.solve().unwrap().shots;
    assert_eq!([shots[0].role, shots[7].role], [lobshot::Role::Lob, lobshot::Role::Optimal]);
    let rows = scenario.score().unwrap().rows;
    assert_eq!(
        rows.iter().filter(|row| row.predictor == "perfect").map(|row| row.hits).collect::<Vec<_>>(),
        [8]
    );
}
