//! The values at which a shot stops existing.

use std::sync::Arc;

use super::course::Frame;
use super::pose::Pose;
use crate::order::Order;
use crate::solver::Role;

/// More than this could not be told on a page.
const MOST_EDGES: usize = 6;
/// Two shots that end within this share of the sweep from each other end together.
const TOGETHER: f64 = 1e-4;
/// They have merged if their flight times then differ by less than this share.
const MERGED: f64 = 0.03;

pub(crate) struct Edge {
    /// The share and the place of the last value at which the shot exists.
    pub share: f64,
    pub place: f64,
    pub pose: Arc<Pose>,
    pub role: Role,
    /// Whether the values that lack it are the lesser ones.
    pub lacks_below: bool,
    /// Whether they have no shot of any role.
    pub leaves_none: bool,
    /// Whether the optimal shot and the lob become one there.
    pub is_merge: bool,
}

/// In the order of the sweep.
pub(super) fn edges(frames: &[Frame]) -> Vec<Edge> {
    let mut edges: Vec<Edge> = Vec::new();
    for role in [Role::Optimal, Role::Lob] {
        for pair in frames.windows(2) {
            let (having, lacking) = match [&pair[0], &pair[1]].map(|frame| frame.pose.shot(role).is_some()) {
                [true, false] => (&pair[0], &pair[1]),
                [false, true] => (&pair[1], &pair[0]),
                _ => continue,
            };
            let lacks_below = lacking.place < having.place;
            let is_fellow = |edge: &&mut Edge| {
                edge.role != role
                    && edge.lacks_below == lacks_below
                    && (edge.share - having.share).abs() < TOGETHER
            };
            match edges.iter_mut().find(is_fellow) {
                Some(edge) => edge.is_merge = has_merged(&having.pose),
                None => edges.push(Edge {
                    share: having.share,
                    place: having.place,
                    pose: Arc::clone(&having.pose),
                    role,
                    lacks_below,
                    leaves_none: lacking.pose.shots.is_empty(),
                    is_merge: false,
                }),
            }
        }
    }
    edges.truncate(MOST_EDGES);
    edges.order_by_number(|edge| edge.share);
    edges
}

fn has_merged(pose: &Pose) -> bool {
    let time = |role| pose.shot(role).map(|shot| shot.result.flight_time);
    time(Role::Optimal).zip(time(Role::Lob)).is_some_and(|(optimal, lob)| lob - optimal < MERGED * lob)
}
