//! The scenario with every key of format version 1 gives the results that it gave. Its shots are flown
//! again here, by the rules in the manual, at targets that are written out from the file.

use std::f64::consts::FRAC_PI_2;

use serde_json::Value;

use crate::protocol::ANSWER;
use crate::support::assert_near;
use crate::support::folder::Folder;
use crate::support::json::Fields;
use crate::support::vector::{Vector, vector};

const GRAVITY: Vector = vector(0.0, 0.0, -9.81);
const WIND: Vector = vector(1.5, 0.0, 0.0);
const GROUND: f64 = -1.0;
const RADIUS: f64 = 0.75;
/// Five times the file's `spread`, in radians.
const WIDEST_SCATTER: f64 = 0.5_f64.to_radians();
/// The seconds between the points of a flight. It divides a tick.
const STEP: f64 = 0.001;

/// Puts a shell script that answers [60, 0, 5] in place of the file's Python predictor.
const SCRIPT: &str = "--set predictor.command=['sh','mine.sh']";

fn shots(flags: &str) -> Vec<Value> {
    let folder = Folder::with(&[
        ("every-key.toml", include_str!("../inputs/version-1/every-key.toml")),
        ("every-key.csv", include_str!("../inputs/version-1/every-key.csv")),
        ("mine.sh", &format!("{ANSWER}while read -r request; do answer '\"60,0,5\"'; done")),
    ]);
    let arguments = format!("solve every-key.toml --json --allow-exec {flags}");
    folder.run(&arguments).exits(0).json().list("shots").to_vec()
}

fn is_parabola(variant: &str) -> bool {
    matches!(variant, "Curvature" | "Height")
}

/// A parabola drops the file's `weapon.velocity`, which has no effect on it.
fn weapon_velocity(variant: &str) -> Vector {
    vector(0.0, if is_parabola(variant) { 0.0 } else { 1.0 }, 0.0)
}

fn target_at(variant: &str, t: f64) -> Vector {
    match variant {
        "Track" => {
            let first_leg = vector(2.5, 1.0, 0.0) * t.min(1.0);
            let second_leg = vector(1.5, 5.25, 0.5) * ((t - 1.0) / 2.5).clamp(0.0, 1.0);
            vector(60.0, 0.0, 0.0) + first_leg + second_leg
        }
        "Waypoints" => {
            let legs = (4.0 * t / 200_f64.sqrt()) % 2.0;
            vector(50.0, 0.0, 0.0) + vector(10.0, 10.0, 0.0) * legs.min(2.0 - legs)
        }
        "Pitch" => vector(60.0 + 5.0 * t.cos(), 5.0 * t.sin(), 0.0),
        _ => {
            let drift = vector(2.0, 1.0, 0.0) * t + vector(0.0, 0.5, -0.25) * (t * t / 2.0);
            let orbit = vector((t + FRAC_PI_2).cos(), (t + FRAC_PI_2).sin(), 0.0) * 3.0;
            vector(60.0, 0.0, 5.0) + drift + orbit
        }
    }
}

fn acceleration(variant: &str, flight_time: f64, velocity: Vector) -> Vector {
    let airspeed = velocity - WIND;
    let lifted_by = |height: f64| vector(0.0, 0.0, -8.0 * height / flight_time.powi(2));
    match variant {
        "Track" => GRAVITY - airspeed * 0.05,
        "Curvature" => lifted_by(0.01 * (45.0 * flight_time).powi(2) / 4.0),
        "Height" => lifted_by(8.0),
        _ => GRAVITY - airspeed * (0.002 * airspeed.length()),
    }
}

/// A shot's position at each `STEP` from its launch, for as long as a miss is measured.
struct Flight(Vec<Vector>);

impl Flight {
    fn of(shot: &Value) -> Self {
        const STEPS_IN_TICK: usize = 50;
        let variant = shot.text("variant");
        let flight_time = shot.number("flight_time");
        let mut position = vector(0.0, 0.0, 1.5) + weapon_velocity(variant) * shot.number("fired_at");
        let mut velocity = shot.vector("velocity", 3);
        let mut positions = vec![position];
        for step in 1..=(1.5 * flight_time / STEP).ceil() as usize {
            if variant == "Waypoints" {
                position = position + velocity * STEP;
                if step % STEPS_IN_TICK == 0 {
                    velocity = WIND + (velocity - WIND) * 0.99 + GRAVITY * (1.0 / 20.0);
                }
            } else {
                let halfway = velocity + acceleration(variant, flight_time, velocity) * (STEP / 2.0);
                position = position + halfway * STEP;
                velocity = velocity + acceleration(variant, flight_time, halfway) * STEP;
            }
            positions.push(position);
        }
        Self(positions)
    }

