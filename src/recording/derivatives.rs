//! A track's velocity and acceleration, from polynomials that are fitted to the rows around a moment.
//!
//! A longer run of rows averages more noise away, but must not reach round a corner or a change of course.
//! So runs of several lengths are tried, around, before and after the moment. Of those that a polynomial
//! fits to within the noise, the one with the least standard error is taken.

use std::ops::Range;

use glam::DVec3;

/// Each run is about twice as long as the last.
const RUN_LENGTHS: [usize; 7] = [5, 9, 17, 33, 65, 129, 257];
/// The shares of a run that lie before the moment.
const ALIGNMENTS: [f64; 3] = [0.5, 1.0, 0.0];
/// A curve through no more rows than this can bend to a glitch, and seem to fit.
const SHORT_RUN: usize = 9;
const HIGHEST_DEGREE: usize = 5;
/// A term or a misfit is real if it is this many standard deviations of what noise alone would give.
const SIGNIFICANT: f64 = 2.5;
/// The noise is itself an estimate, so a fit may leave this many times its variance.
const NOISE_MARGIN: f64 = 1.5;
/// Even exact rows are rounded, by about this share of their size.
const ROUNDING: f64 = 1e-13;
/// Fits are compared by the error that they would cause this many seconds ahead.
const LOOKAHEAD: f64 = 1.0;

pub(super) struct Derivatives {
    pub velocity: DVec3,
    pub acceleration: DVec3,
    pub error: StateError,
}

/// The standard errors of an estimated velocity and acceleration, as lengths of vectors.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct StateError {
    pub velocity: f64,
    pub acceleration: f64,
}

impl StateError {
    /// How far off it puts a prediction `ahead` seconds later that uses the derivatives up to `degree`.
    pub fn after(&self, ahead: f64, degree: usize) -> f64 {
        let errors = [self.velocity * ahead, self.acceleration * ahead * ahead / 2.0];
        errors.into_iter().take(degree).fold(0.0, f64::hypot)
    }
}

/// A moment between two rows of a track.
pub(super) struct Moment<'a> {
    pub times: &'a [f64],
    pub points: &'a [DVec3],
    /// The row at or before it, which is not the last.
    pub row: usize,
    pub t: f64,
    /// The root mean square error of the rows around it.
    pub noise: f64,
    /// That of the worse of its own two rows.
    pub own_noise: f64,
}

