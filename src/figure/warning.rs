//! What an author should know about a figure, beyond its runs' own warnings.

use std::fmt;

use crate::color::Color;

/// Warnings are never drawn, so they are in English like any other message.
#[derive(Clone, PartialEq)]
pub(crate) enum Warning {
    /// The lob takes this many times as long as the optimal shot.
    DominantLob {
        ratio: f64,
    },
    /// A side view is this many times as wide as it is high.
    Flat {
        ratio: f64,
    },
    /// What some labels say, for which there is no room.
    LabelsLeftOut(Vec<String>),
    /// The same for names and counts, in the narrow lettering.
    LabelsLeftOutOnPhones(Vec<String>),
    /// It is left out of one `run`, or else of all.
    NoteLeftOut {
        text: String,
        run: Option<String>,
        because: String,
    },
    /// The text of a note for which the narrow lettering has no room.
    NoteLeftOutOnPhones(String),
    /// The letters that the author's font file does not have.
    FontLacks(String),
    NarrowLetteringLeftOut,
    CloseupLeftOut,
    UnseenColor {
        what: &'static str,
        color: Color,
        background: Color,
    },
    ReachLeftOut,
    TrialsCutShort,
    SweepCutShort,
    /// The name of a layer that an animated sweep would change.
    LayerChanges(&'static str),
    /// Markers are drawn only to within this many pixels, which is less exactly than promised.
    Simplified {
        pixels: f64,
    },
}

impl Warning {
    /// Whether it says nothing of the figure at its full size.
    #[cfg(all(feature = "cli", feature = "raster"))]
    pub fn is_of_narrow_lettering(&self) -> bool {
        matches!(
            self,
            Self::LabelsLeftOutOnPhones(_) | Self::NoteLeftOutOnPhones(_) | Self::NarrowLetteringLeftOut
        )
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::DominantLob { ratio } => write!(
                f,
                "the lob takes {ratio:.0} times as long as the optimal shot, and dwarfs it; \
                 `solver.shots = \"optimal\"` leaves it out"
            ),
            Self::Flat { ratio } => write!(
                f,
                "the scene is {ratio:.0} times as wide as it is high, so it is nearly a line; \
                 `figure.stretch = \"fit\"` draws heights larger, and `figure.stretch = 1` keeps them true"
            ),
            Self::LabelsLeftOut(labels) => {
                write!(f, "there is no room for {}; make the figure larger, or hide a layer", quoted(labels))
            }
            Self::LabelsLeftOutOnPhones(labels) => write!(
                f,
                "shown on a phone, there is no room for {}; `figure.width = 360` lays the figure out for one",
                quoted(labels)
            ),
            Self::NoteLeftOut { text, run, because } => {
                let of_run = run.as_ref().map(|run| format!(" of \"{run}\"")).unwrap_or_default();
                write!(f, "the note \"{text}\" is left out{of_run}: {because}")
            }
            Self::NoteLeftOutOnPhones(text) => {
                write!(f, "the note \"{text}\" is left out: shown on a phone, there is no room for it")
            }
            Self::FontLacks(letters) => {
                write!(f, "`figure.font` has no \"{letters:.20}\", so another font stands in")
            }
            Self::NarrowLetteringLeftOut => {
                f.write_str("there is no room for the larger text that a phone needs; raise `figure.height`")
            }
            Self::CloseupLeftOut => f.write_str(
                "there is no room for the close-up; raise `figure.height`, or hide the \"closeup\" layer",
            ),
            Self::UnseenColor { what, color, background } => write!(
                f,
                "{what} is {color}, which can hardly be seen on a background of {background}; \
                 change that colour, `figure.background` or `figure.theme`"
            ),
            Self::ReachLeftOut => {
                f.write_str("the weapon's reach is left out: finding it reached the limit on work")
            }
            Self::TrialsCutShort => f.write_str(
                "the search view reached its limit on work, \
                 so trials that are in range may show as out of it",
            ),
            Self::SweepCutShort => f.write_str(
                "the shots change too erratically to be followed through every value of the sweep, \
                 so between its frames the figure may be off; sweep a shorter range, or list `values`",
            ),
            Self::LayerChanges(layer) => write!(
                f,
                "the \"{layer}\" layer changes with the swept value, and is left out; `figure.layout = \"overlay\"` draws it"
            ),
            Self::Simplified { pixels } => write!(
                f,
                "a path has more detail than can be seen, and is drawn to within about {} px",
                pixels.ceil()
            ),
        }
    }
}

/// The first few of some texts, as in `the labels "a", "b", "c" and 2 more`.
fn quoted(texts: &[String]) -> String {
    const MOST_QUOTED: usize = 3;
    let shown: Vec<String> = texts.iter().take(MOST_QUOTED).map(|text| format!("\"{text}\"")).collect();
    let mut list = format!("the label{} {}", if texts.len() > 1 { "s" } else { "" }, shown.join(", "));
    if texts.len() > MOST_QUOTED {
        list += &format!(" and {} more", texts.len() - MOST_QUOTED);
    }
    list
}
