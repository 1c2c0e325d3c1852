//! The finished figure.

use std::fmt;

use super::context::Liveness;
use super::staged::{Staged, simulated};
use crate::diagnostic::Error;
use crate::render;
use crate::scenario::Scenario;
use crate::scene::Scene;

/// A scenario, drawn.
pub struct Figure {
    pub(crate) scene: Scene,
    /// The scenario's seconds in each of the figure's.
    #[cfg(feature = "cli")]
    pub(crate) playback: f64,
    warnings: Vec<String>,
    /// Those of the warnings that concern only the narrow lettering.
    #[cfg(all(feature = "cli", feature = "raster"))]
    narrow_warnings: Vec<String>,
}

pub(crate) fn draw(scenario: &Scenario) -> Result<Figure, Error> {
    let replays = simulated(scenario, &|| true)?;
    let staged = Staged::new(scenario, &replays, Liveness::default(), &|| true)?;
    let layout = staged.lay_out_as_written()?;
    Ok(Figure {
        warnings: staged.warnings(&layout),
        #[cfg(all(feature = "cli", feature = "raster"))]
        narrow_warnings: (layout.warnings.iter())
            .filter(|warning| warning.is_of_narrow_lettering())
            .map(ToString::to_string)
            .collect(),
        scene: layout.scene,
        #[cfg(feature = "cli")]
        playback: staged.described.clock.playback,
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
        &self.warnings
    }

    /// Those that hold for a picture at this `scale`, which keeps its lettering wherever it is shown.
    #[cfg(all(feature = "cli", feature = "raster"))]
    pub(crate) fn raster_warnings(&self, scale: f64) -> Vec<String> {
        let is_narrow = self.scene.narrow_at(scale).is_some();
        let holds = |warning: &&String| is_narrow || !self.narrow_warnings.contains(warning);
        self.warnings.iter().filter(holds).cloned().collect()
    }
}

impl fmt::Debug for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Figure").field("title", &self.scene.title).finish_non_exhaustive()
    }
}
