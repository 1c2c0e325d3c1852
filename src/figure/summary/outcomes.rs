//! What became of the shots, for labels, the legend and the alternative text.

use crate::figure::context::{Context, series_of};
use crate::figure::marks::{Glyph, LegendEntry, Swatch, Timing, Wording};
use crate::figure::replay::Replay;
use crate::report::reason_text;
use crate::scenario::Setup;
use crate::simulate::{FiredShot, Launch, NoShot, Outcome};
use crate::solver::{Choice, Role};
use crate::words::{Phrase, SEPARATOR, Words};

/// The lead is blamed for a miss if it is at least this share of the error in the aim.
const LEAD_SHARE: f64 = 0.8;

/// What became of one role's shots, or why no role has any.
struct Verdict {
    name: Phrase,
    text: String,
}

#[derive(Clone, Copy)]
pub(crate) enum Lead {
    TooFar,
    TooLittle,
}

/// Which of a barrel's angles to give. In two dimensions there is only the pitch.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Angles {
    /// The pitch alone and in fewer digits, for where there is little room.
    Rough,
    Pitch,
    Yaw,
    Both,
}

/// What has no path to be said on: the shots that the played launches lack, and how many others they have.
pub(crate) fn lack_entries(words: &Words, replay: &Replay<'_>) -> Vec<LegendEntry> {
    if let Some(reason) = shared_reason(words, replay) {
        let wording = Wording::new(words.say(Phrase::NoShotBecause), reason);
        return vec![LegendEntry::worded(Swatch::None, wording).essential()];
    }
    let mut entries = Vec::new();
    for role in told_roles(replay) {
        let missing = replay.missing_count(role);
        if missing > 0 && replay.played().len() > 1 {
            let count = words.fill(Phrase::UnsolvedCount, &[("count", &missing.to_string())]);
            entries.push(count_entry(words, replay, role, count));
        } else if missing > 0 {
            entries.push(role_entry(words, role, single_verdict(words, replay, role)));
        }
    }
    entries.extend(other_intercepts(words, replay).map(|count| role_entry(words, Role::Other, count)));
    entries
}

/// How many of a volley's shots of a role hit, from when the last of them is over.
pub(crate) fn hit_count_entry(context: Context<'_>, replay: &Replay<'_>, role: Role) -> LegendEntry {
    let ends = replay
        .played()
        .iter()
        .filter_map(|launch| Some(launch.time + launch.counted_shot(replay.setup(), role)?.end()));
    let known = context.clock.at(ends.fold(replay.start, f64::max) - replay.start);
    let entry = count_entry(context.words, replay, role, hit_count(context.words, replay, role));
    let needs_role = context.replays.len() == 1 || !context.has_one_role();
    let wording = if needs_role { entry.wording } else { Wording::plain(entry.wording.detail) };
    LegendEntry::worded(entry.swatch, context.of_variant(replay, wording))
        .timed(Timing::since(known))
        .essential()
}

/// What became of each run, in sentences.
pub(super) fn run_sentences(context: Context<'_>) -> Vec<String> {
    let Context { words, replays, .. } = context;
    let mut sentences = Vec::new();
    for replay in replays {
        if let Some(name) = &context.name(replay) {
            sentences.push(words.fill(Phrase::VariantSentence, &[("name", name)]));
        }
        for verdict in verdicts(words, replay) {
            let name = words.say(verdict.name);
            let outcome = verdict.text.replace(SEPARATOR, &words.say(Phrase::Comma));
            sentences.push(words.fill(Phrase::OutcomeSentence, &[("name", &name), ("outcome", &outcome)]));
        }
    }
    sentences
}

/// How many of all the launches hit with a role's shot.
pub(crate) fn hit_count(words: &Words, replay: &Replay<'_>, role: Role) -> String {
    let hits = replay.hits(role).to_string();
    words.fill(Phrase::HitCount, &[("hits", &hits), ("count", &replay.launches().len().to_string())])
}

/// How a shot was led, where wrong lead is most of why it missed.
pub(crate) fn wrong_lead(shot: &FiredShot) -> Option<Lead> {
    if shot.outcome == Outcome::Miss
        && shot.role != Role::Given
        && shot.lead_error.abs() > LEAD_SHARE * shot.aim_error
    {
        Some(if shot.lead_error > 0.0 { Lead::TooFar } else { Lead::TooLittle })
    } else {
        None
    }
}

fn role_entry(words: &Words, role: Role, detail: String) -> LegendEntry {
    LegendEntry::worded(
        Swatch::Glyph(Glyph::Shot, series_of(role)),
        Wording::new(words.say(role_name(role)), detail),
    )
}

/// The entry for a count of a role's shots over a volley.
fn count_entry(words: &Words, replay: &Replay<'_>, role: Role, count: String) -> LegendEntry {
    let wording = Wording::new(words.say(told_name(replay, role)), count);
    let swatch =
        if is_clear_volley(replay) { Swatch::None } else { Swatch::Glyph(Glyph::Shot, series_of(role)) };
    LegendEntry::worded(swatch, wording)
}

