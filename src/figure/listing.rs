//! Every launch of a figure's runs, for the player to list.
#![cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command has a player"))]

use super::replay::Replay;
use crate::order::Order;
use crate::scenario::SweepPoint;
use crate::simulate::Outcome;
use crate::solver::Role;

/// More rows than this make a page slow.
const MOST_LISTED: usize = 10_000;

#[derive(Default)]
pub(crate) struct Listing {
    /// By run, launch and role. Of too many, these are the ones that miss by most.
    pub rows: Vec<ListedShot>,
    /// How many there are in all.
    pub count: usize,
    /// Whether the figure plays every launch.
    pub plays_all: bool,
}

/// A shot that was asked for at one launch.
pub(crate) struct ListedShot {
    pub variant: Option<String>,
    pub sweep: Option<SweepPoint>,
    /// The index of its launch.
    pub launch: usize,
    pub fired_at: f64,
    pub role: Role,
    /// Whether its launch is the one that is played.
    pub is_played: bool,
    /// `None` if there is no such shot.
    pub fate: Option<Fate>,
}

#[derive(Clone, Copy)]
pub(crate) struct Fate {
    pub pitch_deg: f64,
    pub yaw_deg: f64,
    pub flight_time: f64,
    /// It is 0 if it is only the arithmetic's rounding.
    pub miss: f64,
    pub outcome: Outcome,
}

/// A run of one launch has nothing to choose from, so with only such runs it is empty.
pub(super) fn listing(replays: &[Replay<'_>]) -> Listing {
    if replays.iter().all(|replay| replay.launches().len() == 1) {
        return Listing::default();
    }
    let mut rows: Vec<(usize, ListedShot)> = replays.iter().flat_map(rows_of).enumerate().collect();
    let count = rows.len();
    if count > MOST_LISTED {
        let need = |row: &ListedShot| {
            if row.is_played { f64::INFINITY } else { row.fate.map_or(0.0, |fate| fate.miss) }
        };
        rows.order_by(|(_, a), (_, b)| need(b).total_cmp(&need(a)));
        rows.truncate(MOST_LISTED);
        rows.order_by_key(|(order, _)| *order);
    }
    Listing {
        rows: rows.into_iter().map(|(_, row)| row).collect(),
        count,
        plays_all: replays.iter().all(Replay::plays_all),
    }
}

fn rows_of(replay: &Replay<'_>) -> Vec<ListedShot> {
    /// A miss below this share of the distance is only the arithmetic's rounding.
    const NEGLIGIBLE_SHARE: f64 = 1e-7;
    let setup = replay.setup();
    let mut rows = Vec::new();
    for launch in replay.launches() {
        let row = |role: Role, fate: Option<Fate>| ListedShot {
            variant: setup.variant.clone(),
            sweep: setup.point.clone(),
            launch: launch.index,
            fired_at: launch.time,
            role,
            is_played: replay.picks(launch.index),
            fate,
        };
        for shot in &launch.shots {
            let is_negligible =
                shot.approach.distance < NEGLIGIBLE_SHARE * launch.origin.distance(shot.aim.point);
            let fate = Fate {
                pitch_deg: shot.aim.pitch_deg(),
                yaw_deg: shot.aim.yaw_deg(),
                flight_time: shot.aim.flight_time,
                miss: if is_negligible { 0.0 } else { shot.approach.distance },
                outcome: shot.outcome,
            };
            rows.push(row(shot.role, Some(fate)));
        }
        let lacking =
            setup.solver.counted_roles().iter().filter(|&&role| launch.counted_shot(setup, role).is_none());
        rows.extend(lacking.map(|&role| row(role, None)));
    }
    rows
}
