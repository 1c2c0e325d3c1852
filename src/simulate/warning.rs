//! What the reader should know before trusting a run.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::aiming::{Aimed, Barrel, Intent};
use super::effort::Effort;
use super::forecast::Forecast;
use super::launch::{FiredShot, Launch};
use crate::scenario::Setup;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Warning {
    /// The search reached its bound on work in this many launches.
    WorkLimit { launches: usize },
    /// In this many, it came to shots that it could not aim.
    Doubt { launches: usize },
    /// The recording ends too soon for this many launches. The target then stands still, and easy
    /// hits on it would flatter any predictor.
    RecordingEnds { at: f64, late_launches: usize },
    /// In this many launches, the error of the state that was estimated from a track is enough to miss by.
    NoisyRows { launches: usize },
    /// In this many, the joining of a command's positions is.
    LooseCurve { launches: usize },
    /// In this many, a shot with no target had not landed when it was no longer followed.
    StillFlying { launches: usize },
}

/// Counts the launches that there is something to say of.
#[derive(Default)]
pub(super) struct Tally {
    noisy_rows: AtomicUsize,
    loose_curves: AtomicUsize,
    still_flying: AtomicUsize,
    in_doubt: AtomicUsize,
}

impl Tally {
    pub fn add_launch(&self, launch: &Launch) {
        self.in_doubt.fetch_add(usize::from(launch.is_in_doubt && !launch.gave_up), Relaxed);
        self.still_flying
            .fetch_add(usize::from(launch.shots.iter().any(FiredShot::is_still_flying)), Relaxed);
    }

    /// Counts a forecast that may be off by more than the radius, through no fault of the predictor.
    pub fn add_forecast(&self, setup: &Setup, aimed: &Aimed, forecast: &Forecast) {
        let could_miss = |error: &dyn Fn(f64) -> f64| {
            let misses = |barrel: &Barrel| match barrel.intent {
                Intent::Solved(aim) => error(aim.flight_time) > aimed.launch.radius,
                Intent::Given(_) => false,
            };
            usize::from(aimed.barrels.iter().any(misses))
        };
        let derivatives = setup.predictor.derivatives;
        self.noisy_rows
            .fetch_add(could_miss(&|ahead| forecast.state_error.after(ahead, derivatives)), Relaxed);
        self.loose_curves.fetch_add(could_miss(&|ahead| forecast.joining_error(ahead)), Relaxed);
    }

    pub fn into_warnings(self, setup: &Setup, effort: &Effort) -> Vec<Warning> {
        let some = |launches: usize| (launches > 0).then_some(launches);
        let warnings = [
            some(effort.given_up()).map(|launches| Warning::WorkLimit { launches }),
            some(self.in_doubt.into_inner()).map(|launches| Warning::Doubt { launches }),
            recording_ends(setup),
            some(self.noisy_rows.into_inner()).map(|launches| Warning::NoisyRows { launches }),
            some(self.loose_curves.into_inner()).map(|launches| Warning::LooseCurve { launches }),
            some(self.still_flying.into_inner()).map(|launches| Warning::StillFlying { launches }),
        ];
        warnings.into_iter().flatten().collect()
    }
}

fn recording_ends(setup: &Setup) -> Option<Warning> {
    let target = setup.target.as_ref()?;
    let end = target.subject.recording()?.duration();
    let last_position = target.motion().path().position(end);
    let arrives_late = |time: &f64| time + setup.weapon_at(*time).typical_time(last_position) > end;
    let late_launches = setup.fire.times().filter(arrives_late).count();
    (late_launches > 0).then_some(Warning::RecordingEnds { at: end, late_launches })
}
