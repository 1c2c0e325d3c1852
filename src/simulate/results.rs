//! Every shot's aim and outcome, as `lobshot solve` reports them.

use serde::Serialize;

use super::{FiredShot, Launch, run};
use crate::diagnostic::Error;
use crate::scenario::{Scenario, Setup};
use crate::solver::Role;

/// The shots of a scenario. Serialized, this is the output of `lobshot solve --json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Results {
    version: u32,
    /// In order of variant, launch, then flight time.
    pub shots: Vec<Shot>,
    /// The shots that were asked for and do not exist.
    pub unsolved: Vec<Unsolved>,
    /// What the reader should know before trusting the rest.
    pub warnings: Vec<String>,
}

/// One shot, and how it fared against the true target.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Shot {
    /// The variant's name, if the scenario has variants.
    pub variant: Option<String>,
    /// The time of the launch.
    pub fired_at: f64,
    /// Which intercept it is.
    pub role: Role,
    /// `"high"` if reaching the same point a little later would need more speed, or else `"low"`.
    pub arc: &'static str,
    /// The barrel's angle above level, from −90 to 90 degrees.
    pub pitch_deg: f64,
    /// The barrel's angle from +x toward the other level axis, from −180 to 180 degrees.
    pub yaw_deg: f64,
    /// The speed at which it leaves the barrel.
    pub speed: f64,
    /// Seconds from the launch to the aim point.
    pub flight_time: f64,
    /// The launch velocity in the world, with as many components as the scenario's vectors.
    pub velocity: Vec<f64>,
    /// The point aimed at, likewise.
    pub aim_point: Vec<f64>,
    /// The distance from the shot to the true target at `flight_time`.
    pub aim_error: f64,
    /// Their closest approach, centre to centre.
    pub miss: f64,
    /// What became of it.
    pub outcome: Outcome,
}

/// What became of a shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// It came within the target's radius.
    Hit,
    /// The ground or an obstacle stopped it short of its aim point.
    Blocked,
    /// It flew its course without coming close enough.
    Miss,
}

/// A shot that does not exist, and why.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Unsolved {
    /// The variant's name, if the scenario has variants.
    pub variant: Option<String>,
    /// The time of the launch.
    pub fired_at: f64,
    /// Which shot was asked for.
    pub role: Role,
    /// For people to read; its wording may change.
    pub reason: String,
    /// The least speed that would hit, when speed is what is lacking.
    pub speed_needed: Option<f64>,
}

impl Scenario {
    /// Aims, flies and scores every shot. A target that cannot be hit is a result, not an error.
    ///
    /// # Errors
    ///
    /// If the predictor fails, or a formula has no value at a time that is needed.
    pub fn solve(&self) -> Result<Results, Error> {
        let mut results = Results::empty();
        for setup in &self.setups {
            let run = run(setup, |launch| Results::of_launch(setup, &launch), &|_| {})?;
            run.launches.into_iter().for_each(|launch| results.extend(launch));
            results.warnings.extend(run.warnings);
        }
        Ok(results)
    }
}

impl Results {
    pub(crate) fn empty() -> Self {
        Self { version: 1, shots: Vec::new(), unsolved: Vec::new(), warnings: Vec::new() }
    }

    pub(crate) fn of_launch(setup: &Setup, launch: &Launch) -> Result<Self, Error> {
        let (axes, fired_at) = (setup.world.axes, launch.time);
        let shot = |FiredShot { role, aim, approach, aim_error, outcome, .. }: &FiredShot| Shot {
            variant: setup.variant.clone(),
            fired_at,
            role: *role,
            arc: if aim.high { "high" } else { "low" },
            pitch_deg: aim.pitch_deg(),
            yaw_deg: aim.yaw_deg(),
            speed: aim.barrel.length(),
            flight_time: aim.flight_time,
            velocity: axes.components(aim.velocity),
            aim_point: axes.components(aim.point),
            aim_error: *aim_error,
            miss: approach.distance,
            outcome: *outcome,
        };
        let unsolved = launch.reasons(setup)?.into_iter().map(|reason| Unsolved {
            variant: setup.variant.clone(),
            fired_at,
            role: reason.role,
            reason: reason.text,
            speed_needed: reason.speed_needed,
        });
        Ok(Self {
            shots: launch.shots.iter().map(shot).collect(),
            unsolved: unsolved.collect(),
            ..Self::empty()
        })
    }

    pub(crate) fn extend(&mut self, more: Self) {
        self.shots.extend(more.shots);
        self.unsolved.extend(more.unsolved);
    }
}
