//! The Dormand–Prince 5(4) method, whose steps vary in length to keep their error within a tolerance.

// The method's tableau. Each row weighs the stages before it, to give the next.
pub(super) const STAGE_2: [f64; 1] = [1.0 / 5.0];
pub(super) const STAGE_3: [f64; 2] = [3.0 / 40.0, 9.0 / 40.0];
pub(super) const STAGE_4: [f64; 3] = [44.0 / 45.0, -56.0 / 15.0, 32.0 / 9.0];
pub(super) const STAGE_5: [f64; 4] = [19372.0 / 6561.0, -25360.0 / 2187.0, 64448.0 / 6561.0, -212.0 / 729.0];
pub(super) const STAGE_6: [f64; 5] =
    [9017.0 / 3168.0, -355.0 / 33.0, 46732.0 / 5247.0, 49.0 / 176.0, -5103.0 / 18656.0];
/// The weights of the fifth-order solution. The second stage has none, and is left out.
pub(super) const SOLUTION: [f64; 5] =
    [35.0 / 384.0, 500.0 / 1113.0, 125.0 / 192.0, -2187.0 / 6784.0, 11.0 / 84.0];
/// The weights of its difference from the fourth-order solution, likewise without the second stage.
pub(super) const ERROR: [f64; 6] =
    [71.0 / 57600.0, -71.0 / 16695.0, 71.0 / 1920.0, -17253.0 / 339200.0, 22.0 / 525.0, -1.0 / 40.0];

/// The factor on the length of the next step, after one whose error was `error_ratio` times that allowed.
pub(super) fn step_growth(error_ratio: f64) -> f64 {
    /// Aiming a little under the allowed error avoids most rejected steps.
    const SAFETY: f32 = 0.9;
    /// One estimate of the error is not trusted to change the step more than fivefold.
    const LEAST: f32 = 0.2;
    const MOST: f32 = 5.0;

    // The error goes as the fifth power of the step. The power 3/16, from square roots in single
    // precision, stands in for the fifth root at a fraction of its cost.
    let fourth_root = (error_ratio as f32).sqrt().sqrt();
    if fourth_root.is_nan() {
        return f64::from(LEAST);
    }
    let near_fifth_root = (fourth_root * fourth_root.sqrt()).sqrt();
    f64::from((SAFETY / near_fifth_root).clamp(LEAST, MOST))
}
