//! How many pixels a difference between poses can be, before the layout has chosen a scale.

use glam::DVec3;

use super::pose::Pose;
use super::quantity::Quantity;
use crate::geometry::{Block, Interval};
use crate::scenario::Scenario;
use crate::spec::Plotted;

/// In pixels. No page's panel is held to less than this, however narrow the page is.
const LEAST_PAGE: f64 = 400.0;
/// A side that is under this share of the scene's size is not stretched to fill the page.
const THINNEST_SIDE: f64 = 1e-6;
/// A chart is no taller than this share of the page.
const CHART_SHARE: f64 = 0.5;
/// A result that changes by less than this share of its size is as good as constant.
const LEAST_CHANGE: f64 = 1e-3;

pub(super) struct Gauge {
    /// The most pixels that a unit along each axis can take.
    scale: DVec3,
    quantity: Quantity,
    /// The same for the quantity.
    quantity_scale: f64,
}

impl Gauge {
    /// The frame will hold all of `poses`, which bounds its scale.
    pub fn new(scenario: &Scenario, poses: &[&Pose]) -> Self {
        let options = &scenario.figure;
        let axes = scenario.setups[0].world.axes;
        let page = options.width.max(options.height.unwrap_or(0.0)).max(LEAST_PAGE);
        let origin = Block { min: poses[0].origin, max: poses[0].origin };
        let held = poses.iter().fold(origin, |held, pose| held.including(&pose.points()));
        let size = held.max - held.min;
        let zoomed = options.x_range.iter().chain(&options.y_range).map(|range| range.length());
        let zoomed = zoomed.fold(f64::INFINITY, f64::min);
        let thinnest = (THINNEST_SIDE * size.max_element()).max(f64::MIN_POSITIVE.sqrt());
        let fitting = |length: f64| page / length.min(zoomed).max(thinnest);
        let level = fitting(axes.level(size).max_element());
        let up =
            if options.stretch.is_some() { fitting(axes.heights(held).length()).max(level) } else { level };
        let scale = axes.level(DVec3::ONE) * level + axes.up().abs() * up;

        let quantity = Quantity(options.plot).of_one_shot();
        let shots = poses.iter().flat_map(|pose| &pose.shots);
        let spread = Interval::holding(shots.filter_map(|shot| quantity.of(&shot.result)))
            .map_or(0.0, |held| held.length().max(LEAST_CHANGE * held.high.abs()));
        let quantity_scale = if spread > 0.0 { CHART_SHARE * page / spread } else { 0.0 };
        Self { scale: if options.shows_world() { scale } else { DVec3::ZERO }, quantity, quantity_scale }
    }

    /// Points that move by as many pixels as the drawing of a pose does. Poses that are akin have them in the same order.
    pub fn in_pixels(&self, pose: &Pose) -> Vec<DVec3> {
        let mut points = pose.points();
        points.extend(pose.shots.iter().map(|shot| shot.aim_point));
        points.iter_mut().for_each(|point| *point *= self.scale);
        for shot in &pose.shots {
            let number = |quantity: Quantity| quantity.of(&shot.result).unwrap_or(0.0);
            // A degree counts as a pixel, so that the yaw's jump from 180° to −180° is found.
            let [pitch, yaw] = [Plotted::PitchDeg, Plotted::YawDeg].map(|angle| number(Quantity(angle)));
            points.push(DVec3::new(number(self.quantity) * self.quantity_scale, pitch, yaw));
        }
        points
    }

    /// The same for its scenery, which may have too many corners to keep for every frame.
    pub fn scenery_in_pixels(&self, pose: &Pose) -> Vec<DVec3> {
        let mut points = pose.scenery();
        points.iter_mut().for_each(|point| *point *= self.scale);
        points
    }
}
