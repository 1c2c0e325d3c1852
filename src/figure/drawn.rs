//! The finished figure, and the stages that lead to it.

use std::fmt;

use super::clock::Clock;
use super::context::Liveness;
use super::layout::{self, Layout, NoRoom, PageSize};
use super::listing::{Listing, listing};
use super::marks::Page;
use super::marks::Timed;
use super::staged::Staged;
use super::style::Style;
use super::warning::Warning;
use crate::diagnostic::Error;
use crate::render;
use crate::report::Results;
use crate::scenario::{FigureOptions, Scenario};
use crate::scene::Scene;
use crate::scene::Slider;
use crate::words::Words;

/// The page that the player shows on a phone, which leaves it about this width.
const PHONE_PAGE: PageSize = PageSize { width: 360.0, height: None };

/// A scenario, drawn.
pub struct Figure {
    pub(crate) scene: Scene,
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) clock: Clock,
    /// The same on a page as narrow as a phone, if that was asked for and the scene is wider.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) phone_scene: Option<Scene>,
    /// For each run that is played, the scenario's time when the clock starts.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) starts: Vec<Timed<String>>,
    /// What takes the clock's place in an animated sweep.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) slider: Option<Slider>,
    /// Every launch, if it is drawn for a player.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) listing: Listing,
    /// The results of the launches that are played, and all the warnings.
    results: Results,
}

/// What a player asks of a figure, beyond what its scenario does.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    /// A player needs a scene for phones, and a list of the launches.
    pub is_for_player: bool,
    /// Asked now and then. Once it is false, the work stops with an error.
    pub is_wanted: &'a (dyn Fn() -> bool + Sync),
}

impl Request<'_> {
    pub const PLAIN: Self = Self { is_for_player: false, is_wanted: &|| true };
}

pub(crate) fn draw(scenario: &Scenario, request: Request<'_>) -> Result<Figure, Error> {
    let options = &scenario.figure;
    let words = &scenario.words;
    let staged = Staged::new(scenario, Liveness::default(), request.is_wanted)?;
    let page = &staged.described.page;
    let size = PageSize { width: options.width, height: options.height };
    let layout = lay_out(options, page, size, words).map_err(|no_room| staged.refuse(no_room))?;
    let mut phone_scene = None;
    if request.is_for_player && options.width > PHONE_PAGE.width {
        phone_scene = lay_out(options, page, PHONE_PAGE, words).ok().map(|layout| layout.scene);
    }
    let results = staged.results(&layout);
    let Staged { replays, described, .. } = staged;
    Ok(Figure {
        scene: layout.scene,
        clock: described.clock,
        phone_scene,
        starts: described.starts,
        slider: described.slider,
        listing: if request.is_for_player { listing(&replays) } else { Listing::default() },
        results,
    })
}

/// A page that is too short for the narrow lettering is drawn without it.
fn lay_out(options: &FigureOptions, page: &Page, size: PageSize, words: &Words) -> Result<Layout, NoRoom> {
    let style = Style::new(options, size.width);
    layout::lay_out(page, size, &style, words, None).or_else(|_| {
        let mut layout = layout::lay_out(page, size, &style.wide_only(), words, None)?;
        layout.warnings.push(Warning::NarrowLetteringLeftOut);
        Ok(layout)
    })
}

impl Figure {
    /// The animation, as a self-contained SVG document. The same scenario gives the same bytes.
    pub fn svg(&self) -> String {
        render::svg::document(&self.scene)
    }

    /// A still of the animation after `seconds`, as an SVG document.
    pub fn still_svg(&self, seconds: f64) -> String {
        render::svg::document(&self.scene.at(seconds))
    }

    /// A still of the animation after `seconds`, as a PNG with `scale` pixels to each of the figure's own.
    /// The automatic theme is drawn as light, and a small picture gets the larger lettering. Needs the `raster` feature.
    ///
    /// # Errors
    ///
    /// If `scale` is not above 0, or makes a side longer than 4,096 pixels.
    #[cfg(feature = "raster")]
    pub fn png(&self, seconds: f64, scale: f64) -> Result<Vec<u8>, Error> {
        render::png::encode(&self.scene, seconds, scale)
    }

    /// The seconds that one loop of the animation takes. The still at this time is the poster frame.
    pub fn duration(&self) -> f64 {
        self.scene.duration
    }

    /// What the reader should know before trusting the figure.
    pub fn warnings(&self) -> &[String] {
        &self.results.warnings
    }

    #[cfg(feature = "cli")]
    pub(crate) fn results(&self) -> &Results {
        &self.results
    }
}

impl fmt::Debug for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Figure").field("title", &self.scene.title).finish_non_exhaustive()
    }
}
