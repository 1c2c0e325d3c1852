//! A progress bar for long work.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use indicatif::{ProgressFinish, ProgressStyle};

use crate::score::Progress;

/// Work that takes less time than this shows no bar, which would only flicker.
const DELAY_BEFORE_SHOWING: Duration = Duration::from_millis(300);

/// A bar on stderr, if that is a terminal and the work turns out to be long. It clears itself when dropped.
pub(super) struct ProgressBar {
    units: &'static str,
    planned: AtomicU64,
    done: AtomicU64,
    started: Instant,
    /// It is made when it is first shown, so that quick work does not pay for it.
    bar: OnceLock<indicatif::ProgressBar>,
}

impl ProgressBar {
    /// `units` is the plural of what is counted, such as "frames".
    pub fn new(units: &'static str) -> Self {
        Self { units, planned: 0.into(), done: 0.into(), started: Instant::now(), bar: OnceLock::new() }
    }

    fn new_bar(&self) -> indicatif::ProgressBar {
        let bar = indicatif::ProgressBar::no_length().with_message(self.units);
        if let Ok(style) = ProgressStyle::with_template("{bar:30} {human_pos}/{human_len} {msg}") {
            bar.set_style(style);
        }
        bar.with_finish(ProgressFinish::AndClear)
    }
}

impl Progress for ProgressBar {
    fn planned(&self, units: usize) {
        self.planned.fetch_add(units as u64, Relaxed);
    }

    fn done(&self, units: usize) {
        self.done.fetch_add(units as u64, Relaxed);
        if self.started.elapsed() > DELAY_BEFORE_SHOWING {
            self.bar.get_or_init(|| self.new_bar()).update(|state| {
                state.set_len(self.planned.load(Relaxed));
                state.set_pos(self.done.load(Relaxed));
            });
        }
    }
}
