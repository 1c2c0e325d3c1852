//! Every shot's aim and outcome, as `lobshot solve` reports them.

use serde::Serialize;

use super::wording::{reason_text, warning_texts};
use crate::diagnostic::Error;
use crate::scenario::{Scenario, Setup};
use crate::simulate::{FiredShot, Launch, NoShot, Outcome, explain, run};
use crate::solver::Role;
use crate::words::Words;

/// The version of the JSON that results are written as.
const JSON_VERSION: u32 = 1;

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

/// Runs every variant, and reports all of its launches.
pub(crate) fn solve(scenario: &Scenario) -> Result<Results, Error> {
    let words = Words::default();
    let mut results = Results::before_any_run(scenario);
    for setup in &scenario.setups {
        let report = |launch: Launch, effort: &_| {
            let missing = explain(setup, &launch, effort)?;
            Ok(Results::of_launch(setup, &launch, &missing, &words))
        };
        let run = run(setup, report, &|_| {})?;
        results.warnings.extend(warning_texts(&run));
        for launch in run.launches {
            results.extend(launch);
        }
    }
    Ok(results)
}

impl Results {
    /// With no shot, and the warnings of the scenario itself.
    pub(crate) fn before_any_run(scenario: &Scenario) -> Self {
        Self { warnings: scenario.warnings.clone(), ..Self::empty() }
    }

    pub(crate) fn empty() -> Self {
        Self { version: JSON_VERSION, shots: Vec::new(), unsolved: Vec::new(), warnings: Vec::new() }
    }

    /// One launch's shots, and those of them that are `missing`.
    pub(crate) fn of_launch(setup: &Setup, launch: &Launch, missing: &[NoShot], words: &Words) -> Self {
        let unsolved = |missing: &NoShot| Unsolved {
            variant: setup.variant.clone(),
            fired_at: launch.time,
            role: missing.role,
            reason: reason_text(words, missing.reason, &setup.world.unit),
            speed_needed: missing.speed_needed,
        };
        Self {
            shots: launch.shots.iter().map(|shot| Shot::new(setup, launch, shot)).collect(),
            unsolved: missing.iter().map(unsolved).collect(),
            ..Self::empty()
        }
    }

    pub(crate) fn extend(&mut self, more: Self) {
        self.shots.extend(more.shots);
        self.unsolved.extend(more.unsolved);
        self.warnings.extend(more.warnings);
    }
}

impl Shot {
    fn new(setup: &Setup, launch: &Launch, shot: &FiredShot) -> Self {
        let aim = &shot.aim;
        Self {
            variant: setup.variant.clone(),
            fired_at: launch.time,
            role: shot.role,
            arc: if aim.is_high { "high" } else { "low" },
            pitch_deg: aim.pitch_deg(),
            yaw_deg: aim.yaw_deg(),
            speed: aim.barrel.length(),
            flight_time: aim.flight_time,
            velocity: setup.world.axes.components(aim.velocity),
            aim_point: setup.world.axes.components(aim.point),
            aim_error: shot.aim_error,
            miss: shot.approach.distance,
            outcome: shot.outcome,
        }
    }
}
