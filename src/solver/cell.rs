//! Proves that a cell, the span of time between two samples, holds at most one root of the gap.
//!
//! The gap is |o(t)| − r(t), for an offset o and a radius r. Across a cell of length h, let s go from
//! 0 to 1, and let Δo and Δr be the changes from end to end. Then
//!
//! ```text
//! o = oₐ + s·Δo + δo          r = rₐ + s·Δr + δr
//! ```
//!
//! where δo and δr are the departures from the chords. The [`Bend`] bounds them: |δo| + |δr| ≤ E, its
//! position error, and |δo′| + |δr′| ≤ V, its velocity error.
//!
//! The *chord gap* is the gap without those departures. It is within E of the gap, and equal to it at
//! both ends. It is also convex, being the length of a linear function less a linear function.

use super::sample::Sample;
use crate::motion::Bend;

/// Whether the signs at a cell's ends tell all of its roots. False means only that it must be halved.
///
/// Any one of these is enough:
///
/// 1. Both ends are below −E. A convex function is greatest at an end, so the gap stays negative.
/// 2. The gap [is monotone](is_monotone).
/// 3. One end is negative, and E is within the noise. A convex function that is negative at an end has
///    at most one root, and the gap cannot be told from it.
/// 4. The [least chord gap](least_along_chord) is above E and the noise, so the gap stays positive.
/// 5. E is within the noise, and so is the chord gap's dip below its lower end. Then the gap goes no
///    lower between the ends than it measurably does at one of them.
///
/// Halving a cell on a smooth path quarters E, so 3 and 5 end the halving around a double root.
#[inline]
pub(super) fn has_at_most_one_root(a: &Sample, b: &Sample, bend: Bend) -> bool {
    let stays_negative = a.gap.max(b.gap) < -bend.position_error;
    if stays_negative || is_monotone(a, b, bend) {
        return true;
    }
    let noise = a.noise().max(b.noise());
    let follows_chord = bend.position_error <= noise;
    let lower_end = a.gap.min(b.gap);
    if lower_end < -noise {
        return follows_chord;
    }
    let least = least_along_chord(a, b);
    let stays_positive = least > bend.position_error + noise;
    stays_positive || (follows_chord && lower_end - least <= noise)
}

/// Whether the gap, or another function that has all of its roots, only rises or only falls.
///
/// The length of the offset changes no faster than the offset does. So the radius decides which way
/// the gap goes if it outruns the offset throughout, and it does if |Δr| − |Δo| > V·h.
///
/// Failing that, take F = (|o|² − r²)/2, which is zero wherever the gap is. Its derivative by s is
///
/// ```text
/// (oₐ + s·Δo)·Δo − (rₐ + s·Δr)·Δr   +   δo·Δo − δr·Δr   +   h·(o·δo′ − r·δr′)
/// ```
///
/// The first part is linear in s, so it lies between its values at the ends. The second is at most
/// E·max(|Δo|, |Δr|) in size. The third is at most V·h·max(|o|, |r|), and neither |o| nor |r| is more
/// than E above its greater end. If the first part has one sign at both ends, and outweighs those two
/// bounds there, the derivative is never zero.
#[inline]
fn is_monotone(a: &Sample, b: &Sample, bend: Bend) -> bool {
    let shift = b.offset - a.offset;
    let growth = b.radius - a.radius;
    let rate_error = bend.velocity_error * (b.t - a.t);
    if growth.abs() - shift.length() > rate_error {
        return true;
    }
    // The gap plus the radius is the length of the offset, without another square root.
    let size = |sample: &Sample| (sample.gap + sample.radius).max(sample.radius.abs());
    let greatest_size = size(a).max(size(b)) + bend.position_error;
    let slope_error = bend.position_error * shift.length().max(growth.abs()) + rate_error * greatest_size;
    let slope = |sample: &Sample| sample.offset.dot(shift) - sample.radius * growth;
    slope(a).min(slope(b)) > slope_error || slope(a).max(slope(b)) < -slope_error
}

/// The least value of the chord gap, |oₐ + s·Δo| − (rₐ + s·Δr), for s from 0 to 1.
///
/// If |Δo| ≤ |Δr| it is monotone, and least at an end. Otherwise let u = o·Δo and c = |o × Δo| along the
/// chord, where u = oₐ·Δo + s·|Δo|² and c is constant. The derivative, u/|o| − Δr, is zero where
/// u = Δr·|o|. Since |o|²·|Δo|² = u² + c², that is where
///
/// ```text
/// u = Δr·c / √(|Δo|² − Δr²)
/// ```
///
/// The function is convex, so if that s is outside the cell, the nearer end is the least.
#[inline]
fn least_along_chord(a: &Sample, b: &Sample) -> f64 {
    let shift = b.offset - a.offset;
    let growth = b.radius - a.radius;
    let excess = shift.length_squared() - growth * growth;
    if excess <= 0.0 {
        return a.gap.min(b.gap);
    }
    let u = growth * a.offset.cross(shift).length() / excess.sqrt();
    let s = ((u - a.offset.dot(shift)) / shift.length_squared()).clamp(0.0, 1.0);
    (a.offset + shift * s).length() - (a.radius + growth * s)
}
