//! The bounds on a whole run. Each launch has a bound of its own, but 100,000 launches that each stay
//! just under it would still take hours.

use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::aiming::Aimed;
use super::errors::{of_variant, work_limit_reached};
use super::launch::Launch;
use crate::diagnostic::{Diagnostic, Error};
use crate::scenario::Setup;
use crate::text::counted;

/// After this many searches have reached their bound, the rest would only take as long to say the same.
const MOST_GIVEN_UP: usize = 8;
/// The work of one run, in evaluations of a parabola, is held to a few minutes of one core.
const MOST_WORK: f64 = 4e9;
/// Only `shots = "all"` can reach this, which keeps the results within a few hundred megabytes.
const MOST_SHOTS: f64 = 1e6;
/// The share of a bound that is used up before the rest of the run is judged by its pace.
const TRIAL_SHARE: f64 = 0.005;
/// Work is counted in units of this many evaluations, so that its bound fits 32 bits.
const WORK_UNIT: usize = 1000;

/// What the launches have used so far. Sums do not depend on the order in which threads add to them.
#[derive(Default)]
pub(crate) struct Effort {
    work: AtomicUsize,
    shots: AtomicUsize,
    given_up: AtomicUsize,
}

impl Effort {
    /// Fires a launch whose aiming has been counted, and counts the rest.
    pub(super) fn fire(&self, setup: &Setup, aimed: Aimed) -> Result<Launch, Error> {
        let had_given_up = aimed.launch.gave_up;
        let launch = aimed.fire(setup)?;
        self.add_work(launch.work);
        self.shots.fetch_add(launch.shots.len(), Relaxed);
        self.given_up.fetch_add(usize::from(launch.gave_up && !had_given_up), Relaxed);
        Ok(launch)
    }

    pub(super) fn add_aiming(&self, aimed: &Aimed) {
        self.add_work(aimed.launch.work);
        self.given_up.fetch_add(usize::from(aimed.launch.gave_up), Relaxed);
    }

    pub(super) fn add_work(&self, evaluations: usize) {
        self.work.fetch_add(evaluations / WORK_UNIT, Relaxed);
    }

    /// How many launches have reached their own bound on work.
    pub(super) fn given_up(&self) -> usize {
        self.given_up.load(Relaxed)
    }

    /// Whether a bound has been passed.
    pub(crate) fn is_spent(&self) -> bool {
        self.given_up() > MOST_GIVEN_UP || self.share_used() > 1.0
    }

    /// The checkpoint at the end of a `batch` that is about to start, in a run of `count` launches.
    pub(super) fn checkpoint(&self, batch: &Range<usize>, count: usize) -> Checkpoint<'_> {
        let is_pace_in_doubt = self.share_used() * count as f64 >= batch.start as f64;
        Checkpoint { effort: self, done: batch.end, count, is_pace_in_doubt }
    }

    /// Whether `all` of the work would pass a bound, at the pace of the part that is `done`.
    pub(crate) fn is_on_course_to_fail(&self, done: usize, all: usize) -> bool {
        let used = self.share_used();
        used > TRIAL_SHARE && used * all as f64 > done as f64
    }

    /// Counts the work and the shots of a part toward the whole.
    pub(crate) fn absorb(&self, part: &Self) {
        self.work.fetch_add(part.work.load(Relaxed), Relaxed);
        self.shots.fetch_add(part.shots.load(Relaxed), Relaxed);
    }

    fn share_used(&self) -> f64 {
        let work = WORK_UNIT as f64 * self.work.load(Relaxed) as f64 / MOST_WORK;
        let shots = self.shots.load(Relaxed) as f64 / MOST_SHOTS;
        work.max(shots)
    }
}

/// Where a run is judged, after a batch. Effort only grows, so a refusal can be certain before the batch is done.
pub(super) struct Checkpoint<'a> {
    effort: &'a Effort,
    done: usize,
    count: usize,
    /// Whether the run had yet to show a pace that is within the bound, when the batch started. The pace is then what
    /// stops the batch and what is blamed first. If two bounds could stop it, the threads would decide which is named.
    is_pace_in_doubt: bool,
}

impl Checkpoint<'_> {
    /// Whether [`check`](Self::check) is sure to fail, so that no more launches need be tried.
    pub fn is_sure_to_fail(&self) -> bool {
        if self.is_pace_in_doubt { self.is_too_costly() } else { self.effort.is_spent() }
    }

    /// Refuses a run that is past a bound, or on course to pass one.
    pub fn check(&self, setup: &Setup) -> Result<(), Error> {
        let blames_pace = self.is_pace_in_doubt && self.is_too_costly();
        if self.effort.given_up() > MOST_GIVEN_UP && !blames_pace {
            let message = work_limit_reached(setup, &format!("more than {MOST_GIVEN_UP} launches"));
            return Err(Diagnostic::new(message).hint("the remaining launches were not tried").into());
        }
        if self.is_too_costly() {
            let launches = counted(self.count, "launch", "launches");
            let message = format!("{launches}{} would pass the limit on work for one run", of_variant(setup));
            let hint = "lower `fire.count`, or make each launch cheaper: fewer shots, fewer steps or a calmer target";
            return Err(Diagnostic::new(message).hint(hint).into());
        }
        Ok(())
    }

    fn is_too_costly(&self) -> bool {
        self.effort.is_on_course_to_fail(self.done, self.count)
    }
}
