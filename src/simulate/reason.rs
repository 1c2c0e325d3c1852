//! Why a launch has no shot, and the speed that would give it one.

use super::effort::Effort;
use super::errors::{prediction_has_no_value, target_has_no_value};
use super::launch::{FailedRole, Launch};
use crate::diagnostic::Error;
use crate::motion::State;
use crate::predict::Belief;
use crate::scenario::Setup;
use crate::solver::{Breach, Failure, Fixed, Method, Role, Solver};

/// How many times a prediction is looked at, to find whether it has no value somewhere.
const PROBES: u32 = 256;

/// A shot that was asked for and does not exist.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NoShot {
    pub role: Role,
    pub reason: Reason,
    /// The least speed that would hit, when speed is what is lacking.
    pub speed_needed: Option<f64>,
}

/// Why there is no shot. Times are seconds after the launch, and `horizon` is the longest flight that was tried.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reason {
    /// The weapon has no second arc.
    NoLob,
    /// The search reached its bound on work.
    WorkLimit,
    /// The prediction has no value at this time.
    NoPrediction {
        time: f64,
    },
    OnlyOneIntercept {
        horizon: f64,
    },
    /// The one intercept is at the edge of the weapon's reach.
    ArcsMerge,
    /// Stepping made no guess that was later than its shot's arrival.
    NeverSooner {
        horizon: f64,
    },
    AimPointAtWeapon,
    TargetAtWeapon,
    /// `solver.lead` puts the aim point out of range.
    LeadOutOfRange,
    /// An approximate method's first guess, which is the target's present position, is out of range.
    OutOfRangeAtLaunch,
    /// A later guess is out of range.
    GuessOutOfRange {
        guess: f64,
    },
    /// No speed reaches the target at this fixed pitch, in radians.
    PitchCannotReach {
        pitch: f64,
        horizon: f64,
    },
    /// No speed overcomes the drag in this fixed time.
    TooMuchDrag {
        flight_time: f64,
    },
    /// No speed gets there in this fixed time, and drag may not be why.
    NoSpeedArrives {
        flight_time: f64,
    },
    /// No shot that peaks at this coordinate on the up axis comes down on the target.
    ApexCannotReach {
        apex: f64,
    },
    /// A weapon that has any speed cannot reach.
    NoSpeedReaches {
        horizon: f64,
    },
    /// The shot is outside `pitch_range`.
    Pitch(Breach),
    /// It is outside `arrival_range`.
    Arrival(Breach),
    /// Only a clear shot is wanted, and this one is not.
    Stopped {
        time: f64,
    },
    /// The program that aims chose not to fire.
    HeldFire,
    /// A weapon of fixed speed cannot reach. If only the prediction is out of range, the true target
    /// may be in range all along, and then the predictor is what needs mending.
    OutOfRange {
        as_predicted: bool,
        shortfall: Shortfall,
    },
}

/// What is known of the speed that an unreachable target needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shortfall {
    /// `within` is the scenario's own `max_time`, if it has one.
    Speed {
        needed: f64,
        available: f64,
        within: Option<f64>,
    },
    /// The search for the speed reached its bound on work.
    Unknown,
    NoSpeedHelps {
        horizon: f64,
    },
}

/// One entry for each role that has no shot. This can cost more than the launch did, so scores skip it.
pub(crate) fn explain(setup: &Setup, launch: &Launch, effort: &Effort) -> Result<Vec<NoShot>, Error> {
    let inquiry = Inquiry { setup, launch, effort };
    let mut explained: Vec<NoShot> = Vec::new();
    let mut previous = None;
    for &failed in &launch.failures {
        explained.push(match explained.last() {
            Some(&last) if previous == Some(failed.failure) => NoShot { role: failed.role, ..last },
            _ => inquiry.explain(failed)?,
        });
        previous = Some(failed.failure);
    }
    Ok(explained)
}

struct Inquiry<'a> {
    setup: &'a Setup,
    launch: &'a Launch,
    effort: &'a Effort,
}

