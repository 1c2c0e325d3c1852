//! What a figure finds out about a sweep, beyond the runs at its points: how the shots change between them, where
//! they stop existing, which value is best, and when an animation shows each value.

mod course;
mod edges;
mod gauge;
mod line;
mod pose;
mod quantity;
mod readings;
mod schedule;
mod study;

pub(super) use course::Frame;
pub(super) use edges::Edge;
pub(super) use line::{Best, Line, Sample};
pub(super) use pose::{Closest, Pose, ShotPose};
pub(super) use quantity::Quantity;
pub(super) use readings::{Digits, RESULT_TEXTS, VALUE_TEXTS, readings, readings_by_value};
pub(super) use schedule::Schedule;
pub(super) use study::{Study, VariantStudy, check_listed_steps};
