//! The fixed steps of well-known engines. docs/engines.md says where each rule comes from.

use serde::Deserialize;

use super::tick::Tick;
use super::tick::TickStage::{Drag, Gravity, Move};

/// A game or physics engine whose fixed step is known. Each has its own meaning of damping.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Engine {
    /// Unity's `Rigidbody`, which is PhysX's.
    Unity,
    /// Godot 4 with either back end, or Godot 3 in 2D.
    Godot,
    /// Jolt on its own.
    Jolt,
    /// Box2D 2 and its ports.
    Box2d,
    /// Rapier.
    Rapier,
    /// Matter.js, where the damping is `frictionAir`.
    Matter,
    /// Chipmunk and Pymunk, where the damping is the share of the velocity that is kept each second.
    Chipmunk,
    /// Bullet's rigid bodies.
    Bullet,
    /// Minecraft's arrows, which have no damping to set.
    Minecraft,
}

impl Engine {
    /// Its step. A `rate` or a `damping` that is not given is the engine's default.
    pub(crate) fn tick(self, rate: Option<f64>, damping: Option<f64>) -> Tick {
        let rate = rate.unwrap_or(self.usual_rate());
        let damping = damping.unwrap_or(self.usual_damping());
        let keep = match self {
            Self::Unity | Self::Godot | Self::Jolt => 1.0 - damping / rate,
            Self::Box2d | Self::Rapier => 1.0 / (1.0 + damping / rate),
            Self::Matter => 1.0 - damping,
            Self::Chipmunk => damping.powf(1.0 / rate),
            Self::Bullet => (1.0 - damping).max(0.0).powf(1.0 / rate),
            Self::Minecraft => 0.99,
        };
        let order = match self {
            Self::Unity | Self::Jolt | Self::Box2d => [Gravity, Drag, Move],
            Self::Godot | Self::Matter | Self::Bullet => [Drag, Gravity, Move],
            Self::Chipmunk | Self::Minecraft => [Move, Drag, Gravity],
            Self::Rapier => [Gravity, Move, Drag],
        };
        let substeps = if self == Self::Rapier { 4 } else { 1 };
        let mut tick = Tick::with_substeps(rate, keep, order, substeps);
        tick.engine = Some(self.name());
        tick
    }

    fn name(self) -> &'static str {
        match self {
            Self::Unity => "Unity",
            Self::Godot => "Godot",
            Self::Jolt => "Jolt",
            Self::Box2d => "Box2D",
            Self::Rapier => "Rapier",
            Self::Matter => "Matter.js",
            Self::Chipmunk => "Chipmunk",
            Self::Bullet => "Bullet",
            Self::Minecraft => "Minecraft",
        }
    }

    fn usual_rate(self) -> f64 {
        match self {
            Self::Minecraft => 20.0,
            Self::Unity => 50.0,
            Self::Bullet => 240.0,
            Self::Godot | Self::Jolt | Self::Box2d | Self::Rapier | Self::Matter | Self::Chipmunk => 60.0,
        }
    }

    fn usual_damping(self) -> f64 {
        match self {
            Self::Godot => 0.1,
            Self::Jolt => 0.05,
            Self::Matter => 0.01,
            Self::Chipmunk => 1.0,
            Self::Unity | Self::Box2d | Self::Rapier | Self::Bullet | Self::Minecraft => 0.0,
        }
    }
}
