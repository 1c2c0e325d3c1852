//! A [`Scene`](crate::scene::Scene) in each output format. Nothing here knows any ballistics.

pub(crate) mod svg;

#[cfg(feature = "cli")]
pub(crate) mod player;
#[cfg(feature = "cli")]
pub(crate) mod table;

#[cfg(feature = "raster")]
pub(crate) mod png;
#[cfg(feature = "raster")]
pub(crate) mod raster;

#[cfg(all(feature = "cli", feature = "raster"))]
pub(crate) mod gif;
#[cfg(all(feature = "cli", feature = "raster"))]
pub(crate) mod mp4;
#[cfg(all(feature = "cli", feature = "raster"))]
pub(crate) mod video;
