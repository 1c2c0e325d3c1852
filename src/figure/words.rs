//! What a figure says: its title, its parameters and its shots' outcomes, all computed.

use super::chart::with_suffix;
use super::story::Story;
use crate::motion::Axes;
use crate::scenario::{LaunchChoice, Scenario, Setup};
use crate::simulate::{FiredShot, Obstruction, Outcome};
use crate::solver::{Fixed, Method, Role};
use crate::text::{counted, degrees, rounded, seconds, trimmed};

pub(super) fn title(scenario: &Scenario) -> String {
    scenario.title.clone().unwrap_or_else(|| {
        let motion = scenario.setups[0].target.motion.path();
        let is_still = motion.as_parabola().is_some_and(|state| state == state.truncated(0));
        format!("Aiming at a {} target", if is_still { "stationary" } else { "moving" })
    })
}

/// The parameters that all variants share, and which launch is played.
pub(super) fn parameters(stories: &[Story<'_>], launch: LaunchChoice) -> String {
    let mut shared = phrases(stories[0].setup);
    for story in &stories[1..] {
        let own = phrases(story.setup);
        shared.retain(|phrase| own.contains(phrase));
    }
    let (played, count) = (&stories[0].played()[0], stories[0].launches.len());
    shared.extend(match launch {
        _ if count == 1 => None,
        LaunchChoice::All => None,
        LaunchChoice::Worst if stories.len() > 1 => Some("the worst launch of each is shown".into()),
        LaunchChoice::Worst => {
            Some(format!("the worst of {count} launches, at {}, is shown", seconds(played.time)))
        }
        LaunchChoice::One(index) => Some(format!("launch {} of {count} is shown", index + 1)),
    });
    shared.join(" · ")
}

fn phrases(setup: &Setup) -> Vec<String> {
    let (weapon, flight, unit) = (&setup.weapon, &setup.weapon.flight, &setup.world.unit);
    let rate =
        |name: &str, value: f64| (value > 0.0).then(|| format!("{name} {} {unit}/s", trimmed_short(value)));
    let phrases = [
        match weapon.fixed {
            Fixed::Speed(speed) => Some(format!("speed {} {unit}/s", trimmed(speed))),
            Fixed::Pitch(pitch) => Some(format!("pitch {}°", trimmed(pitch.to_degrees()))),
            Fixed::FlightTime(time) => Some(format!("flight time {} s", trimmed(time))),
        },
        match flight {
            _ if flight.is_faked() => Some("faked parabola".into()),
            _ if flight.has_gravity() => {
                Some(format!("gravity {} {unit}/s²", trimmed(flight.gravity.length())))
            }
            _ => Some("no gravity".into()),
        },
        flight.linear_drag().map(|drag| format!("linear drag {}", trimmed(drag))),
        flight.quadratic_drag().map(|drag| format!("quadratic drag {}", trimmed(drag))),
        flight.tick().map(|tick| {
            if tick.keep < 1.0 {
                format!("{} ticks/s, keeping {}", trimmed(tick.rate), trimmed(tick.keep))
            } else {
                format!("{} ticks/s", trimmed(tick.rate))
            }
        }),
        rate("wind", flight.wind.length()).filter(|_| flight.feels_air()),
        rate("weapon moving at", weapon.velocity.length()),
        (setup.spread > 0.0).then(|| format!("spread {}°", trimmed(setup.spread))),
        (setup.predictor.name != "perfect").then(|| format!("{} predictor", setup.predictor.name)),
        setup
            .sensor
            .filter(|sensor| sensor.noise > 0.0)
            .map(|sensor| format!("noise {}", with_suffix(&trimmed(sensor.noise), unit))),
        setup
            .sensor
            .filter(|sensor| sensor.latency > 0.0)
            .map(|sensor| format!("latency {} s", trimmed(sensor.latency))),
        match setup.solver.method {
            Method::Exact => None,
            Method::Stepping { step } => Some(format!("stepping by {} s", trimmed(step))),
            Method::Iterate { iterations } => Some(counted(iterations, "iteration", "iterations")),
            Method::Heading => Some("heading method".into()),
        },
        (setup.solver.lead != 1.0).then(|| format!("lead × {}", trimmed(setup.solver.lead))),
    ];
    phrases.into_iter().flatten().collect()
}

/// The length of a vector that the user wrote, which is rarely round.
fn trimmed_short(value: f64) -> String {
    rounded(value).parse().map_or_else(|_| rounded(value), trimmed)
}

pub(super) fn length(setup: &Setup, length: f64) -> String {
    with_suffix(&rounded(length), &setup.world.unit)
}

pub(super) fn role_name(role: Role) -> &'static str {
    match role {
        Role::Optimal => "Optimal",
        Role::Lob => "Lob",
        Role::Other => "Other",
    }
}

