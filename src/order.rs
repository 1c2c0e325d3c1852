//! Stable sorting for lists whose speed does not matter.
//!
//! The standard sort is compiled anew for each comparison, which for dozens of them is a twelfth of the build. These
//! methods all share one sort of indices.

use std::cmp::Ordering;

pub(crate) trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<Key: Ord>(&mut self, key: impl Fn(&T) -> Key) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }

    /// From the least number to the greatest.
    fn order_by_number(&mut self, number: impl Fn(&T) -> f64) {
        self.order_by(|a, b| number(a).total_cmp(&number(b)));
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if self.windows(2).all(|pair| compare(&pair[0], &pair[1]).is_le()) {
            return;
        }
        for (place, other) in swaps(self.len(), &|a, b| compare(&self[a], &self[b])).into_iter().enumerate() {
            self.swap(place, other);
        }
    }
}

/// For each place in turn, the place with which to swap it so that it holds the right item.
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    for place in 0..count {
        // An item that was at an earlier place has been swapped on from there.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_standard_sort_and_keeps_equals_in_order() {
        // Every list of up to six items with four keys.
        for length in 0..=6 {
            for code in 0..4_u32.pow(length) {
                let mut ours: Vec<(u32, u32)> =
                    (0..length).map(|at| (code / 4_u32.pow(at) % 4, at)).collect();
                let mut expected = ours.clone();
                expected.sort();
                ours.order_by_key(|&(key, _)| key);
                assert_eq!(ours, expected);
            }
        }
    }
}
