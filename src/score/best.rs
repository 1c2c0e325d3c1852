//! Which point of a sweep is the best.

/// Misses that differ by less than this share of the hit radius differ only by the solver's rounding.
const NEGLIGIBLE_SHARE: f64 = 1e-5;

/// How well one point's shots of a role did.
#[derive(Clone, Copy)]
pub(crate) struct Merit {
    pub hit_rate: f64,
    /// `None` if no launch had a shot.
    pub median_miss: Option<f64>,
    /// The hit radius at the first launch.
    pub radius: f64,
}

/// The index of the one that hits most often. Among equals it misses by least, and among those it is the first.
pub(crate) fn best_of(merits: impl Iterator<Item = Merit>) -> Option<usize> {
    let miss = |merit: &Merit| merit.median_miss.unwrap_or(f64::INFINITY);
    let beats = |new: &Merit, old: &Merit| {
        let is_closer = miss(new) < miss(old) - NEGLIGIBLE_SHARE * old.radius;
        new.hit_rate > old.hit_rate || (new.hit_rate == old.hit_rate && is_closer)
    };
    let best = merits.enumerate().reduce(|old, new| if beats(&new.1, &old.1) { new } else { old });
    best.map(|(index, _)| index)
}
