//! What these tests share.

pub mod folder;
pub mod json;
pub mod svg;
pub mod vector;

/// The range is 250·sin 2θ, so the shots leave at 15° and 75°, and fly for 10·sin θ seconds.
pub const LEVEL: &str = "
weapon = { speed = 50, gravity = 10 }
target = { position = [125, 0], radius = 0.001 }
";

/// The flight time in [`LEVEL`] of the shot at this pitch.
pub fn level_flight_time(pitch_deg: f64) -> f64 {
    10.0 * pitch_deg.to_radians().sin()
}

/// A target in range of a 600 u/s weapon under a gravity of 400 u/s².
pub const MOVING: &str = "
weapon = { speed = 600, gravity = 400 }
target = { position = [450, 0], velocity = [100, 100], gravity = 50, radius = 0.001 }
";

/// Complete, but for a speed that no weapon can have.
pub const MISTAKEN: &str = "
weapon = { speed = -50, gravity = 10 }
target = { position = [125, 0] }
";

/// The target is 10t − (t − 1)(t − 2)(t − 3) away, so a shot at 10 u/s meets it after 1, 2 and 3 s.
pub const THREE_INTERCEPTS: &str = "
weapon = { speed = 10, gravity = 0 }
target = { formula = ['10*t - (t - 1)*(t - 2)*(t - 3)', '0'], radius = 0.001 }
solver = { shots = 'all', max_time = 4 }
";

/// How closely an exact result must agree with its closed form, in scenes some tens of units across.
pub const EXACT: f64 = 1e-5;

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}
