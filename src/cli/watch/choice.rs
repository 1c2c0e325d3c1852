//! The launch that the reader has chosen to play.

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
        let number = text.parse().ok().filter(|&number| is_digits && number <= self.launches.load(SeqCst));
        number.inspect(|&number| self.number.store(number, SeqCst)).is_some()
    }

    pub fn number(&self) -> usize {
        self.number.load(SeqCst)
    }

    /// The scenario with the launch of this `number` played, if it still has one.
    pub fn apply(&self, number: usize, mut scenario: Scenario) -> Scenario {
        let launches = scenario.setups.iter().map(|setup| setup.fire.count).max().unwrap_or(0);
        self.launches.store(launches, SeqCst);
        if number != NONE && number <= launches {
            scenario.figure.launch = LaunchChoice::One(number - 1);
        }
        scenario
    }
}
