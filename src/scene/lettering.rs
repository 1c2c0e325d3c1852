//! One scene has two letterings over the same geometry: its own, and a larger one for when it is shown small.

/// Which of a scene's letterings a node is seen with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Lettering {
    /// Text that is in both takes the narrow lettering's [`text_size`](Narrow::text_size) there.
    Both,
    Wide,
    Narrow,
}

impl Lettering {
    /// Whether what is in this lettering is seen with what is in the other.
    pub fn includes(self, other: Self) -> bool {
        self == other || self == Self::Both
    }
}

/// When a scene swaps to its narrow lettering, and what else changes then.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Narrow {
    /// The swap is made when the scene is shown no wider than this.
    pub widest: f64,
    pub text_size: f64,
    /// How many times as wide a line is drawn.
    pub line_factor: f64,
}

impl Narrow {
    /// The width of a line in the narrow lettering, unless it is a hairline, which stays faint.
    pub fn line_width(&self, width: f64) -> Option<f64> {
        const HAIRLINE: f64 = 1.0;
        if width > HAIRLINE { Some(width * self.line_factor) } else { None }
    }
}
