//! Where the reader has put the scenario's sliders.

use std::sync::Mutex;

use crate::cleanup::lock;
use crate::scenario::Scenario;
use crate::spec::Edit;

#[derive(Default)]
pub(super) struct Sliders(Mutex<Vec<Slider>>);

struct Slider {
    key: String,
    from: f64,
    to: f64,
    /// What the file says.
    written: Option<f64>,
    moved: Option<f64>,
}

impl Sliders {
    /// Takes a query like `weapon.speed=25`, in which the key is a control's and the number is within its range.
    /// An empty one resets them all. Says whether that is all that `query` is.
    pub fn set(&self, query: &str) -> bool {
        let mut sliders = lock(&self.0);
        if query.is_empty() {
            sliders.iter_mut().for_each(|slider| slider.moved = None);
            return true;
        }
        let mut pairs = form_urlencoded::parse(query.as_bytes());
        let (Some((key, text)), None) = (pairs.next(), pairs.next()) else { return false };
        match (sliders.iter_mut().find(|slider| slider.key == key), text.parse::<f64>()) {
            (Some(slider), Ok(number)) if (slider.from..=slider.to).contains(&number) => {
                slider.moved = Some(number);
                true
            }
            _ => false,
        }
    }

    /// One for each slider that has been moved.
    pub fn edits(&self) -> Vec<Edit> {
        lock(&self.0)
            .iter()
            .filter_map(|slider| Some(Edit::of_known_key(&slider.key, slider.moved?)))
            .collect()
    }

    /// Takes the controls of a scenario that has just been read. A slider stays where it was put, unless the file
    /// has a new number for it, or a range that leaves it out.
    pub fn declare(&self, scenario: &Scenario) {
        let mut sliders = lock(&self.0);
        let declared = scenario.controls.iter().map(|control| {
            let key = control.key.name();
            let old = sliders.iter().find(|old| old.key == key && old.written == control.value);
            let moved =
                old.and_then(|old| old.moved).filter(|number| (control.from..=control.to).contains(number));
            Slider { key, from: control.from, to: control.to, written: control.value, moved }
        });
        *sliders = declared.collect();
    }
}
