//! Launches and what comes of them: each is predicted, aimed at the prediction, flown, and judged
//! against the truth. Results are numbers and enums, which later stages put into words.

mod aiming;
mod approach;
mod clear;
mod collide;
mod effort;
mod errors;
mod forecast;
mod given;
mod launch;
mod measure;
mod orders;
mod parallel;
mod reason;
mod run;
mod slopes;
mod solid;
mod sweep;
mod turret;
mod warning;

pub(crate) use clear::first_clear;
pub(crate) use effort::Effort;
pub(crate) use errors::{of_variant, target_has_no_value, weapon_has_no_value, work_limit_reached};
pub(crate) use forecast::{Forecast, forecasts, knowledge};
pub use launch::Outcome;
pub(crate) use launch::{FiredShot, Launch};
pub(crate) use measure::nearest_exact;
pub(crate) use parallel::in_parallel;
pub(crate) use reason::{NoShot, Reason, Shortfall, explain};
pub(crate) use run::{Run, Supervision, one_launch, run};
pub(crate) use sweep::across;
pub(crate) use warning::Warning;
