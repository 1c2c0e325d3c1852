//! What an author should know about a figure, beyond its runs' own warnings.

use std::fmt;

/// Warnings are never drawn, so they are in English like any other message.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Warning {
    /// The lob takes this many times as long as the optimal shot.
    DominantLob {
        ratio: f64,
    },
    ReachLeftOut,
    TrialsCutShort,
    /// Markers are drawn only to within this many pixels, which is less exactly than promised.
    Simplified {
        pixels: f64,
    },
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::DominantLob { ratio } => write!(
                f,
                "the lob takes {ratio:.0} times as long as the optimal shot, and dwarfs it; \
                 `solver.shots = \"optimal\"` leaves it out"
            ),
            Self::ReachLeftOut => {
                f.write_str("the weapon's reach is left out: finding it reached the limit on work")
            }
            Self::TrialsCutShort => f.write_str(
                "the search view reached its limit on work, \
                 so trials that are in range may show as out of it",
            ),
            Self::Simplified { pixels } => write!(
                f,
                "a path has more detail than can be seen, and is drawn to within about {} px",
                pixels.ceil()
            ),
        }
    }
}
