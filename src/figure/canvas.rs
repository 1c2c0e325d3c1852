//! Where views draw: it keeps shapes in depth order, and finds free room for labels.

use kurbo::{Point, Rect, Size, Vec2};

use crate::scene::{Anchor, Ink, Keyframes, Node, Text};

/// From the back. What moves is kept together, since each run of it is written twice.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Depth {
    Grid,
    Scenery,
    Guides,
    Trails,
    Marks,
    Target,
    Shots,
    Notes,
    Front,
}

pub(super) struct Canvas {
    nodes: Vec<(Depth, Node)>,
    /// Where labels may go.
    pub bounds: Rect,
    /// Given to whatever is added.
    pub clip: Option<Rect>,
    /// What had to be left out.
    pub warnings: Vec<String>,
    texts: Vec<Rect>,
    /// Which cells of the page have something drawn in them.
    busy: Vec<bool>,
    cell: f64,
    columns: usize,
}

impl Canvas {
    pub fn new(size: Size) -> Self {
        let cell = (size.max_side() / 600.0).max(3.0);
        let [columns, rows] = [size.width, size.height].map(|length| (length / cell) as usize + 1);
        Self {
            nodes: Vec::new(),
            bounds: size.to_rect(),
            clip: None,
            warnings: Vec::new(),
            texts: Vec::new(),
            busy: vec![false; columns * rows],
            cell,
            columns,
        }
    }

    pub fn add(&mut self, depth: Depth, node: Node) {
        // A marker on the very edge is still drawn whole.
        let spare = if depth >= Depth::Target { 9.0 } else { 0.0 };
        self.nodes.push((depth, Node { clip: self.clip.map(|clip| clip.inflate(spare, spare)), ..node }));
    }

    pub fn warn(&mut self, warning: &str) {
        if self.warnings.iter().all(|known| known != warning) {
            self.warnings.push(warning.into());
        }
    }

    pub fn into_nodes(mut self) -> Vec<Node> {
        self.nodes.sort_by_key(|(depth, node)| (*depth, *depth == Depth::Front && !node.is_animated()));
        self.nodes.into_iter().map(|(_, node)| node).collect()
    }

    /// Text whose place the layout has set aside.
    pub fn write(&mut self, text: Text, at: Point, ink: Ink) {
        self.texts.push(text.frame(at));
        self.nodes.push((Depth::Front, text.node(at, ink)));
    }

    /// Text that is left out if it would touch other text or leave the bounds.
    pub fn write_if_free(&mut self, text: Text, at: Point, ink: Ink) -> bool {
        let is_free = self.is_free(text.frame(at));
        if is_free {
            self.write(text, at, ink);
        }
        is_free
    }

    /// Puts a label beside one of `spots`, each a point and the way to step off it, best first. It
    /// takes the one that covers least, and is left out if all would touch other text or hide much.
    pub fn label(
        &mut self,
        text: Text,
        ink: Ink,
        opacity: Keyframes,
        spots: impl IntoIterator<Item = (Point, Vec2)>,
    ) {
        let text = text.anchored(Anchor::Middle);
        let half = text.frame(Point::ZERO).size().to_vec2() / 2.0;
        let room = self.bounds.inflate(-half.x - 0.01, 0.0);
        let centres = spots.into_iter().filter_map(|(point, away)| {
            let direction = away.normalize();
            let centre = point + away + direction * (half.x * direction.x.abs() + half.y * direction.y.abs());
            // Above or below its spot, it can slide sideways to stay in bounds and still be read with it.
            let slid = Point::new(centre.x.max(room.x0).min(room.x1), centre.y);
            (slid == centre
                || (direction.y.abs() > 0.5 && (slid.x - point.x).abs() <= half.x + away.length()))
            .then_some(slid)
        });
        let free = centres.enumerate().filter(|(_, centre)| self.is_free(text.frame(*centre)));
        let cost = |(rank, centre): (usize, Point)| {
            let cells = self.cells(text.frame(centre).inflate(2.0, 1.0));
            let (covered, all) =
                cells.fold((0, 0), |(covered, all), cell| (covered + usize::from(self.busy[cell]), all + 1));
            (6 * covered <= all).then_some((covered * 16 + rank, covered > 0, centre))
        };
        if let Some((_, is_crossed, centre)) = free.filter_map(cost).min_by_key(|(cost, ..)| *cost) {
            self.texts.push(text.frame(centre));
            let depth = if opacity.is_animated() { Depth::Notes } else { Depth::Front };
            let node = text.node(centre, ink).opacity(opacity);
            // A halo keeps it legible where a line runs through it.
            self.nodes.push((depth, if is_crossed { node.stroke(Ink::Background, 3.0) } else { node }));
        }
    }

