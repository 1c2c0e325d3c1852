//! Seeded noise that can be drawn in any order, so that threads and reruns agree.

use glam::DVec3;
use rand_distr::{Distribution, StandardNormal};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::SeedableRng;

/// The odd number nearest to 2⁶⁴ over the golden ratio. Its multiples are spread evenly, so the streams
/// of neighbouring seeds start far apart.
const STREAM_SPACING: u64 = 0x9e37_79b9_7f4a_7c15;
/// How many streams each seed has. Changing it would change the noise of every existing scenario.
const STREAMS_PER_SEED: u64 = 2;

/// The three independent standard normal numbers at `index` in a stream.
pub(crate) fn normal(seed: u64, stream: Stream, index: i64) -> DVec3 {
    let stream_number = seed.wrapping_mul(STREAMS_PER_SEED).wrapping_add(stream as u64);
    let stream_start = stream_number.wrapping_mul(STREAM_SPACING);
    let mut generator = Pcg64Mcg::seed_from_u64(stream_start.wrapping_add_signed(index));
    DVec3::from_array(std::array::from_fn(|_| StandardNormal.sample(&mut generator)))
}

/// What the noise is for. Each use has its own stream, so that turning one on does not disturb another.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    /// The error in each of the sensor's samples.
    Sensor,
    /// The scatter of the weapon's barrel.
    Spread,
}
