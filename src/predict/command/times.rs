//! The times that a command is asked about.
//!
//! They are closest together where a flight is expected to end, fairly close on the way there, since a
//! figure draws that part, and far apart in the rest of the solver's horizon.

/// A flight is expected to end within this share of its estimated time. The steps are twice their least
/// length there, and beyond it they grow with the square of the distance.
const SPREAD: f64 = 0.2;
const AT_ARRIVAL: Step = Step { seconds: 0.1, least_in_a_flight: 80.0, most_in_a_flight: 640.0 };
const ON_THE_WAY: Step = Step { seconds: 0.25, least_in_a_flight: 32.0, most_in_a_flight: 256.0 };
/// Figures show a prediction for up to this many flights.
const DRAWN_FLIGHTS: f64 = 1.5;
/// After that, a step is at most this share of the time.
const TAIL_STEP: f64 = 0.3;
/// The last time, in horizons.
const LAST_TIME: f64 = 1.01;

/// A target turns no slower for being shot at from afar, so a step is a number of seconds, within bounds.
struct Step {
    seconds: f64,
    least_in_a_flight: f64,
    most_in_a_flight: f64,
}

impl Step {
    fn in_a_flight_of(&self, time: f64) -> f64 {
        self.seconds.max(time / self.most_in_a_flight).min(time / self.least_in_a_flight)
    }
}

/// Three or more times from 0 to beyond `horizon`, for flights that are expected to take `arrivals` seconds.
pub(super) fn times(arrivals: &[f64], horizon: f64) -> Vec<f64> {
    let mut arrivals: Vec<f64> = arrivals.iter().map(|arrival| arrival.min(horizon)).collect();
    arrivals.retain(|arrival| arrival.is_normal());
    if arrivals.is_empty() {
        arrivals.push(horizon);
    }
    let end = arrivals.iter().map(|arrival| DRAWN_FLIGHTS * arrival).fold(LAST_TIME * horizon, f64::max);
    let mut times = vec![0.0];
    let mut t = 0.0;
    loop {
        let step = arrivals.iter().map(|&arrival| step(t, arrival)).fold(f64::INFINITY, f64::min);
        t += step;
        // A very short last step would magnify any rounding in the answer.
        if t + step / 2.0 < end {
            times.push(t);
        } else {
            times.push(end);
            return times;
        }
    }
}

/// The step from time `t` that one expected flight calls for.
fn step(t: f64, arrival: f64) -> f64 {
    let spreads_away = (t - arrival) / (SPREAD * arrival);
    let longest =
        if t < DRAWN_FLIGHTS * arrival { ON_THE_WAY.in_a_flight_of(arrival) } else { TAIL_STEP * t };
    longest.min(AT_ARRIVAL.in_a_flight_of(arrival) * (1.0 + spreads_away * spreads_away))
}
