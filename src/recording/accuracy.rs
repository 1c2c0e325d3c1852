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

/// All of it is 0 where the rows are the corners of straight legs.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Accuracy {
    /// The root mean square of a row's distance from the smooth path.
    pub noise: f64,
    /// How far that path bulges from the straight line between two rows.
    pub sag: f64,
    /// The usual seconds between rows.
    pub interval: f64,
}

impl Accuracy {
    /// That of a run of rows. Medians are used, so that a few real corners do not count as noise.
    pub(super) fn of(times: &[f64], points: &[DVec3]) -> Self {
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

        let most_noise = if times.len() < FEW_ROWS {
            STRAY_OF_FEW_ROWS * step
        } else if interval >= LONG_INTERVAL {
            STRAY_OF_SPARSE_ROWS * step
        } else {
            f64::MAX
        };
        if noise <= most_noise {
            Self { noise, sag: median(runs(3).map(|(times, points)| sag(times, points))), interval }
        } else {
            Self::default()
        }
    }

    /// How far the joined rows usually are from the smooth path.
    pub fn error(&self) -> f64 {
        self.noise.hypot(self.sag)
    }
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

/// The bulge between the first two of three rows, of the parabola through all three.
fn sag(times: &[f64], points: &[DVec3]) -> f64 {
    let interval = times[1] - times[0];
    let turn = (points[2] - points[1]) / (times[2] - times[1]) - (points[1] - points[0]) / interval;
    let acceleration = 2.0 * turn.length() / (times[2] - times[0]);
    acceleration * interval * interval / 8.0
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    percentile(&mut values.collect::<Vec<f64>>(), 0.5).unwrap_or(0.0)
}
