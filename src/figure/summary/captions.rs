//! What stands above a variant's panel: its name, which launch is played, and how the whole run went.

use super::outcomes::{hit_count, lack_entries, role_name};
use crate::figure::context::Context;
use crate::figure::marks::{Phrasing, Wording};
use crate::figure::replay::Replay;
use crate::scenario::LaunchChoice;
use crate::simulate::Outcome;
use crate::words::{Phrase, SEPARATOR, Words};

/// A shot that passes within this share of the hit radius is as good as exact.
const EXACT: f64 = 1e-3;

/// What a view's captions speak of, besides the variants' names.
#[derive(Clone, Copy)]
pub(crate) struct Topics {
    /// Which one launch is played.
    pub launch: bool,
    /// Which shots there are none of. A lone variant leaves that to the legend.
    pub lacks: bool,
    /// How many of all the launches hit. If all are played, that is an outcome, and is told when it is known.
    pub hits: bool,
}

/// One thing to say, in full and for a phone.
struct Part {
    full: String,
    brief: String,
}

#[inline(never)]
pub(crate) fn caption(context: Context<'_>, replay: &Replay<'_>, topics: Topics) -> Option<Phrasing> {
    let words = context.words;
    let mut parts = Vec::new();
    if topics.launch && !replay.plays_all() {
        parts.push(launch(context, replay));
    }
    if topics.hits && !replay.plays_all() {
        parts.push(hits(words, replay));
    }
    if topics.lacks && context.replays.len() > 1 {
        for entry in lack_entries(words, replay) {
            let brief = if replay.played_shots().next().is_none() {
                words.say(Phrase::NoShot)
            } else {
                String::new()
            };
            parts.push(Part { full: entry.wording.joined(), brief });
        }
    }
    let run_name = context.name(replay);
    let worded = |texts: Vec<&str>| {
        let mut texts = run_name.as_deref().into_iter().chain(texts).filter(|text| !text.is_empty());
        let name = texts.next()?;
        Some(Wording::new(name, texts.collect::<Vec<_>>().join(SEPARATOR)))
    };
    let full = worded(parts.iter().map(|part| part.full.as_str()).collect())?;
    parts.dedup_by(|a, b| a.brief == b.brief);
    let brief = worded(parts.iter().map(|part| part.brief.as_str()).collect())?;
    Some(full.wide_only().or(brief))
}

/// Which launch is played, above a panel that has several of these runs in it.
pub(crate) fn shared_launch(words: &Words, replays: &[Replay<'_>]) -> Option<String> {
    let first = replays.iter().find(|replay| !replay.plays_all())?;
    Some(launch_name(words, first.played()[0].index))
}

/// The launch with this index, as a reader counts.
pub(crate) fn launch_name(words: &Words, index: usize) -> String {
    words.fill(Phrase::NumberedLaunch, &[("number", &(index + 1).to_string())])
}

fn launch(Context { words, options, .. }: Context<'_>, replay: &Replay<'_>) -> Part {
    let launch = &replay.played()[0];
    let number = (launch.index + 1).to_string();
    let count = replay.launches().len().to_string();
    let time = words.seconds(launch.time);
    let say = |phrase| words.fill(phrase, &[("number", &number), ("count", &count), ("time", &time)]);
    // Among exact hits, or beside launches that had no shot at all, a hit is not the worst.
    let is_worst = launch.shots.first().is_some_and(|shot| {
        let has_unsolved = replay.launches().iter().any(|other| other.shots.is_empty());
        shot.outcome != Outcome::Hit || (!has_unsolved && shot.approach.distance > EXACT * launch.radius)
    });
    if options.launch == LaunchChoice::Worst && is_worst {
        Part { full: say(Phrase::WorstLaunch), brief: say(Phrase::WorstLaunchBriefly) }
    } else {
        Part { full: say(Phrase::ChosenLaunch), brief: say(Phrase::ChosenLaunchBriefly) }
    }
}

fn hits(words: &Words, replay: &Replay<'_>) -> Part {
    let roles = replay.setup().solver.counted_roles();
    if let [only] = roles[..] {
        let count = hit_count(words, replay, only);
        return Part { full: count.clone(), brief: count };
    }
    let named = |&role| Wording::new(words.say(role_name(role)), hit_count(words, replay, role)).joined();
    let counts: Vec<String> = roles.iter().map(named).collect();
    Part { full: counts.join(SEPARATOR), brief: counts.first().cloned().unwrap_or_default() }
}