/// What became of each role's shots. A reason that all roles share is given once, with no role.
pub(super) fn outcomes(story: &Story<'_>) -> Vec<(Option<Role>, String)> {
    let (setup, unsolved, count) = (story.setup, &story.results.unsolved, story.launches.len());
    if story.results.shots.is_empty()
        && unsolved.iter().all(|one| one.reason == unsolved[0].reason || story.played().len() > 1)
    {
        let which = if story.played().len() > 1 { " (at the first launch)" } else { "" };
        return unsolved
            .first()
            .map(|first| (None, format!("{}{which}", first.reason)))
            .into_iter()
            .collect();
    }
    let of_role = |role: Role| {
        let tally = format!("{} of {count} hit", story.hits(role));
        let lacking = unsolved.iter().filter(|one| one.role == role);
        if story.played().len() > 1 {
            let lacking = lacking.count();
            return if lacking > 0 { format!("{tally} · {lacking} had no shot") } else { tally };
        }
        let shot = story
            .played_shots()
            .find(|shot| shot.role == role)
            .map(|shot| format!("{} · {}", barrel(setup, shot), fate(setup, shot)));
        let text = shot.unwrap_or_else(|| lacking.map(|one| format!("none: {}", one.reason)).collect());
        if count > 1 { format!("{tally} · this one: {text}") } else { text }
    };
    let others = story.played_shots().filter(|shot| shot.role == Role::Other).count();
    let others =
        (others > 0).then(|| (Some(Role::Other), counted(others, "more intercept", "more intercepts")));
    setup.solver.roles.iter().map(|&role| (Some(role), of_role(role))).chain(others).collect()
}

fn barrel(setup: &Setup, shot: &FiredShot) -> String {
    let (pitch, yaw) = (shot.aim.pitch_deg(), shot.aim.yaw_deg());
    let angles = match setup.world.axes {
        Axes::Plane => degrees(pitch, 2),
        // A faked arc's pitch is only for looks.
        _ if setup.weapon.flight.is_faked() => format!("yaw {}", degrees(yaw, 1)),
        _ => format!("pitch {}, yaw {}", degrees(pitch, 1), degrees(yaw, 1)),
    };
    let angles = angles.replace('-', "−");
    match setup.weapon.fixed {
        Fixed::Speed(_) => angles,
        _ => format!("{angles} at {} {}/s", rounded(shot.aim.barrel.length()), setup.world.unit),
    }
}

fn fate(setup: &Setup, shot: &FiredShot) -> String {
    match (shot.outcome, shot.stop) {
        (Outcome::Hit, _) => format!("hits at {}", seconds(shot.approach.time)),
        (Outcome::Blocked, Some((time, Obstruction::Ground))) => {
            format!("stopped by the ground at {}", seconds(time))
        }
        (Outcome::Blocked, _) => format!("blocked at {}", seconds(shot.end())),
        (Outcome::Miss, _) => {
            let lead = lead(shot).map_or_else(String::new, |how| format!(", led {how}"));
            format!("misses by {}{lead}", length(setup, shot.approach.distance))
        }
    }
}

/// How a shot was led, where wrong lead is most of why it missed.
pub(super) fn lead(shot: &FiredShot) -> Option<&'static str> {
    let how = if shot.lead_error > 0.0 { "too far" } else { "too little" };
    (shot.outcome == Outcome::Miss && shot.lead_error.abs() > 0.8 * shot.aim_error).then_some(how)
}

/// The figure in words, for readers who cannot see it.
pub(super) fn description(scenario: &Scenario, stories: &[Story<'_>]) -> String {
    let sentences = stories.iter().flat_map(|story| {
        let variant = story.setup.variant.as_ref().map_or_else(String::new, |name| format!("{name}. "));
        outcomes(story).into_iter().enumerate().map(move |(at, (role, text))| {
            format!(
                "{}{}: {}.",
                if at == 0 { &variant } else { "" },
                role.map_or("No shot", role_name),
                text.replace(" · ", ", ")
            )
        })
    });
    scenario.description.clone().unwrap_or_else(|| sentences.collect::<Vec<_>>().join(" "))
}