impl Inquiry<'_> {
    fn explain(&self, FailedRole { role, failure }: FailedRole) -> Result<NoShot, Error> {
        let because = |reason| Ok(NoShot { role, reason, speed_needed: None });
        let solver = self.launch.solver(self.setup);
        let horizon = solver.horizon;
        if failure.is_of_the_search() {
            if self.launch.gave_up {
                return because(Reason::WorkLimit);
            }
            if let Some(time) = self.first_undefined(horizon) {
                if failure == Failure::NoIntercept {
                    return Err(self.no_value(time));
                }
                return because(Reason::NoPrediction { time });
            }
        }
        match failure {
            Failure::NoLob => because(Reason::NoLob),
            Failure::HeldFire => because(Reason::HeldFire),
            Failure::Pitch(breach) => Ok(self.outside_limits(role, Reason::Pitch(breach), &solver)),
            Failure::Arrival(breach) => Ok(self.outside_limits(role, Reason::Arrival(breach), &solver)),
            Failure::AboveApex { height } => because(self.apex_cannot_reach(height)),
            Failure::Stopped { time } => because(Reason::Stopped { time }),
            Failure::OnlyOneIntercept if self.is_at_maximum_range(&solver) => because(Reason::ArcsMerge),
            Failure::OnlyOneIntercept => because(Reason::OnlyOneIntercept { horizon }),
            Failure::NeverSooner => because(Reason::NeverSooner { horizon }),
            Failure::OutOfRange { guess } => Ok(self.guess_out_of_range(role, guess, &solver)),
            Failure::NoIntercept => Ok(self.out_of_reach(role, &solver)),
        }
    }

    /// Where the limits leave no shot at all, more speed may bring one within them.
    fn outside_limits(&self, role: Role, reason: Reason, solver: &Solver<'_>) -> NoShot {
        let speed_needed =
            if self.launch.shots.is_empty() && role != Role::Given { self.least_speed(solver) } else { None };
        NoShot { role, reason, speed_needed }
    }

    fn apex_cannot_reach(&self, height: f64) -> Reason {
        Reason::ApexCannotReach { apex: self.setup.world.axes.coordinate(height) }
    }

    fn is_at_maximum_range(&self, solver: &Solver<'_>) -> bool {
        let only = solver.optimal_and_lob().optimal;
        let touches = only.is_some_and(|aim| solver.only_touches(aim.flight_time));
        self.effort.add_work(solver.work());
        touches
    }

    /// The earliest of the probed times at which the prediction has no value. Probes are closest near the launch.
    fn first_undefined(&self, horizon: f64) -> Option<f64> {
        let mut times = (1..=PROBES).map(|probe| horizon * (f64::from(probe) / f64::from(PROBES)).powi(2));
        times.find(|&t| self.launch.predicted_position(t).is_nan())
    }

    fn no_value(&self, ahead: f64) -> Error {
        if self.is_perfect() {
            target_has_no_value(self.setup, self.launch.time + ahead)
        } else {
            prediction_has_no_value(self.setup, self.launch.index, ahead)
        }
    }

    fn guess_out_of_range(&self, role: Role, guess: f64, solver: &Solver<'_>) -> NoShot {
        let point = self.launch.predicted_position(guess);
        if point == self.launch.origin {
            return NoShot { role, reason: Reason::AimPointAtWeapon, speed_needed: None };
        }
        let is_exact = self.setup.solver.method == Method::Exact;
        let reason = if is_exact {
            Reason::LeadOutOfRange
        } else if guess == 0.0 {
            Reason::OutOfRangeAtLaunch
        } else {
            Reason::GuessOutOfRange { guess }
        };
        // A faster shot would make other guesses, so only the first one's need is known.
        let speed_needed = if guess == 0.0 {
            let max_time = if is_exact { self.setup.solver.max_time } else { None };
            self.least_speed(&Solver::new(solver.weapon, &State::at_rest(point), max_time))
        } else {
            None
        };
        NoShot { role, reason, speed_needed }
    }

    fn out_of_reach(&self, role: Role, solver: &Solver<'_>) -> NoShot {
        let horizon = solver.horizon;
        let speed_needed = self.least_speed(solver);
        let reason = match solver.weapon.fixed {
            Fixed::Pitch(pitch) => Reason::PitchCannotReach { pitch, horizon },
            Fixed::FlightTime(flight_time)
                if solver.weapon.flight.is_driven() || solver.weapon.flight.barrel > 0.0 =>
            {
                Reason::NoSpeedArrives { flight_time }
            }
            Fixed::FlightTime(flight_time) => Reason::TooMuchDrag { flight_time },
            Fixed::Apex(height) => self.apex_cannot_reach(height),
            Fixed::LeastSpeed | Fixed::Arrival(_) => Reason::NoSpeedReaches { horizon },
            Fixed::Speed(_) if self.launch.predicted_position(0.0) == self.launch.origin => {
                Reason::TargetAtWeapon
            }
            Fixed::Speed(available) => {
                let shortfall = match speed_needed {
                    Some(needed) => {
                        Shortfall::Speed { needed, available, within: self.setup.solver.max_time }
                    }
                    None if solver.gave_up() => Shortfall::Unknown,
                    None => Shortfall::NoSpeedHelps { horizon },
                };
                Reason::OutOfRange { as_predicted: !self.is_perfect(), shortfall }
            }
        };
        NoShot { role, reason, speed_needed }
    }

    fn least_speed(&self, solver: &Solver<'_>) -> Option<f64> {
        let speed = solver.least_speed();
        self.effort.add_work(solver.work());
        speed
    }

    fn is_perfect(&self) -> bool {
        matches!(self.setup.predictor.belief, Belief::Perfect)
    }
}
