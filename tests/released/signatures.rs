//! The type of every public function and field, and the traits of every public type. A break here is
//! a compile error.

use std::fmt::{Debug, Display};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};

use lobshot::{
    Aim, Error, Figure, Knowledge, Loader, Motion, Observation, Outcome, Predictor, Results, Role, Scenario,
    Score, Scores, Shot, Solution, Theme, Unsolved, Weapon,
};
use serde::Serialize;

/// Compiles only if each of the types meets the bounds.
macro_rules! implement {
    ([$($bounds:tt)+] for $($name:ty),+) => {
        const _: () = {
            const fn check<T: $($bounds)+>() {}
            $(check::<$name>();)+
        };
    };
}

implement!([Debug + Send + Sync + Unpin + 'static] for
    Aim, Error, Figure, Knowledge, Loader, Motion, Observation, Outcome, Results, Role, Scenario, Score,
    Scores, Shot, Solution, Theme, Unsolved, Weapon);
implement!([UnwindSafe + RefUnwindSafe] for
    Aim, Error, Figure, Knowledge, Loader, Observation, Outcome, Results, Role, Score, Scores, Shot,
    Solution, Theme, Unsolved, Weapon);
implement!([Clone] for
    Error, Knowledge, Loader, Motion, Results, Scenario, Score, Scores, Shot, Solution, Unsolved, Weapon);
implement!([Copy] for Aim, Observation, Outcome, Role, Theme);
implement!([PartialEq] for Observation);
implement!([Eq] for Outcome, Role, Theme);
implement!([Default] for Loader, Theme);
implement!([Serialize] for Outcome, Results, Role, Score, Scores, Shot, Unsolved);
implement!([Display + std::error::Error] for Error);
implement!([Send + Sync] for Box<dyn Predictor>);

const _: fn(&'static str) -> Error = Error::new;
const _: fn(String) -> Error = Error::new;

const _: fn([f64; 3]) -> Motion = Motion::stationary;
const _: fn([f64; 3], [f64; 3]) -> Motion = Motion::linear;
const _: fn([f64; 3], [f64; 3], [f64; 3]) -> Motion = Motion::accelerating;
const _: fn(Motion, [f64; 3], [f64; 3], f64) -> Motion = Motion::orbited;
const _: fn(Box<dyn Fn(f64) -> [f64; 3] + Send + Sync>) -> Motion = Motion::from_fn;
const _: fn(&Motion, f64) -> [f64; 3] = Motion::position;

const _: fn(f64, f64) -> Weapon = Weapon::ballistic;
const _: fn(Weapon) -> Weapon = Weapon::z_up;
const _: fn(Weapon, [f64; 3]) -> Weapon = Weapon::at;
const _: fn(Weapon, [f64; 3]) -> Weapon = Weapon::moving;
const _: fn(Weapon, f64) -> Weapon = Weapon::linear_drag;
const _: fn(Weapon, f64) -> Weapon = Weapon::quadratic_drag;
const _: fn(Weapon, [f64; 3]) -> Weapon = Weapon::wind;
const _: fn(&Weapon, &Motion) -> Result<Solution, Error> = Weapon::aim;

const _: fn(&Solution) -> Option<Aim> = Solution::optimal;
const _: fn(&Solution) -> Option<Aim> = Solution::lob;
const _: fn(&Solution) -> Option<f64> = Solution::speed_needed;
const _: fn(&Solution) -> bool = Solution::is_complete;

const _: fn(&Aim) -> [f64; 3] = Aim::velocity;
const _: fn(&Aim) -> f64 = Aim::pitch_deg;
const _: fn(&Aim) -> f64 = Aim::yaw_deg;
const _: fn(&Aim) -> f64 = Aim::flight_time;
const _: fn(&Aim) -> [f64; 3] = Aim::aim_point;

const _: fn(&Custom, &Knowledge) -> Result<Motion, Error> = Predictor::predict;
const _: fn(&Knowledge) -> f64 = Knowledge::now;
const _: fn(&Knowledge) -> &[Observation] = Knowledge::observations;
const _: fn(&Knowledge) -> Observation = Knowledge::latest;
const _: fn(&Knowledge) -> Option<[f64; 3]> = Knowledge::velocity;
const _: fn(&Knowledge) -> Option<[f64; 3]> = Knowledge::acceleration;
const _: fn(&Knowledge) -> f64 = Knowledge::noise;
const _: fn(&Knowledge) -> [f64; 3] = Knowledge::up;
const _: fn(&Knowledge) -> usize = Knowledge::dimensions;

const _: fn() -> Loader = Loader::new;
const _: fn(Loader, &str) -> Loader = Loader::set;
const _: fn(Loader, bool) -> Loader = Loader::allow_exec;
const _: fn(&Loader, &str) -> Result<Scenario, Error> = Loader::parse;
const _: fn(&Loader, &'static str) -> Result<Scenario, Error> = Loader::load;
const _: fn(&Loader, &'static Path) -> Result<Scenario, Error> = Loader::load;
const _: fn(&Loader, PathBuf) -> Result<Scenario, Error> = Loader::load;

const _: fn(&str) -> Result<Scenario, Error> = Scenario::parse;
const _: fn(&'static str) -> Result<Scenario, Error> = Scenario::load;
const _: fn(&'static Path) -> Result<Scenario, Error> = Scenario::load;
const _: fn(PathBuf) -> Result<Scenario, Error> = Scenario::load;
const _: fn(Scenario, &str, Custom) -> Scenario = Scenario::with_predictor;
const _: fn(Scenario, Theme) -> Scenario = Scenario::with_theme;
const _: fn(&Scenario) -> Result<Results, Error> = Scenario::solve;
const _: fn(&Scenario) -> Result<Scores, Error> = Scenario::score;
const _: fn(&Scenario) -> Result<Figure, Error> = Scenario::figure;

const _: fn(&Figure) -> String = Figure::svg;
const _: fn(&Figure, f64) -> String = Figure::still_svg;
const _: fn(&Figure, f64, f64) -> Result<Vec<u8>, Error> = Figure::png;
const _: fn(&Figure) -> f64 = Figure::duration;
const _: fn(&Figure) -> &[String] = Figure::warnings;

/// Compiles only if each field is public and has exactly its type.
macro_rules! fields {
    ($name:ty { $($field:ident: $kind:ty),+ $(,)? }) => {
        $(const _: fn($name) -> $kind = |value| value.$field;)+
    };
}

fields!(Observation { t: f64, position: [f64; 3] });
fields!(Results {
    shots: Vec<Shot>,
    unsolved: Vec<Unsolved>,
    warnings: Vec<String>,
});
fields!(Shot {
    variant: Option<String>,
    fired_at: f64,
    role: Role,
    arc: &'static str,
    pitch_deg: f64,
    yaw_deg: f64,
    speed: f64,
    flight_time: f64,
    velocity: Vec<f64>,
    aim_point: Vec<f64>,
    aim_error: f64,
    miss: f64,
    outcome: Outcome,
});
fields!(Unsolved {
    variant: Option<String>,
    fired_at: f64,
    role: Role,
    reason: String,
    speed_needed: Option<f64>,
});
fields!(Scores {
    rows: Vec<Score>,
    warnings: Vec<String>,
});
fields!(Score {
    scenario: String,
    variant: Option<String>,
    predictor: String,
    role: Role,
    baseline: bool,
    launches: usize,
    hits: usize,
    unsolved: usize,
    blocked: usize,
    hit_rate: f64,
    median_miss: Option<f64>,
    p95_miss: Option<f64>,
    mean_lead_error: Option<f64>,
    mean_prediction_error: Option<f64>,
    worst_launch: Option<usize>,
    hit_rate_without_noise: Option<f64>,
    hit_rate_without_latency: Option<f64>,
    hit_rate_with_perfect_sensor: Option<f64>,
    cause: Option<String>,
});

const _: [Outcome; 3] = [Outcome::Hit, Outcome::Blocked, Outcome::Miss];
const _: [Role; 3] = [Role::Optimal, Role::Lob, Role::Other];
const _: [Theme; 3] = [Theme::Auto, Theme::Light, Theme::Dark];

/// A predictor needs this one method, and neither `Clone` nor `Debug`.
struct Custom;

impl Predictor for Custom {
    fn predict(&self, knowledge: &Knowledge) -> Result<Motion, Error> {
        Ok(Motion::stationary(knowledge.latest().position))
    }
}
