//! The built-in pictures: silhouettes with round limbs, whose longer side is [`Art::SIDE`].

use std::sync::Arc;

use kurbo::{BezPath, Shape, Stroke, StrokeOpts};

use super::art::{Art, Content};
use super::whole::{Gait, Picture};

/// In a picture's own units, which are under a pixel unless it is very large.
const TOLERANCE: f64 = 0.3;

struct Drawing {
    name: &'static str,
    gait: Gait,
    is_slender: bool,
    pixels: f64,
    body: Part,
    plan: Part,
    arm: Part,
}

/// Paths as SVG writes them, each with its width as a line. One with no width is filled, but for what it goes round
/// the other way.
type Part = &'static [(f64, &'static str)];

const SOLID: f64 = 0.0;

const fn plain(name: &'static str, gait: Gait, pixels: f64, body: Part) -> Drawing {
    Drawing { name, gait, is_slender: false, pixels, body, plan: &[], arm: &[] }
}

const DRAWINGS: &[Drawing] = &[
    Drawing {
        plan: &[(30.0, "M0 0h.1"), (6.0, "M-24-24H24V24H-24Z")],
        arm: &[(SOLID, "M-24-11L52-7V-10H60V10H52V7L-24 11a11 11 0 0 1 0-22Z"), (8.0, "M-36 0h.1")],
        ..plain(
            "cannon",
            Gait::Stands,
            50.0,
            &[
                (6.0, "M-19 12a19 19 0 1 1 38 0a19 19 0 1 1-38 0Z"),
                (3.0, "M0-7V31M-16 2L16 22M-16 22L16 2"),
                (7.0, "M-14 22L-36 30"),
            ],
        )
    },
    Drawing {
        plan: &[(44.0, "M0 0h.1"), (6.0, "M-33 0a33 33 0 1 1 66 0a33 33 0 1 1-66 0Z")],
        arm: &[(SOLID, "M0-6H46V-9H60V9H46V6H0Z")],
        ..plain("turret", Gait::Stands, 48.0, &[(SOLID, "M-27 6a27 27 0 0 1 54 0ZM-33 10H33L40 22H-40Z")])
    },
    Drawing {
        plan: &[(34.0, "M0 0h.1")],
        arm: &[(7.0, "M0 0H33"), (5.0, "M23-32Q50 0 23 32"), (1.5, "M23-32L6 0L23 32")],
        ..plain(
            "archer",
            Gait::Stands,
            48.0,
            &[
                (22.0, "M-3-17h.1"),
                (11.0, "M-2 2V32"),
                (7.0, "M-2 1L-20 8L-2 12"),
                (9.0, "M-16 67L-2 32L13 67"),
            ],
        )
    },
    Drawing {
        plan: &[
            (24.0, "M0 0h.1"),
            (7.0, "M-24-24H24V24H-24Z"),
            (20.0, "M-28-28h.1M28-28h.1M-28 28h.1M28 28h.1"),
        ],
        arm: &[(10.0, "M0 0H36"), (SOLID, "M34-8H48V8H34Z")],
        ..plain(
            "robot",
            Gait::Stands,
            48.0,
            &[
                (SOLID, "M-14-37H16V-15H-14ZM3-31V-23H11V-31ZM-19-11H19V27H-19Z"),
                (3.0, "M0-37V-44"),
                (7.0, "M0-45h.1"),
                (9.0, "M-9 28V47H-4M10 28V47H16"),
            ],
        )
    },
    plain(
        "ball",
        Gait::Turns,
        14.0,
        &[(SOLID, "M-50 0a50 50 0 1 1 100 0a50 50 0 1 1-100 0ZM5-16a11 11 0 1 0 22 0a11 11 0 1 0-22 0Z")],
    ),
    plain("shell", Gait::Turns, 22.0, &[(SOLID, "M-50-19H-36V19H-50ZM-29-19H4Q34-19 50 0Q34 19 4 19H-29Z")]),
    Drawing {
        is_slender: true,
        ..plain(
            "arrow",
            Gait::Turns,
            36.0,
            &[
                (SOLID, "M0 0L-24 12L-19 0L-24-12Z"),
                (6.0, "M-86 0H-18"),
                (4.0, "M-98-11L-85 0L-98 11M-87-11L-74 0L-87 11"),
            ],
        )
    },
    plain(
        "rocket",
        Gait::Turns,
        34.0,
        &[
            (
                SOLID,
                "M-28-10L-36-25L-20-25L-6-13Q28-17 50 0Q28 17-6 13L-20 25L-36 25L-28 10ZM14 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0Z",
            ),
            (SOLID, "M-33-7V7L-50 0Z"),
        ],
    ),
    plain(
        "runner",
        Gait::Stands,
        44.0,
        &[
            (22.0, "M10-31h.1"),
            (11.0, "M4-13L-3 15"),
            (7.0, "M31-5L17 3L4-11L-14-11L-23 3"),
            (9.0, "M10 53L16 30L-3 15L-13 35L-33 37"),
        ],
    ),
    Drawing {
        plan: &[
            (24.0, "M0 0h.1"),
            (6.0, "M-28-28L28 28M-28 28L28-28"),
            (4.0, "M-48-28a20 20 0 1 1 40 0a20 20 0 1 1-40 0ZM8-28a20 20 0 1 1 40 0a20 20 0 1 1-40 0Z"),
            (4.0, "M-48 28a20 20 0 1 1 40 0a20 20 0 1 1-40 0ZM8 28a20 20 0 1 1 40 0a20 20 0 1 1-40 0Z"),
        ],
        ..plain(
            "drone",
            Gait::Floats,
            46.0,
            &[
                (20.0, "M-8 0H8"),
                (5.0, "M-32-13V-3H32V-13"),
                (4.0, "M-48-16H-16M16-16H48"),
                (4.0, "M-10 8L-17 21M10 8L17 21"),
                (9.0, "M17 6h.1"),
            ],
        )
    },
    plain(
        "ship",
        Gait::Stands,
        60.0,
        &[
            (
                SOLID,
                "M-48-4H20L50-9L36 12H-43ZM-32-19H12L17-7H-32ZM-4-16V-11H1V-16ZM4-16V-11H9V-16ZM-24-33H-14L-12-21H-24Z",
            ),
            (3.0, "M2-20V-38M-3-31H7"),
        ],
    ),
    Drawing {
        plan: &[(6.0, "M-25 0a25 25 0 1 1 50 0a25 25 0 1 1-50 0ZM25 0H36"), (7.0, "M38-46V46")],
        ..plain(
            "hoop",
            Gait::Floats,
            56.0,
            &[
                (6.0, "M-25 0H36"),
                (7.0, "M38-58V12"),
                (2.5, "M-23 0L-13 37M23 0L13 37M-23 0L13 37M23 0L-13 37M0 0L-18 18L0 37L18 18Z"),
            ],
        )
    },
    plain(
        "tree",
        Gait::Stands,
        52.0,
        &[(SOLID, "M0-50L20-20H10L28 6H16L35 32H5V50H-5V32H-35L-16 6H-28L-10-20H-20Z")],
    ),
];

