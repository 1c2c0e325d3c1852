//! One drawing of the player, on a thread of its own so that a newer save need not wait for it.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;

use super::files::POLL_INTERVAL;
use crate::cli::player::Player;
use crate::diagnostic::Error;
use crate::scenario::Scenario;

/// Dropping it stops the work.
pub(super) struct Redraw {
    result: Receiver<Result<Player, Error>>,
    /// The thread works for as long as this exists.
    _interest: Arc<()>,
}

impl Redraw {
    pub fn start(scenario: Arc<Scenario>) -> Result<Self, Error> {
        let (sender, result) = channel();
        let interest = Arc::new(());
        let watched = Arc::downgrade(&interest);
        // A result that is no longer awaited goes nowhere.
        let draw = move || drop(sender.send(Player::new(scenario, &|| watched.strong_count() > 0)));
        thread::Builder::new()
            .spawn(draw)
            .map_err(|error| Error::new(format!("cannot start to draw: {error}")))?;
        Ok(Self { result, _interest: interest })
    }

    /// Waits for the result. `None` if it is outdated before it is done, or by then.
    pub fn finish_unless(self, mut is_outdated: impl FnMut() -> bool) -> Option<Result<Player, Error>> {
        loop {
            let result = self.result.recv_timeout(POLL_INTERVAL);
            if is_outdated() {
                return None;
            }
            match result {
                Ok(drawn) => return Some(drawn),
                Err(RecvTimeoutError::Disconnected) => {
                    return Some(Err(Error::new("the drawing stopped unfinished")));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }
}
