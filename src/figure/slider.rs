//! The swept value in the clock's place: as the bar of an animated sweep, and as the slider of its player.

use super::context::Context;
use super::marks::{Notch, Readings, Series, TimeBar, Timed, Timing};
use super::sweep::{Digits, Schedule, Study, VALUE_TEXTS, readings};
use super::swept::Swept;
use crate::order::Order;
use crate::scene::{Reading, Slider, Stop, Turn};
use crate::words::Words;

pub(super) fn bar(context: Context<'_>, study: &Study<'_>, schedule: &Schedule) -> TimeBar {
    let Context { words, keys, .. } = context;
    let key = &keys[0];
    let filled = schedule.shares();
    let readings = if study.is_continuous {
        readings(words, &key.places_at(&filled), VALUE_TEXTS, &|number| {
            key.named(words, &words.with_unit(number, &key.unit))
        })
    } else {
        stepped_readings(context, study, schedule)
    };
    let edges = study.variants.iter().flat_map(|variant| &variant.edges);
    let notches =
        edges.map(|edge| Notch { series: Series::Foreground, share: edge.share, timing: Timing::Always });
    TimeBar { filled, readings, pace: None, notches: notches.collect() }
}

fn stepped_readings(
    Context { words, keys, .. }: Context<'_>,
    study: &Study<'_>,
    schedule: &Schedule,
) -> Readings {
    let key = &keys[0];
    let mut steps = Vec::new();
    for Timed { t, value: frame } in schedule.played(&study.variants[0].frames).frames() {
        let point = key.places.iter().position(|&place| place == frame.place).unwrap_or(0);
        steps.push(Reading::new(t, key.named(words, &key.value(words, point))));
    }
    Readings::in_steps(steps)
}

/// It stops only at values that it can write, so that what is drawn is exactly what it says. `None` if the
/// sweep is not animated.
pub(super) fn slider(words: &Words, key: &Swept, study: &Study<'_>) -> Option<Slider> {
    let schedule = study.schedule.as_ref()?;
    let last = key.places.len() - 1;
    let own = |point: usize| Stop { share: key.share(point), value: key.value(words, point) };
    let mut stops: Vec<Stop> =
        (0..=last).filter(|&point| !study.is_continuous || point % last == 0).map(own).collect();
    if study.is_continuous {
        let [from, to] = [key.places[0], key.places[last]];
        let digits = Digits::of([from, to]);
        // A multiple that is at an end but for rounding would repeat it.
        const SLACK: f64 = 1e-6;
        let least = (from.min(to) / digits.exact + SLACK).ceil();
        let count = (from.max(to) / digits.exact - SLACK).floor() - least + 1.0;
        for value in (0..count as u32).map(|index| (least + f64::from(index)) * digits.exact) {
            let number = digits.multiple(words, value, digits.exact);
            stops.push(Stop {
                share: (value - from) / (to - from),
                value: words.with_unit(&number, &key.unit),
            });
        }
        stops.order_by_number(|stop| stop.share);
    }
    let turns = schedule.shares().iter().map(|share| Turn { t: share.t, share: share.value }).collect();
    Some(Slider { name: key.name.clone(), turns, stops })
}
