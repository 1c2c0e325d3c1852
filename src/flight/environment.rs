//! What every flight model shares.

use glam::DVec3;

/// What the world does to every shot alike.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Environment {
    /// The acceleration, as a vector.
    pub gravity: DVec3,
    /// The air's velocity.
    pub wind: DVec3,
}
