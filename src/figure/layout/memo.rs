//! A size that is worked out once for each length that it depends on.

use std::cell::RefCell;

/// Choosing a grid asks for a panel's sizes many times over, and mostly at the same few widths and heights.
#[derive(Default)]
pub(super) struct Memo(RefCell<Vec<Known>>);

struct Known {
    length: f64,
    size: f64,
}

impl Memo {
    /// The size at `length`. Only the first call with that length runs `work_out`.
    pub fn get(&self, length: f64, work_out: &dyn Fn() -> f64) -> f64 {
        if let Some(known) = self.0.borrow().iter().rfind(|known| known.length == length) {
            return known.size;
        }
        let size = work_out();
        self.0.borrow_mut().push(Known { length, size });
        size
    }
}
