//! What stands still: the axes, the ground and the obstacles.

use glam::DVec3;
use kurbo::{Point, Rect, Vec2};

use super::Play;
use crate::figure::canvas::{Canvas, Depth};
use crate::figure::lettering::SMALL;
use crate::figure::trace::extent;
use crate::motion::Axes;
use crate::scenario::{Block, Layer, View};
use crate::scene::{Anchor, Ink, Node, Shape, Text};

impl Play<'_> {
    pub(super) fn draw_backdrop(&self, canvas: &mut Canvas) {
        let (stage, world) = (self.stage, &self.story.setup.world);
        if let Some(floor) = &stage.floor {
            canvas.reserve(Rect::from_center_size(stage.point(self.launches[0].origin), (14.0, 10.0)));
            floor.draw(canvas, self.options, stage, &world.unit);
            world
                .obstacles
                .iter()
                .filter_map(|block| block.within(&stage.bounds))
                .for_each(|block| self.draw_solid(canvas, block));
            return;
        }
        let (plot, is_side) = (stage.plot, stage.view == View::Side);
        plot.draw_axes(canvas, self.options, (is_side && world.ground.is_none()).then_some(0.0));
        if self.options.shows(Layer::Axes) && (world.axes != Axes::Plane || !is_side) {
            self.name_axes(canvas);
        }
        let surface = world
            .ground
            .filter(|_| is_side)
            .map(|ground| plot.point(0.0, ground).y)
            .filter(|y| *y < plot.area.y1 + 0.5);
        let above =
            Rect { y1: surface.unwrap_or(plot.area.y1).max(plot.area.y0).min(plot.area.y1), ..plot.area };
        if surface.is_some() {
            let earth = Rect { y0: above.y1, ..plot.area };
            canvas.occupy(Rect { y1: earth.y0, ..earth });
            canvas.add(Depth::Scenery, Node::new(Shape::Rect(earth, 0.0)).fill(Ink::Axis).opacity(0.2));
            canvas.add(
                Depth::Scenery,
                Node::lines([(earth.origin(), Point::new(earth.x1, earth.y0))]).stroke(Ink::Axis, 1.5),
            );
        }
        for block in &world.obstacles {
            let crossed = is_side.then(|| self.crossing(block)).flatten();
            let outline = extent(
                crossed
                    .as_ref()
                    .map_or(&block.corners()[..], |ends| ends)
                    .iter()
                    .map(|&point| stage.point(point)),
            );
            // However thin it is, it must be seen to stop a shot.
            let outline = outline
                .inflate((1.0 - outline.width() / 2.0).max(0.0), (1.0 - outline.height() / 2.0).max(0.0));
            if outline.overlaps(above) {
                let opacity = if is_side && crossed.is_none() { 0.25 } else { 0.75 };
                canvas.occupy(outline.intersect(above));
                canvas.add(
                    Depth::Scenery,
                    Node::new(Shape::Rect(outline.intersect(above), 0.0)).fill(Ink::Axis).opacity(opacity),
                );
            }
        }
    }

    /// Which way the wind blows on the page, in a corner that is free.
    pub(super) fn label_wind(&self, canvas: &mut Canvas) {
        let (flight, area) = (&self.story.setup.weapon.flight, self.stage.plot.area);
        let blows = self.stage.direction(flight.wind);
        let is_seen = blows.length() > 0.3 * flight.wind.length() * self.stage.scale;
        if is_seen && flight.feels_air() && self.options.shows(Layer::Labels) {
            let eighth = (blows.angle() / std::f64::consts::FRAC_PI_4).round().rem_euclid(8.0);
            let text = Text::bold(
                format!("wind {}", ["→", "↘", "↓", "↙", "←", "↖", "↑", "↗"][eighth as usize % 8]),
                SMALL,
            );
            let corners =
                [area.x1 - 30.0, area.x0 + 30.0].map(|x| (Point::new(x, area.y0), Vec2::new(0.0, 6.0)));
            canvas.label(text, Ink::Muted, 1.0.into(), corners);
        }
    }

    /// In three dimensions, a flat view does not say by itself what its axes are.
    fn name_axes(&self, canvas: &mut Canvas) {
        let (stage, area) = (self.stage, self.stage.plot.area);
        let across = if stage.lens.right == DVec3::X { "x →" } else { "along the line of fire →" };
        let up = if stage.view == View::Side { stage.axes.up_index() } else { stage.axes.across_index() };
        let up = format!("{} {}", Axes::NAMES[up], if stage.lens.up[up] > 0.0 { "↑" } else { "↓" });
        canvas.write_if_free(
            Text::plain(across, SMALL).anchored(Anchor::End),
            Point::new(area.x1 - 2.0, area.y1 - 6.0),
            Ink::Muted,
        );
        canvas.write_if_free(Text::plain(up, SMALL), Point::new(area.x0 + 3.0, area.y0 + 7.0), Ink::Muted);
    }

    /// Opposite corners of where the plane of fire cuts a block. A long wall that is met at an
    /// angle would otherwise look as thick as it is long.
    fn crossing(&self, block: &Block) -> Option<[DVec3; 2]> {
        let (axes, right) = (self.stage.axes, self.stage.lens.right);
        let origin = axes.level(self.launches[0].origin);
        let point = |along: f64, corner: DVec3| origin + right * along + axes.up() * axes.height(corner);
        let [enters, leaves] = block.crossing(point(0.0, block.min), right, 0.0)?;
        Some([point(enters, block.min), point(leaves, block.max)])
    }

    /// The three faces toward the viewer. They are translucent, so that no shot is lost behind them.
    fn draw_solid(&self, canvas: &mut Canvas, block: Block) {
        let (corners, toward) = (block.corners(), self.stage.lens.toward_viewer());
        let mut edges = Vec::new();
        for axis in 0..3 {
            let (side, a, b) =
                (usize::from(toward[axis] > 0.0) << axis, 1 << ((axis + 1) % 3), 1 << ((axis + 2) % 3));
            let face = [0, a, a | b, b].map(|bits| self.stage.point(corners[side | bits]));
            let opacity = if axis == self.stage.axes.up_index() {
                0.22
            } else if axis == 0 {
                0.5
            } else {
                0.36
            };
            canvas.add(Depth::Scenery, Node::polygon(face).fill(Ink::Axis).opacity(opacity));
            edges.extend((0..4).map(|at| (face[at], face[(at + 1) % 4])));
        }
        edges.iter().for_each(|&(from, to)| canvas.occupy_line([from, to]));
        canvas.add(Depth::Scenery, Node::lines(edges).stroke(Ink::Axis, 1.0));
    }
}
