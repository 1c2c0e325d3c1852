//! What became of the shots, for the legend and the alternative text.

use crate::figure::context::{Context, series_of};
use crate::figure::marks::{Glyph, LegendEntry, Swatch};
use crate::figure::replay::Replay;
use crate::motion::Axes;
use crate::report::reason_text;
use crate::scenario::Setup;
use crate::simulate::{FiredShot, NoShot, Obstruction, Outcome};
use crate::solver::Role;
use crate::words::{Phrase, SEPARATOR, Words};

/// The lead is blamed for a miss if it is at least this share of the error in the aim.
const LEAD_SHARE: f64 = 0.8;

/// What became of one role's shots or, with no role, why no role has any.
struct Verdict {
    role: Option<Role>,
    text: String,
}

#[derive(Clone, Copy)]
pub(crate) enum Lead {
    TooFar,
    TooLittle,
}

/// An entry for each role. Without `names`, the swatch alone says which role it is.
pub(crate) fn outcome_entries(words: &Words, replay: &Replay<'_>, names: bool) -> Vec<LegendEntry> {
    let entry = |verdict: Verdict| {
        let entry = match verdict.role {
            Some(role) if names => role_entry(words, role),
            Some(role) => LegendEntry { name: String::new(), ..role_entry(words, role) },
            None => LegendEntry::new(Swatch::None, words.say(Phrase::NoShotBecause)),
        };
        entry.with_detail(verdict.text)
    };
    verdicts(words, replay).into_iter().map(entry).collect()
}

/// An entry for each role that any variant has a shot of.
pub(crate) fn fired_roles(context: Context<'_>) -> Vec<LegendEntry> {
    let is_fired =
        |role: &Role| context.replays.iter().flat_map(Replay::played_shots).any(|shot| shot.role == *role);
    let roles = [Role::Optimal, Role::Lob, Role::Other].into_iter().filter(is_fired);
    roles.map(|role| role_entry(context.words, role)).collect()
}

/// The figure in words, for readers who cannot see it.
pub(crate) fn description(Context { words, replays, .. }: Context<'_>) -> String {
    let mut sentences = Vec::new();
    for replay in replays {
        if let Some(name) = &replay.setup().variant {
            sentences.push(words.fill(Phrase::VariantSentence, &[("name", name)]));
        }
        for verdict in verdicts(words, replay) {
            let name = words.say(verdict.role.map_or(Phrase::NoShot, role_name));
            let outcome = verdict.text.replace(SEPARATOR, &words.say(Phrase::Comma));
            sentences.push(words.fill(Phrase::OutcomeSentence, &[("name", &name), ("outcome", &outcome)]));
        }
    }
    sentences.join(" ")
}

/// How many of all the launches hit with a role's shot.
pub(crate) fn hit_count(words: &Words, replay: &Replay<'_>, role: Role) -> String {
    let hits = replay.hits(role).to_string();
    words.fill(Phrase::HitCount, &[("hits", &hits), ("count", &replay.launches().len().to_string())])
}

/// How a shot was led, where wrong lead is most of why it missed.
pub(crate) fn wrong_lead(shot: &FiredShot) -> Option<Lead> {
    if shot.outcome == Outcome::Miss && shot.lead_error.abs() > LEAD_SHARE * shot.aim_error {
        Some(if shot.lead_error > 0.0 { Lead::TooFar } else { Lead::TooLittle })
    } else {
        None
    }
}

fn role_entry(words: &Words, role: Role) -> LegendEntry {
    LegendEntry::new(Swatch::Glyph(Glyph::Shot, series_of(role)), words.say(role_name(role)))
}

fn role_name(role: Role) -> Phrase {
    match role {
        Role::Optimal => Phrase::Optimal,
        Role::Lob => Phrase::Lob,
        Role::Other => Phrase::Other,
    }
}

fn verdicts(words: &Words, replay: &Replay<'_>) -> Vec<Verdict> {
    if let Some(text) = shared_reason(words, replay) {
        return vec![Verdict { role: None, text }];
    }
    let of_role = |&role: &Role| Verdict { role: Some(role), text: role_verdict(words, replay, role) };
    let mut verdicts: Vec<Verdict> = replay.setup().solver.roles.iter().map(of_role).collect();
    let others = replay.played_shots().filter(|shot| shot.role == Role::Other).count();
    if others > 0 {
        let text = words.counted(others, Phrase::OneMoreIntercept, Phrase::MoreIntercepts);
        verdicts.push(Verdict { role: Some(Role::Other), text });
    }
    verdicts
}

