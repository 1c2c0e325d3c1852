//! How sure a hit rate is, and a difference between two. Every interval is of 95%.

use crate::geometry::Interval;

/// The normal distribution has 95% within this many standard deviations.
const NORMAL_95: f64 = 1.959_963_984_540_054;
/// A block is this share of the run. Long ones keep more of the correlation, and leave fewer degrees of freedom.
const BLOCKS_IN_A_RUN: usize = 4;
/// The same for Student's t with the 1.5·(4 − 1) degrees of freedom that such overlapping blocks have.
const STUDENT_95: f64 = 2.659;

/// Wilson's interval for so many `hits` in `launches`, which are taken to be independent.
pub(super) fn of_hit_rate(hits: usize, launches: usize) -> Interval {
    let count = launches as f64;
    let rate = hits as f64 / count;
    let pull = NORMAL_95 * NORMAL_95 / count;
    let centre = (rate + pull / 2.0) / (1.0 + pull);
    let half = (pull * rate * (1.0 - rate) + pull * pull / 4.0).sqrt() / (1.0 + pull);
    Interval {
        low: if hits == 0 { 0.0 } else { centre - half },
        high: if hits == launches { 1.0 } else { centre + half },
    }
}

/// A difference in hit rate, between two runs of the same launches.
pub(super) struct Difference {
    pub mean: f64,
    pub interval: Interval,
    /// How many launches only the first run hit with, and how many only the other did.
    pub gained: usize,
    pub lost: usize,
}

impl Difference {
    /// How many times as long a run would most likely clear 0, if it went on alike. `None` if this one does, or if
    /// there is no difference.
    ///
    /// An interval shrinks with the root of the run's length. One that is only expected to touch 0 would clear it half
    /// of the time, and twice that length makes it about four times in five.
    pub fn length_to_settle(&self) -> Option<f64> {
        let overlap = if self.mean > 0.0 { -self.interval.low } else { self.interval.high };
        let size = self.mean.abs();
        (overlap >= 0.0 && size > 0.0).then(|| (2.0 * ((size + overlap) / size).powi(2)).ceil())
    }
}

/// `own` and `other` say whether each launch hit, seed after seed, with `in_a_seed` launches in each.
///
/// Neighbouring launches see much the same motion, and so do one launch's seeds. So the spread is that of the means of
/// every block of neighbours, over all seeds, which is what resampling those blocks comes to. Where few launches differ,
/// blocks show too little spread, so it is never less than that of independent launches.
pub(super) fn of_difference(own: &[bool], other: &[bool], in_a_seed: usize) -> Difference {
    let seeds = (own.len() / in_a_seed) as f64;
    let mut by_launch = vec![0.0; in_a_seed];
    let mut gained = 0;
    let mut lost = 0;
    for (index, (&own, &other)) in own.iter().zip(other).enumerate() {
        gained += usize::from(own && !other);
        lost += usize::from(other && !own);
        by_launch[index % in_a_seed] += (f64::from(own) - f64::from(other)) / seeds;
    }
    let mean = (gained as f64 - lost as f64) / own.len() as f64;
    let half = (STUDENT_95 * error_by_blocks(&by_launch, mean))
        .max(NORMAL_95 * error_if_independent(gained as f64, lost as f64, own.len()));
    let interval = Interval { low: (mean - half).max(-1.0), high: (mean + half).min(1.0) };
    Difference { mean, interval, gained, lost }
}

/// The standard error of the `mean` of a series, by overlapping batch means.
fn error_by_blocks(series: &[f64], mean: f64) -> f64 {
    let length = series.len() / BLOCKS_IN_A_RUN;
    if length == 0 {
        return 0.0;
    }
    let mut sums = vec![0.0];
    for value in series {
        sums.push(sums[sums.len() - 1] + value - mean);
    }
    let squares: Vec<f64> = sums
        .iter()
        .zip(&sums[length..])
        .map(|(start, end)| ((end - start) / length as f64).powi(2))
        .collect();
    let variance = squares.iter().sum::<f64>() / squares.len() as f64;
    (variance * length as f64 / (series.len() - length) as f64).sqrt()
}