impl Moment<'_> {
    /// `None` if no polynomial fits, as at a corner.
    pub fn derivatives(&self) -> Option<Derivatives> {
        let mut fits = Vec::new();
        for before in ALIGNMENTS {
            let runs = RUN_LENGTHS.into_iter().filter_map(|length| self.run(length, before));
            // Noise alone can spoil the shortest run, but past a real corner no longer one will fit.
            let mut has_failed = false;
            for run in runs {
                let fit = self.fit(run);
                if fit.is_none() && has_failed {
                    break;
                }
                has_failed = fit.is_none();
                fits.extend(fit);
            }
        }
        let error = |fit: &Derivatives| fit.error.after(LOOKAHEAD, 2);
        fits.into_iter().filter(|fit| error(fit).is_finite()).min_by(|a, b| error(a).total_cmp(&error(b)))
    }

    /// About so many rows, which hold the two on either side of the moment. `None` if a shorter run has them all.
    fn run(&self, length: usize, before: f64) -> Option<Range<usize>> {
        let rows = self.times.len();
        if rows < RUN_LENGTHS[0] || length >= 2 * rows {
            return None;
        }
        let length = length.min(rows);
        let earlier_rows = (before * (length - 2) as f64) as usize;
        let first = self.row.saturating_sub(earlier_rows).min(rows - length);
        Some(first..first + length)
    }

    /// The least-squares polynomial without its insignificant last terms, if it fits.
    fn fit(&self, run: Range<usize>) -> Option<Derivatives> {
        let origin = self.points[self.row];
        let span = self.times[run.end - 1] - self.times[run.start];
        let times: Vec<f64> = self.times[run.clone()].iter().map(|time| (time - self.t) / span).collect();
        let mut residuals: Vec<DVec3> = self.points[run].iter().map(|&point| point - origin).collect();
        let size = origin.length() + residuals[0].length() + residuals[times.len() - 1].length();
        let noise = self.noise.max(ROUNDING * size);

        let terms = orthogonal_terms(&times, &mut residuals, HIGHEST_DEGREE.min(times.len() - 2));
        let freedom = (times.len() - terms.len()) as f64;
        let misfit: f64 = residuals.iter().map(|residual| residual.length_squared()).sum();
        if misfit > NOISE_MARGIN * noise * noise * (freedom + SIGNIFICANT * (2.0 * freedom).sqrt()) {
            return None;
        }
        let is_real = |term: &Term| term.coefficient.length() > SIGNIFICANT * noise;
        let degree = terms.iter().rposition(is_real).unwrap_or(0).max(1);
        let sum = |of: fn(&Term) -> f64| {
            terms[..=degree].iter().map(|term| term.coefficient * of(term)).sum::<DVec3>()
        };
        // The first term that is dropped may be real all the same. If none is, the last shows what further
        // ones might add.
        let doubtful = terms.get(degree + 1).unwrap_or(&terms[degree]);
        let noise = if degree > 1 && times.len() <= SHORT_RUN { noise.max(self.own_noise) } else { noise };
        let error = |of: fn(&Term) -> f64| {
            let gain = terms.iter().take(degree + 2).map(of).fold(0.0, f64::hypot);
            (noise * gain).hypot(doubtful.coefficient.length() * of(doubtful))
        };
        Some(Derivatives {
            velocity: sum(|term| term.slope) / span,
            acceleration: sum(|term| term.curvature) / (span * span),
            error: StateError {
                velocity: error(|term| term.slope) / span,
                acceleration: error(|term| term.curvature) / (span * span),
            },
        })
    }
}

/// One of the polynomials that are orthonormal over some times, and how much of it the rows hold.
struct Term {
    coefficient: DVec3,
    /// The polynomial's first and second derivatives at time 0.
    slope: f64,
    curvature: f64,
}

/// A polynomial by its values at the rows' times, and its value and derivatives at time 0.
struct Basis {
    at_rows: Vec<f64>,
    at_zero: DVec3,
}

/// The terms up to `degree`, each of which is taken out of the `residuals`.
///
/// Each polynomial is t times the last, less its parts along the last two, and scaled to a length of 1.
fn orthogonal_terms(times: &[f64], residuals: &mut [DVec3], degree: usize) -> Vec<Term> {
    let level = (times.len() as f64).sqrt().recip();
    let mut last = Basis { at_rows: vec![level; times.len()], at_zero: DVec3::X * level };
    let mut earlier = Basis { at_rows: vec![0.0; times.len()], at_zero: DVec3::ZERO };
    let mut along_earlier = 0.0;
    let mut terms = Vec::with_capacity(degree + 1);
    loop {
        let coefficient: DVec3 = residuals.iter().zip(&last.at_rows).map(|(&row, &value)| row * value).sum();
        for (residual, &value) in residuals.iter_mut().zip(&last.at_rows) {
            *residual -= coefficient * value;
        }
        terms.push(Term { coefficient, slope: last.at_zero.y, curvature: last.at_zero.z });
        if terms.len() > degree {
            return terms;
        }

        let along_last: f64 = times.iter().zip(&last.at_rows).map(|(time, value)| time * value * value).sum();
        let mut next = earlier;
        for ((value, time), last_value) in next.at_rows.iter_mut().zip(times).zip(&last.at_rows) {
            *value = (time - along_last) * last_value - along_earlier * *value;
        }
        let times_t = DVec3::new(0.0, last.at_zero.x, 2.0 * last.at_zero.y);
        next.at_zero = times_t - along_last * last.at_zero - along_earlier * next.at_zero;

        let length = next.at_rows.iter().map(|value| value * value).sum::<f64>().sqrt();
        next.at_rows.iter_mut().for_each(|value| *value /= length);
        next.at_zero /= length;
        along_earlier = length;
        earlier = last;
        last = next;
    }
}
