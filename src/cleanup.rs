//! Temporary files and child processes, which an interrupt must not leave behind.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};

/// Holds a value that tidies up when it is dropped, and lets [`abandon_all`] drop it from another thread.
pub(crate) struct Guarded<T> {
    /// Empty once the value has been dropped or taken.
    slot: Arc<Mutex<Option<T>>>,
}

impl<T: Send + 'static> Guarded<T> {
    /// Makes the value and guards it in one step, which no interrupt can divide.
    pub fn new(make: impl FnOnce() -> io::Result<T>) -> io::Result<Self> {
        if let Some(prepare) = BEFORE_GUARDING.get() {
            prepare();
        }
        let mut all_slots = lock(&ALL_SLOTS);
        let slot = Arc::new(Mutex::new(Some(make()?)));
        all_slots.retain(|other| other.strong_count() > 0);
        all_slots.push(Arc::downgrade(&slot) as Weak<dyn Abandon>);
        Ok(Self { slot })
    }

    /// Lends the value to `act`. An interrupt waits for `act` to return, so it must be brief.
    pub fn with<R>(&self, act: impl FnOnce(&mut T) -> io::Result<R>) -> io::Result<R> {
        let mut slot = lock(&self.slot);
        act(slot.as_mut().ok_or(io::ErrorKind::Interrupted)?)
    }

    /// Gives the value to `act` for its last use. An interrupt waits for `act` to return.
    #[cfg(feature = "cli")]
    pub fn finish<R>(self, act: impl FnOnce(T) -> io::Result<R>) -> io::Result<R> {
        let mut slot = lock(&self.slot);
        act(slot.take().ok_or(io::ErrorKind::Interrupted)?)
    }
}

impl<T> Drop for Guarded<T> {
    fn drop(&mut self) {
        // The value is dropped under the lock, so that an interrupt waits until it has tidied up.
        *lock(&self.slot) = None;
    }
}

/// The slot of every guarded value, oldest first.
static ALL_SLOTS: Mutex<Vec<Weak<dyn Abandon>>> = Mutex::new(Vec::new());

static BEFORE_GUARDING: OnceLock<fn()> = OnceLock::new();

/// Has `prepare` called before each value is made, for a program that looks out for interrupts only once it must.
#[cfg(all(feature = "cli", unix))]
pub(crate) fn before_guarding(prepare: fn()) {
    let _ = BEFORE_GUARDING.set(prepare);
}

/// Drops every guarded value, newest first, for a program that is about to exit. The locks are kept, so
/// other threads stop at their next use of one, and neither carry on nor report a failure.
#[cfg(feature = "cli")]
pub(crate) fn abandon_all() {
    let all_slots = lock(&ALL_SLOTS);
    for slot in all_slots.iter().rev().filter_map(Weak::upgrade) {
        slot.abandon();
        std::mem::forget(slot);
    }
    std::mem::forget(all_slots);
}

/// A slot, whatever the type of its value.
trait Abandon: Send + Sync {
    /// Drops the value, and leaves the slot locked for ever.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    fn abandon(&self);
}

impl<T: Send> Abandon for Mutex<Option<T>> {
    fn abandon(&self) {
        let mut slot = lock(self);
        *slot = None;
        std::mem::forget(slot);
    }
}

/// Locks a mutex even if a thread panicked while it held it.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
