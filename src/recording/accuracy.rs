//! How exactly a track's rows give the smooth motion that was recorded.

use glam::DVec3;

use crate::statistics::percentile;

/// A fourth difference takes this many rows. It cancels any cubic, so little but noise is left in it.
const STENCIL: usize = 5;
/// The median size of a standard normal number.
const NORMAL_MEDIAN: f64 = 0.6745;
/// Fewer rows than this, or rows this many seconds apart, may be corners that were written out one by one.
const FEW_ROWS: usize = 12;
const LONG_INTERVAL: f64 = 0.5;
/// They are taken for samples of a smooth path only if they stray from one by less than this share of a step.
const STRAY_OF_FEW_ROWS: f64 = 0.01;
const STRAY_OF_SPARSE_ROWS: f64 = 0.2;

/// What a run of rows seems to be.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Rows {
    /// The exact corners of straight legs.
    #[default]
    Corners,
    /// Either corners or very noisy samples: they are too far apart to tell.
    Rough,
    /// Samples of a smooth path, though few or far apart.
    Sparse,
    Dense,
}

/// The numbers are 0 for corners.
#[derive(Clone, Copy, Default)]
pub(super) struct Accuracy {
    pub rows: Rows,
    /// The root mean square of a row's distance from the smooth path.
    pub noise: f64,
    /// The usual size of that path's acceleration.
    pub acceleration: f64,
    /// The usual seconds between rows.
    pub interval: f64,
}

impl Accuracy {
    /// That of a run of rows. Medians are used, so that a few real corners do not count as noise.
    #[inline(never)]
    pub fn of(times: &[f64], points: &[DVec3]) -> Self {
        if times.len() < STENCIL {
            return Self::default();
        }
        let runs = |length: usize| times.windows(length).zip(points.windows(length));
        let scatter: Vec<DVec3> = runs(STENCIL).map(|(times, points)| scatter(times, points)).collect();
        let deviation = |axis: usize| {
            let usual = median(scatter.iter().map(|one| one[axis].abs())) / NORMAL_MEDIAN;
            usual.max(rounding(points, axis))
        };
        let noise = DVec3::from_array([0, 1, 2].map(deviation)).length();
        let interval = median(times.windows(2).map(|pair| pair[1] - pair[0]));
        let step = median(points.windows(2).map(|pair| pair[0].distance(pair[1])));

        let are_few = times.len() < FEW_ROWS;
        let most_stray = if are_few { STRAY_OF_FEW_ROWS } else { STRAY_OF_SPARSE_ROWS };
        let rows = if !noise.is_finite() {
            Rows::Corners
        } else if !are_few && interval < LONG_INTERVAL {
            Rows::Dense
        } else if noise <= most_stray * step {
            Rows::Sparse
        } else if are_few || is_pattern(&scatter) {
            Rows::Corners
        } else {
            Rows::Rough
        };
        if rows == Rows::Corners {
            return Self::default();
        }
        let acceleration = median(runs(3).map(|(times, points)| acceleration(times, points)));
        Self { rows, noise, acceleration, interval }
    }

    /// How far the smooth path bulges from a leg that lasts so many `seconds`.
    pub fn sag(&self, seconds: f64) -> f64 {
        self.acceleration * seconds * seconds / 8.0
    }

    /// How far the joined rows usually are from the smooth path.
    pub fn error(&self) -> f64 {
        self.noise.hypot(self.sag(self.interval))
    }

    /// The noise of one `row` of the whole track. It is more than the usual at a glitch, such as a frame that
    /// was logged twice.
    pub fn noise_of(&self, times: &[f64], points: &[DVec3], row: usize) -> f64 {
        if self.rows != Rows::Dense {
            return self.noise;
        }
        let first = row.saturating_sub(STENCIL / 2).min(times.len() - STENCIL);
        let own = scatter(&times[first..first + STENCIL], &points[first..first + STENCIL]).length();
        own.max(self.noise)
    }
}

/// Whether most of the scatter comes in sizes that are met before, as a zigzag's does and noise's does not.
fn is_pattern(scatter: &[DVec3]) -> bool {
    /// Sizes that differ by less than this share are the same.
    const TOLERANCE: f64 = 1e-6;
    let mut sizes: Vec<f64> = scatter.iter().map(|one| one.length()).collect();
    sizes.sort_unstable_by(f64::total_cmp);
    sizes.dedup_by(|later, earlier| *later - *earlier <= TOLERANCE * *later);
    2 * sizes.len() <= scatter.len()
}

/// The highest divided difference of these rows, scaled so that independent noise in them keeps its size.
fn scatter(times: &[f64], points: &[DVec3]) -> DVec3 {
    let span = times[times.len() - 1] - times[0];
    let mut sum = DVec3::ZERO;
    let mut norm = 0.0;
    for (&time, &point) in times.iter().zip(points) {
        let others = times.iter().filter(|&&other| other != time);
        let weight: f64 = others.map(|other| span / (time - other)).product();
        sum += (point - points[0]) * weight;
        norm += weight * weight;
    }
    sum / norm.sqrt()
}

/// The standard deviation of an axis's rounding, if that shows.
///
/// A slow target in whole pixels takes the same step in most rows, so the median finds no noise. Now and
/// then, though, one step differs from both its neighbours by a unit of the last digit.
fn rounding(points: &[DVec3], axis: usize) -> f64 {
    /// Steps that differ by less than this share of a unit are the same.
    const TOLERANCE: f64 = 1e-3;
    let odd_step = |four: &[DVec3]| {
        let [before, step, after] = [0, 1, 2].map(|row| four[row + 1][axis] - four[row][axis]);
        let excess = (step - before).abs();
        let unit = 10_f64.powf(excess.log10().round()).min(1.0);
        ((before - after).abs() + (excess - unit).abs() < TOLERANCE * unit).then_some(unit)
    };
    points.windows(4).filter_map(odd_step).reduce(f64::min).unwrap_or(0.0) / 12_f64.sqrt()
}

/// The size of the acceleration of the parabola through three rows.
fn acceleration(times: &[f64], points: &[DVec3]) -> f64 {
    let velocity = |row: usize| (points[row + 1] - points[row]) / (times[row + 1] - times[row]);
    2.0 * velocity(0).distance(velocity(1)) / (times[2] - times[0])
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    percentile(&mut values.collect::<Vec<f64>>(), 0.5).unwrap_or(0.0)
}