/// Bonett and Price's standard error for paired proportions, which adds one win and one loss.
fn error_if_independent(wins: f64, losses: f64, pairs: usize) -> f64 {
    let count = pairs as f64 + 2.0;
    let winning = (wins + 1.0) / count;
    let losing = (losses + 1.0) / count;
    ((winning + losing - (winning - losing).powi(2)) / count).sqrt()
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use super::*;
    use crate::random::{Stream, normal};

    #[test]
    fn wilson_intervals_are_those_of_the_tables() {
        // Newcombe (1998), "Two-sided confidence intervals for the single proportion", has these four.
        for (hits, launches, low, high) in [
            (81, 263, 0.2553, 0.3662),
            (15, 148, 0.0624, 0.1605),
            (0, 20, 0.0, 0.1611),
            (1, 29, 0.0061, 0.1718),
        ] {
            let interval = of_hit_rate(hits, launches);
            assert!(
                (interval.low - low).abs() < 5e-5 && (interval.high - high).abs() < 5e-5,
                "{hits} of {launches}"
            );
        }
    }

    #[test]
    fn a_gain_in_a_few_long_stretches_is_settled_by_the_length_that_is_advised() {
        let hits = |stretches: &[Range<usize>], laps: usize| -> Vec<bool> {
            (0..120 * laps).map(|launch| stretches.iter().any(|hit| hit.contains(&(launch % 120)))).collect()
        };
        let over =
            |laps| of_difference(&hits(&[9..86, 119..120], laps), &hits(&[3..14, 45..63], laps), 120 * laps);
        let short = over(1);
        assert_eq!([short.gained, short.lost], [55, 6]);
        assert_eq!(short.length_to_settle(), Some(3.0));
        assert!(over(3).interval.low > 0.0 && over(3).length_to_settle().is_none());
    }

    /// The share of simulated comparisons whose interval holds the true difference, and the same if their launches are shuffled.
    ///
    /// A launch hits if a standard normal number is under a threshold. That number is half the two runs' own and half
    /// shared, and each part keeps `memory` of its last value.
    fn coverage(launches: usize, memory: f64) -> [f64; 2] {
        const COMPARISONS: u64 = 1000;
        // The normal distribution has 60% below the first, and 50% below 0.
        const THRESHOLD: f64 = 0.253_347;
        const TRUTH: f64 = 0.1;
        let mut covered = [0.0; 2];
        for seed in 0..COMPARISONS {
            let mut parts = normal(seed, Stream::Sensor, -1);
            let mut pairs = Vec::new();
            for launch in 0..launches {
                parts = parts * memory
                    + normal(seed, Stream::Sensor, launch as i64) * (1.0 - memory * memory).sqrt();
                pairs.push(((parts.x + parts.y) / 2_f64.sqrt() < THRESHOLD, parts.x + parts.z < 0.0));
            }
            let shuffled: Vec<(bool, bool)> =
                (0..launches).map(|index| pairs[index * 77 % launches]).collect();
            for (covered, pairs) in covered.iter_mut().zip([pairs, shuffled]) {
                let (own, other): (Vec<bool>, Vec<bool>) = pairs.into_iter().unzip();
                let Interval { low, high } = of_difference(&own, &other, launches).interval;
                *covered += f64::from((low..=high).contains(&TRUTH)) / COMPARISONS as f64;
            }
        }
        covered
    }

    #[test]
    fn the_paired_interval_covers_the_truth_when_neighbours_are_correlated() {
        // In the last, the correlation lasts for a third of the run, which is the limit that the manual states.
        let cases =
            [(200, 0.0, 0.94), (200, 0.7, 0.93), (400, 0.9, 0.92), (1000, 0.97, 0.92), (100, 0.97, 0.7)];
        for (launches, memory, least) in cases {
            let [in_order, shuffled] = coverage(launches, memory);
            println!("{launches} launches, memory {memory}: {in_order:.3}, and shuffled {shuffled:.3}");
            assert!((least..0.99).contains(&in_order), "{launches} launches, memory {memory}: {in_order}");
            // This shows that the blocks are what keeps it so.
            assert!(memory < 0.9 || shuffled < 0.7, "{shuffled}");
        }
    }
}
