//! The launch that the reader has chosen to play.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;

use crate::scenario::{LaunchChoice, Scenario};

/// Stands for the scenario's own choice, since launches count from 1.
const NONE: usize = 0;

#[derive(Default)]
pub(super) struct Choice {
    number: AtomicUsize,
    /// How many launches the scenario has.
    launches: AtomicUsize,
}

impl Choice {
    /// Chooses the launch whose number is `text`, or with 0 none. Says whether that is all that `text` is.
    pub fn choose(&self, text: &str) -> bool {
        let is_digits = text.bytes().all(|byte| byte.is_ascii_digit());
        match text.parse() {
            Ok(number) if is_digits && number <= self.launches.load(SeqCst) => {
                self.number.store(number, SeqCst);
                true
            }
            _ => false,
        }
    }

    pub fn number(&self) -> usize {
        self.number.load(SeqCst)
    }

    /// Has the scenario play the launch of this `number`, if it still has one.
    pub fn apply(&self, number: usize, scenario: &mut Arc<Scenario>) {
        let launches = scenario.setups.iter().map(|setup| setup.fire.count).max().unwrap_or(0);
        self.launches.store(launches, SeqCst);
        if number != NONE && number <= launches {
            Arc::make_mut(scenario).figure.launch = LaunchChoice::One(number - 1);
        }
    }
}
