//! The parts of a world view's marks that its frame must hold.

use std::collections::HashSet;

use glam::DVec3;
use kurbo::{Point, Rect};

use super::plane::bounding_box;
use super::transform::Projection;
use crate::figure::marks::{Curve, Framing, Shape, Viewpoint, WorldPanel};
use crate::picture::{Art, Gait, Picture};

pub(super) struct Contents {
    viewpoint: Viewpoint,
    /// The points of the marks and of the scenery.
    pub points: Vec<DVec3>,
    /// Points that are held too, but do not steer the camera.
    pub landmarks: Vec<DVec3>,
    discs: Vec<Disc>,
    cutouts: Vec<Cutout>,
    unscaled: Vec<Unscaled>,
    /// The anchors of each note.
    pub notes: Vec<Vec<Curve>>,
    /// The curves that have been outlined.
    curves: HashSet<usize>,
}

struct Disc {
    centre: DVec3,
    radius: f64,
}

/// The room that a picture takes around a point, in the world's units and with y up the page.
struct Cutout {
    at: DVec3,
    around: Rect,
}

/// A picture that has no size in the world.
struct Unscaled {
    /// Its longer side.
    pixels: f64,
    /// The points where it goes.
    way: Vec<DVec3>,
}

/// Such a picture as it is projected, since it may need some of the padding.
pub(super) struct Overhang {
    /// Its longer side.
    pub pixels: f64,
    /// The box around where it goes.
    pub way: Rect,
}

impl Contents {
    pub fn new(viewpoint: Viewpoint) -> Self {
        Self {
            viewpoint,
            points: Vec::new(),
            landmarks: Vec::new(),
            discs: Vec::new(),
            cutouts: Vec::new(),
            unscaled: Vec::new(),
            notes: Vec::new(),
            curves: HashSet::new(),
        }
    }

    pub fn add_marks(&mut self, panels: &[&WorldPanel], framing: Framing) {
        for mark in panels.iter().flat_map(|panel| &panel.marks).filter(|mark| mark.framing == framing) {
            self.add(&mark.shape);
            if let Some(pictured) = &mark.picture {
                self.add_picture(&mark.shape, &pictured.picture);
            }
        }
        self.points.retain(|point| point.length_squared().is_finite());
    }

    fn add(&mut self, shape: &Shape) {
        match shape {
            Shape::Invisible(curve)
            | Shape::Shadow { of: curve, .. }
            | Shape::Start { of: curve, .. }
            | Shape::Marker { along: curve, .. }
            | Shape::Pointer { along: curve, .. }
            | Shape::Trail { curve, .. }
            | Shape::Ribbon { curve, .. } => self.add_curve(curve),
            Shape::Lines { curves, .. } => curves.iter().for_each(|curve| self.add_curve(curve)),
            Shape::Between { first, second, .. } => {
                self.add_curve(first);
                self.add_curve(second);
            }
            Shape::Disc { along, radius, .. } => {
                self.add_curve(along);
                self.discs.extend(along.outline().iter().map(|&centre| Disc { centre, radius: *radius }));
            }
            Shape::Morph { paths, .. } => {
                paths.values().iter().for_each(|path| self.points.extend(path.outline()))
            }
            Shape::Glyph { at, .. }
            | Shape::Ghost { at, .. }
            | Shape::Burst { at, .. }
            | Shape::Prop(at)
            | Shape::Bar { top: at } => self.points.push(*at),
            Shape::Samples(points) | Shape::Dots(points) | Shape::Glyphs { at: points, .. } => {
                self.points.extend(points)
            }
            Shape::Rectangle { corners, .. } => self.points.extend(corners),
            Shape::Gap { from, to } | Shape::Dimension { from, to, .. } => self.points.extend([from, to]),
            Shape::Envelope(envelope) => self.landmarks.extend(&envelope.landmarks),
            Shape::Notes(annotations) => {
                for annotation in annotations {
                    annotation.anchors.iter().for_each(|anchor| self.add_curve(anchor));
                    self.notes.push(annotation.anchors.clone());
                }
            }
            // These take whatever room the frame leaves them.
            Shape::Cursor(_)
            | Shape::Picks(_)
            | Shape::Grip(_)
            | Shape::Riders(_)
            | Shape::Cells { .. }
            | Shape::Vectors(_)
            | Shape::Angle(_)
            | Shape::Wavefront(_)
            | Shape::Closeup(_) => {}
            // Scenery is judged once the action is known.
            Shape::Ground(_) | Shape::Block(_) => {}
        }
    }

    fn add_picture(&mut self, shape: &Shape, picture: &Picture) {
        let points = match shape {
            Shape::Prop(at) => std::slice::from_ref(at),
            Shape::Marker { along, .. } => along.outline(),
            _ => return,
        };
        let Some(size) = picture.size else {
            return self.unscaled.push(Unscaled { pixels: picture.pixels, way: points.into() });
        };
        let body = picture.body.bounds.scale_from_origin(size / Art::SIDE);
        let reach = size * picture.reach();
        let is_upright = !self.viewpoint.is_top();
        let around = match shape {
            Shape::Prop(_) if is_upright => Rect::new(body.x0, 0.0, body.x1, body.height()),
            Shape::Prop(_) => Rect::new(body.x0, -body.y1, body.x1, -body.y0),
            // It may be raised until it stands on its position.
            _ if is_upright && picture.gait == Gait::Stands => {
                Rect::new(-reach, -body.y1, reach, body.height().max(reach))
            }
            _ => Rect::new(-reach, -reach, reach, reach),
        };
        self.cutouts.extend(points.iter().map(|&at| Cutout { at, around }));
    }

    fn add_curve(&mut self, curve: &Curve) {
        if self.curves.insert(curve.identity()) {
            self.points.extend(curve.outline());
        }
    }

    pub fn overhangs(&self, projection: &Projection) -> Vec<Overhang> {
        let overhang = |Unscaled { pixels, way }: &Unscaled| Overhang {
            pixels: *pixels,
            way: bounding_box(way.iter().map(|&point| projection.project(point))),
        };
        self.unscaled.iter().map(overhang).collect()
    }

    pub fn projected(&self, projection: &Projection) -> Vec<Point> {
        let mut points: Vec<Point> =
            self.points.iter().chain(&self.landmarks).map(|&point| projection.project(point)).collect();
        for disc in &self.discs {
            let centre = projection.project(disc.centre);
            // Stretched, a disc could be far taller than the paths that the stretch is there to show.
            let half = (disc.radius, disc.radius * projection.stretch.min(1.0));
            points.extend([centre - half, centre + half]);
        }
        for Cutout { at, around } in &self.cutouts {
            let area = *around + projection.project(*at).to_vec2();
            points.extend([area.origin(), Point::new(area.x1, area.y1)]);
        }
        points.retain(|point| point.is_finite());
        points
    }
}