    fn at(&self, t: f64) -> Vector {
        let steps = t / STEP;
        let before = self.0[steps as usize];
        before + (self.0[steps as usize + 1] - before) * steps.fract()
    }
}

#[test]
fn every_variant_fires_its_shots_in_order() {
    let mut expected = Vec::new();
    for variant in ["As written", "Track", "Waypoints", "Pitch", "Flight time", "Curvature", "Height"] {
        for fired_at in [0.5, 1.25] {
            expected.push(format!("{variant} {fired_at} optimal"));
            if matches!(variant, "As written" | "Track" | "Waypoints") {
                expected.push(format!("{variant} {fired_at} lob"));
            }
        }
    }
    let name = |shot: &Value| format!("{} {} {}", shot.text("variant"), shot["fired_at"], shot.text("role"));
    assert_eq!(shots(SCRIPT).iter().map(name).collect::<Vec<_>>(), expected);
}

#[test]
fn each_shot_leaves_as_its_weapon_allows_and_flies_to_its_aim_point() {
    for shot in shots(SCRIPT) {
        let variant = shot.text("variant");
        let flight_time = shot.number("flight_time");
        let barrel = shot.vector("velocity", 3) - weapon_velocity(variant);
        assert_near(shot.number("speed"), barrel.length(), 1e-6);
        assert_near(shot.number("pitch_deg"), (barrel.z / barrel.length()).asin().to_degrees(), 1e-6);
        assert_near(shot.number("yaw_deg"), barrel.y.atan2(barrel.x).to_degrees(), 1e-6);

        let flight = Flight::of(&shot);
        match variant {
            "Pitch" => assert_near(shot.number("pitch_deg"), 50.0, WIDEST_SCATTER.to_degrees()),
            "Flight time" => assert_near(flight_time, 2.0, 1e-9),
            "Curvature" | "Height" => {
                assert_near((flight.at(flight_time) - flight.at(0.0)).length(), 45.0 * flight_time, 1e-3);
            }
            _ => assert_near(barrel.length(), 45.0, 1e-3),
        }
        let scatter = WIDEST_SCATTER * barrel.length() * flight_time;
        flight.at(flight_time).assert_near(shot.vector("aim_point", 3), scatter);
    }
}

#[test]
fn each_shot_is_judged_against_the_true_target() {
    for shot in shots(SCRIPT) {
        let variant = shot.text("variant");
        let flight_time = shot.number("flight_time");
        let flight = Flight::of(&shot);
        let gap = |t: f64| (flight.at(t) - target_at(variant, shot.number("fired_at") + t)).length();
        assert_near(shot.number("aim_error"), gap(flight_time), 1e-3);

        // No shot passes near the obstacle, so only the ground stops one.
        let until = if is_parabola(variant) { flight_time } else { 1.5 * flight_time };
        let times = (0..).map(|step| f64::from(step) * STEP);
        let airborne: Vec<f64> = times.take_while(|&t| t < until && flight.at(t).z >= GROUND).collect();
        let miss = airborne.iter().map(|&t| gap(t)).fold(f64::INFINITY, f64::min);
        // A shot and its target close by less than 60 u in a second.
        assert_near(shot.number("miss"), miss, 60.0 * STEP);

        let outcome = if miss <= RADIUS {
            "hit"
        } else if airborne[airborne.len() - 1] + STEP < flight_time {
            "blocked"
        } else {
            "miss"
        };
        assert_eq!(shot.text("outcome"), outcome, "{shot}");
    }
}

#[test]
fn with_a_perfect_predictor_the_exact_method_applies_nine_tenths_of_the_lead() {
    let flags = "--set predictor.kind=perfect --set weapon.spread=0";
    let full_leads = shots(&format!("{flags} --set solver.lead=1"));
    let as_written = shots(flags);
    assert_eq!(as_written.len(), 20);
    for (shot, full_lead) in as_written.iter().zip(&full_leads) {
        let variant = shot.text("variant");
        if matches!(variant, "As written" | "Pitch" | "Flight time" | "Height") {
            let start = target_at(variant, shot.number("fired_at"));
            let meeting = target_at(variant, shot.number("fired_at") + full_lead.number("flight_time"));
            Flight::of(full_lead).at(full_lead.number("flight_time")).assert_near(meeting, 1e-3);
            shot.vector("aim_point", 3).assert_near(start + (meeting - start) * 0.9, 1e-3);
        }
    }
}

