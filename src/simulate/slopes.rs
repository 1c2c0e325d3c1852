//! When a shot first gets under a ground that is not level.

use glam::{DVec2, DVec3};

use crate::geometry::Interval;
use crate::ground::{Corner, Ground};
use crate::motion::{Axes, Chord, Path};

/// The search of one flight. It sees only x and the height, as the x and y of a `DVec2`.
pub(super) struct Slopes<'a> {
    pub shot: &'a dyn Path,
    pub ground: &'a Ground,
    pub axes: Axes,
    /// 1 on each axis along which the flight can bend, and otherwise 0.
    pub bends: DVec3,
    /// How far a shot must get under the surface.
    pub skin: f64,
    /// The bend within which a chord stands for the path.
    pub tolerance: f64,
}

/// A chord, and the share of it at which it gets under the skin, and at which its line gets under the surface.
pub(super) struct Descent {
    pub chord: Chord,
    pub share: f64,
    pub share_at_surface: f64,
}

impl Slopes<'_> {
    /// A chord that stays above the ground by more than its bend rules out its part of the path. Any other is halved.
    pub fn first_descent(&self, chord: Chord, halvings_left: u32) -> Option<Descent> {
        let bend = self.shot.bend(&chord).position_error;
        if !bend.is_finite() {
            return None;
        }
        let margin = self.seen(self.bends).abs() * bend;
        let ends = [chord.start, chord.end].map(|end| self.seen(end));
        // The pieces at either end are cut short, and so need room for the line's way back to the surface.
        let room = margin.x + (ends[1].x - ends[0].x).abs() + self.skin;
        let stretch =
            Interval { low: ends[0].x.min(ends[1].x) - room, high: ends[0].x.max(ends[1].x) + room };
        let pieces = self.ground.over(stretch).zip(self.ground.over(stretch).skip(1));
        let mut entered = pieces.filter_map(|piece| {
            let shares = shares_under(piece, ends, margin, self.skin)?;
            (shares.low <= 1.0 && shares.high >= 0.0).then_some((piece, shares.low.max(0.0)))
        });
        if bend <= self.tolerance || halvings_left == 0 {
            let (piece, share) = entered.min_by(|a, b| a.1.total_cmp(&b.1))?;
            let at_surface = shares_under(piece, ends, DVec2::ZERO, 0.0).map(|shares| shares.low);
            let share_at_surface = at_surface.filter(|share| share.is_finite()).unwrap_or(share).min(share);
            return Some(Descent { chord, share, share_at_surface });
        }
        entered.next()?;
        let [early, late] = chord.halves(self.shot);
        self.first_descent(early, halvings_left - 1).or_else(|| self.first_descent(late, halvings_left - 1))
    }

    fn seen(&self, point: DVec3) -> DVec2 {
        DVec2::new(point.x, self.axes.height(point))
    }
}

/// The shares between which the line through two `ends` is under one piece, once that is grown by `margin` and its
/// top is lowered by `skin`. A cliff is a wall with no thickness.
fn shares_under(
    (from, to): (Corner, Corner),
    ends: [DVec2; 2],
    margin: DVec2,
    skin: f64,
) -> Option<Interval> {
    let [left, right] = [from, to].map(|corner| DVec2::new(corner.x, corner.height));
    let (top, outward) =
        if to.x > from.x { (left, (right - left).normalize().perp()) } else { (left.max(right), DVec2::Y) };
    let sides = [(top - DVec2::Y * skin, outward), (left, DVec2::NEG_X), (right, DVec2::X)];
    let mut shares = Interval { low: f64::NEG_INFINITY, high: f64::INFINITY };
    for (point, outward) in sides {
        let outside = outward.dot(ends[0] - point) - outward.abs().dot(margin);
        let leaving = outward.dot(ends[1] - ends[0]);
        if leaving < 0.0 {
            shares.low = shares.low.max(-outside / leaving);
        } else if leaving > 0.0 {
            shares.high = shares.high.min(-outside / leaving);
        } else if outside > 0.0 {
            return None;
        }
    }
    (shares.low <= shares.high).then_some(shares)
}
