//! The ground: straight pieces along x, and level beyond their ends.

use std::sync::Arc;

use crate::geometry::Interval;

/// Where two pieces meet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Corner {
    pub x: f64,
    pub height: f64,
}

/// It has at least one corner, and they are in order of x. Two at one x make a cliff.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ground(Arc<[Corner]>);

/// Why some corners make no ground.
pub(crate) enum GroundFlaw {
    Empty,
    /// The corner with this index is at a lower x than the one before it.
    Backward(usize),
}

impl Ground {
    pub fn level(height: f64) -> Self {
        Self([Corner { x: 0.0, height }].into())
    }

    pub fn through(corners: Vec<Corner>) -> Result<Self, GroundFlaw> {
        if let Some(before) = corners.windows(2).position(|pair| pair[1].x < pair[0].x) {
            return Err(GroundFlaw::Backward(before + 1));
        }
        let first = corners.first().ok_or(GroundFlaw::Empty)?.height;
        let is_level = corners.iter().all(|corner| corner.height == first);
        Ok(if is_level { Self::level(first) } else { Self(corners.into()) })
    }

    pub fn corners(&self) -> &[Corner] {
        &self.0
    }

    /// Its one height, if it has no other.
    pub fn as_level(&self) -> Option<f64> {
        if let [only] = self.corners() { Some(only.height) } else { None }
    }

    pub fn lowest(&self) -> f64 {
        self.0.iter().map(|corner| corner.height).fold(f64::INFINITY, f64::min)
    }

    /// At a cliff it is the height of the foot.
    pub fn height_at(&self, x: f64) -> f64 {
        self.over(Interval { low: x, high: x }).map(|corner| corner.height).fold(f64::INFINITY, f64::min)
    }

    /// Its outline over a stretch of x, from one end of that to the other.
    pub fn over(&self, stretch: Interval) -> impl Iterator<Item = Corner> {
        let first = self.0.partition_point(|corner| corner.x < stretch.low);
        let end = self.0.partition_point(|corner| corner.x <= stretch.high).max(first);
        let within = self.0[first..end].iter().copied();
        [self.before(first, stretch.low)].into_iter().chain(within).chain([self.before(end, stretch.high)])
    }

    /// The same, cut off level at both ends of `heights`. Each piece gives three corners, so that outlines can be blended.
    pub fn within(&self, stretch: Interval, heights: Interval) -> Vec<Corner> {
        let corners: Vec<Corner> = self.over(stretch).collect();
        let mut outline = vec![Corner { height: heights.nearest(corners[0].height), ..corners[0] }];
        for (from, to) in corners.iter().zip(&corners[1..]) {
            let at_height = |height: f64| {
                let rise = to.height - from.height;
                let share = if rise == 0.0 { 0.0 } else { ((height - from.height) / rise).clamp(0.0, 1.0) };
                Corner { x: from.x + (to.x - from.x) * share, height }
            };
            let end = Corner { height: heights.nearest(to.height), ..*to };
            outline.extend([at_height(heights.nearest(from.height)), at_height(end.height), end]);
        }
        outline
    }

    /// The point at `x` of the piece that ends at the corner with this index.
    fn before(&self, index: usize, x: f64) -> Corner {
        let from = self.0[index.saturating_sub(1)];
        let to = self.0[index.min(self.0.len() - 1)];
        let share = if to.x > from.x { (x - from.x) / (to.x - from.x) } else { 0.0 };
        Corner {
            x,
            height: if share == 1.0 { to.height } else { from.height + (to.height - from.height) * share },
        }
    }
}
