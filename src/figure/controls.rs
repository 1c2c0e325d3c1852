//! The author's sliders, in the figure's words.

use super::swept::{key_name, key_unit};
use crate::scenario::{self, Scenario};
use crate::scene::Control;

pub(crate) fn controls(scenario: &Scenario) -> Vec<Control> {
    let words = &scenario.words;
    let control = |control: &scenario::Control| {
        let parts = control.key.parts();
        let unit =
            control.unit.clone().unwrap_or_else(|| key_unit(&parts, words, &scenario.setups[0].world.unit));
        Control {
            key: control.key.name(),
            label: control.label.clone().unwrap_or_else(|| words.capitalised(&key_name(&parts, words))),
            from: control.from,
            to: control.to,
            step: control.step,
            value: control.value,
            reading: words.with_unit("{value}", &unit),
            decimal: words.decimal,
        }
    };
    scenario.controls.iter().map(control).collect()
}