    /// Keeps all text that may be left out off an area.
    pub fn reserve(&mut self, area: Rect) {
        self.texts.push(area);
    }

    /// Keeps labels off an area, if they can go elsewhere.
    pub fn occupy(&mut self, area: Rect) {
        for cell in self.cells(area) {
            self.busy[cell] = true;
        }
    }

    pub fn occupy_around(&mut self, centre: Point, radius: f64) {
        self.occupy(Rect::from_center_size(centre, (2.0 * radius, 2.0 * radius)));
    }

    pub fn occupy_line(&mut self, points: impl IntoIterator<Item = Point>) {
        let mut last = None;
        for point in points {
            let from = last.replace(point).unwrap_or(point);
            let steps = (from.distance(point) / self.cell).ceil().clamp(1.0, 2000.0);
            (1..=steps as u32)
                .for_each(|step| self.occupy_around(from.lerp(point, f64::from(step) / steps), 0.0));
        }
    }

    fn is_free(&self, frame: Rect) -> bool {
        self.bounds.contains_rect(frame)
            && !self.texts.iter().any(|text| text.overlaps(frame.inflate(3.0, 1.0)))
    }

    fn cells(&self, area: Rect) -> impl Iterator<Item = usize> + use<> {
        let span = |low: f64, high: f64, count: usize| {
            (low / self.cell) as usize..((high / self.cell + 1.0) as usize).min(count)
        };
        let (columns, across) = (self.columns, span(area.x0, area.x1, self.columns));
        span(area.y0, area.y1, self.busy.len() / columns)
            .flat_map(move |row| across.clone().map(move |column| row * columns + column))
    }
}

/// Spots for the label of a point, from `gap` away outward.
pub(super) fn around(point: Point, gap: f64) -> impl Iterator<Item = (Point, Vec2)> {
    const EIGHTHS: [f64; 8] = [6.0, 0.0, 4.0, 2.0, 7.0, 5.0, 1.0, 3.0];
    let ring = move |distance: f64| {
        EIGHTHS.map(|eighth| (point, Vec2::from_angle(eighth * std::f64::consts::FRAC_PI_4) * distance))
    };
    [gap, gap + 7.0, gap + 15.0, gap + 24.0].into_iter().flat_map(ring)
}

/// Spots for the label of a curve, a function of 0 to 1: from `best` outward, and above it before below.
pub(super) fn along(best: f64, curve: impl Fn(f64) -> Point) -> impl Iterator<Item = (Point, Vec2)> {
    let shares = (0..26)
        .map(move |step: i32| best + 0.07 * f64::from((step + 1) / 2 * if step % 2 == 0 { 1 } else { -1 }));
    shares.filter(|share| (0.04..=0.96).contains(share)).flat_map(move |share| {
        let normal = (curve(share + 0.01) - curve(share - 0.01)).turn_90().normalize();
        let above = if normal.is_finite() { normal * -normal.y.signum() } else { Vec2::new(0.0, -1.0) };
        [(curve(share), above * 6.0), (curve(share), above * -6.0)]
    })
}