/// Where nothing is fired, the one reason that is given for all roles.
fn shared_reason(words: &Words, replay: &Replay<'_>) -> Option<String> {
    if replay.played_shots().next().is_some() {
        return None;
    }
    let first = replay.missing().next()?;
    let text = reason(words, replay, first);
    if replay.played().len() > 1 {
        Some(words.fill(Phrase::AtFirstLaunch, &[("reason", &text)]))
    } else if replay.missing().all(|other| reason(words, replay, other) == text) {
        Some(text)
    } else {
        None
    }
}

fn reason(words: &Words, replay: &Replay<'_>, missing: &NoShot) -> String {
    reason_text(words, missing.reason, &replay.setup().world.unit)
}

fn role_verdict(words: &Words, replay: &Replay<'_>, role: Role) -> String {
    let mut parts = Vec::new();
    if replay.launches().len() > 1 {
        parts.push(hit_count(words, replay, role));
    }
    if replay.played().len() > 1 {
        let missing = replay.missing().filter(|missing| missing.role == role).count();
        if missing > 0 {
            parts.push(words.fill(Phrase::UnsolvedCount, &[("count", &missing.to_string())]));
        }
    } else if replay.launches().len() > 1 {
        parts.push(words.fill(Phrase::ThisLaunch, &[("outcome", &single_verdict(words, replay, role))]));
    } else {
        parts.push(single_verdict(words, replay, role));
    }
    parts.join(SEPARATOR)
}

/// What became of a role's shot in the one launch that is played.
fn single_verdict(words: &Words, replay: &Replay<'_>, role: Role) -> String {
    let setup = replay.setup();
    if let Some(shot) = replay.played()[0].shot(role) {
        return [aim(words, setup, shot), outcome(words, setup, shot)].join(SEPARATOR);
    }
    let missing = replay.missing().filter(|missing| missing.role == role);
    missing
        .map(|missing| words.fill(Phrase::NoneBecause, &[("reason", &reason(words, replay, missing))]))
        .collect()
}

/// The barrel's angles, and the speed if that was solved for.
fn aim(words: &Words, setup: &Setup, shot: &FiredShot) -> String {
    let yaw = words.angle(shot.aim.yaw_deg(), 1);
    let angles = if setup.world.axes == Axes::Plane {
        words.angle(shot.aim.pitch_deg(), 2)
    } else if setup.weapon.flight.is_faked() {
        // A faked arc's pitch is only for looks.
        words.fill(Phrase::Yaw, &[("yaw", &yaw)])
    } else {
        words.fill(Phrase::PitchAndYaw, &[("pitch", &words.angle(shot.aim.pitch_deg(), 1)), ("yaw", &yaw)])
    };
    if setup.weapon.speed().is_some() {
        return angles;
    }
    let speed = words.rounded(shot.aim.barrel.length());
    words.fill(Phrase::AnglesAtSpeed, &[("angles", &angles), ("speed", &speed), ("unit", &setup.world.unit)])
}

fn outcome(words: &Words, setup: &Setup, shot: &FiredShot) -> String {
    let at = |phrase, time: f64| words.fill(phrase, &[("time", &words.seconds(time))]);
    match shot.outcome {
        Outcome::Hit => at(Phrase::HitsAt, shot.approach.time),
        Outcome::Blocked if shot.stop.is_some_and(|stop| stop.by == Obstruction::Ground) => {
            at(Phrase::StoppedByGround, shot.end())
        }
        Outcome::Blocked => at(Phrase::BlockedAt, shot.end()),
        Outcome::Miss => {
            let phrase = match wrong_lead(shot) {
                Some(Lead::TooFar) => Phrase::MissesLedTooFar,
                Some(Lead::TooLittle) => Phrase::MissesLedTooLittle,
                None => Phrase::MissesBy,
            };
            words.fill(phrase, &[("length", &words.length(shot.approach.distance, &setup.world.unit))])
        }
    }
}
