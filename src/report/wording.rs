//! A run's reasons and warnings, in words.

use crate::scenario::Setup;
use crate::simulate::{Reason, Run, Shortfall, Warning, of_variant, work_limit_reached};
use crate::solver::Breach;
use crate::text::{counted, seconds};
use crate::words::{Phrase, Words};

/// Why there is no shot. Figures say this too, so it comes from [`Words`].
pub(crate) fn reason_text(words: &Words, reason: Reason, unit: &str) -> String {
    let with_time = |phrase, time: f64| words.fill(phrase, &[("time", &words.seconds(time))]);
    match reason {
        Reason::NoLob => words.say(Phrase::NoLob),
        Reason::HeldFire => words.say(Phrase::HeldFire),
        Reason::WorkLimit => words.say(Phrase::WorkLimit),
        Reason::NoPrediction { time } => with_time(Phrase::NoPrediction, time),
        Reason::OnlyOneIntercept { horizon } => with_time(Phrase::OnlyOneIntercept, horizon),
        Reason::ArcsMerge => words.say(Phrase::ArcsMerge),
        Reason::NeverSooner { horizon } => with_time(Phrase::NeverSooner, horizon),
        Reason::AimPointAtWeapon => words.say(Phrase::AimPointAtWeapon),
        Reason::TargetAtWeapon => words.say(Phrase::TargetAtWeapon),
        Reason::LeadOutOfRange => words.say(Phrase::LeadOutOfRange),
        Reason::OutOfRangeAtLaunch => words.say(Phrase::OutOfRangeAtLaunch),
        Reason::GuessOutOfRange { guess } => with_time(Phrase::GuessOutOfRange, guess),
        Reason::PitchCannotReach { pitch, horizon } => words.fill(
            Phrase::PitchCannotReach,
            &[("pitch", &words.degrees(pitch.to_degrees(), 1)), ("time", &words.seconds(horizon))],
        ),
        Reason::TooMuchDrag { flight_time } => with_time(Phrase::TooMuchDrag, flight_time),
        Reason::NoSpeedArrives { flight_time } => with_time(Phrase::NoSpeedArrives, flight_time),
        Reason::ApexCannotReach { apex } => {
            words.fill(Phrase::ApexCannotReach, &[("length", &words.with_unit(&words.signed(apex), unit))])
        }
        Reason::NoSpeedReaches { horizon } => with_time(Phrase::NoSpeedReaches, horizon),
        Reason::Pitch(breach) => outside(words, Phrase::PitchOutside, breach),
        Reason::Arrival(breach) => outside(words, Phrase::ArrivalOutside, breach),
        Reason::Stopped { time } => with_time(Phrase::WouldBeStopped, time),
        Reason::OutOfRange { as_predicted, shortfall } => out_of_range(words, as_predicted, shortfall, unit),
    }
}

/// The angle has enough decimals to be seen to be outside its range.
fn outside(words: &Words, phrase: Phrase, Breach { degrees, range }: Breach) -> String {
    let excess = (range.low - degrees).max(degrees - range.high);
    let decimals = (-excess.log10()).ceil().max(1.0) as usize;
    let [low, high] = [range.low, range.high].map(|end| words.signed(end));
    words.fill(phrase, &[("pitch", &words.angle(degrees, decimals)), ("low", &low), ("high", &high)])
}

fn out_of_range(words: &Words, as_predicted: bool, shortfall: Shortfall, unit: &str) -> String {
    let mut range = match shortfall {
        Shortfall::Speed { within: Some(time), .. } => {
            words.fill(Phrase::OutOfRangeWithin, &[("time", &words.seconds(time))])
        }
        _ => words.say(Phrase::OutOfRange),
    };
    if as_predicted {
        range = words.fill(Phrase::AsPredicted, &[("range", &range)]);
    }
    match shortfall {
        Shortfall::Speed { needed, available, .. } => words.fill(
            Phrase::NeedsSpeed,
            &[
                ("range", &range),
                ("needed", &words.at_least(needed)),
                ("unit", unit),
                ("speed", &words.trimmed(available)),
            ],
        ),
        Shortfall::Unknown => words.fill(Phrase::NeedsUnknownSpeed, &[("range", &range)]),
        Shortfall::NoSpeedHelps { horizon } => {
            words.fill(Phrase::NoSpeedHelps, &[("range", &range), ("time", &words.seconds(horizon))])
        }
    }
}

/// A run's warnings. They are for the author and never drawn, so they are in English like any other message.
pub(crate) fn warning_texts<T>(run: &Run<'_, T>) -> Vec<String> {
    run.warnings.iter().map(|&warning| warning_text(warning, run.setup)).collect()
}

fn warning_text(warning: Warning, setup: &Setup) -> String {
    let variant = of_variant(setup);
    let of_all = |launches: usize| format!("{launches} of {} launches", setup.fire.count);
    match warning {
        Warning::WorkLimit { launches } => {
            work_limit_reached(setup, &counted(launches, "launch", "launches"))
        }
        Warning::Doubt { launches } => format!(
            "the search{variant} came to shots that it could not aim in {}, \
             so intercepts may be missing; weaker `lift` or `thrust`, or a lower `solver.max_time`, is easier on it",
            of_all(launches),
        ),
        Warning::RecordingEnds { at, late_launches } => format!(
            "the track{variant} ends at {}, too soon for {}; the target then stands still",
            seconds(at),
            of_all(late_launches),
        ),
        Warning::NoisyRows { launches } => format!(
            "the track{variant} is too noisy or sparse to give its {} in {}: \
             the estimate's error is enough to miss by",
            if setup.predictor.derivatives < 2 { "velocity" } else { "acceleration" },
            of_all(launches),
        ),
        Warning::StillFlying { launches } => format!(
            "the shot{variant} has not landed by `solver.max_time` in {}, so its results are of that moment",
            of_all(launches),
        ),
        Warning::LooseCurve { launches } => format!(
            "the command's path{variant} turns too sharply between its `times` in {}: \
             the curve that joins its positions may be off by enough to miss",
            of_all(launches),
        ),
    }
}

/// Adds the warnings of one more run. A sweep could repeat one for thousands of points, so the list is cut short.
pub(crate) fn add_warnings(warnings: &mut Vec<String>, more: Vec<String>, setup: &Setup) {
    const MOST_IN_A_SWEEP: usize = 10;
    const CUT_SHORT: &str = "more points of the sweep have warnings, which are not listed";
    for warning in more {
        let is_surplus = setup.point.is_some() && warnings.len() >= MOST_IN_A_SWEEP;
        let warning = if is_surplus { CUT_SHORT.into() } else { warning };
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
}
