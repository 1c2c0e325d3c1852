//! One run of a score, and the little that is kept of it.

use super::progress::Progress;
use crate::diagnostic::Error;
use crate::report::warning_texts;
use crate::scenario::Setup;
use crate::simulate::{Effort, Launch, Outcome, Supervision, run};
use crate::solver::Role;

pub(super) struct Trial {
    launches: Vec<LaunchSummary>,
    pub warnings: Vec<String>,
}

struct LaunchSummary {
    /// The optimal, or the given shot.
    first: Option<ShotSummary>,
    lob: Option<ShotSummary>,
}

#[derive(Clone, Copy)]
pub(super) struct ShotSummary {
    /// The index of its launch.
    pub launch: usize,
    pub outcome: Outcome,
    pub flight_time: f64,
    pub radius: f64,
    pub miss: f64,
    pub lead_error: f64,
    pub prediction_error: f64,
}

impl Trial {
    pub fn run(setup: &Setup, progress: &dyn Progress, total: &Effort) -> Result<Self, Error> {
        let summarise = |launch, _: &_| {
            Ok(LaunchSummary {
                first: ShotSummary::of(
                    setup,
                    &launch,
                    if setup.is_given() { Role::Given } else { Role::Optimal },
                ),
                lob: ShotSummary::of(setup, &launch, Role::Lob),
            })
        };
        let run = run(
            setup,
            summarise,
            Supervision { progress: &|done| progress.done(done), ..Supervision::within(total) },
        )?;
        Ok(Self { warnings: warning_texts(&run), launches: run.launches })
    }

    /// Each launch's shot of this role, if it has one.
    pub fn shots(&self, role: Role) -> impl Iterator<Item = Option<ShotSummary>> {
        self.launches.iter().map(move |launch| if role == Role::Lob { launch.lob } else { launch.first })
    }

    pub fn hit_rate(&self, role: Role) -> f64 {
        let hits = self.shots(role).flatten().filter(|shot| shot.outcome == Outcome::Hit).count();
        hits as f64 / self.launches.len() as f64
    }
}

impl ShotSummary {
    fn of(setup: &Setup, launch: &Launch, role: Role) -> Option<Self> {
        let shot = launch.counted_shot(setup, role)?;
        Some(Self {
            launch: launch.index,
            outcome: shot.outcome,
            flight_time: shot.aim.flight_time,
            radius: launch.radius,
            miss: shot.approach.distance,
            lead_error: shot.lead_error,
            prediction_error: launch.prediction_error(shot.aim.flight_time),
        })
    }
}