pub(crate) fn built_in_names() -> Vec<&'static str> {
    DRAWINGS.iter().map(|drawing| drawing.name).collect()
}

/// The picture with this name, in any letter case.
pub(crate) fn built_in(name: &str) -> Option<Picture> {
    Some(DRAWINGS.iter().find(|drawing| drawing.name.eq_ignore_ascii_case(name))?.picture())
}

impl Drawing {
    fn picture(&self) -> Picture {
        let optional = |part: Part| (!part.is_empty()).then(|| art(part));
        Picture {
            body: art(self.body),
            plan: optional(self.plan),
            arm: optional(self.arm),
            gait: self.gait,
            is_slender: self.is_slender,
            size: None,
            pixels: self.pixels,
        }
    }
}

/// Lines become outlines, so that a picture has one colour to set and keeps its shape in the narrow lettering.
fn art(part: Part) -> Arc<Art> {
    let outline = |&(width, data): &(f64, &str)| {
        let path = BezPath::from_svg(data).unwrap_or_default();
        if width == SOLID {
            path
        } else {
            kurbo::stroke(path, &Stroke::new(width), &StrokeOpts::default(), TOLERANCE)
        }
    };
    let outlines: Vec<BezPath> = part.iter().map(outline).collect();
    let bounds = outlines.iter().map(Shape::bounding_box).reduce(|a, b| a.union(b)).unwrap_or_default();
    Arc::new(Art { content: Content::Drawing(outlines), bounds })
}