/// Whether it has many launches that each fire one shot of whichever role is clear, so that they are counted as one.
fn is_clear_volley(replay: &Replay<'_>) -> bool {
    replay.setup().solver.choice == Choice::Clear && replay.launches().len() > 1
}

/// The roles that there is something to say of.
fn told_roles(replay: &Replay<'_>) -> Vec<Role> {
    let solver = &replay.setup().solver;
    match replay.played_shots().next() {
        _ if is_clear_volley(replay) => solver.counted_roles().into(),
        Some(shot) if solver.choice == Choice::Clear => vec![shot.role],
        _ => solver.roles.clone(),
    }
}

fn told_name(replay: &Replay<'_>, role: Role) -> Phrase {
    if is_clear_volley(replay) { Phrase::Given } else { role_name(role) }
}

pub(crate) fn role_name(role: Role) -> Phrase {
    match role {
        Role::Optimal => Phrase::Optimal,
        Role::Lob => Phrase::Lob,
        Role::Other => Phrase::Other,
        Role::Given => Phrase::Given,
    }
}

fn verdicts(words: &Words, replay: &Replay<'_>) -> Vec<Verdict> {
    if let Some(text) = shared_reason(words, replay) {
        return vec![Verdict { name: Phrase::NoShot, text }];
    }
    let of_role =
        |role: Role| Verdict { name: told_name(replay, role), text: role_verdict(words, replay, role) };
    let mut verdicts: Vec<Verdict> = told_roles(replay).into_iter().map(of_role).collect();
    verdicts.extend(other_intercepts(words, replay).map(|text| Verdict { name: Phrase::Other, text }));
    verdicts
}

fn other_intercepts(words: &Words, replay: &Replay<'_>) -> Option<String> {
    match replay.played_shots().filter(|shot| shot.role == Role::Other).count() {
        _ if replay.setup().solver.choice == Choice::Clear => None,
        0 => None,
        others => Some(words.counted(others, Phrase::OneMoreIntercept, Phrase::MoreIntercepts)),
    }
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
        let missing = replay.missing_count(role);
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
    if let Some(shot) = replay.played()[0].counted_shot(setup, role) {
        return [aim(words, setup, shot, Angles::Both), outcome(words, setup, &replay.played()[0], shot)]
            .join(SEPARATOR);
    }
    let missing = replay.missing().filter(|missing| missing.role == role);
    missing
        .map(|missing| words.fill(Phrase::NoneBecause, &[("reason", &reason(words, replay, missing))]))
        .collect()
}

/// The barrel's angles, and the speed if that was solved for.
pub(crate) fn aim(words: &Words, setup: &Setup, shot: &FiredShot, angles: Angles) -> String {
    if angles == Angles::Rough {
        let pitch = shot.aim.pitch_deg();
        return words.angle(pitch, if pitch.abs() < 1.0 { 2 } else { 1 });
    }
    let yaw = words.angle(shot.aim.yaw_deg(), 1);
    let angles = if setup.world.axes.is_plane() {
        words.angle(shot.aim.pitch_deg(), 2)
    } else if angles == Angles::Pitch {
        words.angle(shot.aim.pitch_deg(), 1)
    } else if angles == Angles::Yaw || setup.weapon.flight.is_faked() {
        // A faked arc's pitch is only for looks.
        words.fill(Phrase::Yaw, &[("yaw", &yaw)])
    } else {
        words.fill(Phrase::PitchAndYaw, &[("pitch", &words.angle(shot.aim.pitch_deg(), 1)), ("yaw", &yaw)])
    };
    if setup.weapon.speed().is_some() {
        return angles;
    }
    let speed = words.rounded(shot.aim.speed());
    words.fill(Phrase::AnglesAtSpeed, &[("angles", &angles), ("speed", &speed), ("unit", &setup.world.unit)])
}

/// The level distance from a shot's launch to its aim point, with its unit.
pub(crate) fn range(words: &Words, setup: &Setup, launch: &Launch, shot: &FiredShot) -> String {
    words.length(launch.range(shot), &setup.world.unit)
}

pub(crate) fn outcome(words: &Words, setup: &Setup, launch: &Launch, shot: &FiredShot) -> String {
    let at = |phrase, time: f64| words.fill(phrase, &[("time", &words.seconds(time))]);
    match shot.outcome {
        Outcome::Landed => words.fill(
            if shot.is_still_flying() { Phrase::StillFlying } else { Phrase::LandsAt },
            &[("length", &range(words, setup, launch, shot)), ("time", &words.seconds(shot.end()))],
        ),
        Outcome::Hit => at(Phrase::HitsAt, shot.approach.time),
        Outcome::Blocked if shot.ends_in_the_ground() => at(Phrase::StoppedByGround, shot.end()),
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
