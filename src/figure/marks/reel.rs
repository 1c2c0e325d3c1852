//! Values that are shown in turn, and perhaps again.

use std::sync::Arc;

use super::timing::Timed;

/// A loop passes most of its values twice, so each is kept once, and what is made of it is made once.
#[derive(Clone)]
pub(crate) struct Reel<T> {
    values: Vec<T>,
    /// The index of the value that is reached at each time, in order of time.
    turns: Arc<[Timed<usize>]>,
}

impl<T> Reel<T> {
    /// Each of the `turns` is an index of the values, and every value has a turn.
    pub fn new(values: Vec<T>, turns: Vec<Timed<usize>>) -> Self {
        Self { values, turns: turns.into() }
    }

    /// Each frame has a value of its own.
    pub fn of_frames(frames: Vec<Timed<T>>) -> Self {
        let turns = frames.iter().enumerate().map(|(index, frame)| Timed::new(frame.t, index)).collect();
        Self::new(frames.into_iter().map(|frame| frame.value).collect(), turns)
    }

    /// Each value is here once, however often it is shown.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// The value of each turn, in order of time.
    pub fn frames(&self) -> impl DoubleEndedIterator<Item = Timed<&T>> {
        self.turns.iter().map(|turn| Timed::new(turn.t, &self.values[turn.value]))
    }

    pub fn to_frames(&self) -> Vec<Timed<T>>
    where
        T: Clone,
    {
        self.frames_of(&self.turns)
    }

    /// Its frames, but only the first and the last if the value never changes, as most do not in most sweeps.
    pub fn to_changes(&self) -> Vec<Timed<T>>
    where
        T: Clone + PartialEq,
    {
        let is_steady = self.values.windows(2).all(|pair| pair[0] == pair[1]);
        match *self.turns {
            [first, .., last] if is_steady => self.frames_of(&[first, last]),
            _ => self.to_frames(),
        }
    }

    fn frames_of(&self, turns: &[Timed<usize>]) -> Vec<Timed<T>>
    where
        T: Clone,
    {
        turns.iter().map(|turn| Timed::new(turn.t, self.values[turn.value].clone())).collect()
    }

    /// The index of the value that was last reached at a time, or of the first to be.
    pub fn index_at(&self, t: f64) -> Option<usize> {
        let passed = self.turns.partition_point(|turn| turn.t <= t);
        Some(self.turns.get(passed.saturating_sub(1))?.value)
    }

    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Reel<U> {
        self.with_values(self.values.iter().map(change).collect())
    }

    /// A reel with the same turns, in which another value stands in place of each.
    pub fn with_values<U>(&self, values: Vec<U>) -> Reel<U> {
        Reel { values, turns: Arc::clone(&self.turns) }
    }
}

impl<T> Reel<Option<T>> {
    /// Leaves out the turns that have no value.
    pub fn flatten(self) -> Reel<T> {
        let mut values = Vec::with_capacity(self.values.len());
        let mut places = Vec::with_capacity(self.values.len());
        for value in self.values {
            places.push(value.is_some().then_some(values.len()));
            if let Some(value) = value {
                values.push(value);
            }
        }
        let turns = if values.len() == places.len() { self.turns } else { moved(&self.turns, &places) };
        Reel { values, turns }
    }
}

/// The turns whose values still have a place, with those places.
fn moved(turns: &[Timed<usize>], places: &[Option<usize>]) -> Arc<[Timed<usize>]> {
    let mut kept = Vec::with_capacity(turns.len());
    kept.extend(turns.iter().filter_map(|turn| Some(Timed::new(turn.t, places[turn.value]?))));
    kept.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_turns_that_are_left_keep_their_values_and_times() {
        let there_and_back = [0, 1, 2, 1, 0].into_iter().zip(0..).map(|(at, t)| Timed::new(f64::from(t), at));
        let reel = Reel::new(vec![None, Some('b'), Some('c')], there_and_back.collect()).flatten();
        let frames: Vec<(f64, char)> = reel.frames().map(|frame| (frame.t, *frame.value)).collect();
        assert_eq!(frames, [(1.0, 'b'), (2.0, 'c'), (3.0, 'b')]);
        assert_eq!([0.0, 2.5, 9.0].map(|t| reel.index_at(t)), [Some(0), Some(1), Some(0)]);
    }
}
