//! A smooth curve through timed states: an integrated flight, or a command's answer.

use glam::DVec3;

use super::bend::Bend;
use super::path::{Chord, Path};
use super::state::State;

/// The work of one evaluation: a binary search for its piece, and that piece's coefficients.
const COST: usize = 3;

/// Quintic pieces that match position, velocity and acceleration at each knot. Before the first knot
/// and after the last, it continues as a parabola.
///
/// Piece n ends at knot n, so piece 0 is the parabola before the first knot.
pub(crate) struct Spline {
    knots: Vec<Knot>,
    /// A bound on the length of the acceleration in each piece.
    accelerations: Vec<f64>,
}

/// Where two pieces meet.
pub(crate) struct Knot {
    pub time: f64,
    pub state: State,
}

impl Spline {
    /// Needs at least one knot, in order of time. Two at one time make a jump in the acceleration.
    pub fn new(knots: Vec<Knot>) -> Self {
        let mut accelerations = Vec::with_capacity(knots.len() + 1);
        accelerations.push(knots[0].state.acceleration.length());
        for pair in knots.windows(2) {
            let is_jump = pair[0].time == pair[1].time;
            accelerations.push(if is_jump {
                0.0
            } else {
                Quintic::between(&pair[0], &pair[1]).acceleration_bound()
            });
        }
        accelerations.push(knots[knots.len() - 1].state.acceleration.length());
        Self { knots, accelerations }
    }

    /// Through three or more points. Each takes its derivatives from the parabola through itself and
    /// its neighbours, so constant acceleration is reproduced exactly.
    pub fn through(times: &[f64], points: &[DVec3]) -> Self {
        let mean_velocity = |from: usize| (points[from + 1] - points[from]) / (times[from + 1] - times[from]);
        let mut knots = Vec::with_capacity(times.len());
        for (index, &time) in times.iter().enumerate() {
            // The first and last points lack a neighbour, and use the parabola of the one beside them.
            let middle = index.clamp(1, times.len() - 2);
            // A parabola has its mean velocity between two times halfway between them.
            let before = mean_velocity(middle - 1);
            let after = mean_velocity(middle);
            let acceleration = 2.0 * (after - before) / (times[middle + 1] - times[middle - 1]);
            let velocity = after + acceleration * (time - times[middle].midpoint(times[middle + 1]));
            knots.push(Knot { time, state: State { position: points[index], velocity, acceleration } });
        }
        Self::new(knots)
    }

    /// For a curve [`through`](Self::through) points, about the most that it can be off at time `t`.
    ///
    /// It is exact for a parabola, so this is a share of the third difference of the points around `t`.
    pub fn joining_error(&self, t: f64) -> f64 {
        /// A smooth path is off by a sixtieth of that difference, one with a corner by an eighth, and one
        /// that swings about between the points by about a third.
        const SHARE: f64 = 1.0 / 3.0;
        let piece = self.piece_at(t);
        let near = &self.knots[piece.saturating_sub(3)..self.knots.len().min(piece + 3)];
        let third_difference = |four: &[Knot]| {
            let step = (four[3].time - four[0].time) / 3.0;
            // Each knot has the acceleration of the parabola through itself and its neighbours.
            four[1].state.acceleration.distance(four[2].state.acceleration) * step * step
        };
        SHARE * near.windows(4).map(third_difference).fold(0.0, f64::max)
    }

    /// The number of the piece at time `t`, which is also how many knots have been reached.
    fn piece_at(&self, t: f64) -> usize {
        self.knots.partition_point(|knot| knot.time <= t)
    }

    /// If `piece` is one of the two parabolas at the ends, the knot that it continues.
    fn end_knot(&self, piece: usize) -> Option<&Knot> {
        if piece == 0 {
            self.knots.first()
        } else if piece == self.knots.len() {
            self.knots.last()
        } else {
            None
        }
    }
}

impl Path for Spline {
    fn position(&self, t: f64) -> DVec3 {
        self.state(t).position
    }

