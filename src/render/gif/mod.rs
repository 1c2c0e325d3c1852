//! A scene as a GIF, in which each frame stores only the pixels that changed.

mod difference;
mod lzw;
mod palette;
mod timing;
mod worker;
mod writer;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::raster::Pixel;
use super::video::Video;
use crate::diagnostic::Error;
use palette::{Histogram, Palette};
pub(crate) use timing::HIGHEST_FPS;
use worker::{CompressedFrame, Worker};
use writer::Writer;

/// The shared palette is chosen from the pictures at the ends of this many equal parts of the loop.
const PALETTE_INTERVALS: u32 = 4;
/// Frames are shared out in runs of this many. Each run may cost one more frame, to compare its first with.
const FRAMES_PER_RUN: usize = 10;
/// A worker holds its frame, and up to about two more while it paints and encodes.
const FRAMES_HELD_PER_WORKER: usize = 3;
/// There are no more workers than fit in this many bytes, so that a large GIF is safe on many cores.
const MEMORY_FOR_WORKERS: usize = 48 << 20;

/// `progress` is told how many more frames are done.
pub(crate) fn encode(video: &Video<'_>, progress: &(dyn Fn(usize) + Sync)) -> Result<Vec<u8>, Error> {
    let layers = video.layers()?;
    let mut workers: Vec<Worker<'_>> =
        (0..worker_count(video)).map(|_| Worker::new(video, &layers)).collect();
    let palette = shared_palette(&mut workers, video.scene.duration)?;
    let mut writer = Writer::new(video, &palette)?;

    // Some runs take far longer than others, so each worker takes the next as soon as it is free.
    let run_count = video.frame_count.div_ceil(FRAMES_PER_RUN);
    let runs: Vec<OnceLock<Vec<CompressedFrame>>> = (0..run_count).map(|_| OnceLock::new()).collect();
    let taken = AtomicUsize::new(0);
    workers.par_iter_mut().try_for_each(|worker| {
        loop {
            let index = taken.fetch_add(1, Ordering::Relaxed);
            let Some(run) = runs.get(index) else { return Ok::<(), Error>(()) };
            let first = index * FRAMES_PER_RUN;
            let frames =
                worker.encode(first..video.frame_count.min(first + FRAMES_PER_RUN), &palette, progress)?;
            run.get_or_init(|| frames);
        }
    })?;
    for frame in runs.into_iter().filter_map(OnceLock::into_inner).flatten() {
        writer.push(frame)?;
    }
    writer.finish()
}

fn worker_count(video: &Video<'_>) -> usize {
    let bytes_per_worker = FRAMES_HELD_PER_WORKER * video.grid.pixel_count() * size_of::<Pixel>();
    (MEMORY_FOR_WORKERS / bytes_per_worker).clamp(1, rayon::current_num_threads())
}

fn shared_palette(workers: &mut [Worker<'_>], duration: f64) -> Result<Palette, Error> {
    let worker_count = workers.len();
    let histograms = workers
        .par_iter_mut()
        .enumerate()
        .map(|(worker_index, worker)| {
            let own_steps = (0..=PALETTE_INTERVALS).skip(worker_index).step_by(worker_count);
            worker
                .count_colors(own_steps.map(|step| duration * f64::from(step) / f64::from(PALETTE_INTERVALS)))
        })
        .collect::<Result<Vec<Histogram>, Error>>()?;
    let mut total = Histogram::default();
    for histogram in histograms {
        total.merge(histogram);
    }
    Ok(Palette::choose(total))
}
