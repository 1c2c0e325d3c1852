//! Every shot's aim and outcome, as `lobshot solve` reports them.

use serde::Serialize;

use super::wording::{add_warnings, reason_text, warning_texts};
use crate::diagnostic::Error;
use crate::scenario::{Scenario, Setup, SweepPoint};
use crate::simulate::{
    Effort, FiredShot, Launch, NoShot, Outcome, Supervision, across, explain, nearest_exact, run,
};
use crate::solver::Role;
use crate::spec::Plotted;
use crate::words::Words;

/// The version of the JSON that results are written as.
const JSON_VERSION: u32 = 1;

/// The shots of a scenario. Serialized, this is the output of `lobshot solve --json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Results {
    version: u32,
    /// In order of variant, point of the sweep, launch, then flight time.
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
    /// The swept values, if the scenario has a sweep.
    pub sweep: Option<SweepPoint>,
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
    /// The level distance from the launch to the aim point.
    pub range: f64,
    /// Its greatest height until `flight_time`, as a coordinate on the up axis.
    pub apex: f64,
    /// Its speed in the world at `flight_time`.
    pub arrival_speed: f64,
    /// The angle above level at which it is then moving. Below 0 is descending.
    pub arrival_pitch_deg: f64,
    /// For a given aim at a target that can be hit: its pitch less that of the nearest exact shot.
    pub pitch_error_deg: Option<f64>,
    /// The same for its yaw.
    pub yaw_error_deg: Option<f64>,
}

/// A shot that does not exist, and why.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Unsolved {
    /// The variant's name, if the scenario has variants.
    pub variant: Option<String>,
    /// The swept values, if the scenario has a sweep.
    pub sweep: Option<SweepPoint>,
    /// The time of the launch.
    pub fired_at: f64,
    /// Which shot was asked for.
    pub role: Role,
    /// For people to read; its wording may change.
    pub reason: String,
    /// The least speed that would hit, when speed is what is lacking.
    pub speed_needed: Option<f64>,
    /// How many of the results' shots come before it, for a table that has both.
    #[serde(skip)]
    pub(crate) shots_before: usize,
}

/// Runs every variant, and reports all of its launches.
pub(crate) fn solve(scenario: &Scenario) -> Result<Results, Error> {
    let words = Words::default();
    let solve_one = |setup: &Setup, total: &Effort| {
        let report = |launch: Launch, effort: &_| {
            let missing = explain(setup, &launch, effort)?;
            Ok(Results::of_launch(setup, &launch, &missing, &words, effort))
        };
        let run = run(setup, report, Supervision::within(total))?;
        Ok((warning_texts(&run), run.launches))
    };
    let runs = across(&scenario.setups, scenario.sweep.as_ref(), solve_one)?;
    let mut results = Results::before_any_run(scenario);
    for ((warnings, launches), setup) in runs.into_iter().zip(&scenario.setups) {
        add_warnings(&mut results.warnings, warnings, setup);
        launches.into_iter().for_each(|launch| results.extend(launch, setup));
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
    pub(crate) fn of_launch(
        setup: &Setup,
        launch: &Launch,
        missing: &[NoShot],
        words: &Words,
        effort: &Effort,
    ) -> Self {
        let unsolved = |missing: &NoShot| Unsolved {
            variant: setup.variant.clone(),
            sweep: setup.point.clone(),
            fired_at: launch.time,
            role: missing.role,
            reason: reason_text(words, missing.reason, &setup.world.unit),
            speed_needed: missing.speed_needed,
            shots_before: if missing.role == Role::Optimal { 0 } else { launch.shots.len() },
        };
        Self {
            shots: launch.shots.iter().map(|shot| Shot::new(setup, launch, shot, effort)).collect(),
            unsolved: missing.iter().map(unsolved).collect(),
            ..Self::empty()
        }
    }

    /// Adds results of `setup`, which come after these.
    pub(crate) fn extend(&mut self, more: Self, setup: &Setup) {
        let later = |unsolved: Unsolved| Unsolved {
            shots_before: self.shots.len() + unsolved.shots_before,
            ..unsolved
        };
        self.unsolved.extend(more.unsolved.into_iter().map(later));
        self.shots.extend(more.shots);
        add_warnings(&mut self.warnings, more.warnings, setup);
    }
}

impl Shot {
    pub(crate) fn new(setup: &Setup, launch: &Launch, shot: &FiredShot, effort: &Effort) -> Self {
        let aim = &shot.aim;
        let axes = setup.world.axes;
        let arrival = &shot.arrival;
        let exact = nearest_exact(setup, launch, shot, effort);
        let shortest_turn = |degrees: f64| (degrees + 180.0).rem_euclid(360.0) - 180.0;
        Self {
            variant: setup.variant.clone(),
            sweep: setup.point.clone(),
            fired_at: launch.time,
            role: shot.role,
            arc: if aim.is_high { "high" } else { "low" },
            pitch_deg: aim.pitch_deg(),
            yaw_deg: aim.yaw_deg(),
            speed: aim.speed(),
            flight_time: aim.flight_time,
            velocity: axes.components(aim.velocity),
            aim_point: axes.components(aim.point),
            aim_error: shot.aim_error,
            miss: shot.approach.distance,
            outcome: shot.outcome,
            range: launch.range(shot),
            apex: axes.coordinate(arrival.apex),
            arrival_speed: arrival.velocity.length(),
            arrival_pitch_deg: axes.pitch(arrival.velocity),
            pitch_error_deg: exact.map(|exact| aim.pitch_deg() - exact.pitch_deg()),
            yaw_error_deg: exact.map(|exact| shortest_turn(aim.yaw_deg() - exact.yaw_deg())),
        }
    }

    /// One of its numbers, if it has that. Alone, its hit rate is 0 or 1.
    pub(crate) fn number(&self, name: Plotted) -> Option<f64> {
        Some(match name {
            Plotted::PitchDeg => self.pitch_deg,
            Plotted::YawDeg => self.yaw_deg,
            Plotted::Speed => self.speed,
            Plotted::FiredAt => self.fired_at,
            Plotted::FlightTime => self.flight_time,
            Plotted::Range => self.range,
            Plotted::Apex => self.apex,
            Plotted::ArrivalSpeed => self.arrival_speed,
            Plotted::ArrivalPitchDeg => self.arrival_pitch_deg,
            Plotted::AimError => self.aim_error,
            Plotted::Miss => self.miss,
            Plotted::PitchErrorDeg => self.pitch_error_deg?,
            Plotted::YawErrorDeg => self.yaw_error_deg?,
            Plotted::HitRate => f64::from(self.outcome == Outcome::Hit),
        })
    }
}
