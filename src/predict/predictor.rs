//! The trait that every predictor implements.

use super::knowledge::Knowledge;
use crate::diagnostic::Error;
use crate::motion::Motion;

/// Guesses a target's future from what the shooter knows at a launch.
///
/// Launches are predicted on several threads and in no fixed order, so the answer should depend
/// on the [`Knowledge`] alone.
///
/// ```
/// use lobshot::{Error, Knowledge, Motion, Predictor, Scenario};
///
/// struct LastSeen;
///
/// impl Predictor for LastSeen {
///     fn predict(&self, knowledge: &Knowledge) -> Result<Motion, Error> {
///         Ok(Motion::stationary(knowledge.latest().position))
///     }
/// }
///
/// let text = "weapon = { speed = 30, gravity = 9.81 }\ntarget = { position = [60, 0], velocity = [3, 0] }";
/// let results = Scenario::parse(text)?.with_predictor("last seen", LastSeen).solve()?;
/// assert_eq!(results.shots[0].outcome, lobshot::Outcome::Miss);
/// # Ok::<(), Error>(())
/// ```
pub trait Predictor: Send + Sync {
    /// The path that the target is believed to take, with time 0 at the launch.
    ///
    /// # Errors
    ///
    /// An error ends the run, and is reported with the launch that met it.
    fn predict(&self, knowledge: &Knowledge) -> Result<Motion, Error>;
}