#[test]
fn the_obstacle_stops_a_flat_shot_at_a_target_behind_it() {
    let flags = "--set predictor.kind=perfect --set weapon.speed=400 --set target.position=[42,70,1.5]";
    assert_eq!(shots(flags)[0].text("outcome"), "blocked");
    assert_ne!(shots(&format!("{flags} --set world.obstacle=[]"))[0].text("outcome"), "blocked");
}

/// One shot as the first release gave it.
struct Record {
    aim_point: [f64; 3],
    velocity: [f64; 3],
}

const fn record(aim_point: [f64; 3], velocity: [f64; 3]) -> Record {
    Record { aim_point, velocity }
}

#[track_caller]
fn assert_recorded(shots: &[Value], variant: &str, records: &[Record]) {
    let shots: Vec<&Value> = shots.iter().filter(|shot| shot["variant"] == variant).collect();
    assert_eq!(shots.len(), records.len());
    for (shot, record) in shots.into_iter().zip(records) {
        shot.vector("aim_point", 3).assert_near(record.aim_point.into(), 1e-3);
        shot.vector("velocity", 3).assert_near(record.velocity.into(), 1e-3);
    }
}

/// The sensor's noise and the weapon's spread come from the seed, so these numbers cannot be derived.
/// They are a record of the first release.
#[test]
fn the_seed_gives_the_aims_that_it_gave() {
    let as_written = shots(SCRIPT);
    let records = [
        record([57.9818, 1.6526, 3.1609], [44.2303, 0.8983, 8.2868]),
        record([42.3543, -71.0225, -42.7134], [5.2754, -9.4927, 43.4405]),
        record([63.742, -0.9857, 2.8815], [44.1113, -1.5036, 8.5398]),
        record([137.9698, -48.5426, -25.0543], [20.7621, -7.5836, 38.9905]),
    ];
    assert_recorded(&as_written, "As written", &records);
    let records = [
        record([32.9773, 18.3818, -5.2665], [10.5727, 5.7884, 13.8851]),
        record([34.6853, -4.6301, -3.6741], [11.413, -1.9096, 13.9708]),
    ];
    assert_recorded(&as_written, "Pitch", &records);
    let records = [
        record([57.1837, -0.1386, 1.7848], [30.1276, -0.326, 10.2171]),
        record([65.9641, -2.6159, 1.9787], [35.1194, -2.0209, 10.1993]),
    ];
    assert_recorded(&as_written, "Flight time", &records);
    let records = [
        record([59.352, 3.2526, 4.7811], [44.8581, 2.4759, 29.3621]),
        record([61.4137, 0.0159, 3.5997], [44.9778, 0.0483, 29.0663]),
    ];
    assert_recorded(&as_written, "Curvature", &records);
    let records = [
        record([60.0, 0.0, 5.0], [44.9181, 0.0173, 26.6726]),
        record([60.0, 0.0, 5.0], [44.9307, 0.0382, 26.4563]),
    ];
    assert_recorded(&as_written, "Height", &records);

    // What a sensor sees before a path begins is not pinned, so these launches are later than the file's.
    let later = shots(&format!("{SCRIPT} --set fire.start=2"));
    let records = [
        record([64.6839, 5.4317, 0.1888], [44.4808, 2.3807, 6.6747]),
        record([70.9521, 16.6609, 0.1888], [9.9705, 2.1951, 43.8653]),
        record([64.384, 7.6066, 0.3574], [44.4569, 3.4001, 6.5439]),
        record([68.099, 20.8265, 0.3574], [9.5522, 2.6551, 43.9433]),
    ];
    assert_recorded(&later, "Track", &records);
    let records = [
        record([59.6839, 9.4773, 0.0184], [44.2521, 5.5927, 6.7574]),
        record([73.2736, 22.6119, 0.0568], [18.2157, 5.55, 40.896]),
        record([61.9484, 11.9976, 0.0353], [44.0878, 6.6604, 7.016]),
        record([75.0587, 25.2702, 0.1231], [18.7676, 6.0547, 40.586]),
    ];
    assert_recorded(&later, "Waypoints", &records);
}