    // Inlined into `position`, it skips the work for the derivatives.
    #[inline]
    fn state(&self, t: f64) -> State {
        let piece = self.piece_at(t);
        if let Some(knot) = self.end_knot(piece) {
            return knot.state.state(t - knot.time);
        }
        let start = &self.knots[piece - 1];
        Quintic::between(start, &self.knots[piece]).state(t - start.time)
    }

    /// The pieces share their velocity at each knot, so the path has no corners. The greatest
    /// acceleration of the pieces that the chord touches therefore bounds its bend.
    fn bend(&self, chord: &Chord) -> Bend {
        let pieces = self.piece_at(chord.from)..=self.piece_at(chord.to);
        let greatest = pieces.map(|piece| self.accelerations[piece]).fold(0.0, f64::max);
        Bend::of_acceleration(greatest, chord.duration())
    }

    fn cost(&self) -> usize {
        COST
    }
}

/// One piece: c0 + c1·s + … + c5·s⁵, where s is the share of its duration that has passed.
struct Quintic {
    duration: f64,
    /// The coefficient of each power of s, from c0.
    coefficients: [DVec3; 6],
}

impl Quintic {
    /// The start gives c0, c1 and c2. The other three make up what that parabola lacks at the end:
    ///
    /// ```text
    ///   c3 +   c4 +    c5 = the lack of position
    /// 3·c3 + 4·c4 +  5·c5 = the lack of velocity × duration
    /// 3·c3 + 6·c4 + 10·c5 = the lack of acceleration × duration² / 2
    /// ```
    #[inline]
    fn between(start: &Knot, end: &Knot) -> Self {
        let duration = end.time - start.time;
        let half_square = 0.5 * duration * duration;
        let c0 = start.state.position;
        let c1 = start.state.velocity * duration;
        let c2 = start.state.acceleration * half_square;

        let position_lack = end.state.position - c0 - c1 - c2;
        let velocity_lack = end.state.velocity * duration - c1 - 2.0 * c2;
        let acceleration_lack = end.state.acceleration * half_square - c2;
        let c3 = 10.0 * position_lack - 4.0 * velocity_lack + acceleration_lack;
        let c4 = -15.0 * position_lack + 7.0 * velocity_lack - 2.0 * acceleration_lack;
        let c5 = 6.0 * position_lack - 3.0 * velocity_lack + acceleration_lack;
        Self { duration, coefficients: [c0, c1, c2, c3, c4, c5] }
    }

    /// The state at `elapsed` seconds after the start of the piece.
    #[inline]
    fn state(&self, elapsed: f64) -> State {
        let [c0, c1, c2, c3, c4, c5] = self.coefficients;
        let duration = self.duration;
        let s = elapsed / duration;
        State {
            position: c0 + (c1 + (c2 + (c3 + (c4 + c5 * s) * s) * s) * s) * s,
            velocity: (c1 + (2.0 * c2 + (3.0 * c3 + (4.0 * c4 + 5.0 * c5 * s) * s) * s) * s) / duration,
            acceleration: (2.0 * c2 + (6.0 * c3 + (12.0 * c4 + 20.0 * c5 * s) * s) * s)
                / (duration * duration),
        }
    }

    /// A bound on the length of the acceleration.
    ///
    /// The second derivative by s is the cubic 2·c2 + 6·c3·s + 12·c4·s² + 20·c5·s³. A cubic with the
    /// coefficients a, b, c and d is a weighted mean of its Bézier control points, which are a,
    /// a + b/3, a + 2·b/3 + c/3 and a + b + c + d. So it is no longer than the longest of them.
    fn acceleration_bound(&self) -> f64 {
        let [_, _, c2, c3, c4, c5] = self.coefficients;
        let first = 2.0 * c2;
        let control_points =
            [first, first + 2.0 * c3, first + 4.0 * (c3 + c4), first + 6.0 * c3 + 12.0 * c4 + 20.0 * c5];
        let longest = control_points.into_iter().map(DVec3::length_squared).fold(0.0, f64::max).sqrt();
        longest / (self.duration * self.duration)
    }
}
