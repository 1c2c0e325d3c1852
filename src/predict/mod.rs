//! What the shooter sees, and what it believes the target will do.
//!
//! A [`Sensor`] turns a [`Subject`] into observations, which are gathered into [`Knowledge`]. A [`Predictor`]
//! turns that into a path. Each built-in predictor has a file of its own.

mod belief;
mod command;
mod formula;
mod kalman;
mod knowledge;
mod least_squares;
mod observation;
mod polynomial;
mod predictor;
mod sensor;
mod subject;
mod turn;

pub(crate) use belief::Belief;
pub(crate) use command::{Command, Gun, Session};
pub(crate) use formula::FormulaPredictor;
pub(crate) use kalman::Kalman;
pub use knowledge::Knowledge;
pub use observation::Observation;
pub(crate) use polynomial::Polynomial;
pub use predictor::Predictor;
pub(crate) use sensor::Sensor;
pub(crate) use subject::Subject;
pub(crate) use turn::Turn;
